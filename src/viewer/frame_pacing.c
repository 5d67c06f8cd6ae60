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
// A frame is timed for this long before it may be given up,
static const double trial_seconds = 0.1;
// and only if all of it would take longer than this.
static const double stalling_seconds = 1;

void pacing_reset(viewer *state) {
    state->pacing = (frame_pacing){.refine_time = HUGE_VAL};
}

// The faster of the last two frames, since the first frame is slowed by compiling shaders.
double pacing_frame_seconds(const viewer *state) {
    return fmin(state->pacing.seconds[0], state->pacing.seconds[1]);
}

static bool allows_drafts(const viewer *state) {
    return !state->chosen->full_detail && !state->wants_screenshot;
}

bool pacing_wants_draft(viewer *state, const pvy_camera *camera) {
    frame_pacing *pacing = &state->pacing;
    bool may_draft = pacing_frame_seconds(state) > slow_seconds && allows_drafts(state);
    // A full-quality frame would delay the next move of a drag or a section, or the file that is
    // being loaded.
    bool held = pvy_controller_action(&state->controller, NULL) != PVY_ACTION_NONE ||
                state->loading || isfinite(state->cutting.settle_time);
    bool moving = state->needs_drawing || pacing->owes_draft || !same_view(camera, &pacing->camera);
    if (may_draft && moving && !held) {
        pacing->refine_time = state->time + pause_seconds;
    } else if (!may_draft || held || state->time >= pacing->refine_time) {
        pacing->refine_time = HUGE_VAL;
    }
    pacing->owes_draft = held;
    pacing->camera = *camera;
    return may_draft && (held || isfinite(pacing->refine_time));
}

bool pacing_awaits_lod(viewer *state) {
    static const char notice[] = "Simplifying a large model";
    frame_pacing *pacing = &state->pacing;
    bool awaits = state->shown && lod_is_pending(state->shown->lod) && allows_drafts(state) &&
                  pacing_frame_seconds(state) > stalling_seconds;
    if (awaits && !state->notice[0]) {
        viewer_notify(state, "%s", notice);
    } else if (!awaits && strcmp(state->notice, notice) == 0) {
        state->notice[0] = '\0';
    }
    pacing->owes_draft |= awaits;
    return awaits;
}

// What an LOD would keep of the model. From a half up, none is made.
static double lod_fraction(const loaded_model *shown, double frame_seconds) {
    const draw_list *list = &shown->model.drawn;
    double fraction =
        fmax(lod_seconds / frame_seconds, fewest_in_lod / (double)draw_list_primitives(list));
    return list->instances.count >= FEWEST_IN_PROXY ? fmin(fraction, 0.49) : fraction;
}

bool pacing_goes_on(const viewer *state, frame_progress *frame, double time, double done,
                    bool is_wanted) {
    if (frame->first_done == 0) {
        *frame = (frame_progress){time, done, 0};
    }
    if (time - frame->first_time < trial_seconds || !allows_drafts(state)) {
        return true;
    }
    double estimate = (time - frame->first_time) / (done - frame->first_done);
    bool is_first = pacing_frame_seconds(state) == 0;
    frame->estimate = estimate > stalling_seconds && (is_wanted || is_first) ? estimate : 0;
    return frame->estimate == 0;
}

void pacing_note_whole_frame(viewer *state, double seconds) {
    frame_pacing *pacing = &state->pacing;
    pacing->seconds[1] = pacing->seconds[0];
    pacing->seconds[0] = seconds;
    loaded_model *shown = state->shown;
    if (!shown || state->chosen->full_detail || pacing_frame_seconds(state) <= slow_seconds) {
        return;
    }
    double fraction = lod_fraction(shown, pacing_frame_seconds(state));
    if (shown->lod) {
        lod_renew(shown->lod, &shown->model.drawn);
    } else if (fraction < 0.5) {
        shown->lod = lod_start(&shown->model.drawn, fraction);
    }
}

void pacing_note_unfinished_frame(viewer *state, const frame_progress *frame) {
    state->pacing.seconds[0] = frame->estimate;
    pacing_note_whole_frame(state, frame->estimate);
    state->pacing.owes_draft = state->needs_drawing = true;
}
