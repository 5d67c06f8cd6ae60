// Whole runs of pivotry, beside F3D's and Assimp's.
#include "base/array.h"
#include "base/path.h"
#include "measure.h"
#include "models.h"
#include "sections.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct ring_file {
    const char *label;
    char *path;
    ring_format format;
    int triangles;
} ring_file;

static const ring_file cases[] = {{"10,000, binary STL", "small.stl", BINARY_STL, 10000},
                                  {"1M, binary STL", "binary.stl", BINARY_STL, 1000000},
                                  {"1M, ASCII STL", "text.stl", ASCII_STL, 1000000},
                                  {"1M, OBJ", "ring.obj", OBJ, 1000000},
                                  {"1M, binary PLY", "ring.ply", PLY, 1000000},
                                  {"1M, ASCII PLY", "text.ply", ASCII_PLY, 1000000},
                                  {"1M, GLB", "ring.glb", GLB, 1000000},
                                  {"1M, 3MF", "ring.3mf", THREE_MF, 1000000},
                                  {"1M, OFF", "ring.off", OFF, 1000000}};

// The first is the baseline.
static const ring_file clouds[] = {{"binary PLY", "cloud.ply", POINTS_PLY, 2000000},
                                   {"XYZ", "cloud.xyz", XYZ, 2000000},
                                   {"binary PCD", "cloud.pcd", PCD, 2000000},
                                   {"LAS", "cloud.las", LAS, 2000000},
                                   {"splats", "cloud.splat", SPLAT, 2000000}};

#define RENDER(path)                                                                               \
    ((char *[]){PIVOTRY_PROGRAM, "render", path, "-o", "pivotry.png", "--up", "z", NULL})
#define F3D(path, size)                                                                            \
    ((char *[]){"f3d", path, "--dry-run", "--up=+Z", size, "--output=f3d.png", NULL})

static void compare_pictures(const char *label, char *const ours[], char *const theirs[]) {
    cost costs[2];
    compare_commands(ours, theirs, costs);
    printf("| %s | %.0f ms, %.0f MiB | %.0f ms, %.0f MiB | %.1f× | %.2f |\n", label,
           1e3 * costs[0].seconds, costs[0].mebibytes, 1e3 * costs[1].seconds, costs[1].mebibytes,
           costs[1].seconds / costs[0].seconds, costs[0].mebibytes / costs[1].mebibytes);
}

static void compare_textured(char *path) {
    if (!path || access(path, R_OK) != 0) {
        puts("Skipped the textured model: TEXTURED names no file.");
        return;
    }
    compare_pictures(
        path_name(path), (char *[]){PIVOTRY_PROGRAM, "render", path, "-o", "pivotry.png", NULL},
        (char *[]){"f3d", path, "--dry-run", "--resolution=512,512", "--output=f3d.png", NULL});
}

static void compare_facts(const char *label, char *path) {
    char *info[] = {PIVOTRY_PROGRAM, "info", path, NULL};
    cost costs[2];
    cost floor[2];
    compare_commands(info, (char *[]){"assimp", "info", path, "-r", NULL}, costs);
    compare_commands(RENDER(path), (char *[]){"cat", path, NULL}, floor);
    printf("| %s | %.0f ms | %.0f ms | %.1f× | %.1f ms | %.0f ms |\n", label,
           1e3 * costs[0].seconds, 1e3 * costs[1].seconds, costs[1].seconds / costs[0].seconds,
           1e3 * floor[1].seconds, 1e3 * floor[0].seconds);
}

static void compare_clouds(void) {
    for (size_t i = 0; i < COUNT_OF(clouds); i++) {
        write_ring(clouds[i].path, clouds[i].format, clouds[i].triangles, 0);
    }
    sync();
    begin_table("1M points, to a picture | pivotry | from binary PLY | ratio of time");
    for (size_t i = 1; i < COUNT_OF(clouds); i++) {
        cost costs[2];
        compare_commands(RENDER(clouds[i].path), RENDER(clouds[0].path), costs);
        printf("| %s | %.0f ms, %.0f MiB | %.0f ms, %.0f MiB | %.2f |\n", clouds[i].label,
               1e3 * costs[0].seconds, costs[0].mebibytes, 1e3 * costs[1].seconds,
               costs[1].mebibytes, costs[0].seconds / costs[1].seconds);
    }
}

