// `make bench` runs this under Xvfb, which the peer needs, in a folder for its files.
#include "controller.h"
#include "measure.h"
#include "models.h"

#include <stdio.h>

static void compare_pictures(const char *label, int triangles) {
    char *ours[] = {PIVOTRY_PROGRAM, "render", "ring.stl", "-o", "pivotry.png", NULL};
    char *theirs[] = {
        "f3d", "ring.stl", "--dry-run", "--up=+Z", "--resolution=512,512", "--output=f3d.png",
        NULL};
    cost costs[2];
    write_ring_stl("ring.stl", triangles);
    compare_commands(ours, theirs, costs);
    printf("| %s | %.0f ms, %.0f MiB | %.0f ms, %.0f MiB | %.1f | %.2f |\n", label,
           1e3 * costs[0].seconds, costs[0].mebibytes, 1e3 * costs[1].seconds, costs[1].mebibytes,
           costs[1].seconds / costs[0].seconds, costs[0].mebibytes / costs[1].mebibytes);
}

int main(void) {
    printf("| file to 512 px PNG | pivotry | F3D | times as fast | share of memory "
           "|\n|---|---|---|---|---|\n");
    compare_pictures("binary STL, 10,000 triangles", 10000);
    compare_pictures("binary STL, 1M triangles", 1000000);
    measure_controller();
    return 0;
}
