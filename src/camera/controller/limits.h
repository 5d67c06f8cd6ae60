// Keeping a camera inside the controller's limits.
#ifndef PIVOTRY_LIMITS_H
#define PIVOTRY_LIMITS_H

#include "pivotry/controller_state.h"

// What the limits on distance apply to. In orthographic the eye's place says nothing of the zoom,
// so it is the distance from which the perspective lens would show as much.
double pvy_zoom_distance(const pvy_controller_state *state, const pvy_camera *camera);

// For that distance, as (least, greatest). A switch keeps the scale at the pivot and not at the
// target, so the range holds that scale too, until pvy_forget_switch finds the camera back inside.
pvy_vec2 pvy_distance_range(const pvy_controller_state *state, const pvy_camera *camera);

void pvy_forget_switch(pvy_controller_state *state);

// Widens the range that follows the model's size to hold this camera.
void pvy_widen_limits_for(pvy_controller_state *state, const pvy_camera *camera);

// As pvy_zoom_toward, or toward the target if `point` is null. Returns the factor that was allowed.
double pvy_zoom_within_limits(const pvy_controller_state *state, pvy_camera *camera,
                              const pvy_vec3 *point, double factor);

// Slides the target along the view axis to a depth, if the limits allow it. No pixel moves.
void pvy_set_target_depth(const pvy_controller_state *state, pvy_camera *camera, double depth);

bool pvy_limits_angles(const pvy_limits *limits);
bool pvy_limits_target(const pvy_limits *limits);

// The style that the limits allow.
pvy_orbit_style pvy_style_in_use(const pvy_controller_state *state);

// As much of a turn, (yaw, pitch), as the limits let this camera make.
pvy_vec2 pvy_allowed_turn(const pvy_controller_state *state, const pvy_camera *camera,
                          pvy_vec2 turn);

// Sends a route the long way round where the limits bar the short one.
void pvy_limit_route(const pvy_limits *limits, const pvy_camera *from, const pvy_camera *to,
                     pvy_route *route);

// Each moves the camera as little as it can.
void pvy_clamp_target(const pvy_limits *limits, pvy_camera *camera);
void pvy_apply_limits(const pvy_controller_state *state, pvy_camera *camera);

#endif
