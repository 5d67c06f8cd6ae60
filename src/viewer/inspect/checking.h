// The mesh check in the window. It runs in the background, and only while something shows it.
#ifndef VIEWER_INSPECT_CHECKING_H
#define VIEWER_INSPECT_CHECKING_H

#include "viewer/state.h"

// After each event: starts a check that is due, and notices one that has ended.
void checking_update(viewer *state);

// Of the model as it is now, or null. `excuse` then gets the reason. There must be a model.
const mesh_check *checking_result(const viewer *state, const char **excuse);

#endif
