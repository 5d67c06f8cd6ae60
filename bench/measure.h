// Timing whole programs against each other.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "base/clock.h"

typedef struct cost {
    double seconds, mebibytes;
} cost;

// Sorts the values.
double median(double *values, int count);

// Runs two commands in turns, after one run of each that does not count, and gives each one's
// medians. Exits if either fails.
void compare_commands(char *const ours[], char *const theirs[], cost costs[2]);

#endif
