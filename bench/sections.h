// Each measures one thing, and prints a table for docs/performance.md.
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

void measure_formats(void);
void measure_growth(void);
void measure_batches(void);
void measure_points(void);
void measure_choosing(void);
void measure_worst_shapes(void);
void measure_scenes(void);
void measure_inspecting(void);
void measure_costly_files(void);
void measure_looks(void);
void measure_window(void);
void measure_controller(void);

#endif
