#include "clusters.h"

enum {
    PVY_PROBES = 48,
    PVY_CELLS_ACROSS = 24,
    PVY_KEY_BITS = 21,
    PVY_DENSE_CELL = 3 // A cell with fewer items, none of the even sample, joins no neighbour.
};

// Sorts the few values, and returns the one this fraction of the way up.
static double quantile(double *values, size_t count, double fraction) {
    for (size_t i = 1; i < count; i++) {
        double value = values[i];
        size_t place = i;
        for (; place > 0 && values[place - 1] > value; place--) {
            values[place] = values[place - 1];
        }
        values[place] = value;
    }
    return values[(size_t)(fraction * (double)count)];
}

static size_t even_count(const pvy_clustering *work) {
    return work->sampled_count > 0 ? work->sampled_count : work->item_count;
}

// From each probe to the nearest item that is not at the very same place, or 0 if there is none.
static void find_spacings(const pvy_clustering *work, const double probes[3][PVY_PROBES],
                          double spacings[PVY_PROBES]) {
    double least[PVY_PROBES];
    for (size_t i = 0; i < PVY_PROBES; i++) {
        least[i] = HUGE_VAL;
    }
    for (const pvy_item *item = work->items; item < work->items + even_count(work); item++) {
        const pvy_vec3 point = item->corners.at[0];
        for (size_t i = 0; i < PVY_PROBES; i++) {
            pvy_vec3 offset =
                pvy_subtract(point, pvy_xyz(probes[0][i], probes[1][i], probes[2][i]));
            double squared = pvy_dot(offset, offset);
            least[i] = pvy_min(squared > 0 ? squared : HUGE_VAL, least[i]);
        }
    }
    for (size_t i = 0; i < PVY_PROBES; i++) {
        spacings[i] = isfinite(least[i]) ? sqrt(least[i]) : 0;
    }
}

// Quantiles give the model's middle, its size and its spacing, since a minority of outliers cannot
// move them. A cell is a small part of the size, but wide enough to bridge the spacing.
static double choose_cell_size(const pvy_clustering *work, pvy_vec3 *middle) {
    size_t count = even_count(work) < PVY_PROBES ? even_count(work) : (size_t)PVY_PROBES;
    const pvy_item *probes[PVY_PROBES];
    double values[PVY_PROBES] = {0};
    double places[3][PVY_PROBES] = {{0}};
    double medians[3];
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++) {
            probes[i] = &work->items[pvy_sample_place(i, count, even_count(work))];
            values[i] = places[axis][i] = pvy_component(probes[i]->corners.at[0], axis);
        }
        medians[axis] = quantile(values, count, 0.5);
    }
    *middle = pvy_xyz(medians[0], medians[1], medians[2]);
    for (size_t i = 0; i < count; i++) {
        values[i] = pvy_longest_side(
            pvy_box_union(pvy_corners_box(&probes[i]->corners), pvy_point_box(*middle)));
    }
    double size = 2 * quantile(values, count, 0.6);
    find_spacings(work, (const double(*)[PVY_PROBES])places, values);
    // Where all the triangles are at hand, their shared corners join them.
    for (size_t i = 0; i < count; i++) {
        values[i] = probes[i]->is_point || probes[i]->weight > 1 ? values[i] : 0;
    }
    return pvy_max(size / (double)PVY_CELLS_ACROSS, 2.5 * quantile(values, count, 0.5));
}

static uint16_t find_root(pvy_clustering *work, uint16_t item) {
    while (work->parents[item] != item) {
        item = work->parents[item] = work->parents[work->parents[item]];
    }
    return item;
}

// The root is the first item of its set.
static void unite(pvy_clustering *work, uint16_t a, uint16_t b) {
    a = find_root(work, a);
    b = find_root(work, b);
    work->parents[a > b ? a : b] = a > b ? b : a;
}

// Cell numbers wrap round. Cells that far apart are hardly ever both in use.
static uint64_t cell_key(pvy_vec3 place) {
    uint64_t key = 1;
    for (int axis = 0; axis < 3; axis++) {
        double shifted = pvy_clamp(pvy_component(place, axis), -1e15, 1e15) + 1125899907891200.0;
        key = key << PVY_KEY_BITS | ((uint64_t)(int64_t)shifted & ((1U << PVY_KEY_BITS) - 1));
    }
    return key;
}

