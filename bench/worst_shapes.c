// The shapes that make a careless method quadratic, each at two sizes.
#include "base/array.h"
#include "measure.h"
#include "models.h"
#include "pivotry/vector.h"
#include "sections.h"

#include <stdlib.h>

static void write_on_sphere(FILE *file, int count) {
    for (int i = 0; i < count; i++) {
        double height = 2 * drand48() - 1;
        double reach = sqrt(1 - height * height);
        fprintf(file, "v %.9f %.9f %.9f\n", reach * cos(2.4 * i), height, reach * sin(2.4 * i));
    }
}

static void write_sorted(FILE *file, int count) {
    for (int i = 0; i < count; i++) {
        fprintf(file, "v %f %f %f\n", i * cos(0.01 * i), 0.3 * i, i * sin(0.01 * i));
    }
}

static void write_slivers(FILE *file, int count) {
    for (int i = 0; i < count; i++) {
        double shift = 0.2 * i / count;
        fprintf(file, "v %f 0 0\nv %f 1 0\nv %f 1 0\nf -3 -2 -1\n", shift, 1 + shift,
                1.0005 + shift);
    }
}

// From the back to the front, so that each hides the one before.
static void write_layers(FILE *file, int count) {
    for (int i = 0; i < count; i++) {
        double z = 0.1 * i / count;
        fprintf(file, "v 0 0 %f\nv 1 0 %f\nv 1 1 %f\nv 0 1 %f\nf -4 -3 -2 -1\n", z, z, z, z);
    }
}

static void write_on_globe(FILE *file, int row, int column) {
    double reach = sin(PVY_PI * row / 25);
    fwrite((float[]){(float)(reach * cos(PVY_PI * column / 20)), (float)cos(PVY_PI * row / 25),
                     (float)(reach * sin(PVY_PI * column / 20))},
           sizeof(float), 3, file);
}

// Globes of 2,000 triangles, whose centres all lie within a third of their radius.
static void write_pile(FILE *file, int count) {
    FILE *globe = create_model("globe.bin");
    for (int corner = 0; corner < 6000; corner++) {
        write_on_globe(globe, corner / 240 + ("001011"[corner % 6] - '0'),
                       corner / 6 % 40 + ("011010"[corner % 6] - '0'));
    }
    close_model(globe);
    fputs("{\"asset\":{\"version\":\"2.0\"},"
          "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
          "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":6000,\"type\":"
          "\"VEC3\"}],"
          "\"bufferViews\":[{\"buffer\":0,\"byteLength\":72000}],"
          "\"buffers\":[{\"byteLength\":72000,\"uri\":\"globe.bin\"}],\"nodes\":[",
          file);
    for (int i = 0; i < count; i++) {
        fprintf(file, "%s{\"mesh\":0,\"translation\":[%f,%f,%f]}", i ? "," : "", drand48() / 3,
                drand48() / 3, drand48() / 3);
    }
    fputs("]}", file);
}

static void write_materials(FILE *file, int count) {
    char name[32];
    snprintf(name, sizeof name, "%d.mtl", count);
    FILE *library = create_model(name);
    fprintf(file, "mtllib %s\n", name);
    for (int i = 0; i < count; i++) {
        int x = i % 316;
        int y = i / 316;
        fprintf(library, "newmtl m%d\nKd %.2f 0.5 0.5\n", i, drand48());
        fprintf(file, "usemtl m%d\nv %d %d 0\nv %d %d 0\nv %d %d 0\nf -3 -2 -1\n", i, x, y, x + 1,
                y, x, y + 1);
    }
    close_model(library);
}

// A gear: every other corner is concave, and a fan from any corner would be wrong.
static void write_polygon(FILE *file, int count) {
    for (int i = 0; i < count; i++) {
        double reach = i % 2 ? 1000 : 1000 - 2e4 / count;
        fprintf(file, "v %f %f 0\n", reach * cos(2 * PVY_PI * i / count),
                reach * sin(2 * PVY_PI * i / count));
    }
    for (int i = 0; i < count; i++) {
        fprintf(file, i ? " %d" : "f %d", i + 1);
    }
    fputc('\n', file);
}

static const struct {
    const char *label;
    void (*write)(FILE *file, int count);
    int count;
    char *fit;
} shapes[] = {{"points on a sphere", write_on_sphere, 1000000, "sphere"},
              {"sorted points", write_sorted, 1000000, "sphere"},
              {"long slivers", write_slivers, 20000, "tight"},
              {"screen-filling layers", write_layers, 1000, "tight"},
              {"tiny nodes", write_nodes, 100000, "tight"},
              {"overlapping globes of 2,000 triangles", write_pile, 10000, "tight"},
              {"materials", write_materials, 100000, "tight"},
              {"corners of one polygon", write_polygon, 100000, "tight"}};

void measure_worst_shapes(void) {
    begin_table("to a picture | time | beside a quarter as many");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        char *paths[2] = {"whole", "quarter"};
        for (int size = 0; size < 2; size++) {
            FILE *file = create_model(paths[size]);
            shapes[i].write(file, shapes[i].count >> 2 * size);
            close_model(file);
        }
        cost costs[2];
        compare_commands((char *[]){PIVOTRY_PROGRAM, "render", paths[0], "-o", "worst.png",
                                    "--view", "front", "--fit", shapes[i].fit, NULL},
                         (char *[]){PIVOTRY_PROGRAM, "render", paths[1], "-o", "worst.png",
                                    "--view", "front", "--fit", shapes[i].fit, NULL},
                         costs);
        double ratio = costs[0].seconds / costs[1].seconds;
        printf("| %d %s | %.0f ms | %.1f× |\n", shapes[i].count, shapes[i].label,
               1e3 * costs[0].seconds, ratio);
    }
}
