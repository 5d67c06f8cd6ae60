#include "volume.h"

#include "ball.h"
#include "boxes.h"
#include "rotation.h"

#include <string.h>

static pvy_volume make_volume(pvy_volume_kind kind, pvy_vec3 center, double size) {
    pvy_volume volume;
    memset(&volume, 0, sizeof volume);
    volume.kind = kind;
    volume.center = center;
    volume.size = size;
    volume.axes.w = 1;
    return volume;
}

pvy_volume pvy_sphere_volume(pvy_sphere sphere) {
    return make_volume(PVY_VOLUME_SPHERE, sphere.center, 2 * sphere.radius);
}

pvy_volume pvy_box_volume(pvy_box box) {
    pvy_volume volume = make_volume(PVY_VOLUME_BOX, pvy_box_center(box), pvy_box_diagonal(box));
    volume.half_size = pvy_scale(pvy_subtract(box.max, box.min), 0.5);
    return volume;
}

pvy_volume pvy_points_volume(const pvy_point_set *sets, size_t set_count, pvy_box box) {
    pvy_volume volume = make_volume(PVY_VOLUME_POINTS, pvy_box_center(box), pvy_box_diagonal(box));
    volume.cloud = pvy_make_cloud(sets, set_count, volume.center, volume.axes);
    return volume;
}

pvy_volume pvy_swept_volume(const pvy_point_set *sets, size_t set_count, pvy_box box, pvy_vec3 up) {
    pvy_volume volume =
        make_volume(PVY_VOLUME_SWEPT_POINTS, pvy_box_center(box), pvy_box_diagonal(box));
    volume.axes = pvy_front_orientation(up);
    pvy_cloud upright = pvy_make_cloud(sets, set_count, volume.center, volume.axes);
    pvy_box upright_box = {{0, 0, 0}, {0, 0, 0}};
    pvy_cloud_box(&upright, &upright_box);

    // The smallest circle is the smallest ball around the points with their heights set to zero.
    pvy_cloud flat = upright;
    flat.frame.m[1] = flat.frame.m[5] = flat.frame.m[9] = flat.frame.m[13] = 0;
    pvy_vec3 middle = pvy_smallest_ball(&flat).center;
    middle.y = pvy_box_center(upright_box).y;

    volume.center = pvy_add(volume.center, pvy_rotate(volume.axes, middle));
    volume.cloud = pvy_make_cloud(sets, set_count, volume.center, volume.axes);
    return volume;
}

pvy_volume pvy_volume_or_fallback(pvy_volume volume) {
    double distance_from_origin = pvy_length(volume.center);
    if (volume.size > 1e-14 * distance_from_origin && volume.size > 1e-100) {
        return volume;
    }
    pvy_sphere fallback_sphere = {volume.center, fmax(1, 1e-9 * distance_from_origin)};
    return pvy_sphere_volume(fallback_sphere);
}

// Turns each point about Y onto the half plane z = 0, x >= 0.
static void fold_about_y(pvy_block *block) {
    for (size_t i = 0; i < block->count; i++) {
        block->x[i] = sqrt(block->x[i] * block->x[i] + block->z[i] * block->z[i]);
        block->z[i] = 0;
    }
}

// The greatest dot product with each direction so far.
typedef struct pvy_reach {
    const pvy_vec3 *directions;
    int count;
    bool swept;
    pvy_box *box; // Null unless the pass finds that too.
    double best[PVY_MOST_DIRECTIONS];
} pvy_reach;

// A folded direction has x >= 0, so the box's corner farthest from the axis gives the bound.
static bool may_sweep_past(const pvy_chunk *chunk, pvy_vec3 direction, double threshold) {
    pvy_vec3 center = chunk->center;
    pvy_vec3 half = chunk->half_size;
    double radius = pvy_length(pvy_xyz(fabs(center.x) + half.x, 0, fabs(center.z) + half.z));
    return !(radius * direction.x + center.y * direction.y + half.y * fabs(direction.y) <=
             threshold);
}

static bool may_reach_farther(const void *context, const pvy_chunk *chunk) {
    const pvy_reach *reach = (const pvy_reach *)context;
    for (int which = 0; which < reach->count; which += 2) {
        int next = which + 1 < reach->count ? which + 1 : which;
        const pvy_vec3 pair[2] = {reach->directions[which], reach->directions[next]};
        const double best[2] = {reach->best[which], reach->best[next]};
        if (reach->swept
                ? may_sweep_past(chunk, pair[0], best[0]) || may_sweep_past(chunk, pair[1], best[1])
                : pvy_chunk_may_exceed(chunk, pair, best)) {
            return true;
        }
    }
    return reach->box && pvy_may_widen_box(reach->box, chunk);
}

