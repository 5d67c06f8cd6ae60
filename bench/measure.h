// Timing whole programs against each other.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "base/clock.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct cost {
    double seconds, mebibytes;
} cost;

// Sorts the values.
double median(double *values, int count);

// The least that any pass over memory can cost: a vector sum of `count` 32-bit words.
uint32_t read_plainly(const void *words, size_t count);

// The columns' headings are separated by " | ".
void begin_table(const char *headings);

// Starts a command with its output thrown away.
pid_t start_command(char *const command[]);

// Exits if it fails.
cost run_once(char *const command[]);

// Runs two commands in turns, after one run of each that does not count, and gives each one's
// medians. Exits if either fails.
void compare_commands(char *const ours[], char *const theirs[], cost costs[2]);

#endif
