// Whole runs of pivotry, beside F3D's and Assimp's.
#include "base/array.h"
#include "measure.h"
#include "models.h"
#include "sections.h"

#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *label;
    char *path;
    ring_format format;
    int triangles;
    double picture_goal, info_goal;
} cases[] = {{"10,000, binary STL", "small.stl", BINARY_STL, 10000, 15, 0},
             {"1M, binary STL", "binary.stl", BINARY_STL, 1000000, 10, 4},
             {"1M, ASCII STL", "text.stl", ASCII_STL, 1000000, 10, 3},
             {"1M, OBJ", "ring.obj", OBJ, 1000000, 10, 9},
             {"1M, binary PLY", "ring.ply", PLY, 1000000, 10, 6},
             {"1M, GLB", "ring.glb", GLB, 1000000, 10, 3}};

#define RENDER(path)                                                                               \
    ((char *[]){PIVOTRY_PROGRAM, "render", path, "-o", "pivotry.png", "--up", "z", NULL})
#define F3D(path, size)                                                                            \
    ((char *[]){"f3d", path, "--dry-run", "--up=+Z", size, "--output=f3d.png", NULL})

static void compare_pictures(size_t i) {
    cost costs[2];
    compare_commands(RENDER(cases[i].path), F3D(cases[i].path, "--resolution=512,512"), costs);
    double ratio = costs[1].seconds / costs[0].seconds;
    double fraction = costs[0].mebibytes / costs[1].mebibytes;
    printf("| %s | %.0f ms, %.0f MiB | %.0f ms, %.0f MiB | %.1f× | %.0f×: %s | %.2f | %s |\n",
           cases[i].label, 1e3 * costs[0].seconds, costs[0].mebibytes, 1e3 * costs[1].seconds,
           costs[1].mebibytes, ratio, cases[i].picture_goal,
           verdict(ratio >= cases[i].picture_goal), fraction, verdict(fraction <= 0.25));
}

static void compare_facts(size_t i) {
    char *info[] = {PIVOTRY_PROGRAM, "info", cases[i].path, NULL};
    cost costs[2];
    cost floor[2];
    compare_commands(info, (char *[]){"assimp", "info", cases[i].path, "-r", NULL}, costs);
    compare_commands(RENDER(cases[i].path), (char *[]){"cat", cases[i].path, NULL}, floor);
    double ratio = costs[1].seconds / costs[0].seconds;
    printf("| %s | %.0f ms | %.0f ms | %.1f× | %.0f×: %s | %.1f ms | %.1f | %.1f |\n",
           cases[i].label, 1e3 * costs[0].seconds, 1e3 * costs[1].seconds, ratio,
           cases[i].info_goal, verdict(ratio >= cases[i].info_goal), 1e3 * floor[1].seconds,
           costs[0].seconds / floor[1].seconds, floor[0].seconds / floor[1].seconds);
}

void measure_formats(void) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_ring(cases[i].path, cases[i].format, cases[i].triangles, 0);
    }
    sync();
    begin_table("triangles, to a 512 px PNG | pivotry | F3D | as fast | goal | fraction of memory "
                "| goal: a quarter");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        compare_pictures(i);
    }
    begin_table("triangles | `pivotry info` | `assimp info -r` | as fast | goal | `cat` | `info` "
                "in `cat`s | `render` in `cat`s");
    for (size_t i = 1; i < COUNT_OF(cases); i++) {
        compare_facts(i);
    }
}

void measure_growth(void) {
    write_ring("binary.stl", BINARY_STL, 1000000, 0);
    write_ring("huge.stl", BINARY_STL, 10000000, 0);
    sync();
    cost costs[2];
    compare_commands(RENDER("huge.stl"), RENDER("binary.stl"), costs);
    remove("huge.stl");
    double ratio = costs[0].seconds / costs[1].seconds;
    double allowed = 48e7 / (1 << 20) + 32;
    begin_table("binary STL to a picture | time | beside 1M | goal: 11× | memory | goal: 48 bytes "
                "each and 32 MiB");
    printf("| 10M triangles | %.0f ms | %.1f× | %s | %.0f MiB | %.0f MiB: %s |\n",
           1e3 * costs[0].seconds, ratio, verdict(ratio <= 11), costs[0].mebibytes, allowed,
           verdict(costs[0].mebibytes <= allowed));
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
    double ratio = 1000 * costs[1].seconds / costs[0].seconds;
    begin_table(
        "models of 10,000 triangles, at 256 px | pivotry | largest process | F3D, for one | goal");
    printf("| 1,000 | %.1f s | %.1f MiB | %.0f ms | %.0f× as fast, for 50×: %s |\n",
           costs[0].seconds, costs[0].mebibytes, 1e3 * costs[1].seconds, ratio,
           verdict(ratio >= 50));
    // The kernel's count of resident pages varies by a few percent between runs that are the same.
    printf("| 10,000 | %.1f s | %.1f MiB | | no more memory, within 3%%: %s |\n", larger.seconds,
           larger.mebibytes, verdict(larger.mebibytes <= 1.03 * costs[0].mebibytes));
}
