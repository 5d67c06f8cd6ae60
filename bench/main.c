// `make bench` runs this under Xvfb, which F3D and the window need, in a folder for its files. With
// arguments it runs only the sections that they name.
#include "base/array.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct {
    const char *name;
    void (*measure)(void);
} sections[] = {{"formats", measure_formats},       {"growth", measure_growth},
                {"batches", measure_batches},       {"points", measure_points},
                {"worst", measure_worst_shapes},    {"scenes", measure_scenes},
                {"window", measure_window},         {"controller", measure_controller},
                {"choosing", measure_choosing},     {"looks", measure_looks},
                {"inspecting", measure_inspecting}, {"costly", measure_costly_files}};

// A program's peak memory includes that of the process it was forked from, so no section may
// inherit what another has used.
static bool run_apart(void (*measure)(void)) {
    pid_t process = fork();
    if (process == 0) {
        measure();
        exit(0);
    }
    int status = -1;
    return process > 0 && waitpid(process, &status, 0) == process && status == 0;
}

int main(int count, char **arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    bool complete = true;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        bool wanted = count == 1;
        for (int argument = 1; argument < count; argument++) {
            wanted |= strcmp(arguments[argument], sections[i].name) == 0;
        }
        complete &= !wanted || run_apart(sections[i].measure);
    }
    return complete ? 0 : 1;
}
