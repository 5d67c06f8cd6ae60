#include "blend.h"

#include "checks.h"
#include "edges.h"
#include "pivotry/interpolation.h"
#include "pivotry/lens.h"

#include <string.h>

static double geometric_mix(double from, double to, double t) {
    return from == to ? from : from * exp(t * log(to / from));
}

static pvy_vec3 mix_points(pvy_vec3 from, pvy_vec3 to, double t) {
    return pvy_add_scaled(from, pvy_subtract(to, from), t);
}

double pvy_ratio_weight(double length, double reference) {
    return pvy_smoothstep(pvy_clamp((length / reference - 0.1) / 0.3, 0, 1)); // 0 / 0 gives 0.
}

// Turning about the target swings the eye out by as much as the target moves. This looks natural
// unless the eye has much less distance to travel than the target.
static double choose_turning_point(const pvy_camera *from, const pvy_camera *to) {
    double eye_travel = pvy_length(pvy_subtract(to->eye, from->eye));
    double target_travel = pvy_length(pvy_subtract(pvy_target(to), pvy_target(from)));
    return target_travel > 0 ? pvy_ratio_weight(eye_travel, target_travel) : 1;
}

static pvy_vec3 point_on_axis(const pvy_camera *camera, double fraction) {
    return pvy_add_scaled(camera->eye, pvy_forward(camera), fraction * camera->distance);
}

static bool is_level(const pvy_camera *camera, pvy_vec3 up) {
    return fabs(pvy_dot(pvy_right(camera), up)) < 1e-7 && pvy_dot(camera->world_up, up) > 1 - 1e-9;
}

// Between two level cameras the horizon stays level, so that a turntable that interrupts the move
// is not left tilted. Other cameras get one rotation about one axis (a slerp).
static void plan_turn(const pvy_camera *from, const pvy_camera *to, pvy_route *route) {
    route->level = is_level(from, from->world_up) && is_level(to, from->world_up);
    if (route->level) {
        pvy_vec2 start;
        pvy_vec2 end;
        pvy_view_angles(from, &start.x, &start.y);
        pvy_view_angles(to, &end.x, &end.y);
        route->axis = from->world_up;
        route->angle = remainder(end.x - start.x, 2 * PVY_PI);
        route->pitch = remainder(end.y - start.y, 2 * PVY_PI);
        return;
    }
    pvy_quat turn = pvy_quat_multiply(to->orientation, pvy_quat_inverse(from->orientation));
    route->axis = pvy_xyz(turn.x, turn.y, turn.z);
    route->angle = remainder(2 * atan2(pvy_length(route->axis), turn.w), 2 * PVY_PI);
}

// The pan and zoom that looks shortest (van Wijk and Nuij, 2003), with their rho squared at 2. The
// paper's logarithm and its difference of hyperbolic terms both suffer catastrophic cancellation,
// which these forms avoid.
static void plan_pull_back(double from, double to, double length, pvy_route *route) {
    if (length < 1e-9 * pvy_min(from, to)) {
        return;
    }
    double growth = (to - from) * (to + from);
    route->arc_start = -asinh((growth + 4 * length * length) / (4 * from * length));
    route->arc_end = -asinh((growth - 4 * length * length) / (4 * to * length));
    route->arc_top = from * cosh(route->arc_start);
    route->arc_scale = from / (2 * length);
}

pvy_route pvy_plan_route(const pvy_camera *from, const pvy_camera *to) {
    pvy_route route;
    memset(&route, 0, sizeof route);
    plan_turn(from, to, &route);
    bool dollies = from->lens.projection != to->lens.projection;
    route.turning_point = dollies ? 1 : choose_turning_point(from, to);
    route.start = point_on_axis(from, route.turning_point);
    route.way = pvy_subtract(point_on_axis(to, route.turning_point), route.start);
    plan_pull_back(pvy_view_height(from, from->distance), pvy_view_height(to, to->distance),
                   pvy_length(route.way), &route);
    return route;
}

// Returns (the fraction of the pan that is done, the view's height at the target).
static pvy_vec2 pan_and_zoom(const pvy_route *route, double from, double to, double t) {
    if (route->arc_scale == 0) {
        return pvy_xy(t, geometric_mix(from, to, t));
    }
    double gone = (route->arc_end - route->arc_start) * t;
    double exponential = exp(route->arc_start + gone);
    double sech = 2 / (exponential + 1 / exponential);
    return pvy_xy(route->arc_scale * sinh(gone) * sech, route->arc_top * sech);
}