static void find_cloud_extremes(const pvy_volume *volume, const pvy_vec3 *directions, int count,
                                pvy_vec3 *extremes, pvy_box *box) {
    pvy_reach reach = {directions, count, volume->kind == PVY_VOLUME_SWEPT_POINTS, box, {0}};
    for (int which = 0; which < count; which++) {
        reach.best[which] = -HUGE_VAL;
        extremes[which] = pvy_xyz(0, 0, 0);
    }
    pvy_scan scan = volume->reads_sample
                        ? pvy_scan_sample(&volume->cloud)
                        : pvy_scan_for_extremes(&volume->cloud, may_reach_farther, &reach);
    pvy_block block;
    double reaches[PVY_BLOCK_SIZE];
    while (pvy_scan_next(&scan, &block)) {
        if (box) {
            pvy_widen_box(box, &block);
        }
        if (reach.swept) {
            fold_about_y(&block);
        }
        for (int which = 0; which < count; which++) {
            pvy_vec3 direction = directions[which];
            for (size_t i = 0; i < block.count; i++) {
                reaches[i] = pvy_dot(pvy_block_point(&block, i), direction);
            }
            double most = pvy_max_of(reaches, block.count);
            if (most > reach.best[which]) {
                reach.best[which] = most;
                extremes[which] = pvy_block_point(&block, pvy_index_of(reaches, block.count, most));
            }
        }
    }
}

// A circle's farthest point is on the side that the direction points to. So rotate each direction
// onto the half plane of fold_about_y, and rotate each result back.
static void find_swept_extremes(const pvy_volume *volume, const pvy_vec3 *directions, int count,
                                pvy_vec3 *extremes) {
    pvy_vec3 sides[PVY_MOST_DIRECTIONS];
    pvy_vec3 folded[PVY_MOST_DIRECTIONS] = {{0, 0, 0}};
    for (int which = 0; which < count; which++) {
        pvy_vec3 upright = pvy_rotate(pvy_quat_inverse(volume->axes), directions[which]);
        sides[which] = pvy_xyz(upright.x, 0, upright.z);
        folded[which] = pvy_xyz(pvy_length(sides[which]), upright.y, 0);
    }
    find_cloud_extremes(volume, folded, count, extremes, NULL);
    for (int which = 0; which < count; which++) {
        pvy_vec3 on_axis = pvy_xyz(0, extremes[which].y, 0);
        pvy_vec3 upright = pvy_add_scaled(on_axis, pvy_unit(sides[which]), extremes[which].x);
        extremes[which] = pvy_rotate(volume->axes, upright);
    }
}

static pvy_vec3 solid_extreme(const pvy_volume *volume, pvy_vec3 direction) {
    if (volume->kind == PVY_VOLUME_SPHERE) {
        return pvy_scale(pvy_unit(direction), volume->size / 2);
    }
    pvy_vec3 half = volume->half_size;
    return pvy_xyz(copysign(half.x, direction.x), copysign(half.y, direction.y),
                   copysign(half.z, direction.z));
}

void pvy_find_extremes(const pvy_volume *volume, const pvy_vec3 *directions, int count,
                       pvy_vec3 *extremes) {
    if (volume->kind == PVY_VOLUME_POINTS) {
        find_cloud_extremes(volume, directions, count, extremes, NULL);
    } else if (volume->kind == PVY_VOLUME_SWEPT_POINTS) {
        find_swept_extremes(volume, directions, count, extremes);
    } else {
        for (int which = 0; which < count; which++) {
            extremes[which] = solid_extreme(volume, directions[which]);
        }
    }
}

void pvy_settle_volume(pvy_volume *volume, const pvy_vec3 *directions, int count,
                       pvy_vec3 *extremes) {
    if (!volume->is_rough) {
        pvy_find_extremes(volume, directions, count, extremes);
        return;
    }
    pvy_box box = pvy_empty_box();
    find_cloud_extremes(volume, directions, count, extremes, &box);
    pvy_vec3 rough_center = volume->center;
    box.min = pvy_add(box.min, rough_center);
    box.max = pvy_add(box.max, rough_center);
    *volume = pvy_points_volume(volume->cloud.sets, volume->cloud.set_count, box);
    for (int which = 0; which < count; which++) {
        extremes[which] = pvy_add(extremes[which], pvy_subtract(rough_center, volume->center));
    }
}
