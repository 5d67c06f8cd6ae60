// Binning primitives by band, so that a band's worker can skip those that miss it or are hidden.
#ifndef RENDER_BINS_H
#define RENDER_BINS_H

#include "base/workers.h"
#include "render/kernels.h"

// A packet is this many consecutive primitives, and a cluster is BATCH_SIZE of them.
enum { PACKET_SIZE = 8, PACKETS_A_CLUSTER = BATCH_SIZE / PACKET_SIZE };

// The bands that something overlaps. Empty if `first` is above `last`.
typedef struct band_range {
    int16_t first, last;
} band_range;

#define NO_BANDS ((band_range){INT16_MAX, 0})

// A packet of nothing but backfaces is drawn after all the others, and is then mostly hidden.
typedef enum side { FRONT_SIDE, BACK_SIDE, SIDES } side;

// For each packet, or for each cluster.
typedef struct bin_level {
    band_range *ranges[SIDES];
    screen_extent *extents;
} bin_level;

struct bins {
    const frame *view;
    const kernels *code;
    const read_progress *progress; // Or null. Once it is cancelled, the bins are not to be used.
    bin_level clusters;
    uint32_t cluster_count;
    // The rest is for the first `detailed_count` primitives only, which are whole clusters.
    uint32_t detailed_count;
    bin_level packets;
    band_range *primitives;
    matcap_place *places; // With a 0 after them. Null if the frame has no matcap.
    void *storage;
};

// It fills the frame's matcaps too. False if memory ran out. The bins must be freed either way.
bool bins_create(bins *sorted, const frame *view, const kernels *code, int threads,
                 const read_progress *progress);
void bins_free(bins *sorted);

static inline uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

#endif
