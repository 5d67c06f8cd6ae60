// Binning primitives by band, so that a band's worker can skip those that do not overlap it.
#ifndef RENDER_BINS_H
#define RENDER_BINS_H

#include "render/kernels.h"

// A cluster is BATCH_SIZE consecutive primitives. Its range is the union of their ranges.
typedef struct bins {
    const frame *view;
    const kernels *code;
    const read_progress *progress; // Or null. Once it is cancelled, the bins are not to be used.
    band_range *clusters;
    size_t cluster_count;
    band_range *primitives; // For the first `ranged_count` only. The rest use their cluster's.
    size_t ranged_count;
} bins;

// False if memory ran out. The bins must be freed either way.
bool bins_create(bins *sorted, const frame *view, const kernels *code, int threads,
                 const read_progress *progress);
void bins_free(bins *sorted);

// Fills in the corners of a batch whose draw and ids are set.
void bins_project(const bins *sorted, batch *work);

// An iterator over the primitives that overlap one band, in draw order.
typedef struct band_walk {
    const bins *sorted;
    int band;
    uint32_t next_id;
} band_walk;

// Fills the batch with the next primitives, projected. False when there are no more.
bool bins_next_batch(band_walk *walk, batch *work);

#endif
