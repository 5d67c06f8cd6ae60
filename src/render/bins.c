#include "render/bins.h"

#include <stdlib.h>

enum {
    CLUSTERS_PER_TASK = WORK_SIZE(32, 1),
    DETAILS_TO_SPARE = WORK_SIZE(1 << 23, 0),
    OVERRUN = 8
};

static void bin_clusters(bins *sorted, size_t task) {
    batch work;
    batch_begin(&work);
    work.is_consecutive = true;
    uint32_t first = (uint32_t)task * CLUSTERS_PER_TASK;
    uint32_t end = is_cancelled(sorted->progress)
                       ? 0
                       : lesser(first + CLUSTERS_PER_TASK, sorted->cluster_count);
    for (uint32_t cluster = first; cluster < end; cluster++) {
        sorted->code->bin_cluster(sorted, cluster, &work);
    }
}

static size_t count_binning_tasks(const bins *sorted) {
    return (sorted->cluster_count + CLUSTERS_PER_TASK - 1) / CLUSTERS_PER_TASK;
}

// The same workers fill the matcaps, which nothing reads before the bands are drawn.
static void run_task(void *context, size_t task, int worker) {
    (void)worker;
    bins *sorted = context;
    if (task < count_binning_tasks(sorted)) {
        bin_clusters(sorted, task);
    } else {
        matcap_fill_row(&sorted->view->matcaps, &sorted->view->style,
                        task - count_binning_tasks(sorted));
    }
}

// Memory may grow with the stored meshes, but not with the number of instances.
static uint32_t count_detailed_clusters(const bins *sorted) {
    size_t affordable = DETAILS_TO_SPARE;
    for (size_t i = 0; i < draw_list_mesh_count(sorted->view->list); i++) {
        affordable += mesh_corner_count(draw_list_mesh(sorted->view->list, i));
    }
    return affordable / BATCH_SIZE < sorted->cluster_count ? (uint32_t)(affordable / BATCH_SIZE)
                                                           : sorted->cluster_count;
}

// Gives the next array of the storage, or with none only counts its bytes.
static void *carve(const bins *sorted, size_t *used, size_t count, size_t item_size) {
    size_t start = *used;
    *used += (count + OVERRUN) * item_size;
    return sorted->storage ? (char *)sorted->storage + start : NULL;
}

static bin_level carve_level(const bins *sorted, size_t *used, size_t count) {
    bin_level level = {.extents = carve(sorted, used, count, sizeof(screen_extent))};
    for (side pass = FRONT_SIDE; pass < SIDES; pass++) {
        level.ranges[pass] = carve(sorted, used, count, sizeof(band_range));
    }
    return level;
}

// Returns the bytes that the arrays take.
static size_t lay_out(bins *sorted) {
    size_t used = 0;
    sorted->clusters = carve_level(sorted, &used, sorted->cluster_count);
    sorted->packets = carve_level(sorted, &used, sorted->detailed_count / PACKET_SIZE);
    sorted->primitives = carve(sorted, &used, sorted->detailed_count, sizeof(band_range));
    sorted->places = sorted->view->matcaps.count > 0
                         ? carve(sorted, &used, sorted->detailed_count, sizeof(matcap_place))
                         : NULL;
    return used;
}

bool bins_create(bins *sorted, const frame *view, const kernels *code, int threads,
                 const read_progress *progress) {
    *sorted = (bins){.view = view, .code = code, .progress = progress};
    sorted->cluster_count = (view->primitive_count + BATCH_SIZE - 1) / BATCH_SIZE;
    sorted->detailed_count = count_detailed_clusters(sorted) * BATCH_SIZE;
    sorted->storage = allocate_large(lay_out(sorted));
    if (!sorted->storage) {
        return false;
    }
    lay_out(sorted);
    if (sorted->places) {
        sorted->places[sorted->detailed_count] = 0;
    }
    run_tasks(threads,
              count_binning_tasks(sorted) + (size_t)sorted->view->matcaps.count * MATCAP_SIDE,
              run_task, sorted);
    return true;
}

void bins_free(bins *sorted) {
    free(sorted->storage);
}
