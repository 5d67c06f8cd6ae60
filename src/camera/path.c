// A cubic Hermite spline through keyframes. Each camera is decomposed into vectors and scalars, so
// that the path is as smooth as the spline is.
#include "blend.h"
#include "checks.h"
#include "edges.h"
#include "pivotry/interpolation.h"
#include "pivotry/lens.h"
#include "pivotry/moves.h"

// A segment depends on two keyframes at each end, and their turning points on one more at each end.
enum { PVY_PATH_WINDOW = 6 };

enum {
    PVY_PATH_CENTER, // The turning point, in the world.
    PVY_PATH_TURNING_POINT,
    PVY_PATH_AZIMUTH,
    PVY_PATH_ELEVATION,
    PVY_PATH_ROLL,
    PVY_PATH_LOG_DISTANCE,
    PVY_PATH_LOG_LENS_HEIGHT,
    PVY_PATH_QUANTITIES
};

// A scalar quantity is stored in x.
typedef struct pvy_path_node {
    double time;
    bool
        pauses; // A neighbour has the same eye and target, though maybe not the same turning point.
    pvy_vec3 values[PVY_PATH_QUANTITIES];
} pvy_path_node;

static pvy_camera posed(pvy_camera camera, pvy_vec3 angles) {
    pvy_set_view(&camera, angles.x, angles.y);
    pvy_roll(&camera, NULL, angles.z);
    return camera;
}

static pvy_vec3 unwrapped(pvy_vec3 angles, pvy_vec3 reference) {
    return pvy_xyz(reference.x + remainder(angles.x - reference.x, 2 * PVY_PI),
                   reference.y + remainder(angles.y - reference.y, 2 * PVY_PI),
                   reference.z + remainder(angles.z - reference.z, 2 * PVY_PI));
}

// Azimuth, elevation and roll. Every orientation has two sets of these Euler angles; returns the
// set nearer to `reference`.
static pvy_vec3 nearest_euler_angles(const pvy_camera *camera, const pvy_vec3 *reference) {
    pvy_vec3 angles = pvy_xyz(0, 0, 0);
    pvy_view_angles(camera, &angles.x, &angles.y);
    pvy_camera level = posed(*camera, angles);
    pvy_vec3 right = pvy_right(camera);
    angles.z = atan2(pvy_dot(right, pvy_up(&level)), pvy_dot(right, pvy_right(&level)));
    if (!reference) {
        return angles;
    }
    pvy_vec3 one = unwrapped(angles, *reference);
    pvy_vec3 other =
        unwrapped(pvy_xyz(angles.x + PVY_PI, PVY_PI - angles.y, angles.z + PVY_PI), *reference);
    return pvy_length(pvy_subtract(other, *reference)) <
                   pvy_length(pvy_subtract(one, *reference)) - 1e-6
               ? other
               : one;
}

// The eye follows its own spline, unless the target has much less distance to travel, as in an
// orbit.
static double turning_point_between(const pvy_camera *from, const pvy_camera *to) {
    double eye_travel = pvy_length(pvy_subtract(to->eye, from->eye));
    double target_travel = pvy_length(pvy_subtract(pvy_target(to), pvy_target(from)));
    return eye_travel > 0 && from->lens.projection == PVY_ORTHOGRAPHIC
               ? 1
               : 1 - pvy_ratio_weight(target_travel, eye_travel);
}

static bool is_pause(const pvy_keyframe *one, const pvy_keyframe *next) {
    double moved = pvy_length(pvy_subtract(one->camera.eye, next->camera.eye)) +
                   pvy_length(pvy_subtract(pvy_target(&one->camera), pvy_target(&next->camera)));
    return one != next && moved < 1e-9 * one->camera.distance;
}

// `key` has a neighbour on each side.
static pvy_path_node make_node(const pvy_keyframe *const *key, pvy_vec3 angles) {
    const pvy_camera *camera = &key[0]->camera;
    double turning_point = pvy_min(turning_point_between(&key[-1]->camera, camera),
                                   turning_point_between(camera, &key[1]->camera));
    pvy_path_node node = {
        key[0]->time,
        is_pause(key[-1], key[0]) || is_pause(key[0], key[1]),
        {pvy_add_scaled(camera->eye, pvy_forward(camera), turning_point * camera->distance),
         {turning_point, 0, 0},
         {angles.x, 0, 0},
         {angles.y, 0, 0},
         {angles.z, 0, 0},
         {log(camera->distance), 0, 0},
         {log(pvy_lens_height(&camera->lens)), 0, 0}}};
    return node;
}

