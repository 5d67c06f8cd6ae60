// Choosing between a whole frame and a draft. Where whole frames are slow, a moving camera gets
// drafts: no multisampling, and a stand-in for a large model. At rest the frame is whole again.
#ifndef VIEWER_PACE_H
#define VIEWER_PACE_H

#include "viewer/state.h"

// Forgets how long frames took, when what they hold has changed.
void pace_reset(viewer *state);

// After viewer_next_frame: whether to draw that frame as a draft. If so, the viewer will ask for a
// whole one later.
bool pace_wants_draft(viewer *state, const pvy_camera *camera);

void pace_note_whole_frame(viewer *state, double seconds);

#endif
