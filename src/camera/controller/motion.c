#include "motion.h"

#include "../checks.h"
#include "../edges.h"
#include "limits.h"

static double factor_of(double logarithm) {
    return exp(pvy_clamp(logarithm, -500, 500));
}

void pvy_turn(const pvy_controller_state *state, const pvy_vec3 *pivot, pvy_vec2 angles,
              pvy_orbit_style style, pvy_camera *camera) {
    if (pvy_is_nonzero_xy(angles)) {
        angles = pvy_allowed_turn(state, camera, angles);
        pvy_orbit(camera, pivot, angles.x, angles.y, style);
    }
}

double pvy_look_pitch(const pvy_controller_state *state, const pvy_camera *camera, double pending,
                      double pitch) {
    // The cosine of the elevation is less than the angle to the pole, and quicker to find.
    double cosine = pvy_dot(pvy_up(camera), camera->world_up);
    if (fabs(pending) + fabs(pitch) < cosine || pvy_style_in_use(state) != PVY_ORBIT_TURNTABLE) {
        return pitch;
    }
    double elevation = pending + atan2(-pvy_dot(pvy_forward(camera), camera->world_up), cosine);
    return pvy_clamp(pitch, pvy_min(-PVY_PI / 2 - elevation, 0),
                     pvy_max(PVY_PI / 2 - elevation, 0));
}

// The centre of rotation for looking around. In orthographic it is where a perspective eye would
// stand, so that the picture moves at one speed at any zoom.
static pvy_vec3 viewpoint(const pvy_controller_state *state, const pvy_camera *camera) {
    return camera->lens.projection == PVY_PERSPECTIVE
               ? camera->eye
               : pvy_add_scaled(camera->eye, pvy_forward(camera),
                                camera->distance - pvy_zoom_distance(state, camera));
}

// Clamping the target moves the eye too, which could push the eye through the surface that a zoom
// is approaching. In that case the distance grows instead.
static void clamp_moved_target(const pvy_controller_state *state, bool zoomed_in,
                               pvy_camera *camera) {
    if (!pvy_limits_target(&state->options.limits)) {
        return;
    }
    pvy_vec3 eye = camera->eye;
    pvy_clamp_target(&state->options.limits, camera);
    if (zoomed_in && !state->options.zoom_through && camera->lens.projection == PVY_PERSPECTIVE) {
        double overshoot = pvy_max(-pvy_depth_of(camera, eye), 0);
        pvy_zoom_within_limits(state, camera, NULL, 1 + overshoot / camera->distance);
    }
}

// In orthographic, one model size of travel moves sideways by one picture height, and forward it
// zooms by a factor of e. Sideways travel during a zoom uses the mean height.
pvy_vec3 pvy_flight_offset(const pvy_controller_state *state, const pvy_camera *camera,
                           pvy_vec3 travel) {
    if (camera->lens.projection == PVY_PERSPECTIVE) {
        return travel;
    }
    pvy_vec2 range = pvy_distance_range(state, camera);
    double distance = pvy_zoom_distance(state, camera);
    double wanted = travel.z / state->scene.size;
    double factor = pvy_clamp(distance * factor_of(wanted), range.x, range.y) / distance;
    double mean = fabs(wanted) < 1e-6 ? 1 : (factor - 1 + factor * (wanted - log(factor))) / wanted;
    double scale = mean * pvy_lens_height(&camera->lens) / state->scene.size;
    return pvy_xyz(travel.x * scale, travel.y * scale, 0);
}

static void fly_along(const pvy_controller_state *state, pvy_vec3 travel, pvy_camera *camera) {
    pvy_vec3 offset = pvy_flight_offset(state, camera, travel);
    if (travel.z != 0 && camera->lens.projection == PVY_ORTHOGRAPHIC) {
        pvy_zoom_within_limits(state, camera, NULL, factor_of(travel.z / state->scene.size));
    }
    camera->eye = pvy_add(camera->eye, pvy_rotate(camera->orientation, offset));
}

