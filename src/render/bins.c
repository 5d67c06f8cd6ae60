#include "render/bins.h"

#include "base/workers.h"

#include <stdlib.h>

enum { CLUSTERS_PER_TASK = WORK_SIZE(64, 1), RANGES_TO_SPARE = 1 << 24 };

static uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

void bins_project(const bins *sorted, batch *work) {
    frame_place(sorted->view, work->drawn->placed, &work->place);
    sorted->code->project_batch(work);
}

static void sort_cluster(bins *sorted, size_t cluster, batch *work) {
    uint32_t first = (uint32_t)cluster * BATCH_SIZE;
    uint32_t end = lesser(first + BATCH_SIZE, sorted->view->primitive_count);
    band_range spare[BATCH_SIZE] = {0};
    band_range *ranges = first < sorted->ranged_count ? &sorted->primitives[first] : spare;
    for (uint32_t id = first; id < end; id += (uint32_t)work->count) {
        work->drawn = frame_find_draw(sorted->view, id);
        work->count = lesser(end, draw_end_id(work->drawn)) - id;
        for (uint32_t i = 0; i < BATCH_SIZE; i++) {
            work->ids[i] = id + i;
        }
        bins_project(sorted, work);
        sorted->code->find_bands(sorted->view, work, &ranges[id - first]);
    }
    band_range all = {INT16_MAX, -1};
    for (size_t i = 0; i < end - first; i++) {
        all.first = (int16_t)(ranges[i].first < all.first ? ranges[i].first : all.first);
        all.last = (int16_t)(ranges[i].last > all.last ? ranges[i].last : all.last);
    }
    sorted->clusters[cluster] = all;
}

static void sort_clusters(void *context, size_t task, int worker) {
    (void)worker;
    bins *sorted = context;
    batch work;
    work.place.placed = NULL;
    size_t end = is_cancelled(sorted->progress) ? 0 : (task + 1) * CLUSTERS_PER_TASK;
    for (size_t cluster = task * CLUSTERS_PER_TASK;
         cluster < end && cluster < sorted->cluster_count; cluster++) {
        sort_cluster(sorted, cluster, &work);
    }
}

// How many clusters get per-primitive ranges. Memory may grow with the stored meshes, but not with
// the number of instances.
static size_t clusters_to_range(const bins *sorted) {
    size_t affordable = RANGES_TO_SPARE;
    for (size_t i = 0; i < draw_list_mesh_count(sorted->view->list); i++) {
        affordable += mesh_corner_count(draw_list_mesh(sorted->view->list, i));
    }
    return affordable / BATCH_SIZE < sorted->cluster_count ? affordable / BATCH_SIZE
                                                           : sorted->cluster_count;
}

bool bins_create(bins *sorted, const frame *view, const kernels *code, int threads,
                 const read_progress *progress) {
    *sorted = (bins){.view = view, .code = code, .progress = progress};
    sorted->cluster_count = ((size_t)view->primitive_count + BATCH_SIZE - 1) / BATCH_SIZE;
    sorted->ranged_count = clusters_to_range(sorted) * BATCH_SIZE;
    sorted->clusters = calloc(sorted->cluster_count + 1, sizeof(band_range));
    sorted->primitives = calloc(sorted->ranged_count + 8, sizeof(band_range));
    if (!sorted->clusters || !sorted->primitives) {
        return false;
    }
    size_t tasks = (sorted->cluster_count + CLUSTERS_PER_TASK - 1) / CLUSTERS_PER_TASK;
    run_tasks(threads, tasks, sort_clusters, sorted);
    return true;
}

void bins_free(bins *sorted) {
    free(sorted->clusters);
    free(sorted->primitives);
}

static bool reaches(band_range range, int band_number) {
    return (range.first <= band_number) & (band_number <= range.last);
}

// Adds the band's primitives up to `end`, which must be in the same cluster and draw. The batch
// must have room for all of them.
static void collect(band_walk *walk, uint32_t end, batch *work) {
    const bins *sorted = walk->sorted;
    if (walk->next_id < sorted->ranged_count) {
        work->count += sorted->code->select_in_band(sorted->primitives, walk->next_id, end,
                                                    walk->band, &work->ids[work->count]);
    } else {
        for (uint32_t id = walk->next_id; id < end; id++) {
            work->ids[work->count++] = id;
        }
    }
    walk->next_id = end;
}

bool bins_next_batch(band_walk *walk, batch *work) {
    const bins *sorted = walk->sorted;
    work->count = 0;
    while (walk->next_id < sorted->view->primitive_count && work->count < BATCH_SIZE / 2) {
        uint32_t cluster = walk->next_id / BATCH_SIZE;
        uint32_t end = (cluster + 1) * BATCH_SIZE;
        if (!reaches(sorted->clusters[cluster], walk->band)) {
            walk->next_id = end;
            continue;
        }
        if (work->count == 0) {
            work->drawn = frame_find_draw(sorted->view, walk->next_id);
        } else if (walk->next_id >= draw_end_id(work->drawn)) {
            break;
        }
        end = lesser(end, walk->next_id + BATCH_SIZE - (uint32_t)work->count);
        collect(walk, lesser(end, draw_end_id(work->drawn)), work);
    }
    if (work->count > 0) {
        bins_project(sorted, work);
    }
    return work->count > 0;
}
