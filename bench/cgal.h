// A thin C shim around the peer for the smallest sphere.
#ifndef BENCH_CGAL_H
#define BENCH_CGAL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Returns the radius. `seconds` leaves out the copying of the points into CGAL's own types.
double cgal_smallest_sphere(const float *coordinates, size_t count, double *seconds);

#ifdef __cplusplus
}
#endif

#endif
