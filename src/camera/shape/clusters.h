// Groups a bounded sample of primitives into clusters of those that touch or nearly touch.
#ifndef PIVOTRY_SHAPE_CLUSTERS_H
#define PIVOTRY_SHAPE_CLUSTERS_H

#include "primitives.h"

enum {
    PVY_SAMPLED_ITEMS = 3072,
    PVY_MOST_ITEMS = 2 * PVY_SAMPLED_ITEMS,
    PVY_CELL_BITS = 15,
    PVY_CELL_SLOTS = 1 << PVY_CELL_BITS // Well above the corners of all the items.
};

// One primitive of the sample.
typedef struct pvy_item {
    pvy_corners corners;
    float weight; // How many primitives it stands for.
    bool is_point;
    uint16_t cluster;
} pvy_item;

typedef struct pvy_cluster {
    pvy_box box;
    double area;  // Weighted, as a fraction of the square of the cell size.
    float weight; // Of all its items.
    uint16_t item_count;
    bool is_cloud;          // It has only points.
    bool is_piece, is_kept; // For the caller.
} pvy_cluster;

typedef struct pvy_clustering {
    // The caller gives these. The first `sampled_count` items are an even sample of the model.
    pvy_item items[PVY_MOST_ITEMS];
    size_t item_count, sampled_count;

    pvy_cluster clusters[PVY_MOST_ITEMS];
    size_t cluster_count;
    double cell_size; // Items in the same cell, or in neighbouring ones, are in one cluster.

    uint16_t parents[PVY_MOST_ITEMS];   // A disjoint-set forest of the items.
    uint64_t cell_keys[PVY_CELL_SLOTS]; // A hash table. 0 is a free slot.
    uint16_t cell_items[PVY_CELL_SLOTS];
    uint8_t cell_counts[PVY_CELL_SLOTS];
    uint16_t used_slots[3 * PVY_MOST_ITEMS];
    size_t cell_count;
} pvy_clustering;

// Fills in the clusters and each item's `cluster`. There must be items. False if they lie too close
// together to be told apart.
bool pvy_find_clusters(pvy_clustering *work);

#endif