// The view's height divided by the distance. In a dolly zoom it tends to 0 at the orthographic end.
static double slope_between(const pvy_camera *from, const pvy_camera *to, double t) {
    double start = pvy_view_height(from, from->distance) / from->distance;
    double end = pvy_view_height(to, to->distance) / to->distance;
    if (from->lens.projection == to->lens.projection) {
        return geometric_mix(start, end, t);
    }
    return from->lens.projection == PVY_PERSPECTIVE ? start * pvy_max(1 - t, pvy_min_dolly_strength)
                                                    : end * pvy_max(t, pvy_min_dolly_strength);
}

void pvy_blend_lens(const pvy_camera *from, const pvy_camera *to, double t, double height,
                    pvy_camera *camera) {
    const pvy_lens *a = &from->lens;
    const pvy_lens *b = &to->lens;
    double scale_a = height / pvy_lens_height(a);
    double scale_b = height / pvy_lens_height(b);
    pvy_lens *lens = &camera->lens;
    lens->left = pvy_mix(a->left * scale_a, b->left * scale_b, t);
    lens->right = pvy_mix(a->right * scale_a, b->right * scale_b, t);
    lens->bottom = pvy_mix(a->bottom * scale_a, b->bottom * scale_b, t);
    lens->top = pvy_mix(a->top * scale_a, b->top * scale_b, t);
    // The planes are blended as depths relative to the target.
    lens->near_plane =
        camera->distance + pvy_mix(a->near_plane - from->distance, b->near_plane - to->distance, t);
    lens->far_plane = isinf(a->far_plane + b->far_plane)
                          ? HUGE_VAL
                          : camera->distance + pvy_mix(a->far_plane - from->distance,
                                                       b->far_plane - to->distance, t);
    pvy_sanitize_planes(lens, camera->distance);
}

static pvy_vec3 seen_from(const pvy_camera *camera, pvy_vec3 point) {
    return pvy_rotate(pvy_quat_inverse(camera->orientation), pvy_subtract(point, camera->eye));
}

// The pivot's camera-space position is interpolated in units of the distance, so that a zoom toward
// the pivot keeps it on its pixel.
static pvy_vec3 eye_about(const pvy_camera *from, const pvy_camera *to, pvy_vec3 pivot, double t,
                          const pvy_camera *camera) {
    pvy_vec3 seen = mix_points(pvy_scale(seen_from(from, pivot), 1 / from->distance),
                               pvy_scale(seen_from(to, pivot), 1 / to->distance), t);
    return pvy_add_scaled(pivot, pvy_rotate(camera->orientation, seen), -camera->distance);
}

pvy_camera pvy_camera_on_route(const pvy_camera *from, const pvy_camera *to, const pvy_route *route,
                               const pvy_vec3 *pivot, double t) {
    double start = pvy_view_height(from, from->distance);
    double end = pvy_view_height(to, to->distance);
    pvy_vec2 path =
        pivot ? pvy_xy(t, geometric_mix(start, end, t)) : pan_and_zoom(route, start, end, t);
    double slope = slope_between(from, to, t);

    pvy_camera camera = *from;
    camera.orientation =
        pvy_quat_multiply(pvy_quat_about(route->axis, route->angle * t), camera.orientation);
    if (route->pitch != 0) {
        camera.orientation = pvy_quat_multiply(camera.orientation,
                                               pvy_quat_about(pvy_xyz(-1, 0, 0), route->pitch * t));
    }
    camera.distance = path.y / slope;
    camera.eye =
        pivot ? eye_about(from, to, *pivot, t, &camera)
              : pvy_add_scaled(pvy_add_scaled(route->start, route->way, path.x),
                               pvy_forward(&camera), -route->turning_point * camera.distance);
    if (from->lens.projection != to->lens.projection) {
        camera.lens.projection = PVY_PERSPECTIVE;
    }
    pvy_blend_lens(from, to, t, camera.lens.projection == PVY_PERSPECTIVE ? slope : path.y,
                   &camera);
    return camera;
}

pvy_status pvy_interpolate(const pvy_camera *from, const pvy_camera *to, double t,
                           pvy_camera *result) {
    if (!pvy_is_camera(from) || !pvy_is_camera(to) || !result || !(t >= 0 && t <= 1)) {
        return PVY_INVALID;
    }
    pvy_camera end = *to;
    if (pvy_set_viewport(&end, from->width, from->height) != PVY_OK) {
        return PVY_INVALID;
    }
    if (t == 0 || t == 1) {
        return pvy_commit(result, t == 0 ? from : &end);
    }
    pvy_route route = pvy_plan_route(from, &end);
    pvy_camera camera = pvy_camera_on_route(from, &end, &route, NULL, t);
    camera.world_up = t < 0.5 ? from->world_up : to->world_up;
    return pvy_commit(result, &camera);
}
