#include "limits.h"

#include "../checks.h"
#include "model.h"

pvy_vec2 pvy_distance_range(const pvy_controller_state *state) {
    const pvy_limits *limits = &state->options.limits;
    // Even with no limit at all, a distance must stay where its square is finite and not zero.
    pvy_vec2 range = pvy_xy(1e-100, 1e100);
    if (limits->distance_from_model) {
        range = pvy_xy(state->model.min_distance, state->model.max_distance);
    }
    return pvy_xy(pvy_clamp(range.x, limits->min_distance, limits->max_distance),
                  pvy_clamp(range.y, limits->min_distance, limits->max_distance));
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
    return pvy_xy(low > -PVY_PI ? low : fmin(high, -PVY_PI / 2),
                  high < PVY_PI ? high : fmax(low, PVY_PI / 2));
}

// The camera's azimuth and elevation. A limited azimuth is counted so that its range has no seam.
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

pvy_vec2 pvy_turn_between(const pvy_limits *limits, const pvy_camera *from, const pvy_camera *to) {
    pvy_vec2 start = angles_of(limits, from);
    pvy_vec2 end = angles_of(limits, to);
    pvy_vec2 turn = pvy_xy(end.x - start.x, end.y - start.y);
    return pvy_xy(limits_azimuth(limits) ? turn.x : remainder(turn.x, 2 * PVY_PI),
                  limits_elevation(limits) ? turn.y : remainder(turn.y, 2 * PVY_PI));
}

void pvy_confine_target(const pvy_limits *limits, pvy_camera *camera) {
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

void pvy_confine(const pvy_controller_state *state, pvy_camera *camera) {
    const pvy_limits *limits = &state->options.limits;
    pvy_vec3 eye = camera->eye;
    pvy_vec2 range = pvy_distance_range(state);
    pvy_zoom(camera, 1, range.x, range.y);
    if (pvy_limits_angles(limits)) {
        pvy_vec2 angles = clamp_angles(limits, angles_of(limits, camera));
        pvy_set_view(camera, angles.x, angles.y);
    }
    pvy_confine_target(limits, camera);
    // A camera that is left alone keeps its planes, which a fit makes tighter than a box can.
    if (pvy_length(pvy_subtract(eye, camera->eye)) > 0) {
        pvy_fit_planes_to_model(&state->model, camera);
    }
}
