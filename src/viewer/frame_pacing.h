// Choosing between a whole (full-quality) frame and a draft. Where whole frames are slow, a moving
// camera gets drafts: no MSAA, and an LOD for a large model. At rest the frame is whole again.
// One that would take seconds gives way to the user, and to the making of the LOD.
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

// Whether frames are so slow that it is better to draw no model until the LOD is made. If so, the
// viewer says so, and will ask for another frame.
bool pacing_awaits_lod(viewer *state);

// How a whole frame is getting on. It starts zeroed.
typedef struct frame_progress {
    double first_time, first_done; // At the first report. Before it, shaders may be compiled.
    double estimate;               // Of the frame's seconds, once it has been given up.
} frame_progress;

// Takes a report of the fraction that is `done`. False if the frame is to be given up, and then
// not shown. `is_wanted` says that the user is waiting.
bool pacing_goes_on(const viewer *state, frame_progress *frame, double time, double done,
                    bool is_wanted);

void pacing_note_whole_frame(viewer *state, double seconds);
void pacing_note_unfinished_frame(viewer *state, const frame_progress *frame);

#endif
