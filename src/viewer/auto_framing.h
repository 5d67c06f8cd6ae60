// The window's keys and notices for what --auto does.
#ifndef VIEWER_AUTO_FRAMING_H
#define VIEWER_AUTO_FRAMING_H

#include "viewer/state.h"

// Takes the first plate, ignores outliers, and goes to the best view of the selection, or with
// none of all. An up axis that the user gave, by option or by key, stays.
void auto_framing_apply(viewer *state);

void auto_framing_toggle_outliers(viewer *state);

// For a model that has just been opened, before navigation_meet_model.
void auto_framing_meet_model(viewer *state);

// For the same, once it has its camera: says if strays shrink it, or if plates are left out.
void auto_framing_advise(viewer *state);

#endif
