// The mesh check against ADMesh's, and what a section adds to a picture.
#include "measure.h"
#include "models.h"
#include "sections.h"

#include <stdlib.h>

enum { TRIANGLES = 1000000 };

static void print_costs(const char *label, const cost costs[2]) {
    printf("| %s | %.0f ms, %.0f MiB | %.0f ms, %.0f MiB | %.2f |", label, 1e3 * costs[0].seconds,
           costs[0].mebibytes, 1e3 * costs[1].seconds, costs[1].mebibytes,
           costs[0].seconds / costs[1].seconds);
}

// Triangles at random places: each is a shell with three open edges.
static void write_soup(const char *path) {
    static const char zeros[80];
    FILE *file = create_model(path);
    fwrite(zeros, 80, 1, file);
    fwrite(&(int){TRIANGLES}, 4, 1, file);
    for (int i = 0; i < 9 * TRIANGLES; i++) {
        fwrite(zeros, 1, i % 9 == 0 ? 12 : 0, file);
        fwrite(&(float){(float)drand48()}, 4, 1, file);
        fwrite(zeros, 1, i % 9 == 8 ? 2 : 0, file);
    }
    close_model(file);
}

// ADMesh reads only STL, so it may get another file with the same triangles.
static void compare_checks(const char *label, char *path, char *stl_path) {
    cost costs[2];
    compare_commands((char *[]){PIVOTRY_PROGRAM, "info", "--check", path, NULL},
                     (char *[]){"admesh", "--exact", stl_path, NULL}, costs);
    print_costs(label, costs);
    putchar('\n');
}

static void compare_pictures(const char *label, char *path) {
    cost costs[2];
    compare_commands(
        (char *[]){PIVOTRY_PROGRAM, "render", path, "-o", "cut.png", "--section", "z", NULL},
        (char *[]){PIVOTRY_PROGRAM, "render", path, "-o", "cut.png", NULL}, costs);
    print_costs(label, costs);
    printf("\n");
}

void measure_inspecting(void) {
    write_ring("ring.stl", BINARY_STL, TRIANGLES, 0);
    write_ring("ring.ply", PLY, TRIANGLES, 0);
    write_soup("soup.stl");
    begin_table("1M triangles | `info --check` | `admesh --exact` | ratio of time");
    compare_checks("binary STL", "ring.stl", "ring.stl");
    compare_checks("binary PLY", "ring.ply", "ring.stl");
    compare_checks("STL in which no two triangles meet", "soup.stl", "soup.stl");
    begin_table("1M triangles | `render --section z` | `render` | ratio of time");
    compare_pictures("binary STL", "ring.stl");
    compare_pictures("binary PLY", "ring.ply");
    remove("ring.stl");
    remove("ring.ply");
    remove("soup.stl");
}