// Moves the anchor by some pixels. Does nothing if the anchor is behind the eye.
static void shift_anchor(pvy_vec3 anchor, pvy_vec2 pixels, pvy_camera *camera) {
    const pvy_lens *lens = &camera->lens;
    double spread = lens->projection == PVY_PERSPECTIVE ? pvy_depth_of(camera, anchor) : 1;
    if (spread > 0) {
        pvy_pan(camera, -pixels.x / camera->width * (lens->right - lens->left) * spread,
                pixels.y / camera->height * pvy_lens_height(lens) * spread);
    }
}

void pvy_apply_motion(const pvy_controller_state *state, pvy_motion motion, pvy_camera *camera) {
    if (!pvy_is_motion(motion)) {
        return;
    }
    pvy_vec3 anchor =
        state->anchor_kind == PVY_ANCHOR_EYE ? viewpoint(state, camera) : state->anchor;
    pvy_turn(state, &anchor, pvy_xy(motion.yaw, motion.pitch), pvy_style_in_use(state), camera);
    if (motion.roll != 0) {
        pvy_roll(camera, &anchor, motion.roll);
    }
    if (motion.zoom != 0) {
        pvy_zoom_within_limits(state, camera, &anchor, factor_of(motion.zoom));
    }
    if (pvy_is_nonzero_xy(motion.shift)) {
        shift_anchor(anchor, motion.shift, camera);
    }
    if (pvy_is_nonzero(motion.travel)) {
        fly_along(state, motion.travel, camera);
    }
    clamp_moved_target(state, motion.zoom < 0, camera);
}

static void look_around(const pvy_controller_state *state, pvy_vec2 angles, double fraction,
                        pvy_camera *camera) {
    if (pvy_is_nonzero_xy(angles)) {
        pvy_vec3 eye = viewpoint(state, camera);
        double pitch = pvy_look_pitch(state, camera, 0, -angles.y * fraction);
        pvy_turn(state, &eye, pvy_xy(-angles.x * fraction, pitch), pvy_style_in_use(state), camera);
    }
}

// A drag's anchor takes the place of the pivot and of what is looked at, so that it stays under the
// pointer.
static void orbit_zoom_and_pan(const pvy_controller_state *state, const pvy_move *move,
                               double fraction, pvy_camera *camera) {
    bool held = pvy_drag_holds_point(state);
    pvy_vec3 pivot = held ? state->anchor : state->steering.pivot;
    if (!held && state->options.pivot_mode == PVY_PIVOT_TARGET) {
        pivot = pvy_target(camera);
    }
    pvy_orbit_style style = pvy_style_in_use(state);
    pvy_turn(state, &pivot, pvy_xy(move->orbit.x * fraction, move->orbit.y * fraction), style,
             camera);
    if (move->roll != 0 && style == PVY_ORBIT_FREE) {
        pvy_roll(camera, &pivot, move->roll * fraction);
    }
    double depth =
        held ? pvy_depth_of(camera, pivot) : state->steering.depth_ratio * camera->distance;
    double height = fabs(pvy_view_height(camera, depth));
    if (move->zoom != 0) {
        pvy_vec2 middle = pvy_usable_center(camera, state->options.fit.insets);
        pvy_vec3 point = held ? pivot : pvy_unproject(camera, middle, depth);
        double factor = factor_of(-move->zoom * fraction * log(2));
        height *= sqrt(pvy_zoom_within_limits(state, camera, &point, factor));
    }
    if (pvy_is_nonzero_xy(move->pan)) {
        pvy_pan(camera, move->pan.x * fraction * height, move->pan.y * fraction * height);
    }
}

// Looking changes the direction of the other motions. Applying half of it before them and half
// after makes the step a chord of the true arc.
void pvy_apply_move(const pvy_controller_state *state, const pvy_move *move, double fraction,
                    pvy_motion motion, pvy_camera *camera) {
    look_around(state, move->look, fraction / 2, camera);
    pvy_apply_motion(state, motion, camera);
    orbit_zoom_and_pan(state, move, fraction, camera);
    look_around(state, move->look, fraction / 2, camera);
    clamp_moved_target(state, move->zoom > 0, camera);
}
