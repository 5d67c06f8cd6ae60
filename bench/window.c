// Frames a second in the real window. Xvfb keeps its screen in a file, where each new frame is
// seen.
#include "measure.h"
#include "models.h"
#include "sections.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROW_BYTES = 4 * 1280, HEIGHT = 800, SETTLING_SECONDS = 15, COUNTING_SECONDS = 10 };

// Counts the changes in the middle row of the screen.
static double count_frames(void) {
    int file = open("Xvfb_screen0", O_RDONLY);
    off_t size = lseek(file, 0, SEEK_END);
    char *screen = mmap(NULL, (size_t)size, PROT_READ, MAP_SHARED, file, 0);
    if (screen == MAP_FAILED) {
        perror("Xvfb_screen0");
        exit(1);
    }
    const char *row = screen + size - (off_t)ROW_BYTES * (HEIGHT / 2);
    char before[ROW_BYTES];
    int frames = -1;
    for (double end = seconds_now() + COUNTING_SECONDS; seconds_now() < end; usleep(4000)) {
        frames += frames < 0 || memcmp(before, row, ROW_BYTES) != 0 ? 1 : 0;
        memcpy(before, row, ROW_BYTES);
    }
    munmap(screen, (size_t)size);
    close(file);
    return (double)frames / COUNTING_SECONDS;
}

// Space makes the model turn, which moves the camera in every frame.
static double orbit(char *path, char *option) {
    pid_t viewer = start_command((char *[]){PIVOTRY_PROGRAM, path, "--up", "z", option, NULL});
    sleep(SETTLING_SECONDS);
    run_once((char *[]){"xdotool", "mousemove", "9", "9", "key", "space", "sleep", "3", NULL});
    double rate = count_frames();
    kill(viewer, SIGTERM);
    waitpid(viewer, NULL, 0);
    return rate;
}

// Holds the section's slider, and moves it to and fro a hundred times a second.
static double drag_section(void) {
    pid_t viewer = start_command((char *[]){PIVOTRY_PROGRAM, "one.stl", "--section", "-y", NULL});
    sleep(3);
    run_once((char *[]){"xdotool", "mousemove", "600", "27", "mousedown", "1", "sleep", "4", NULL});
    FILE *script = create_model("drag.txt");
    for (int step = 0; step < 3000; step++) {
        fprintf(script, "mousemove %d 27 sleep 0.01\n", 560 + abs(step % 280 - 140));
    }
    close_model(script);
    pid_t hand = start_command((char *[]){"xdotool", "drag.txt", NULL});
    sleep(4);
    double rate = count_frames();
    kill(hand, SIGTERM);
    waitpid(hand, NULL, 0);
    run_once((char *[]){"xdotool", "mouseup", "1", NULL});
    kill(viewer, SIGTERM);
    waitpid(viewer, NULL, 0);
    return rate;
}

void measure_window(void) {
    setenv("XDG_CONFIG_HOME", "/dev/null", 1); // The user's default options would skew the figures.
    begin_table("orbiting in a 1280x800 window, on software OpenGL | frames a second");
    write_ring("large.ply", PLY, 5000000, 0);
    printf("| 5M triangles | %.0f |\n", orbit("large.ply", NULL));
    printf("| the same, with `--full-detail` | %.1f |\n", orbit("large.ply", "--full-detail"));
    write_ring("large.ply", PLY, 50000000, 0);
    printf("| 50M triangles | %.0f |\n", orbit("large.ply", NULL));
    write_ring("large.ply", POINTS_PLY, 100000000, 0);
    printf("| 50M points | %.0f |\n", orbit("large.ply", NULL));
    remove("large.ply");
    FILE *nodes = create_model("nodes.gltf");
    write_nodes(nodes, 100000);
    close_model(nodes);
    printf("| 100,000 instances | %.0f |\n", orbit("nodes.gltf", NULL));
    write_ring("one.stl", BINARY_STL, 1000000, 0);
    begin_table("1M triangles in that window | frames a second");
    printf("| orbiting | %.0f |\n", orbit("one.stl", NULL));
    printf("| dragging a section | %.0f |\n", drag_section());
    remove("one.stl");
}