static void compare_cad(char *path) {
    if (!path || access(path, R_OK) != 0 || access(PIVOTRY_PROGRAM "-cad", X_OK) != 0) {
        puts("Skipped the CAD model: it needs `make cad`, and a file that CAD_MODEL names.");
        return;
    }
    cost costs[2];
    compare_commands(RENDER(path), RENDER("binary.stl"), costs);
    begin_table("CAD, to a picture | pivotry | in pictures of 1M triangles");
    printf("| %s | %.0f ms, %.0f MiB | %.0f |\n", path_name(path), 1e3 * costs[0].seconds,
           costs[0].mebibytes, costs[0].seconds / costs[1].seconds);
}

void measure_formats(void) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_ring(cases[i].path, cases[i].format, cases[i].triangles, 0);
    }
    run_once((char *[]){"assimp", "export", "ring.ply", "ring.dae", NULL});
    sync();
    begin_table("triangles, to a 512 px PNG | pivotry | F3D | as fast | fraction of memory");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (cases[i].format != THREE_MF && cases[i].format != OFF) { // Debian's F3D reads neither.
            compare_pictures(cases[i].label, RENDER(cases[i].path),
                             F3D(cases[i].path, "--resolution=512,512"));
        }
    }
    compare_textured(getenv("TEXTURED"));
    begin_table(
        "triangles | `pivotry info` | `assimp info -r` | as fast | `cat` | `pivotry render`");
    for (size_t i = 1; i < COUNT_OF(cases); i++) {
        compare_facts(cases[i].label, cases[i].path);
    }
    compare_facts("1M, Collada", "ring.dae");
    compare_clouds();
    compare_cad(getenv("CAD_MODEL"));
}

void measure_growth(void) {
    write_ring("binary.stl", BINARY_STL, 1000000, 0);
    write_ring("huge.stl", BINARY_STL, 10000000, 0);
    sync();
    cost costs[2];
    compare_commands(RENDER("huge.stl"), RENDER("binary.stl"), costs);
    remove("huge.stl");
    begin_table("binary STL to a picture | time | beside 1M | memory");
    printf("| 10M triangles | %.0f ms | %.1f× | %.0f MiB |\n", 1e3 * costs[0].seconds,
           costs[0].seconds / costs[1].seconds, costs[0].mebibytes);
}

// The larger folder has ten links to each model of the smaller.
static void fill_folders(void) {
    mkdir("thousand", 0777);
    mkdir("myriad", 0777);
    for (int i = 0; i < 10000; i++) {
        char path[32];
        char other[32];
        snprintf(path, sizeof path, "thousand/%d.stl", i % 1000);
        snprintf(other, sizeof other, "myriad/%d.stl", i);
        if (i < 1000) {
            write_ring(path, BINARY_STL, 10000, i);
        }
        if (link(path, other) != 0) {
            perror(other);
        }
    }
    sync();
}

void measure_batches(void) {
    char *clean[] = {"rm", "-rf", "thousand", "myriad", "thumbnails", NULL};
    run_once(clean);
    fill_folders();
    cost costs[2];
    compare_commands((char *[]){PIVOTRY_PROGRAM, "render", "thousand", "-o", "thumbnails", "--size",
                                "256", NULL},
                     F3D("thousand/0.stl", "--resolution=256,256"), costs);
    cost larger = run_once(
        (char *[]){PIVOTRY_PROGRAM, "render", "myriad", "-o", "thumbnails", "--size", "256", NULL});
    run_once(clean);
    begin_table("models of 10,000 triangles, at 256 px | pivotry | largest process | F3D, for one "
                "| as fast");
    printf("| 1,000 | %.1f s | %.1f MiB | %.0f ms | %.0f× |\n", costs[0].seconds,
           costs[0].mebibytes, 1e3 * costs[1].seconds, 1000 * costs[1].seconds / costs[0].seconds);
    printf("| 10,000 | %.1f s | %.1f MiB | | |\n", larger.seconds, larger.mebibytes);
}
