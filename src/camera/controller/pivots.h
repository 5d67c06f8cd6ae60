// What an orbit turns about, and what is being looked at. None of this moves the camera.
//
// The camera has an overview while it shows the model about as a fit does, from any direction, or
// shows all of it. The pivot is then the fit's centre.
#ifndef PIVOTRY_PIVOTS_H
#define PIVOTRY_PIVOTS_H

#include "pivotry/controller_state.h"

static inline pvy_landmark pvy_landmark_at(pvy_vec3 point) {
    pvy_landmark landmark = {true, point};
    return landmark;
}

// The overview of the framed bounds.
static inline const pvy_overview *pvy_overview_of(const pvy_controller_state *state) {
    return &state->pivots.overviews[state->scene.focus.known ? 1 : 0];
}

// Call after the model or the focus has changed from `before`. Returns whether the change was
// small.
bool pvy_note_bounds(pvy_controller_state *state, bool of_focus, const pvy_model_bounds *before);

// Records that the camera is at this fit, or on its way there.
void pvy_note_fit(pvy_controller_state *state, const pvy_camera *camera, pvy_vec3 center);

// Records that the camera has moved. A rotation about the automatic pivot keeps that pivot; any
// other move resets it.
void pvy_note_move(pvy_controller_state *state, bool turns_about_pivot);

// Call after the base camera's lens has changed from `before`. Resets a pivot that the change has
// put out of view.
void pvy_note_new_lens(pvy_controller_state *state, const pvy_camera *before);

// Whether the camera has an overview. Unless `exact`, no point of the model is read.
bool pvy_has_overview(const pvy_controller_state *state, const pvy_camera *camera, bool exact);

// The point that an orbit begun at this pixel turns about.
pvy_vec3 pvy_choose_pivot(pvy_controller_state *state, pvy_vec2 pixel);

// As pvy_choose_pivot, with no pointer position. `known` is false if the result is only a guess.
pvy_landmark pvy_point_of_interest(pvy_controller_state *state);

// Finds the depth under a pixel. On a miss, returns false and gives pvy_viewed_depth: the depth of
// what is being looked at.
bool pvy_depth_under(pvy_controller_state *state, pvy_vec2 pixel, double *depth);
double pvy_viewed_depth(pvy_controller_state *state);

// Chooses the pivot that auto-rotation will use from `camera` on.
void pvy_choose_spin_pivot(pvy_controller_state *state, const pvy_camera *camera);

#endif