// The slope at `node` of the parabola through it and its two neighbours. The slope is zero where
// the quantity is constant on one side, or the spline would stray from a value that two keyframes
// share.
static pvy_vec3 velocity_at(const pvy_path_node *node, int quantity) {
    double spans[2] = {node->time - node[-1].time, node[1].time - node->time};
    pvy_vec3 steps[2] = {pvy_subtract(node->values[quantity], node[-1].values[quantity]),
                         pvy_subtract(node[1].values[quantity], node->values[quantity])};
    if (node->pauses && (quantity == PVY_PATH_CENTER || quantity == PVY_PATH_TURNING_POINT)) {
        return pvy_xyz(0, 0, 0);
    }
    // At an end of the path the node is repeated, so use a one-sided difference.
    if (spans[0] == 0 || spans[1] == 0) {
        return pvy_scale(steps[spans[0] == 0 ? 1 : 0], 1 / (spans[0] + spans[1]));
    }
    double lengths[2] = {pvy_length(steps[0]), pvy_length(steps[1])};
    if (pvy_min(lengths[0], lengths[1]) <= 1e-6 * pvy_max(lengths[0], lengths[1])) {
        return pvy_xyz(0, 0, 0);
    }
    pvy_vec3 sum =
        pvy_add_scaled(pvy_scale(steps[0], spans[1] / spans[0]), steps[1], spans[0] / spans[1]);
    pvy_vec3 velocity = pvy_scale(sum, 1 / (spans[0] + spans[1]));
    // Above three times the slower side's speed, that side would overshoot (Fritsch and Carlson).
    double most = 3 * pvy_min(lengths[0] / spans[0], lengths[1] / spans[1]);
    return pvy_length(velocity) > most ? pvy_scale(pvy_unit(velocity), most) : velocity;
}

// Between `node` and the next.
static pvy_vec3 hermite(const pvy_path_node *node, int quantity, double t) {
    double span = node[1].time - node->time;
    pvy_vec3 start = node->values[quantity];
    pvy_vec3 value =
        pvy_add_scaled(start, pvy_subtract(node[1].values[quantity], start), pvy_smoothstep(t));
    value = pvy_add_scaled(value, velocity_at(node, quantity), span * t * (1 - t) * (1 - t));
    return pvy_add_scaled(value, velocity_at(node + 1, quantity), span * t * t * (t - 1));
}

// The segment is from keys[2] to keys[3], which are `from` and `to` with the first keyframe's
// viewport.
static pvy_camera camera_on_segment(const pvy_keyframe *const keys[PVY_PATH_WINDOW],
                                    const pvy_camera *from, const pvy_camera *to, double t) {
    pvy_path_node nodes[4];
    pvy_vec3 angles = nearest_euler_angles(&keys[1]->camera, NULL);
    for (int i = 0; i < 4; i++) {
        angles = nearest_euler_angles(&keys[i + 1]->camera, &angles);
        nodes[i] = make_node(&keys[i + 1], angles);
    }
    pvy_vec3 values[PVY_PATH_QUANTITIES];
    for (int quantity = 0; quantity < PVY_PATH_QUANTITIES; quantity++) {
        values[quantity] = hermite(&nodes[1], quantity, t);
    }
    pvy_camera camera =
        posed(*from, pvy_xyz(values[PVY_PATH_AZIMUTH].x, values[PVY_PATH_ELEVATION].x,
                             values[PVY_PATH_ROLL].x));
    camera.distance = exp(values[PVY_PATH_LOG_DISTANCE].x);
    camera.eye = pvy_add_scaled(values[PVY_PATH_CENTER], pvy_forward(&camera),
                                -values[PVY_PATH_TURNING_POINT].x * camera.distance);
    pvy_blend_lens(from, to, t, exp(values[PVY_PATH_LOG_LENS_HEIGHT].x), &camera);
    return camera;
}

// The last keyframe that is not after `time`, or the first.
static size_t find_keyframe(const pvy_keyframe *keyframes, size_t count, double time) {
    size_t first = 0;
    while (count > 1) {
        size_t half = count / 2;
        first += keyframes[first + half].time <= time ? half : 0;
        count -= half;
    }
    return first;
}

static bool may_follow(const pvy_keyframe *before, const pvy_keyframe *key) {
    return pvy_is_camera(&key->camera) && isfinite(key->time) &&
           (key == before || key->time > before->time) &&
           key->camera.lens.projection == before->camera.lens.projection &&
           pvy_dot(key->camera.world_up, before->camera.world_up) > 1 - 1e-5;
}

pvy_status pvy_interpolate_path(const pvy_keyframe *keyframes, size_t count, double time,
                                pvy_camera *result) {
    if (!keyframes || count == 0 || !result || isnan(time)) {
        return count == 0 ? PVY_EMPTY : PVY_INVALID;
    }
    size_t found = find_keyframe(keyframes, count, time);
    const pvy_keyframe *keys[PVY_PATH_WINDOW];
    for (size_t i = 0; i < PVY_PATH_WINDOW; i++) {
        size_t index = found + i < 2 ? 0 : found + i - 2;
        keys[i] = &keyframes[index < count ? index : count - 1];
        if (!may_follow(keys[i > 0 ? i - 1 : 0], keys[i])) {
            return PVY_INVALID;
        }
    }
    pvy_camera from = keys[2]->camera;
    pvy_camera to = keys[3]->camera;
    const pvy_camera *first = &keyframes[0].camera;
    if (pvy_set_viewport(&from, first->width, first->height) != PVY_OK ||
        pvy_set_viewport(&to, first->width, first->height) != PVY_OK) {
        return PVY_INVALID;
    }
    if (time <= keys[2]->time || keys[2] == keys[3]) {
        return pvy_commit(result, &from);
    }
    double t = (time - keys[2]->time) / (keys[3]->time - keys[2]->time);
    pvy_camera camera = camera_on_segment(keys, &from, &to, t);
    return pvy_commit(result, &camera);
}
