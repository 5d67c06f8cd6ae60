#include "journey.h"

#include "confines.h"

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

static double mix_ratio(double from, double to, double share) {
    return from * pow(to / from, share);
}

// The pan and zoom that looks shortest (van Wijk and Nuij, 2003), with their rho squared at 2. It
// goes from a view `from` high to one `to` high, `length` away. Returns the share of the length
// that is behind, and the view's height.
static pvy_vec2 pan_and_zoom(double from, double to, double length, double share) {
    if (length < 1e-9 * fmin(from, to)) {
        return pvy_xy(share, mix_ratio(from, to, share));
    }
    // The paper's logarithm and its difference of hyperbolic terms both cancel. These forms do not.
    double growth = (to - from) * (to + from);
    double start = -asinh((growth + 4 * length * length) / (4 * from * length));
    double end = -asinh((growth - 4 * length * length) / (4 * to * length));
    double now = mix(start, end, share);
    return pvy_xy(from * sinh(now - start) / (2 * cosh(now) * length),
                  from * cosh(start) / cosh(now));
}

static bool is_level(const pvy_camera *camera) {
    return fabs(pvy_dot(pvy_right(camera), camera->world_up)) < 1e-7;
}

// Between two level cameras the horizon stays level, so that a turntable that interrupts the move
// is not left tilted. Otherwise it is one turn about one axis.
static pvy_quat orientation_between(const pvy_camera *from, const pvy_camera *to,
                                    const pvy_limits *limits, double share) {
    if (is_level(from) && is_level(to)) {
        pvy_vec2 turn = pvy_turn_between(limits, from, to);
        pvy_camera turned = *from;
        pvy_orbit(&turned, NULL, turn.x * share, turn.y * share, PVY_ORBIT_TURNTABLE);
        return turned.orientation;
    }
    pvy_quat turn = pvy_quat_multiply(to->orientation, pvy_quat_inverse(from->orientation));
    pvy_vec3 axis = pvy_xyz(turn.x, turn.y, turn.z);
    double angle = remainder(2 * atan2(pvy_length(axis), turn.w), 2 * PVY_PI);
    return pvy_quat_multiply(pvy_quat_about(axis, angle * share), from->orientation);
}

static double height_at_target(const pvy_camera *camera) {
    return pvy_pixel_size(camera, camera->distance) * camera->height;
}

// Gives the lens `height` from bottom to top, and a shape between those of the two.
static void mix_edges(const pvy_lens *from, const pvy_lens *to, double share, double height,
                      pvy_lens *lens) {
    double a = height / (from->top - from->bottom);
    double b = height / (to->top - to->bottom);
    lens->left = mix(from->left * a, to->left * b, share);
    lens->right = mix(from->right * a, to->right * b, share);
    lens->bottom = mix(from->bottom * a, to->bottom * b, share);
    lens->top = mix(from->top * a, to->top * b, share);
}

pvy_camera pvy_camera_between(const pvy_camera *from, const pvy_camera *to,
                              const pvy_limits *limits, double share) {
    share = share * share * (3 - 2 * share); // Start and stop gently.
    pvy_vec3 way = pvy_subtract(pvy_target(to), pvy_target(from));
    double heights[2] = {height_at_target(from), height_at_target(to)};
    pvy_vec2 path = pan_and_zoom(heights[0], heights[1], pvy_length(way), share);
    double slope = mix_ratio(heights[0] / from->distance, heights[1] / to->distance, share);

    pvy_camera camera = *from;
    camera.orientation = orientation_between(from, to, limits, share);
    camera.distance = path.y / slope;
    camera.eye = pvy_add_scaled(pvy_add_scaled(pvy_target(from), way, path.x), pvy_forward(&camera),
                                -camera.distance);
    mix_edges(&from->lens, &to->lens, share,
              from->lens.projection == PVY_PERSPECTIVE ? slope : path.y, &camera.lens);
    return camera;
}
