#include "scene/ground.h"

#include "pivotry/fit.h"
#include "pivotry/outliers.h"

// Of the model's diagonal. A tall or a long model's is less, or it would shrink in a fit.
static const double spread_fraction = 0.09;

static pvy_vec2 side_direction(int side) {
    return pvy_xy(cos(2 * PVY_PI * side / GROUND_SIDES), sin(2 * PVY_PI * side / GROUND_SIDES));
}

// From the origin, along each side's direction and then down and up.
typedef struct extents {
    pvy_vec3 origin;
    pvy_vec3 directions[GROUND_SIDES + 2];
    double reaches[GROUND_SIDES + 2];
} extents;

static pvy_vec3 world_point(const pvy_point_set *set, size_t number) {
    const void *stored = (const char *)set->data + number * set->stride;
    pvy_vec3 point =
        set->scalar == PVY_DOUBLE ? *(const pvy_vec3 *)stored : widen(*(const float3 *)stored);
    return set->transform ? pvy_transform(set->transform, point) : point;
}

static bool is_in_box(pvy_box box, pvy_vec3 point) {
    double slack = 1e-6 * pvy_box_diagonal(box);
    pvy_vec3 low = pvy_subtract(point, box.min);
    pvy_vec3 high = pvy_subtract(box.max, point);
    return low.x >= -slack && low.y >= -slack && low.z >= -slack && high.x >= -slack &&
           high.y >= -slack && high.z >= -slack;
}

static void widen_extents(extents *found, const pvy_point_set *set) {
    bool trimmed = set->inliers && set->inliers->has_outliers;
    for (size_t number = 0; number < set->count; number++) {
        pvy_vec3 point = world_point(set, number);
        if (trimmed && !is_in_box(set->inliers->box, point)) {
            continue;
        }
        point = pvy_subtract(point, found->origin);
        for (int i = 0; i < GROUND_SIDES + 2; i++) {
            double reach = pvy_dot(point, found->directions[i]);
            found->reaches[i] = reach > found->reaches[i] ? reach : found->reaches[i];
        }
    }
}

static pvy_vec3 on_ground(const struct ground *floor, pvy_vec2 offset) {
    return pvy_add(pvy_scale(floor->across, offset.x), pvy_scale(floor->along, offset.y));
}

// Each corner is where a side meets the next.
static void find_corners(struct ground *floor) {
    for (int side = 0; side < GROUND_SIDES; side++) {
        pvy_vec2 a = side_direction(side);
        pvy_vec2 b = side_direction(side + 1);
        double first = floor->reaches[side] / (a.x * b.y - a.y * b.x);
        double second = floor->reaches[(side + 1) % GROUND_SIDES] / (a.x * b.y - a.y * b.x);
        floor->corners[side] = pvy_add(
            floor->center,
            on_ground(floor, pvy_xy(first * b.y - second * a.y, second * a.x - first * b.x)));
    }
}

static void lay_patch(const extents *found, struct ground *floor) {
    enum { QUARTER = GROUND_SIDES / 4, HALF = 2 * QUARTER };
    const double *reaches = found->reaches;
    pvy_vec2 size = {reaches[0] + reaches[HALF], reaches[QUARTER] + reaches[HALF + QUARTER]};
    pvy_vec2 middle = {reaches[0] - size.x / 2, reaches[QUARTER] - size.y / 2};
    double height = reaches[GROUND_SIDES] + reaches[GROUND_SIDES + 1];
    double footprint = hypot(size.x, size.y);
    floor->spread = spread_fraction * fmin(hypot(footprint, fmin(height, 3 * footprint)),
                                           2 * hypot(fmin(size.x, size.y), height));
    floor->half_side = fmax(size.x, size.y) / 2 + floor->spread;
    floor->center = pvy_add_scaled(pvy_add(found->origin, on_ground(floor, middle)), floor->up,
                                   -reaches[GROUND_SIDES]);
    for (int side = 0; side < GROUND_SIDES; side++) {
        pvy_vec2 direction = floor->directions[side] = side_direction(side);
        floor->reaches[side] =
            reaches[side] - (middle.x * direction.x + middle.y * direction.y) + floor->spread;
    }
    find_corners(floor);
}

bool find_ground(const pvy_point_set *sets, size_t set_count, pvy_vec3 up, struct ground *floor) {
    pvy_camera front = pvy_default_camera();
    pvy_box box;
    if (pvy_set_world_up(&front, up) != PVY_OK || pvy_set_view(&front, 0, 0) != PVY_OK ||
        pvy_bounding_box(sets, set_count, &box) != PVY_OK) {
        return false;
    }
    *floor = (struct ground){
        .up = front.world_up, .across = pvy_right(&front), .along = pvy_forward(&front)};
    extents found = {.origin = pvy_box_center(box)};
    for (int i = 0; i < GROUND_SIDES + 2; i++) {
        found.directions[i] = i < GROUND_SIDES ? on_ground(floor, side_direction(i))
                                               : pvy_scale(floor->up, i == GROUND_SIDES ? -1 : 1);
        found.reaches[i] = -HUGE_VAL;
    }
    for (size_t i = 0; i < set_count; i++) {
        widen_extents(&found, &sets[i]);
    }
    lay_patch(&found, floor);
    return floor->spread > 0 && isfinite(floor->half_side);
}

double ground_room_at(const struct ground *floor, pvy_vec2 offset) {
    double room = HUGE_VAL;
    for (int side = 0; side < GROUND_SIDES; side++) {
        pvy_vec2 direction = floor->directions[side];
        room = fmin(room, floor->reaches[side] - (offset.x * direction.x + offset.y * direction.y));
    }
    return room;
}
