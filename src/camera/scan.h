// Reading the host's points in blocks, so that every pass over them is a plain loop over doubles.
#ifndef PIVOTRY_SCAN_H
#define PIVOTRY_SCAN_H

#include "chunk.h"
#include "pivotry/bounds.h"

#include <stdbool.h>
#include <string.h>

enum { PVY_BLOCK_SIZE = PVY_CHUNK_SIZE, PVY_SAMPLE_SIZE = 2048 };

// A point that is not finite is NaN in all three arrays, and so loses every comparison. The padding
// that makes `count` a multiple of PVY_LANES is NaN too.
typedef struct pvy_block {
    double x[PVY_BLOCK_SIZE], y[PVY_BLOCK_SIZE], z[PVY_BLOCK_SIZE];
    size_t count;
} pvy_block;

// Points together with the frame to measure them in.
typedef struct pvy_cloud {
    const pvy_point_set *sets;
    size_t set_count;
    pvy_mat4 frame; // From the world to the blocks' coordinates.
} pvy_cloud;

// Whether the chunk's points could change the outcome of a pass.
typedef bool pvy_chunk_test(const void *context, const pvy_chunk *chunk);

typedef struct pvy_scan {
    const pvy_cloud *cloud;
    size_t step;                // 1 reads every point; more reads a sample.
    size_t set, point;          // The indices of the next point to read.
    size_t left;                // The scan ends after this many more points.
    pvy_chunk_test *may_matter; // Null for a scan that reads only a sample.
    const void *context;
} pvy_scan;

bool pvy_are_point_sets(const pvy_point_set *sets, size_t set_count);

static inline pvy_vec3 pvy_stored_point(const pvy_point_set *set, size_t index) {
    const char *bytes = (const char *)set->data + index * set->stride;
    if (set->scalar == PVY_FLOAT) {
        float single[3];
        memcpy(single, bytes, sizeof single);
        return pvy_xyz((double)single[0], (double)single[1], (double)single[2]);
    }
    pvy_vec3 point;
    memcpy(&point, bytes, sizeof point);
    return point;
}

static inline pvy_vec3 pvy_to_world(const pvy_point_set *set, pvy_vec3 stored) {
    return set->transform ? pvy_transform(set->transform, stored) : stored;
}

// The sets as seen from `origin`, along the axes that `orientation` gives.
pvy_cloud pvy_make_cloud(const pvy_point_set *sets, size_t set_count, pvy_vec3 origin,
                         pvy_quat orientation);

static inline pvy_cloud pvy_world_cloud(const pvy_point_set *sets, size_t set_count) {
    pvy_cloud cloud = {sets, set_count, pvy_mat4_identity()};
    return cloud;
}

size_t pvy_cloud_size(const pvy_cloud *cloud);

// About PVY_SAMPLE_SIZE points, spread evenly through the sets.
pvy_scan pvy_scan_sample(const pvy_cloud *cloud);

// Every point, except in the chunks that `may_matter` rules out.
pvy_scan pvy_scan_all(const pvy_cloud *cloud, pvy_chunk_test *may_matter, const void *context);

// Reads a sample first, so that more chunks can be skipped, and then scans as pvy_scan_all does. A
// point may be seen twice.
pvy_scan pvy_scan_for_extremes(const pvy_cloud *cloud, pvy_chunk_test *may_matter,
                               const void *context);

// Fills the block. False when no point is left.
bool pvy_scan_next(pvy_scan *scan, pvy_block *block);

static inline pvy_vec3 pvy_block_point(const pvy_block *block, size_t index) {
    return pvy_xyz(block->x[index], block->y[index], block->z[index]);
}

// The greatest of `count` values, a multiple of PVY_LANES, or -INFINITY if all are NaN.
double pvy_max_of(const double *values, size_t count);

// The index of the first value that equals `wanted`, which must be among them.
size_t pvy_index_of(const double *values, size_t count, double wanted);

void pvy_widen_box(pvy_box *box, const pvy_block *block);

// A pvy_chunk_test whose context is a box.
bool pvy_may_widen_box(const void *context, const pvy_chunk *chunk);

// The box in the cloud's frame. False if no point is finite.
bool pvy_cloud_box(const pvy_cloud *cloud, pvy_box *box);

// The box of a sample, or of all the points if none in the sample is finite.
bool pvy_rough_box(const pvy_cloud *cloud, pvy_box *box);

#endif
