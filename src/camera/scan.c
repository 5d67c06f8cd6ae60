#include "scan.h"

#include "boxes.h"
#include "region.h"

#include <stdint.h>

static size_t point_size(const pvy_point_set *set) {
    return 3 * (set->scalar == PVY_FLOAT ? sizeof(float) : sizeof(double));
}

bool pvy_are_point_sets(const pvy_point_set *sets, size_t set_count) {
    if (!sets) {
        return set_count == 0;
    }
    for (const pvy_point_set *set = sets; set < sets + set_count; set++) {
        bool known = set->scalar == PVY_FLOAT || set->scalar == PVY_DOUBLE;
        if (set->count > 0 && (!known || !set->data || set->stride < point_size(set))) {
            return false;
        }
    }
    return true;
}

pvy_cloud pvy_make_cloud(const pvy_point_set *sets, size_t set_count, pvy_vec3 origin,
                         pvy_quat orientation) {
    pvy_quat inverse = pvy_quat_inverse(orientation);
    pvy_vec3 x = pvy_rotate(inverse, pvy_xyz(1, 0, 0));
    pvy_vec3 y = pvy_rotate(inverse, pvy_xyz(0, 1, 0));
    pvy_vec3 z = pvy_rotate(inverse, pvy_xyz(0, 0, 1));
    pvy_vec3 t = pvy_rotate(inverse, pvy_scale(origin, -1));
    pvy_cloud cloud = {sets,
                       set_count,
                       {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}}};
    return cloud;
}

pvy_scan pvy_scan_all(const pvy_cloud *cloud, pvy_chunk_test *may_matter, const void *context) {
    pvy_scan scan = {cloud, 1, 0, 0, SIZE_MAX, may_matter, context};
    return scan;
}

size_t pvy_cloud_size(const pvy_cloud *cloud) {
    size_t total = 0;
    for (size_t set = 0; set < cloud->set_count; set++) {
        total += cloud->sets[set].count;
    }
    return total;
}

pvy_scan pvy_scan_sample(const pvy_cloud *cloud) {
    // An odd step is unlikely to alias with the rows of a grid.
    pvy_scan scan = {cloud, (pvy_cloud_size(cloud) / PVY_SAMPLE_SIZE) | 1, 0, 0, SIZE_MAX, NULL,
                     NULL};
    return scan;
}

pvy_scan pvy_scan_for_extremes(const pvy_cloud *cloud, pvy_chunk_test *may_matter,
                               const void *context) {
    pvy_scan scan = pvy_scan_sample(cloud);
    scan.may_matter = may_matter;
    scan.context = context;
    return scan;
}

static pvy_mat4 frame_of_set(const pvy_cloud *cloud, const pvy_point_set *set) {
    if (!set->transform) {
        return cloud->frame;
    }
    pvy_mat4 affine = *set->transform;
    affine.m[3] = affine.m[7] = affine.m[11] = 0;
    affine.m[15] = 1;
    return pvy_mat4_multiply(cloud->frame, affine);
}

static void transform_block(pvy_block *block, size_t first, size_t end, pvy_mat4 frame) {
    for (size_t i = first; i < end; i++) {
        pvy_vec3 point = pvy_transform(&frame, pvy_block_point(block, i));
        double nan_unless_finite = (point.x + point.y + point.z) * 0;
        block->x[i] = point.x + nan_unless_finite;
        block->y[i] = point.y + nan_unless_finite;
        block->z[i] = point.z + nan_unless_finite;
    }
}

// The points are still as they are stored.
static void drop_outliers(pvy_block *block, size_t first, size_t end, const pvy_point_set *set) {
    const pvy_region region = pvy_region_of(set->inliers);
    for (size_t i = first; i < end; i++) {
        if (!pvy_region_holds(&region, pvy_to_world(set, pvy_block_point(block, i)))) {
            block->x[i] = (double)NAN;
        }
    }
}

// Appends as many of the current set's points as there is room for.
static void append_from_set(pvy_scan *scan, pvy_block *block) {
    const pvy_point_set set = scan->cloud->sets[scan->set];
    size_t end = block->count;
    size_t index = scan->point;
    for (; end < PVY_BLOCK_SIZE && index < set.count && scan->left > 0;
         end++, index += scan->step, scan->left--) {
        pvy_vec3 point = pvy_stored_point(&set, index);
        block->x[end] = point.x;
        block->y[end] = point.y;
        block->z[end] = point.z;
    }
    if (pvy_skips_outliers(&set)) {
        drop_outliers(block, block->count, end, &set);
    }
    transform_block(block, block->count, end, frame_of_set(scan->cloud, &set));
    block->count = end;
    scan->point = index;
}

