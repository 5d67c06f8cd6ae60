#include "viewer/pace.h"

static const double slow_seconds = 0.04;
// A whole frame holds up the next move, so a pause between notches must not bring one at once.
static const double pause_seconds = 0.15;
// What a stand-in would take at the whole model's rate. Its triangles are larger and cost more.
static const double stand_in_seconds = 0.003;
static const double fewest_in_stand_in = 10000;

void pace_reset(viewer *state) {
    state->pace = (frame_pace){.refine_time = HUGE_VAL};
}

// One slow frame proves nothing: the first has shaders to compile.
static double usual_seconds(const frame_pace *pace) {
    return fmin(pace->seconds[0], pace->seconds[1]);
}

static bool same_view(const pvy_camera *a, const pvy_camera *b) {
    pvy_quat turn = a->orientation;
    pvy_quat other = b->orientation;
    return pvy_length(pvy_subtract(a->eye, b->eye)) == 0 && turn.x == other.x &&
           turn.y == other.y && turn.z == other.z && a->lens.top == b->lens.top &&
           a->lens.right == b->lens.right;
}

bool pace_wants_draft(viewer *state, const pvy_camera *camera) {
    frame_pace *pace = &state->pace;
    bool may_draft = usual_seconds(pace) > slow_seconds && !state->chosen->full_detail &&
                     !state->wants_screenshot;
    // A whole frame would hold up a drag's next move, or the file that is about to be shown.
    bool held =
        pvy_controller_action(&state->controller, NULL) != PVY_ACTION_NONE || state->loading;
    bool moving = state->needs_drawing || pace->was_held || !same_view(camera, &pace->camera);
    if (may_draft && moving && !held) {
        pace->refine_time = state->time + pause_seconds;
    } else if (!may_draft || held || state->time >= pace->refine_time) {
        pace->refine_time = HUGE_VAL;
    }
    pace->was_held = held;
    pace->camera = *camera;
    return may_draft && (held || isfinite(pace->refine_time));
}

void pace_note_whole_frame(viewer *state, double seconds) {
    frame_pace *pace = &state->pace;
    pace->seconds[1] = pace->seconds[0];
    pace->seconds[0] = seconds;
    loaded_model *shown = state->shown;
    if (!shown || shown->rough || state->chosen->full_detail ||
        usual_seconds(pace) <= slow_seconds) {
        return;
    }
    const size_t *counts = shown->model.counts;
    double total = (double)(counts[POINTS] + counts[LINES] + counts[TRIANGLES]);
    double share = fmax(stand_in_seconds / usual_seconds(pace), fewest_in_stand_in / total);
    if (share < 0.5) {
        shown->rough = stand_in_start(&shown->model, share);
    }
}
