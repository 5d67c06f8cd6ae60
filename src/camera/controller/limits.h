// Keeping a camera inside the controller's limits.
#ifndef PIVOTRY_LIMITS_H
#define PIVOTRY_LIMITS_H

#include "pivotry/controller_state.h"

// The distance that the limits apply to. In orthographic the eye's position does not affect the
// zoom, so this is the distance at which the perspective lens would have the same view height.
double pvy_zoom_distance(const pvy_controller_state *state, const pvy_camera *camera);

// The allowed range of pvy_zoom_distance, as (min, max). A switch of projection keeps the scale at
// the pivot, not at the target, and so may end outside the limits. The range then includes that
// scale until pvy_forget_switch finds the camera back inside.
pvy_vec2 pvy_distance_range(const pvy_controller_state *state, const pvy_camera *camera);

void pvy_forget_switch(pvy_controller_state *state);

// Widens the distance range that comes from the model's size to include this camera.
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

// Clamps a rotation, (yaw, pitch), to what the limits allow this camera.
pvy_vec2 pvy_allowed_turn(const pvy_controller_state *state, const pvy_camera *camera,
                          pvy_vec2 turn);

// Sends a route the long way round where the limits block the short way.
void pvy_limit_route(const pvy_limits *limits, const pvy_camera *from, const pvy_camera *to,
                     pvy_route *route);

// Both move the camera as little as possible: the first to keep the target in its box, and the
// second to meet every limit.
void pvy_clamp_target(const pvy_limits *limits, pvy_camera *camera);
void pvy_apply_limits(const pvy_controller_state *state, pvy_camera *camera);

#endif
