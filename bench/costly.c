// Small files that are made to be costly, beside an ordinary large one.
#include "support/costly.h"

#include "measure.h"
#include "models.h"
#include "sections.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool write_all(void) {
    write_ring("ring.stl", BINARY_STL, 1000000, 0);
    return write_comb("comb.obj", 15000) && write_long_name("name.3mf", 40 << 20) &&
           write_striped_squares("stripes.obj", 4, 16000) &&
           write_tower_of_instances("deep.3mf", 990, 5) &&
           write_tower_of_instances("many.3mf", 0, 7);
}

// `sized` is the file that makes up most of the model's bytes.
static void print_row(const char *label, char *path, const char *sized, bool draws) {
    cost costs[2];
    compare_commands(
        draws ? (char *[]){PIVOTRY_PROGRAM, "render", path, "--size", "128", "-o", "a.png", NULL}
              : (char *[]){PIVOTRY_PROGRAM, "info", path, NULL},
        (char *[]){PIVOTRY_PROGRAM, "render", "ring.stl", "-o", "a.png", NULL}, costs);
    struct stat status = {0};
    stat(sized, &status);
    printf("| %s | %.0f KiB | `%s` | %.2f s, %.0f MiB | %.1f |\n", label,
           (double)status.st_size / 1024, draws ? "render --size 128" : "info", costs[0].seconds,
           costs[0].mebibytes, costs[0].seconds / costs[1].seconds);
}

void measure_costly_files(void) {
    // Writing takes memory, which would count in the peaks of programs started from here.
    pid_t writer = fork();
    if (writer == 0) {
        _exit(write_all() ? 0 : 1);
    }
    int status = -1;
    if (waitpid(writer, &status, 0) != writer || status != 0) {
        exit(1);
    }
    begin_table("file | size | command | cost | in pictures of 1M triangles");
    print_row("a comb of 60,000 corners", "comb.obj", "comb.obj", true);
    print_row("a 3MF with a name of 40 MiB", "name.3mf", "name.3mf", true);
    print_row("four textures of 16,000 px a side", "stripes.obj", "stripes.png", true);
    print_row("100,000 instances, 995 deep", "deep.3mf", "deep.3mf", false);
    print_row("10 million instances", "many.3mf", "many.3mf", false);
    print_row("the same, which lie side by side", "many.3mf", "many.3mf", true);
    remove("ring.stl");
}
