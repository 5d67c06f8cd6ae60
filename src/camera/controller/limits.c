#include "limits.h"

#include "../checks.h"
#include "../edges.h"
#include "clipping.h"

double pvy_zoom_distance(const pvy_controller_state *state, const pvy_camera *camera) {
    return camera->lens.projection == PVY_PERSPECTIVE
               ? camera->distance
               : pvy_lens_height(&camera->lens) / state->lens_height;
}

static pvy_vec2 range_before_switch(const pvy_controller_state *state, const pvy_camera *camera) {
    const pvy_limits *limits = &state->options.limits;
    // Even with no limit at all, a distance must stay where its square is finite and not zero.
    pvy_vec2 range = pvy_xy(1e-100, 1e100);
    if (limits->distance_from_model) {
        range = pvy_xy(state->scene.min_distance, state->scene.max_distance);
    }
    range = pvy_xy(pvy_clamp(range.x, limits->min_distance, limits->max_distance),
                   pvy_clamp(range.y, limits->min_distance, limits->max_distance));
    if (camera->lens.projection == PVY_ORTHOGRAPHIC) {
        range.y = pvy_max(state->scene.fit_height / state->lens_height, range.y);
    }
    return range;
}

pvy_vec2 pvy_distance_range(const pvy_controller_state *state, const pvy_camera *camera) {
    pvy_vec2 range = range_before_switch(state, camera);
    if (camera->lens.projection == PVY_PERSPECTIVE || state->scene.switch_height == 0) {
        return range;
    }
    double distance = state->scene.switch_height / state->lens_height;
    return pvy_xy(pvy_min(distance, range.x), pvy_max(distance, range.y));
}

void pvy_forget_switch(pvy_controller_state *state) {
    pvy_vec2 range = range_before_switch(state, &state->base);
    double distance = pvy_zoom_distance(state, &state->base);
    if (distance >= range.x && distance <= range.y) {
        state->scene.switch_height = 0;
    }
}

void pvy_widen_limits_for(pvy_controller_state *state, const pvy_camera *camera) {
    double distance = pvy_zoom_distance(state, camera);
    state->scene.min_distance = pvy_min(distance, state->scene.min_distance);
    state->scene.max_distance = pvy_max(distance, state->scene.max_distance);
}

double pvy_zoom_within_limits(const pvy_controller_state *state, pvy_camera *camera,
                              const pvy_vec3 *point, double factor) {
    pvy_vec2 range = pvy_distance_range(state, camera);
    double distance = pvy_zoom_distance(state, camera);
    double allowed = pvy_clamp(distance * factor, range.x, range.y) / distance;
    double eye_distance = camera->distance;
    bool perspective = camera->lens.projection == PVY_PERSPECTIVE;
    if (allowed != 1) {
        pvy_zoom_toward(camera, point ? *point : pvy_target(camera), allowed,
                        perspective ? range.x : 0, perspective ? range.y : HUGE_VAL);
    }
    if (!perspective) {
        // Fixed planes move with the eye, and would clip the model if the eye came nearer.
        const pvy_limits *limits = &state->options.limits;
        eye_distance = pvy_clamp(state->options.fixed_planes ? eye_distance : camera->distance,
                                 limits->min_distance, limits->max_distance);
        pvy_slide_eye(camera, eye_distance);
    }
    return allowed;
}

void pvy_set_target_depth(const pvy_controller_state *state, pvy_camera *camera, double depth) {
    pvy_camera seated = *camera;
    if (camera->lens.projection == PVY_PERSPECTIVE) {
        pvy_vec2 range = pvy_distance_range(state, camera);
        seated.distance = pvy_clamp(depth, range.x, range.y);
    } else if (!state->options.fixed_planes) {
        seated.eye = pvy_add_scaled(camera->eye, pvy_forward(camera), depth - camera->distance);
    }
    pvy_vec3 eye = seated.eye;
    pvy_clamp_target(&state->options.limits, &seated);
    if (pvy_length(pvy_subtract(seated.eye, eye)) == 0) {
        pvy_update_planes(state, &seated);
        pvy_commit(camera, &seated);
    }
}

static bool limits_elevation(const pvy_limits *limits) {
    return limits->min_elevation > -PVY_PI || limits->max_elevation < PVY_PI;
}

// With only one end given, the azimuth stops at the back.
static pvy_vec2 azimuth_range(const pvy_limits *limits) {
    double low = limits->min_azimuth;
    double high = limits->max_azimuth;
    return pvy_xy(isinf(low) && high > -PVY_PI ? -PVY_PI : low,
                  isinf(high) && low < PVY_PI ? PVY_PI : high);
}

