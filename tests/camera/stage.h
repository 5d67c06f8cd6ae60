// The rig with a model of solid blocks, and a pick that casts a true ray at them.
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "rig.h"

enum { MOST_BLOCKS = 6 };

static const pvy_vec2 stage_middle = {640, 400};
static const pvy_vec2 sky = {30, 20};

static pvy_box blocks[MOST_BLOCKS];
static int block_count;
static pvy_vec3 block_corners[8 * MOST_BLOCKS];
static pvy_point_set block_points;
static long pick_count;

static inline void clip_to_slab(double from, double direction, double low, double high,
                                pvy_vec2 *span) {
    double one = (low - from) / direction;
    double other = (high - from) / direction;
    span->x = fmax(span->x, one < other ? one : other);
    span->y = fmin(span->y, one < other ? other : one);
}

// Finds what a depth buffer would hold: where the near plane clips a front face, the back face.
static inline bool pick_blocks(void *context, const pvy_camera *camera, pvy_vec2 pixel,
                               double *depth) {
    (void)context;
    pick_count++;
    pvy_ray ray = pvy_pixel_ray(camera, pixel);
    ray.origin = pvy_unproject(camera, pixel, camera->lens.near_plane);
    double nearest = INFINITY;
    for (const pvy_box *box = blocks; box < blocks + block_count; box++) {
        pvy_vec2 span = {-INFINITY, INFINITY};
        clip_to_slab(ray.origin.x, ray.direction.x, box->min.x, box->max.x, &span);
        clip_to_slab(ray.origin.y, ray.direction.y, box->min.y, box->max.y, &span);
        clip_to_slab(ray.origin.z, ray.direction.z, box->min.z, box->max.z, &span);
        if (span.x <= span.y && span.y > 0) {
            nearest = fmin(nearest, span.x > 0 ? span.x : span.y);
        }
    }
    *depth = pvy_depth_of(camera, pvy_add_scaled(ray.origin, ray.direction, nearest));
    return isfinite(nearest);
}

// The signed distance to the nearest block's surface: negative inside one.
static inline double distance_to_blocks(pvy_vec3 point) {
    double nearest = INFINITY;
    for (const pvy_box *box = blocks; box < blocks + block_count; box++) {
        pvy_vec3 below = pvy_subtract(box->min, point);
        pvy_vec3 above = pvy_subtract(point, box->max);
        double outside =
            fmax(fmax(fmax(below.x, above.x), fmax(below.y, above.y)), fmax(below.z, above.z));
        nearest = fabs(outside) < fabs(nearest) ? outside : nearest;
    }
    return nearest;
}

static inline void set_blocks(const pvy_box *boxes, int count) {
    block_count = count;
    for (int i = 0; i < 8 * count; i++) {
        blocks[i / 8] = boxes[i / 8];
        block_corners[i] = pvy_box_corner(boxes[i / 8], i % 8);
    }
    block_points = pvy_double_points(&block_corners[0].x, 8 * (size_t)count);
    CHECK_OK(pvy_bounding_box(&block_points, 1, &cube));
}

// One to three blocks of any proportions, which may be apart.
static inline void set_random_blocks(void) {
    pvy_box boxes[3] = {{{0, 0, 0}, {0, 0, 0}}};
    int count = 1 + random_below(3);
    for (int i = 0; i < count; i++) {
        pvy_vec3 center = random_point();
        pvy_vec3 shape = random_point();
        pvy_vec3 half = pvy_xyz(pow(4, shape.x) / 2, pow(4, shape.y) / 2, pow(4, shape.z) / 2);
        boxes[i] = (pvy_box){pvy_subtract(center, half), pvy_add(center, half)};
    }
    set_blocks(boxes, count);
}

static inline pvy_controller_options stage_options(void) {
    pvy_controller_options options = pvy_default_controller_options();
    options.pick = pick_blocks;
    return options;
}

