#include "transition.h"

#include "limits.h"

static double mix(double from, double to, double fraction) {
    return from + (to - from) * fraction;
}

static double mix_ratio(double from, double to, double fraction) {
    return from * pow(to / from, fraction);
}

// The pan and zoom that looks shortest (van Wijk and Nuij, 2003), with their rho squared at 2. It
// goes from a view `from` high to one `to` high, `length` away. Returns the fraction of the length
// that is behind, and the view's height.
static pvy_vec2 pan_and_zoom(double from, double to, double length, double fraction) {
    if (length < 1e-9 * fmin(from, to)) {
        return pvy_xy(fraction, mix_ratio(from, to, fraction));
    }
    // The paper's logarithm and its difference of hyperbolic terms both cancel. These forms do not.
    double growth = (to - from) * (to + from);
    double start = -asinh((growth + 4 * length * length) / (4 * from * length));
    double end = -asinh((growth - 4 * length * length) / (4 * to * length));
    double now = mix(start, end, fraction);
    return pvy_xy(from * sinh(now - start) / (2 * cosh(now) * length),
                  from * cosh(start) / cosh(now));
}

static bool is_level(const pvy_camera *camera) {
    return fabs(pvy_dot(pvy_right(camera), camera->world_up)) < 1e-7;
}

// Between two level cameras the horizon stays level, so that a turntable that interrupts the move
// is not left tilted. Otherwise it is one turn about one axis.
static pvy_quat orientation_between(const pvy_camera *from, const pvy_camera *to,
                                    const pvy_limits *limits, double fraction) {
    if (is_level(from) && is_level(to)) {
        pvy_vec2 turn = pvy_turn_between(limits, from, to);
        pvy_camera turned = *from;
        pvy_orbit(&turned, NULL, turn.x * fraction, turn.y * fraction, PVY_ORBIT_TURNTABLE);
        return turned.orientation;
    }
    pvy_quat turn = pvy_quat_multiply(to->orientation, pvy_quat_inverse(from->orientation));
    pvy_vec3 axis = pvy_xyz(turn.x, turn.y, turn.z);
    double angle = remainder(2 * atan2(pvy_length(axis), turn.w), 2 * PVY_PI);
    return pvy_quat_multiply(pvy_quat_about(axis, angle * fraction), from->orientation);
}

static double height_at_target(const pvy_camera *camera) {
    return pvy_pixel_size(camera, camera->distance) * camera->height;
}

// Gives the lens `height` from bottom to top, and a shape between those of the two.
static void mix_edges(const pvy_lens *from, const pvy_lens *to, double fraction, double height,
                      pvy_lens *lens) {
    double a = height / (from->top - from->bottom);
    double b = height / (to->top - to->bottom);
    lens->left = mix(from->left * a, to->left * b, fraction);
    lens->right = mix(from->right * a, to->right * b, fraction);
    lens->bottom = mix(from->bottom * a, to->bottom * b, fraction);
    lens->top = mix(from->top * a, to->top * b, fraction);
}

pvy_camera pvy_camera_between(const pvy_camera *from, const pvy_camera *to,
                              const pvy_limits *limits, double fraction) {
    fraction = fraction * fraction * (3 - 2 * fraction); // Start and stop gently.
    pvy_vec3 way = pvy_subtract(pvy_target(to), pvy_target(from));
    double heights[2] = {height_at_target(from), height_at_target(to)};
    pvy_vec2 path = pan_and_zoom(heights[0], heights[1], pvy_length(way), fraction);
    double slope = mix_ratio(heights[0] / from->distance, heights[1] / to->distance, fraction);

    pvy_camera camera = *from;
    camera.orientation = orientation_between(from, to, limits, fraction);
    camera.distance = path.y / slope;
    camera.eye = pvy_add_scaled(pvy_add_scaled(pvy_target(from), way, path.x), pvy_forward(&camera),
                                -camera.distance);
    mix_edges(&from->lens, &to->lens, fraction,
              from->lens.projection == PVY_PERSPECTIVE ? slope : path.y, &camera.lens);
    return camera;
}
