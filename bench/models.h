// The generated models that are measured.
#ifndef BENCH_MODELS_H
#define BENCH_MODELS_H

// A rippled ring with this many triangles, to within a row. Exits if it cannot be written.
void write_ring_stl(const char *path, int triangles);

#endif
