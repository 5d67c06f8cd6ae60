// Asking the host's pick callback what is in view. With no callback these find nothing.
#ifndef PIVOTRY_PROBES_H
#define PIVOTRY_PROBES_H

#include "pivotry/controller_state.h"

// What lies under a pixel.
bool pvy_pick(const pvy_controller_state *state, pvy_vec2 pixel, pvy_vec3 *point);

// What is being looked at: the thing in view that hides the target, or else is nearest to it.
bool pvy_probe_view(const pvy_controller_state *state, pvy_vec3 *point);

// The depth of the nearest thing in a rectangle of pixels.
bool pvy_probe_rectangle(const pvy_controller_state *state, pvy_vec2 center, pvy_vec2 half_size,
                         double *depth);

// Whether a point appears at least `border` pixels inside the viewport.
bool pvy_is_in_view(const pvy_camera *camera, pvy_vec3 point, double border);

#endif
