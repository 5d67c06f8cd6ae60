#include "viewer/frame_pacing.h"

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
static double usual_seconds(const frame_pacing *pacing) {
    return fmin(pacing->seconds[0], pacing->seconds[1]);
}

static bool same_view(const pvy_camera *a, const pvy_camera *b) {
    pvy_quat turn = a->orientation;
    pvy_quat other = b->orientation;
    return pvy_length(pvy_subtract(a->eye, b->eye)) == 0 && turn.x == other.x &&
           turn.y == other.y && turn.z == other.z && a->lens.top == b->lens.top &&
           a->lens.right == b->lens.right;
}

bool pacing_wants_draft(viewer *state, const pvy_camera *camera) {
    frame_pacing *pacing = &state->pacing;
    bool may_draft = usual_seconds(pacing) > slow_seconds && !state->chosen->full_detail &&
                     !state->wants_screenshot;
    // A full-quality frame would delay a drag's next move, or the file that is being loaded.
    bool held =
        pvy_controller_action(&state->controller, NULL) != PVY_ACTION_NONE || state->loading;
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
        usual_seconds(pacing) <= slow_seconds) {
        return;
    }
    const size_t *counts = shown->model.drawn.counts;
    double total = (double)(counts[POINTS] + counts[LINES] + counts[TRIANGLES]);
    double fraction = fmax(lod_seconds / usual_seconds(pacing), fewest_in_lod / total);
    if (fraction < 0.5) {
        shown->lod = lod_start(&shown->model.drawn, fraction);
    }
}
