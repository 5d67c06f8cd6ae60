// The look of the model in the window, and the keys that change it.
#ifndef VIEWER_APPEARANCE_H
#define VIEWER_APPEARANCE_H

#include "viewer/state.h"

// What to draw the model with, which there must be. It makes the shadow if that is out of date.
look_settings appearance_settings(viewer *state);

void appearance_toggle_edges(viewer *state);
void appearance_toggle_outlines(viewer *state);
void appearance_toggle_occlusion(viewer *state);
void appearance_toggle_shadow(viewer *state);
void appearance_next_variant(viewer *state);

// After a reload: chooses the variant of the same name, if there still is one.
void appearance_carry_over(viewer *state, const struct scene *old);

#endif
