// Choosing between a whole (full-quality) frame and a draft. Where whole frames are slow, a moving
// camera gets drafts: no MSAA, and an LOD for a large model. At rest the frame is whole again.
#ifndef VIEWER_FRAME_PACING_H
#define VIEWER_FRAME_PACING_H

#include "viewer/state.h"

// Clears the measured frame times. Call it when what is drawn has changed.
void pacing_reset(viewer *state);

// What a whole frame takes.
double pacing_frame_seconds(const viewer *state);

// After viewer_next_frame: whether to draw that frame as a draft. If so, the viewer will ask for a
// whole one later.
bool pacing_wants_draft(viewer *state, const pvy_camera *camera);

void pacing_note_whole_frame(viewer *state, double seconds);

#endif
