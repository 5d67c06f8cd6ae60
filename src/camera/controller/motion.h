// Applying a gesture's motion, or a host's move, to a camera within the limits.
//
// Damping and inertia act on amounts (radians, pixels, the logarithm of a zoom) and not on the
// camera. Any fraction of such an amount still keeps the anchor where it belongs.
#ifndef PIVOTRY_MOTION_H
#define PIVOTRY_MOTION_H

#include "pivotry/controller_state.h"

static const pvy_motion pvy_no_motion = {0, 0, 0, 0, {0, 0}, {0, 0, 0}};

// base + more * fraction.
static inline pvy_motion pvy_add_motion(pvy_motion base, pvy_motion more, double fraction) {
    base.yaw += more.yaw * fraction;
    base.pitch += more.pitch * fraction;
    base.roll += more.roll * fraction;
    base.zoom += more.zoom * fraction;
    base.shift.x += more.shift.x * fraction;
    base.shift.y += more.shift.y * fraction;
    base.travel = pvy_add_scaled(base.travel, more.travel, fraction);
    return base;
}

static inline bool pvy_is_nonzero_xy(pvy_vec2 vector) {
    return vector.x != 0 || vector.y != 0;
}

static inline bool pvy_is_nonzero(pvy_vec3 vector) {
    return vector.x != 0 || vector.y != 0 || vector.z != 0;
}

// Whether the motion does anything other than rotate.
static inline bool pvy_displaces(pvy_motion motion) {
    return motion.zoom != 0 || pvy_is_nonzero_xy(motion.shift) || pvy_is_nonzero(motion.travel);
}

static inline bool pvy_is_motion(pvy_motion motion) {
    return motion.yaw != 0 || motion.pitch != 0 || motion.roll != 0 || pvy_displaces(motion);
}

// Whether a drag has a point that the host's moves must turn about and zoom toward.
static inline bool pvy_drag_holds_point(const pvy_controller_state *state) {
    return state->gesture.holding && state->anchor_kind != PVY_ANCHOR_EYE;
}

// Orbits by as much of `angles`, (yaw, pitch), as the limits allow. `pivot` is null for the target.
void pvy_turn(const pvy_controller_state *state, const pvy_vec3 *pivot, pvy_vec2 angles,
              pvy_orbit_style style, pvy_camera *camera);

// Clamps `pitch` so that looking around stops at straight up and straight down. `pending` is the
// pitch that the camera has yet to apply.
double pvy_look_pitch(const pvy_controller_state *state, const pvy_camera *camera, double pending,
                      double pitch);

// How far flying by `travel` carries the camera, along its own axes.
pvy_vec3 pvy_flight_offset(const pvy_controller_state *state, const pvy_camera *camera,
                           pvy_vec3 travel);

// Applies a motion about the state's anchor. The planes are not updated, and the caller must
// validate the camera.
void pvy_apply_motion(const pvy_controller_state *state, pvy_motion motion, pvy_camera *camera);

// As pvy_apply_motion, and also applies `fraction` of a host's move. The move's `travel` is
// ignored: pass it in `motion`.
void pvy_apply_move(const pvy_controller_state *state, const pvy_move *move, double fraction,
                    pvy_motion motion, pvy_camera *camera);

#endif