// Fitted to the blocks at 1280x800, from a view in degrees.
static inline void start_stage(pvy_controller_options options, pvy_projection projection,
                               double azimuth, double elevation) {
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_set_viewport(&camera, 1280, 800));
    CHECK_OK(projection == PVY_ORTHOGRAPHIC ? pvy_set_orthographic(&camera, 1) : PVY_OK);
    CHECK_OK(pvy_set_view(&camera, pvy_radians(azimuth), pvy_radians(elevation)));
    now = 1000;
    CHECK_OK(pvy_controller_init(&controller, &camera, &options));
    CHECK_OK(pvy_controller_set_points(&controller, &block_points, 1));
    CHECK_OK(pvy_controller_fit(&controller, now, 0));
}

// A cube that reaches 1 each way from the origin.
static inline void start_on_cube(pvy_controller_options options, pvy_projection projection) {
    set_blocks(&(pvy_box){{-1, -1, -1}, {1, 1, 1}}, 1);
    start_stage(options, projection, 30, 25);
}

static inline void go_to(pvy_vec3 eye, pvy_vec3 target) {
    pvy_camera camera = *shown();
    CHECK_OK(pvy_look_at(&camera, eye, target, camera.world_up));
    CHECK_OK(pvy_controller_move_to(&controller, now, &camera, 0));
}

static inline pvy_vec3 surface_at(pvy_vec2 pixel) {
    double depth = 0;
    CHECK(pick_blocks(NULL, shown(), pixel, &depth));
    return pvy_unproject(shown(), pixel, depth);
}

static inline pvy_vec2 moved_by(pvy_vec2 pixel, double x, double y) {
    return pvy_xy(pixel.x + x, pixel.y + y);
}

// Returns the pivot.
static inline pvy_vec3 orbit(pvy_vec2 from, double x, double y) {
    pvy_vec3 pivot = {NAN, NAN, NAN};
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, from));
    slide(from, moved_by(from, x, y));
    CHECK(pvy_controller_action(&controller, &pivot) == PVY_ACTION_ORBIT);
    pass_time(0.1);
    CHECK_OK(send(PVY_EVENT_RELEASE, PVY_LEFT_BUTTON, moved_by(from, x, y)));
    settle();
    return pivot;
}

// A notch at a time, as fast as a finger turns them.
static inline void zoom_at(pvy_vec2 pixel, int notches) {
    for (int notch = 0; notch < abs(notches); notch++) {
        turn_wheel(pixel, notches > 0 ? 1 : -1);
        pass_time(0.05);
    }
    settle();
}

static inline bool is_in_view(const pvy_camera *camera, pvy_vec3 point) {
    pvy_vec2 pixel;
    double depth = pvy_depth_of(camera, point);
    return pvy_project(camera, point, &pixel) == PVY_OK && pixel.x >= 0 && pixel.y >= 0 &&
           pixel.x <= camera->width && pixel.y <= camera->height &&
           depth > camera->lens.near_plane && depth < camera->lens.far_plane;
}

static inline int corners_in_view(void) {
    int count = 0;
    for (int i = 0; i < 8 * block_count; i++) {
        count += is_in_view(shown(), block_corners[i]);
    }
    return count;
}

// Whether a corner, or what some ray of a coarse grid finds, is in the picture.
static inline bool sees_blocks(void) {
    bool seen = corners_in_view() > 0;
    for (int i = 0; i < 32 * 20 && !seen; i++) {
        int row = i / 32;
        pvy_vec2 pixel = {(i % 32 + 0.5) * shown()->width / 32, (row + 0.5) * shown()->height / 20};
        double depth = 0;
        seen = pick_blocks(NULL, shown(), pixel, &depth) &&
               is_in_view(shown(), pvy_unproject(shown(), pixel, depth));
    }
    return seen;
}

// The greatest difference in pixels between two cameras' projections. It tests two points at the
// first camera's target depth, and each corner of a block that the first camera shows.
static inline double jump_between(const pvy_camera *one, const pvy_camera *other) {
    double most = 0;
    for (int i = -2; i < 8 * block_count; i++) {
        pvy_vec3 point =
            i < 0 ? pvy_unproject(one, pvy_xy(-100 * i, 100), one->distance) : block_corners[i];
        pvy_vec2 pixel = {INFINITY, INFINITY};
        if (i < 0 || is_in_view(one, point)) {
            pvy_project(other, point, &pixel);
            most = fmax(most, pixels_between(pixel_of(one, point), pixel));
        }
    }
    return most;
}

#endif
