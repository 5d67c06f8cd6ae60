// Running programs as a user does.
#ifndef SUPPORT_PROGRAMS_H
#define SUPPORT_PROGRAMS_H

#include "pivotry/camera.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct outcome {
    int status; // 128 and more for a signal.
    char out[8192], err[8192];
} outcome;

// In a shell, where "$pivotry" is the program under test. The command's process gets SIGTERM if the
// test's own ends first.
pid_t start_shell(const char *command);
int wait_for_exit(pid_t process);

// Runs a shell command to its end. The outcome lasts until the next call.
const outcome *run_shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Runs pivotry with these arguments, and fails the test unless it exits with `status`.
const outcome *run_pivotry(int status, const char *arguments);

// Whether pivotry-cad was built, which needs OpenCASCADE.
bool has_cad(void);

// Makes a camera from a camera file's keys, without the programs' own reader.
pvy_camera load_camera(const char *path);

#endif
