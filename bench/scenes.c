// What parts and animation cost. The peer is a plain STL of a million triangles, or the same file
// in the build of pivotry that $BASELINE names.
#include "base/array.h"
#include "measure.h"
#include "models.h"
#include "pivotry/vector.h"
#include "sections.h"

#include <stdlib.h>
#include <unistd.h>

// A million triangles, in strips.
static void write_groups(const char *path, int groups) {
    enum { SQUARES = 500000, ROW = 1000 };
    FILE *file = create_model(path);
    for (int i = 0; i < SQUARES + ROW + 1; i++) {
        fprintf(file, "v %d %d %d\n", i % ROW, i / ROW, i % 3);
    }
    for (int i = 0; i < SQUARES; i++) {
        if (i % (SQUARES / groups) == 0) {
            fprintf(file, "g part%d\n", i);
        }
        int first = i % ROW == ROW - 1 ? i : i + 1;
        fprintf(file, "f %d %d %d\nf %d %d %d\n", first, first + 1, first + ROW, first + 1,
                first + ROW + 1, first + ROW);
    }
    close_model(file);
}

static void compare_with_baseline(const char *label, char *path) {
    char *baseline = getenv("BASELINE");
    cost costs[2];
    compare_commands((char *[]){PIVOTRY_PROGRAM, "render", path, "-o", "scene.png", NULL},
                     (char *[]){baseline ? baseline : PIVOTRY_PROGRAM, "render",
                                baseline ? path : "binary.stl", "-o", "scene.png", NULL},
                     costs);
    printf("| %s | %.0f ms, %.0f MiB | %.0f ms, %.0f MiB | %.2f | %.2f |\n", label,
           1e3 * costs[0].seconds, costs[0].mebibytes, 1e3 * costs[1].seconds, costs[1].mebibytes,
           costs[0].seconds / costs[1].seconds, costs[0].mebibytes / costs[1].mebibytes);
}

// Points on a sphere, each pulled by four joints, of which one makes half a turn in two seconds.
static void write_skinned(int count) {
    FILE *file = create_model("skinned.bin");
    fwrite((float[]){0, 2, 0, 0, 0, 1, 0, 1, 0, 0}, sizeof(float), 10, file);
    for (int i = 0; i < count; i++) {
        pvy_vec3 at = pvy_unit(pvy_xyz(drand48() - 0.5, drand48() - 0.5, drand48() - 0.5));
        fwrite((float[]){(float)at.x, (float)at.y, (float)at.z}, sizeof(float), 3, file);
        fwrite((unsigned char[]){0, 1, 2, 3, 201, 18, 18, 18}, 1, 8, file);
    }
    close_model(file);
    file = create_model("skinned.gltf");
    fprintf(
        file,
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"skinned.bin\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":40},{\"buffer\":0,\"byteOffset\":40,"
        "\"byteLength\":%d,\"byteStride\":20}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"},"
        "{\"bufferView\":0,\"byteOffset\":8,\"componentType\":5126,\"count\":2,\"type\":\"VEC4\"},"
        "{\"bufferView\":1,\"componentType\":5126,\"count\":%d,\"type\":\"VEC3\"},"
        "{\"bufferView\":1,\"byteOffset\":12,\"componentType\":5121,\"count\":%d,\"type\":\"VEC4\"}"
        ","
        "{\"bufferView\":1,\"byteOffset\":16,\"componentType\":5121,\"count\":%d,\"type\":\"VEC4\"}"
        "],"
        "\"meshes\":[{\"primitives\":[{\"mode\":0,\"attributes\":{\"POSITION\":2,\"JOINTS_0\":3,"
        "\"WEIGHTS_0\":4}}]}],"
        "\"nodes\":[{},{},{},{},{\"mesh\":0,\"skin\":0}],\"skins\":[{\"joints\":[0,1,2,3]}],"
        "\"animations\":[{\"samplers\":[{\"input\":0,\"output\":1}],\"channels\":[{\"sampler\":0,"
        "\"target\":{\"node\":0,\"path\":\"rotation\"}}]}]}",
        20 * count, count, count, count);
    close_model(file);
}

void measure_scenes(void) {
    write_ring("binary.stl", BINARY_STL, 1000000, 0);
    FILE *file = create_model("nodes.gltf");
    write_nodes(file, 100000);
    close_model(file);
    write_groups("groups.obj", 1000);
    write_groups("crumbs.obj", 100000);
    write_skinned(1000000);
    sync();
    begin_table("to a picture | pivotry | baseline | ratio of time | ratio of memory");
    compare_with_baseline("1M triangles, binary STL", "binary.stl");
    compare_with_baseline("glTF of 100,000 nodes", "nodes.gltf");
    compare_with_baseline("1M triangles, OBJ of 1,000 groups", "groups.obj");
    compare_with_baseline("1M triangles, OBJ of 100,000 groups", "crumbs.obj");
    compare_with_baseline("1M skinned points, at rest", "skinned.gltf");
    begin_table("`fit`, skinned vertices | a 2 s clip | one moment | ratio of time");
    for (int count = 10000; count <= 1000000; count *= 10) {
        cost costs[2];
        write_skinned(count);
        compare_commands(
            (char *[]){PIVOTRY_PROGRAM, "fit", "skinned.gltf", "--animation", "0", NULL},
            (char *[]){PIVOTRY_PROGRAM, "fit", "skinned.gltf", "--time", "1", NULL}, costs);
        printf("| %d | %.0f ms, %.0f MiB | %.0f ms, %.0f MiB | %.0f |\n", count,
               1e3 * costs[0].seconds, costs[0].mebibytes, 1e3 * costs[1].seconds,
               costs[1].mebibytes, costs[0].seconds / costs[1].seconds);
    }
}
