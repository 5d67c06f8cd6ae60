// The viewer's camera moves. Every one goes through the library's controller.
#ifndef VIEWER_NAVIGATION_H
#define VIEWER_NAVIGATION_H

#include "viewer/state.h"

// Starts the controller on this camera.
void navigation_start(viewer *state, const pvy_camera *camera);

// Tells the controller of the model that is now shown, and frames it unless the camera is to stay.
void navigation_meet_model(viewer *state, bool keep_camera);

// After the shown model's fit points have been gathered again. The camera stays where it is.
void navigation_update_points(viewer *state);

bool same_view(const pvy_camera *a, const pvy_camera *b);

// Whether the camera is where a fit left it, even if a section has changed the model since.
bool navigation_is_fitted(const viewer *state);

// After the size, the scale or the open panels have changed.
void navigation_resize(viewer *state, pvy_vec2 size);
void navigation_avoid_panels(viewer *state);

void navigation_fit(viewer *state);
void navigation_show_view(viewer *state, pvy_vec2 degrees);
void navigation_look_from(viewer *state, pvy_vec3 direction);
void navigation_set_up(viewer *state, pvy_vec3 up);
void navigation_show_best_view(viewer *state, pvy_vec3 up); // The points must be surveyed.
void navigation_switch_projection(viewer *state);

// Centres on a point, and makes it the pivot until the next fit.
void navigation_center_on(viewer *state, pvy_vec3 point);

// Moves on to the state's time. Returns the camera to draw, and sets `needs_drawing` if it moves
// on.
pvy_camera navigation_frame(viewer *state);

#endif
