#include "shape.h"

#include "ball.h"
#include "rotation.h"

#include <string.h>

static pvy_shape make_shape(pvy_shape_kind kind, pvy_vec3 center, double size) {
    pvy_shape shape;
    memset(&shape, 0, sizeof shape);
    shape.kind = kind;
    shape.center = center;
    shape.size = size;
    shape.axes.w = 1;
    return shape;
}

pvy_shape pvy_sphere_shape(pvy_sphere sphere) {
    return make_shape(PVY_SHAPE_SPHERE, sphere.center, 2 * sphere.radius);
}

pvy_shape pvy_box_shape(pvy_box box) {
    pvy_shape shape = make_shape(PVY_SHAPE_BOX, pvy_box_center(box), pvy_box_diagonal(box));
    shape.half_size = pvy_scale(pvy_subtract(box.max, box.min), 0.5);
    return shape;
}

pvy_shape pvy_points_shape(const pvy_point_set *sets, size_t set_count, pvy_box box) {
    pvy_shape shape = make_shape(PVY_SHAPE_POINTS, pvy_box_center(box), pvy_box_diagonal(box));
    shape.cloud = pvy_make_cloud(sets, set_count, shape.center, shape.axes);
    return shape;
}

pvy_shape pvy_swept_shape(const pvy_point_set *sets, size_t set_count, pvy_box box, pvy_vec3 up) {
    pvy_shape shape =
        make_shape(PVY_SHAPE_SWEPT_POINTS, pvy_box_center(box), pvy_box_diagonal(box));
    shape.axes = pvy_front_orientation(up);
    pvy_cloud upright = pvy_make_cloud(sets, set_count, shape.center, shape.axes);
    pvy_box upright_box = {{0, 0, 0}, {0, 0, 0}};
    pvy_cloud_box(&upright, &upright_box);

    // The smallest circle is the smallest ball around the points with their heights taken away.
    pvy_cloud flat = upright;
    flat.frame.m[1] = flat.frame.m[5] = flat.frame.m[9] = flat.frame.m[13] = 0;
    pvy_vec3 middle = pvy_smallest_ball(&flat).center;
    middle.y = pvy_box_center(upright_box).y;

    shape.center = pvy_add(shape.center, pvy_rotate(shape.axes, middle));
    shape.cloud = pvy_make_cloud(sets, set_count, shape.center, shape.axes);
    return shape;
}

pvy_shape pvy_with_some_size(pvy_shape shape) {
    double remoteness = pvy_length(shape.center);
    if (shape.size > 1e-14 * remoteness && shape.size > 1e-100) {
        return shape;
    }
    pvy_sphere stand_in = {shape.center, fmax(1, 1e-9 * remoteness)};
    return pvy_sphere_shape(stand_in);
}

// Turns each point about Y onto the half plane z = 0, x >= 0.
static void fold_about_y(pvy_block *block) {
    for (size_t i = 0; i < block->count; i++) {
        block->x[i] = sqrt(block->x[i] * block->x[i] + block->z[i] * block->z[i]);
        block->z[i] = 0;
    }
}

// How far the points so far reach in each direction.
typedef struct pvy_reach {
    const pvy_vec3 *directions;
    int count;
    bool swept;
    double best[PVY_MOST_DIRECTIONS];
} pvy_reach;

// The folded directions lean outward, so the box's corner that is farthest from the axis decides.
static bool may_sweep_past(const pvy_run *run, pvy_vec3 direction, double mark) {
    pvy_vec3 center = run->center;
    pvy_vec3 half = run->half_size;
    double radius = pvy_length(pvy_xyz(fabs(center.x) + half.x, 0, fabs(center.z) + half.z));
    return !(radius * direction.x + center.y * direction.y + half.y * fabs(direction.y) <= mark);
}

static bool may_reach_farther(const void *context, const pvy_run *run) {
    const pvy_reach *reach = (const pvy_reach *)context;
    for (int which = 0; which < reach->count; which++) {
        pvy_vec3 way = reach->directions[which];
        if (reach->swept ? may_sweep_past(run, way, reach->best[which])
                         : pvy_run_may_pass(run, way, reach->best[which])) {
            return true;
        }
    }
    return false;
}

static void find_cloud_extremes(const pvy_shape *shape, const pvy_vec3 *directions, int count,
                                pvy_vec3 *extremes) {
    pvy_reach reach = {directions, count, shape->kind == PVY_SHAPE_SWEPT_POINTS, {0}};
    for (int which = 0; which < count; which++) {
        reach.best[which] = -HUGE_VAL;
        extremes[which] = pvy_xyz(0, 0, 0);
    }
    pvy_scan scan = pvy_scan_for_extremes(&shape->cloud, may_reach_farther, &reach);
    pvy_block block;
    double reaches[PVY_BLOCK_SIZE];
    while (pvy_scan_next(&scan, &block)) {
        if (reach.swept) {
            fold_about_y(&block);
        }
        for (int which = 0; which < count; which++) {
            pvy_vec3 direction = directions[which];
            for (size_t i = 0; i < block.count; i++) {
                reaches[i] = pvy_dot(pvy_block_point(&block, i), direction);
            }
            double most = pvy_greatest(reaches, block.count);
            if (most > reach.best[which]) {
                reach.best[which] = most;
                extremes[which] = pvy_block_point(&block, pvy_index_of(reaches, block.count, most));
            }
        }
    }
}

// A circle's farthest point is on the side that the direction leans to. So fold the directions as
// the points are folded, and turn each answer back to its direction's side.
static void find_swept_extremes(const pvy_shape *shape, const pvy_vec3 *directions, int count,
                                pvy_vec3 *extremes) {
    pvy_vec3 sides[PVY_MOST_DIRECTIONS];
    pvy_vec3 folded[PVY_MOST_DIRECTIONS] = {{0, 0, 0}};
    for (int which = 0; which < count; which++) {
        pvy_vec3 upright = pvy_rotate(pvy_quat_inverse(shape->axes), directions[which]);
        sides[which] = pvy_xyz(upright.x, 0, upright.z);
        folded[which] = pvy_xyz(pvy_length(sides[which]), upright.y, 0);
    }
    find_cloud_extremes(shape, folded, count, extremes);
    for (int which = 0; which < count; which++) {
        pvy_vec3 on_axis = pvy_xyz(0, extremes[which].y, 0);
        pvy_vec3 upright = pvy_add_scaled(on_axis, pvy_unit(sides[which]), extremes[which].x);
        extremes[which] = pvy_rotate(shape->axes, upright);
    }
}

static pvy_vec3 solid_extreme(const pvy_shape *shape, pvy_vec3 direction) {
    if (shape->kind == PVY_SHAPE_SPHERE) {
        return pvy_scale(pvy_unit(direction), shape->size / 2);
    }
    pvy_vec3 half = shape->half_size;
    return pvy_xyz(copysign(half.x, direction.x), copysign(half.y, direction.y),
                   copysign(half.z, direction.z));
}

void pvy_find_extremes(const pvy_shape *shape, const pvy_vec3 *directions, int count,
                       pvy_vec3 *extremes) {
    if (shape->kind == PVY_SHAPE_POINTS) {
        find_cloud_extremes(shape, directions, count, extremes);
    } else if (shape->kind == PVY_SHAPE_SWEPT_POINTS) {
        find_swept_extremes(shape, directions, count, extremes);
    } else {
        for (int which = 0; which < count; which++) {
            extremes[which] = solid_extreme(shape, directions[which]);
        }
    }
}