static bool limits_azimuth(const pvy_limits *limits) {
    pvy_vec2 range = azimuth_range(limits);
    return range.y - range.x < 2 * PVY_PI;
}

bool pvy_limits_angles(const pvy_limits *limits) {
    return limits_elevation(limits) || limits_azimuth(limits);
}

bool pvy_limits_target(const pvy_limits *limits) {
    pvy_box box = limits->target;
    return isfinite(box.min.x) || isfinite(box.min.y) || isfinite(box.min.z) ||
           isfinite(box.max.x) || isfinite(box.max.y) || isfinite(box.max.z);
}

pvy_orbit_style pvy_style_in_use(const pvy_controller_state *state) {
    return pvy_limits_angles(&state->options.limits) ? PVY_ORBIT_TURNTABLE
                                                     : state->options.orbit_style;
}

// With only one end given, the elevation stops at the other pole.
static pvy_vec2 elevation_range(const pvy_limits *limits) {
    double low = limits->min_elevation;
    double high = limits->max_elevation;
    return pvy_xy(low > -PVY_PI ? low : pvy_min(high, -PVY_PI / 2),
                  high < PVY_PI ? high : pvy_max(low, PVY_PI / 2));
}

// The camera's azimuth and elevation. A limited azimuth is unwrapped about the middle of its range.
static pvy_vec2 angles_of(const pvy_limits *limits, const pvy_camera *camera) {
    pvy_vec2 angles;
    pvy_view_angles(camera, &angles.x, &angles.y);
    if (limits_azimuth(limits)) {
        pvy_vec2 range = azimuth_range(limits);
        double middle = (range.x + range.y) / 2;
        angles.x = middle + remainder(angles.x - middle, 2 * PVY_PI);
    }
    return angles;
}

static pvy_vec2 clamp_angles(const pvy_limits *limits, pvy_vec2 angles) {
    if (limits_azimuth(limits)) {
        pvy_vec2 range = azimuth_range(limits);
        angles.x = pvy_clamp(angles.x, range.x, range.y);
    }
    if (limits_elevation(limits)) {
        pvy_vec2 range = elevation_range(limits);
        angles.y = pvy_clamp(angles.y, range.x, range.y);
    }
    return angles;
}

pvy_vec2 pvy_allowed_turn(const pvy_controller_state *state, const pvy_camera *camera,
                          pvy_vec2 turn) {
    const pvy_limits *limits = &state->options.limits;
    if (!pvy_limits_angles(limits)) {
        return turn;
    }
    pvy_vec2 from = angles_of(limits, camera);
    pvy_vec2 to = clamp_angles(limits, pvy_xy(from.x + turn.x, from.y + turn.y));
    return pvy_xy(to.x - from.x, to.y - from.y);
}

void pvy_limit_route(const pvy_limits *limits, const pvy_camera *from, const pvy_camera *to,
                     pvy_route *route) {
    if (route->level && pvy_limits_angles(limits)) {
        pvy_vec2 start = angles_of(limits, from);
        pvy_vec2 end = angles_of(limits, to);
        route->angle = limits_azimuth(limits) ? end.x - start.x : route->angle;
        route->pitch = limits_elevation(limits) ? end.y - start.y : route->pitch;
    }
}

void pvy_clamp_target(const pvy_limits *limits, pvy_camera *camera) {
    if (!pvy_limits_target(limits)) {
        return;
    }
    pvy_box box = limits->target;
    pvy_vec3 target = pvy_target(camera);
    pvy_vec3 inside = pvy_xyz(pvy_clamp(target.x, box.min.x, box.max.x),
                              pvy_clamp(target.y, box.min.y, box.max.y),
                              pvy_clamp(target.z, box.min.z, box.max.z));
    if (pvy_length(pvy_subtract(inside, target)) > 0) {
        camera->eye = pvy_add_scaled(inside, pvy_forward(camera), -camera->distance);
    }
}

void pvy_apply_limits(const pvy_controller_state *state, pvy_camera *camera) {
    const pvy_limits *limits = &state->options.limits;
    pvy_vec3 eye = camera->eye;
    pvy_zoom_within_limits(state, camera, NULL, 1);
    if (pvy_limits_angles(limits)) {
        pvy_vec2 angles = clamp_angles(limits, angles_of(limits, camera));
        pvy_set_view(camera, angles.x, angles.y);
    }
    pvy_clamp_target(limits, camera);
    // An unmoved camera keeps its planes: those from a fit are tighter than those from a box.
    if (pvy_length(pvy_subtract(eye, camera->eye)) > 0) {
        pvy_update_planes(state, camera);
    }
}
