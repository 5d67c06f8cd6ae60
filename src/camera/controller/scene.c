// The calls that give the model, the focus and the rest of the scene.
#include "../checks.h"
#include "clipping.h"
#include "flight.h"
#include "limits.h"
#include "model.h"
#include "pivotry/editing.h"
#include "pivots.h"
#include "timeline.h"

static const pvy_model_bounds pvy_no_bounds = {false, NULL, 0, {{0, 0, 0}, {0, 0, 0}}};

// `part` is the model, the focus or the surroundings. The camera stays fitted if the fit does not
// frame that part, or after a small change to the focus.
static void replace(pvy_controller_state *state, pvy_model_bounds *part, pvy_model_bounds bounds) {
    if (isfinite(state->time)) {
        pvy_rebase(state, state->time);
    }
    const pvy_model_bounds before = *part;
    bool of_focus = part == &state->scene.focus;
    *part = bounds;
    if (part != &state->scene.surroundings) {
        bool same = pvy_note_bounds(state, of_focus, &before);
        if (of_focus ? !same : !state->scene.focus.known) {
            state->fitted = state->gesture.was_fitted = false;
        }
    }
    pvy_measure_scene(state);
    pvy_hold_keys(state, state->held_keys);
    pvy_camera *cameras[3] = {&state->camera, &state->base, &state->transition.destination};
    for (int i = 0; i < (state->transition.duration > 0 ? 3 : 2); i++) {
        pvy_widen_limits_for(state, cameras[i]);
        pvy_update_planes(state, cameras[i]);
    }
    pvy_choose_spin_pivot(state, &state->camera);
    pvy_refresh(state);
}

static pvy_status set_bounds(pvy_controller_state *state, pvy_model_bounds *part,
                             const pvy_point_set *sets, size_t set_count, pvy_box box) {
    if (!pvy_is_box(box) || !isfinite(pvy_box_diagonal(box))) {
        return PVY_INVALID;
    }
    pvy_model_bounds bounds = {true, sets, set_count, box};
    replace(state, part, bounds);
    return PVY_OK;
}

static pvy_status set_points(pvy_controller_state *state, pvy_model_bounds *part,
                             const pvy_point_set *sets, size_t set_count) {
    pvy_box box;
    pvy_status status = pvy_bounding_box(sets, set_count, &box);
    return status == PVY_OK ? set_bounds(state, part, sets, set_count, box) : status;
}

static pvy_status clear(pvy_controller_state *state, pvy_model_bounds *part) {
    if (part->known) {
        replace(state, part, pvy_no_bounds);
    }
    return PVY_OK;
}

pvy_status pvy_controller_set_points(pvy_controller *controller, const pvy_point_set *sets,
                                     size_t set_count) {
    return controller
               ? set_points(&controller->state, &controller->state.scene.model, sets, set_count)
               : PVY_INVALID;
}

pvy_status pvy_controller_set_box(pvy_controller *controller, pvy_box box) {
    return controller ? set_bounds(&controller->state, &controller->state.scene.model, NULL, 0, box)
                      : PVY_INVALID;
}

// The host may have freed the points already, so drop both pointers first: clearing one set of
// bounds could read the other's points.
pvy_status pvy_controller_clear_model(pvy_controller *controller) {
    if (!controller) {
        return PVY_INVALID;
    }
    pvy_scene_bounds *scene = &controller->state.scene;
    scene->model.sets = scene->focus.sets = NULL;
    clear(&controller->state, &scene->model);
    return clear(&controller->state, &scene->focus);
}

pvy_status pvy_controller_set_focus_points(pvy_controller *controller, const pvy_point_set *sets,
                                           size_t set_count) {
    return controller
               ? set_points(&controller->state, &controller->state.scene.focus, sets, set_count)
               : PVY_INVALID;
}

pvy_status pvy_controller_set_focus_box(pvy_controller *controller, pvy_box box) {
    return controller ? set_bounds(&controller->state, &controller->state.scene.focus, NULL, 0, box)
                      : PVY_INVALID;
}

pvy_status pvy_controller_clear_focus(pvy_controller *controller) {
    return controller ? clear(&controller->state, &controller->state.scene.focus) : PVY_INVALID;
}

pvy_status pvy_controller_set_scene_box(pvy_controller *controller, const pvy_box *box) {
    if (!controller) {
        return PVY_INVALID;
    }
    pvy_model_bounds *part = &controller->state.scene.surroundings;
    return box ? set_bounds(&controller->state, part, NULL, 0, *box)
               : clear(&controller->state, part);
}
