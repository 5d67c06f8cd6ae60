#include "viewer/inspect/checking.h"

// A check that has been overtaken is left to end, so that the window never waits for it.
void checking_update(viewer *state) {
    loaded_model *shown = state->shown;
    if (!shown || !(state->switches[SHOW_INFO] || state->switches[SHOW_FAULTS]) ||
        (shown->check && !check_job_is_done(shown->check))) {
        return;
    }
    if (shown->check_stage == CHECK_RUNNING) {
        shown->check_stage = CHECK_ENDED;
        state->needs_drawing = true;
    } else if (shown->check_stage == CHECK_DUE && !state->playing) {
        check_job_free(shown->check);
        shown->check = check_job_start(viewer_scene(state), state->wake);
        shown->check_stage = CHECK_RUNNING;
    }
}

const mesh_check *checking_result(const viewer *state, const char **excuse) {
    const loaded_model *shown = state->shown;
    if (shown->check_stage != CHECK_ENDED) {
        *excuse = state->playing ? "waits for a pause" : "checking…";
        return NULL;
    }
    *excuse = "out of memory";
    return shown->check ? check_job_result(shown->check) : NULL;
}
