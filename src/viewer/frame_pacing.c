#include "viewer/frame_pacing.h"

#include "viewer/navigation.h"

static const double slow_seconds = 0.04;
// The idle time before a full-quality frame. Such a frame delays the next move, so a short pause
// between wheel notches must not start one.
static const double pause_seconds = 0.15;
// An LOD's target frame time, at the full model's cost per primitive. It is low because an LOD's
// triangles are larger and cost more.
static const double lod_seconds = 0.003;
static const double fewest_in_lod = 10000;

void pacing_reset(viewer *state) {
    state->pacing = (frame_pacing){.refine_time = HUGE_VAL};
}

// The faster of the last two frames, since the first frame is slowed by compiling shaders.
double pacing_frame_seconds(const viewer *state) {
    return fmin(state->pacing.seconds[0], state->pacing.seconds[1]);
}

bool pacing_wants_draft(viewer *state, const pvy_camera *camera) {
    frame_pacing *pacing = &state->pacing;
    bool may_draft = pacing_frame_seconds(state) > slow_seconds && !state->chosen->full_detail &&
                     !state->wants_screenshot;
    // A full-quality frame would delay the next move of a drag or a section, or the file that is
    // being loaded.
    bool held = pvy_controller_action(&state->controller, NULL) != PVY_ACTION_NONE ||
                state->loading || isfinite(state->cutting.settle_time);
    bool moving = state->needs_drawing || pacing->was_held || !same_view(camera, &pacing->camera);
    if (may_draft && moving && !held) {
        pacing->refine_time = state->time + pause_seconds;
    } else if (!may_draft || held || state->time >= pacing->refine_time) {
        pacing->refine_time = HUGE_VAL;
    }
    pacing->was_held = held;
    pacing->camera = *camera;
    return may_draft && (held || isfinite(pacing->refine_time));
}

void pacing_note_whole_frame(viewer *state, double seconds) {
    frame_pacing *pacing = &state->pacing;
    pacing->seconds[1] = pacing->seconds[0];
    pacing->seconds[0] = seconds;
    loaded_model *shown = state->shown;
    if (!shown || shown->lod || state->chosen->full_detail ||
        pacing_frame_seconds(state) <= slow_seconds) {
        return;
    }
    const size_t *counts = shown->model.drawn.counts;
    double total = (double)(counts[POINTS] + counts[LINES] + counts[TRIANGLES]);
    double fraction = fmax(lod_seconds / pacing_frame_seconds(state), fewest_in_lod / total);
    if (fraction < 0.5) {
        shown->lod = lod_start(&shown->model.drawn, fraction);
    }
}