static void skip_what_cannot_matter(pvy_scan *scan) {
    const pvy_point_set *set = &scan->cloud->sets[scan->set];
    if (set->count - scan->point < PVY_CHUNK_SIZE) {
        return;
    }
    pvy_chunk chunk;
    pvy_chunk_begin(&chunk, set, frame_of_set(scan->cloud, set),
                    pvy_stored_point(set, scan->point));
    for (; set->count - scan->point >= PVY_CHUNK_SIZE && scan->left >= PVY_CHUNK_SIZE;
         scan->point += PVY_CHUNK_SIZE, scan->left -= PVY_CHUNK_SIZE) {
        if (!pvy_chunk_load(&chunk, scan->point) || scan->may_matter(scan->context, &chunk)) {
            return;
        }
    }
}

// Moves on to a set that has the next point. False if there is none.
static bool find_next_point(pvy_scan *scan) {
    const pvy_cloud *cloud = scan->cloud;
    for (;;) {
        while (scan->set < cloud->set_count && scan->point >= cloud->sets[scan->set].count) {
            scan->point -= cloud->sets[scan->set++].count;
        }
        bool sample_was_first = scan->may_matter && scan->step > 1;
        if (scan->set < cloud->set_count || !sample_was_first) {
            return scan->set < cloud->set_count;
        }
        scan->step = 1;
        scan->set = scan->point = 0;
    }
}

bool pvy_scan_next(pvy_scan *scan, pvy_block *block) {
    block->count = 0;
    while (block->count < PVY_BLOCK_SIZE && scan->left > 0 && find_next_point(scan)) {
        if (scan->may_matter && scan->step == 1 && block->count == 0) {
            skip_what_cannot_matter(scan);
        }
        append_from_set(scan, block);
    }
    for (; block->count % PVY_LANES != 0; block->count++) {
        block->x[block->count] = block->y[block->count] = block->z[block->count] = (double)NAN;
    }
    return block->count > 0;
}

// One running maximum for each lane lets the compiler use vector instructions.
static double signed_max(const double *values, size_t count, double sign) {
    double best[PVY_LANES];
    for (size_t lane = 0; lane < PVY_LANES; lane++) {
        best[lane] = -HUGE_VAL;
    }
    for (size_t first = 0; first < count; first += PVY_LANES) {
        for (size_t lane = 0; lane < PVY_LANES; lane++) {
            double value = values[first + lane] * sign;
            best[lane] = value > best[lane] ? value : best[lane];
        }
    }
    for (size_t lane = 1; lane < PVY_LANES; lane++) {
        best[0] = best[lane] > best[0] ? best[lane] : best[0];
    }
    return best[0];
}

double pvy_max_of(const double *values, size_t count) {
    return signed_max(values, count, 1);
}

size_t pvy_index_of(const double *values, size_t count, double wanted) {
    size_t index = 0;
    while (index + 1 < count && !(values[index] >= wanted)) {
        index++;
    }
    return index;
}

static void widen(double *low, double *high, const double *values, size_t count) {
    *low = fmin(*low, -signed_max(values, count, -1));
    *high = fmax(*high, signed_max(values, count, 1));
}

void pvy_widen_box(pvy_box *box, const pvy_block *block) {
    widen(&box->min.x, &box->max.x, block->x, block->count);
    widen(&box->min.y, &box->max.y, block->y, block->count);
    widen(&box->min.z, &box->max.z, block->z, block->count);
}

bool pvy_may_widen_box(const void *context, const pvy_chunk *chunk) {
    const pvy_box *box = (const pvy_box *)context;
    pvy_vec3 low = pvy_subtract(chunk->center, chunk->half_size);
    pvy_vec3 high = pvy_add(chunk->center, chunk->half_size);
    return !(low.x >= box->min.x && low.y >= box->min.y && low.z >= box->min.z &&
             high.x <= box->max.x && high.y <= box->max.y && high.z <= box->max.z);
}

static bool find_box(const pvy_cloud *cloud, bool of_sample, pvy_box *box) {
    pvy_box found = pvy_empty_box();
    pvy_scan scan = of_sample ? pvy_scan_sample(cloud)
                              : pvy_scan_for_extremes(cloud, pvy_may_widen_box, &found);
    pvy_block block;
    while (pvy_scan_next(&scan, &block)) {
        pvy_widen_box(&found, &block);
    }
    if (found.min.x > found.max.x) {
        return false;
    }
    *box = found;
    return true;
}

bool pvy_cloud_box(const pvy_cloud *cloud, pvy_box *box) {
    return find_box(cloud, false, box);
}

bool pvy_rough_box(const pvy_cloud *cloud, pvy_box *box) {
    return find_box(cloud, true, box) || find_box(cloud, false, box);
}
