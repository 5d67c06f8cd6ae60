// The host's own moves: by an amount, at a rate, and to a scale.
#include "../checks.h"
#include "../edges.h"
#include "aim.h"
#include "clipping.h"
#include "flight.h"
#include "limits.h"
#include "motion.h"
#include "pivotry/editing.h"
#include "pivots.h"
#include "timeline.h"
#include "transition.h"

enum { PVY_MOVE_AXES = 11 };

typedef struct pvy_move_axes {
    double values[PVY_MOVE_AXES];
} pvy_move_axes;

static pvy_move_axes axes_of(const pvy_move *move) {
    pvy_move_axes axes = {{move->orbit.x, move->orbit.y, move->roll, move->pan.x, move->pan.y,
                           move->zoom, move->look.x, move->look.y, move->travel.x, move->travel.y,
                           move->travel.z}};
    return axes;
}

// No device comes near this bound. A value beyond it is garbage, as NaN is.
static bool is_move(const pvy_move *move) {
    pvy_move_axes axes = axes_of(move);
    bool valid = true;
    for (int i = 0; i < PVY_MOVE_AXES; i++) {
        valid &= fabs(axes.values[i]) < 1e7;
    }
    return valid;
}

static bool differ(const pvy_move *one, const pvy_move *other) {
    pvy_move_axes axes[2] = {axes_of(one), axes_of(other)};
    bool different = false;
    for (int i = 0; i < PVY_MOVE_AXES; i++) {
        different |= axes[0].values[i] != axes[1].values[i];
    }
    return different;
}

// A move that is made at once stops a transition where it is. An animated move starts from the
// transition's destination, and so is aimed from there.
static pvy_camera prepare(pvy_controller_state *state, double duration) {
    pvy_camera now = state->camera;
    if (duration > 0) {
        state->camera = pvy_pending_camera(state);
        state->gesture.holding = false;
    } else if (state->transition.duration > 0) {
        pvy_halt(state);
    }
    return now;
}

static pvy_status deliver(pvy_controller *controller, pvy_controller_state *state,
                          const pvy_camera *now, pvy_camera destination, double duration,
                          const pvy_vec3 *pivot) {
    pvy_update_planes(state, &destination);
    if (duration > 0) {
        state->camera = *now;
        pvy_start_transition(state, destination, duration, pivot);
    } else {
        pvy_place(state, &destination);
    }
    return pvy_finish_command(controller, state);
}

pvy_status pvy_controller_move_by(pvy_controller *controller, double time, const pvy_move *amount,
                                  double duration) {
    pvy_controller_state copy;
    if (!amount || !is_move(amount) || !pvy_begin_command(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    if (!pvy_has_turn(amount) && !pvy_has_displacement(amount)) {
        return PVY_OK;
    }
    pvy_camera now = prepare(&copy, duration);
    pvy_aim(&copy, amount);
    pvy_motion flight = pvy_no_motion;
    flight.travel = pvy_scale(amount->travel, copy.scene.size);
    pvy_camera destination = copy.camera;
    pvy_apply_move(&copy, amount, 1, flight, &destination);
    return deliver(controller, &copy, &now, destination, duration,
                   pvy_has_turn(amount) ? &copy.steering.pivot : NULL);
}

pvy_status pvy_controller_set_rate(pvy_controller *controller, double time,
                                   const pvy_move *per_second) {
    pvy_move rate = per_second ? *per_second : pvy_no_move();
    if (!controller || !isfinite(time) || !is_move(&rate)) {
        return PVY_INVALID;
    }
    pvy_controller_state *state = &controller->state;
    if (!differ(&rate, &state->steering.rate)) {
        return PVY_OK;
    }
    pvy_rebase(state, time);
    bool active = pvy_has_turn(&rate) || pvy_has_displacement(&rate);
    if (active && state->transition.duration > 0) {
        pvy_halt(state);
        state->steering.active = false;
    }
    // A drag may have settled on a pivot that the old rate has since moved away from.
    if (pvy_has_displacement(&state->steering.rate)) {
        pvy_note_move(state, false);
    }
    if (active) {
        pvy_aim(state, &rate);
    }
    state->steering.rate = rate;
    state->steering.active = active;
    pvy_hold_keys(state, state->held_keys);
    pvy_choose_spin_pivot(state, &state->camera);
    pvy_refresh(state);
    return PVY_OK;
}

pvy_status pvy_controller_set_pixel_size(pvy_controller *controller, double time, double pixel_size,
                                         double duration) {
    pvy_controller_state copy;
    if (!pvy_is_positive(pixel_size) || !pvy_begin_command(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    pvy_camera destination = duration > 0 ? pvy_pending_camera(&copy) : copy.camera;
    double factor = pixel_size / pvy_pixel_size(&destination, destination.distance);
    if (fabs(factor - 1) < 1e-12) {
        return PVY_OK;
    }
    pvy_camera now = prepare(&copy, duration);
    pvy_vec3 point = copy.anchor;
    if (!pvy_drag_holds_point(&copy)) {
        point =
            pvy_unproject(&destination, pvy_usable_center(&destination, copy.options.fit.insets),
                          destination.distance);
    }
    copy.lag.zoom = 0;
    pvy_note_move(&copy, false);
    pvy_zoom_within_limits(&copy, &destination, &point, factor);
    pvy_clamp_target(&copy.options.limits, &destination);
    return deliver(controller, &copy, &now, destination, duration, NULL);
}
