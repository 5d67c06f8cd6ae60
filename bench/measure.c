#include "measure.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { RUNS = 7 };

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_numbers);
    return values[count / 2];
}

#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
uint32_t
read_plainly(const void *words, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += ((const uint32_t *)words)[i];
    }
    return sum;
}

void begin_table(const char *headings) {
    printf("\n| %s |\n|---|", headings);
    for (const char *at = headings; *at; at++) {
        fputs(*at == '|' ? "---|" : "", stdout);
    }
    putchar('\n');
}

pid_t start_command(char *const command[]) {
    pid_t process = fork();
    if (process == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execvp(command[0], command);
        _exit(127);
    }
    return process;
}

cost run_once(char *const command[]) {
    double start = seconds_now();
    pid_t process = start_command(command);
    int status = -1;
    struct rusage usage;
    if (process < 0 || wait4(process, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "bench: %s failed\n", command[0]);
        exit(1);
    }
    return (cost){seconds_now() - start, (double)usage.ru_maxrss / 1024};
}

void compare_commands(char *const ours[], char *const theirs[], cost costs[2]) {
    double seconds[2][RUNS];
    double mebibytes[2][RUNS];
    run_once(ours);
    run_once(theirs);
    for (int run = 0; run < 2 * RUNS; run++) {
        cost taken = run_once(run % 2 ? theirs : ours);
        seconds[run % 2][run / 2] = taken.seconds;
        mebibytes[run % 2][run / 2] = taken.mebibytes;
    }
    for (int side = 0; side < 2; side++) {
        costs[side] = (cost){median(seconds[side], RUNS), median(mebibytes[side], RUNS)};
    }
}
