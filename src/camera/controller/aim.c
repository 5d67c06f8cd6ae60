#include "aim.h"

#include "../edges.h"
#include "anchors.h"
#include "pivots.h"
#include "probes.h"

// A move that comes this many seconds after the previous one no longer continues it.
static const double pvy_steering_pause = 0.3;

static double choose_depth_ratio(pvy_controller_state *state, pvy_vec2 middle, bool zooms) {
    const pvy_camera *camera = &state->camera;
    double depth = zooms ? pvy_depth_of(camera, pvy_choose_zoom_point(state, middle))
                         : pvy_viewed_depth(state);
    return camera->lens.projection == PVY_PERSPECTIVE ? depth / camera->distance : 1;
}

// A six-axis mouse always reports some rotation, so one rotation may outlast any pan or zoom and
// need a new pivot.
static bool has_left_its_pivot(const pvy_controller_state *state, const pvy_move *move) {
    return !state->steering.on_pivot && (!pvy_has_displacement(move) ||
                                         !pvy_is_in_view(&state->camera, state->steering.pivot, 0));
}

void pvy_aim(pvy_controller_state *state, const pvy_move *move) {
    pvy_steering *steering = &state->steering;
    pvy_vec2 middle = pvy_usable_center(&state->camera, state->options.fit.insets);
    if (!steering->active && !(state->time - steering->time < pvy_steering_pause)) {
        steering->turns = steering->zooms = steering->pans = false;
    }
    bool turns = pvy_has_turn(move);
    bool zooms = move->zoom != 0;
    bool pans = pvy_is_nonzero_xy(move->pan);
    bool held = pvy_drag_holds_point(state);
    if (!held && turns && (!steering->turns || has_left_its_pivot(state, move))) {
        steering->pivot = pvy_choose_pivot(state, middle);
        steering->on_pivot = state->options.pivot_mode == PVY_PIVOT_AUTOMATIC;
    }
    if (!held && !steering->zooms && (zooms || (pans && !steering->pans))) {
        steering->depth_ratio = choose_depth_ratio(state, middle, zooms);
    }
    steering->turns = turns;
    steering->zooms = zooms;
    steering->pans = pans;
    steering->time = state->time;
    bool on_pivot = held ? state->anchor_kind == PVY_ANCHOR_PIVOT : steering->on_pivot;
    pvy_note_move(state, on_pivot && !pvy_has_displacement(move));
}

// A rate waits for a transition, and then starts from its destination.
void pvy_aim_again(pvy_controller_state *state) {
    pvy_steering *steering = &state->steering;
    steering->turns = steering->zooms = steering->pans = false;
    if (!steering->active) {
        return;
    }
    if (state->transition.duration == 0) {
        state->camera = state->base;
        pvy_aim(state, &steering->rate);
        return;
    }
    const pvy_camera base = state->base;
    state->camera = state->transition.destination;
    pvy_aim(state, &steering->rate);
    state->transition.destination = state->camera;
    state->base = base;
}