static size_t find_slot(const pvy_clustering *work, uint64_t key) {
    size_t slot = (size_t)(key * 0x9e3779b97f4a7c15U >> (64 - PVY_CELL_BITS));
    while (work->cell_keys[slot] != 0 && work->cell_keys[slot] != key) {
        slot = (slot + 1) % PVY_CELL_SLOTS;
    }
    return slot;
}

static void enter_item(pvy_clustering *work, uint16_t number, pvy_vec3 middle) {
    const pvy_item *item = &work->items[number];
    work->parents[number] = number;
    for (int corner = 0; corner < (item->is_point ? 1 : 3); corner++) {
        pvy_vec3 offset = pvy_subtract(item->corners.at[corner], middle);
        uint64_t key = cell_key(pvy_scale(offset, 1 / work->cell_size));
        size_t slot = find_slot(work, key);
        if (work->cell_keys[slot] == 0) {
            work->cell_keys[slot] = key;
            work->cell_items[slot] = number;
            work->cell_counts[slot] = number < even_count(work) ? PVY_DENSE_CELL : 0;
            work->used_slots[work->cell_count++] = (uint16_t)slot;
        }
        if (work->cell_counts[slot] < PVY_DENSE_CELL) {
            work->cell_counts[slot]++;
        }
        unite(work, number, work->cell_items[slot]);
    }
}

// Of the 26 neighbours, the 13 with greater keys are enough.
static void join_neighbors(pvy_clustering *work, size_t slot) {
    for (int neighbor = 14; neighbor < 27; neighbor++) {
        const int64_t stride = 1 << PVY_KEY_BITS;
        int64_t step =
            ((neighbor / 9 - 1) * stride + neighbor / 3 % 3 - 1) * stride + neighbor % 3 - 1;
        size_t other = find_slot(work, work->cell_keys[slot] + (uint64_t)step);
        if (work->cell_keys[other] != 0 && work->cell_counts[other] == PVY_DENSE_CELL) {
            unite(work, work->cell_items[slot], work->cell_items[other]);
        }
    }
}

static void add_to_cluster(pvy_clustering *work, uint16_t number) {
    pvy_item *item = &work->items[number];
    uint16_t root = find_root(work, number);
    if (root == number) {
        pvy_cluster empty = {pvy_empty_box(), 0, 0, 0, true, false, false};
        item->cluster = (uint16_t)work->cluster_count;
        work->clusters[work->cluster_count++] = empty;
    }
    item->cluster = work->items[root].cluster;
    const pvy_vec3 *at = item->corners.at;
    pvy_vec3 normal = pvy_cross(pvy_scale(pvy_subtract(at[1], at[0]), 1 / work->cell_size),
                                pvy_scale(pvy_subtract(at[2], at[0]), 1 / work->cell_size));
    pvy_cluster *cluster = &work->clusters[item->cluster];
    cluster->box = pvy_box_union(cluster->box, pvy_corners_box(&item->corners));
    cluster->area += (double)item->weight * pvy_length(normal) / 2;
    cluster->weight += item->weight;
    cluster->item_count++;
    cluster->is_cloud &= item->is_point;
}

bool pvy_find_clusters(pvy_clustering *work) {
    pvy_vec3 middle;
    work->cell_size = choose_cell_size(work, &middle);
    if (!(work->cell_size > 1e-100 && work->cell_size < 1e100)) {
        return false;
    }
    memset(work->cell_keys, 0, sizeof work->cell_keys);
    work->cell_count = work->cluster_count = 0;
    for (size_t i = 0; i < work->item_count; i++) {
        enter_item(work, (uint16_t)i, middle);
    }
    for (size_t i = 0; i < work->cell_count; i++) {
        if (work->cell_counts[work->used_slots[i]] == PVY_DENSE_CELL) {
            join_neighbors(work, work->used_slots[i]);
        }
    }
    for (size_t i = 0; i < work->item_count; i++) {
        add_to_cluster(work, (uint16_t)i);
    }
    return true;
}
