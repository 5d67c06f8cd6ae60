// Measuring and fitting what the controller knows of the scene.
#ifndef PIVOTRY_MODEL_H
#define PIVOTRY_MODEL_H

#include "pivotry/controller_state.h"

// The bounds that fits and the pivot use: the focus if there is one, and else the model.
static inline const pvy_model_bounds *pvy_framed_bounds(const pvy_controller_state *state) {
    return state->scene.focus.known ? &state->scene.focus : &state->scene.model;
}

// Computes the scene's union box, size and distance range from the model, the focus and the
// surroundings. If none of them is known, the camera's distance is used as the size.
void pvy_measure_scene(pvy_controller_state *state);

// Fits the framed bounds as the options say, and widens the limits to include the fit. `center`
// gets the point that the fit can be orbited about.
pvy_status pvy_fit_model(pvy_controller_state *state, pvy_camera *camera, pvy_vec3 *center);

// Whether all of the framed bounds are in view. Unless `exact`, only their box is tested, and no
// point is read.
bool pvy_sees_whole_model(const pvy_controller_state *state, const pvy_camera *camera, bool exact);

// The depth of the nearest point of the framed bounds.
double pvy_front_depth(const pvy_controller_state *state, const pvy_camera *camera);

#endif
