#ifndef BENCH_CONTROLLER_H
#define BENCH_CONTROLLER_H

// Prints what one update of the controller costs in each of its states.
void measure_controller(void);

#endif
