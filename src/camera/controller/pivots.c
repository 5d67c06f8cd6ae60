#include "pivots.h"

#include "../checks.h"
#include "../edges.h"
#include "model.h"
#include "probes.h"

// An overview lasts until the view's height is below this fraction of the fit's, or the centre has
// been panned by this fraction of the picture's shorter side.
static const double pvy_overview_zoom = 0.8;
static const double pvy_overview_pan = 0.25;

// An orbit in progress keeps its pivot, but the next orbit chooses a new one.
static void unsettle(pvy_controller_state *state) {
    state->pivots.settled = state->steering.on_pivot = false;
    if (state->anchor_kind == PVY_ANCHOR_PIVOT) {
        state->anchor_kind = PVY_ANCHOR_POINT;
    }
}

// A host whose model moves or grows sets it again in every frame, which must not reset the pivot.
static bool are_similar_bounds(const pvy_model_bounds *one, const pvy_model_bounds *other) {
    double change = pvy_length(pvy_subtract(one->box.min, other->box.min)) +
                    pvy_length(pvy_subtract(one->box.max, other->box.max));
    return one->known && other->known && change <= 0.25 * pvy_box_diagonal(one->box);
}

bool pvy_note_bounds(pvy_controller_state *state, bool of_focus, const pvy_model_bounds *before) {
    pvy_pivots *pivots = &state->pivots;
    const pvy_model_bounds *bounds = of_focus ? &state->scene.focus : &state->scene.model;
    pvy_overview *overview = &pivots->overviews[of_focus ? 1 : 0];
    pvy_vec3 center = pvy_box_center(bounds->box);
    bool same = are_similar_bounds(before, bounds);
    pvy_vec3 shift = pvy_subtract(center, pvy_box_center(before->box));
    overview->center = same ? pvy_add(overview->center, shift) : center;
    overview->height = same ? overview->height : 0;
    if (same) {
        pivots->chosen = pivots->is_center ? pvy_overview_of(state)->center : pivots->chosen;
    } else if (of_focus || !state->scene.focus.known) {
        pivots->of_switch.known = false;
        pivots->last_real.known = pvy_framed_bounds(state)->known;
        pivots->last_real.point = pvy_overview_of(state)->center;
        unsettle(state);
    }
    return same;
}

// How a camera shows a centre. The height is 0 if the centre is behind the eye.
static pvy_overview overview_from(const pvy_camera *camera, pvy_vec3 center) {
    pvy_overview overview = {center, 0, {0, 0}};
    pvy_vec2 pixel;
    if (pvy_project(camera, center, &pixel) == PVY_OK) {
        overview.height = pvy_view_height(camera, pvy_depth_of(camera, center));
        overview.offset = pvy_xy((pixel.x - camera->width / 2) / camera->height,
                                 (pixel.y - camera->height / 2) / camera->height);
    }
    return overview;
}

static void set_overview(pvy_controller_state *state, const pvy_camera *camera, pvy_vec3 center) {
    state->pivots.overviews[state->scene.focus.known ? 1 : 0] = overview_from(camera, center);
}

static pvy_vec3 choose(pvy_pivots *pivots, pvy_vec3 point, bool is_center) {
    pivots->chosen = point;
    pivots->is_center = is_center;
    pivots->last_real = pvy_landmark_at(point);
    return point;
}

void pvy_note_fit(pvy_controller_state *state, const pvy_camera *camera, pvy_vec3 center) {
    pvy_pivots *pivots = &state->pivots;
    set_overview(state, camera, choose(pivots, center, true));
    // A cover can crop the centre away, and an orbit about it would swing the rest out of view.
    pivots->settled = state->options.fit_kind != PVY_FIT_COVER || pvy_is_in_view(camera, center, 0);
    pivots->target_is_loose = pivots->of_switch.known = false;
    state->fitted = true;
}

void pvy_note_move(pvy_controller_state *state, bool turns_about_pivot) {
    state->fitted = false;
    state->pivots.settled = turns_about_pivot;
    state->pivots.of_switch.known = false;
    if (!turns_about_pivot) {
        unsettle(state);
    }
}

void pvy_note_new_lens(pvy_controller_state *state, const pvy_camera *before) {
    pvy_vec3 pivot = state->pivots.chosen;
    if (!state->fitted && pvy_is_in_view(before, pivot, 0) &&
        !pvy_is_in_view(&state->base, pivot, 0)) {
        unsettle(state);
    }
}

// Orbiting the centre changes neither its pixel nor the scale there, so it never changes the
// result.
static bool is_like_the_fit(const pvy_overview *fit, const pvy_camera *camera) {
    if (fit->height == 0 || !pvy_is_in_view(camera, fit->center, 0)) {
        return false;
    }
    pvy_overview now = overview_from(camera, fit->center);
    double ratio = now.height / fit->height;
    // A zoom out toward the pointer moves the centre too.
    double allowed =
        pvy_overview_pan * pvy_min(camera->width / camera->height, 1) + pvy_max(ratio - 1, 0);
    return ratio >= pvy_overview_zoom &&
           hypot(now.offset.x - fit->offset.x, now.offset.y - fit->offset.y) <= allowed;
}

bool pvy_has_overview(const pvy_controller_state *state, const pvy_camera *camera, bool exact) {
    const pvy_pivots *pivots = &state->pivots;
    return (pivots->settled && pivots->is_center) ||
           is_like_the_fit(pvy_overview_of(state), camera) ||
           pvy_sees_whole_model(state, camera, exact);
}

// Chooses a pivot that does not depend on the pointer: the followed point, the settled pivot or the
// overview's centre. False if none applies.
static bool keep_or_center(pvy_controller_state *state) {
    pvy_pivots *pivots = &state->pivots;
    const pvy_camera *camera = &state->camera;
    if (pivots->followed.known && pvy_is_in_view(camera, pivots->followed.point, 0)) {
        choose(pivots, pivots->followed.point, false);
        return true;
    }
    if (pivots->settled) {
        return true;
    }
    if (!pvy_has_overview(state, camera, true)) {
        return false;
    }
    pvy_vec3 center = choose(pivots, pvy_overview_of(state)->center, true);
    if (pvy_overview_of(state)->height == 0) { // The host has framed the model itself.
        set_overview(state, camera, center);
    }
    return true;
}

static bool choose_in_view_or_last(pvy_controller_state *state) {
    pvy_landmark last = state->pivots.last_real;
    if (!pvy_probe_view(state, &last.point) && !(last.known && state->options.pick)) {
        return false;
    }
    choose(&state->pivots, last.point, false);
    return true;
}

pvy_vec3 pvy_choose_pivot(pvy_controller_state *state, pvy_vec2 pixel) {
    const pvy_camera *camera = &state->camera;
    pvy_pivots *pivots = &state->pivots;
    if (state->options.pivot_mode != PVY_PIVOT_AUTOMATIC) {
        return pvy_point_of_interest(state).point;
    }
    pvy_vec3 point;
    if (keep_or_center(state)) {
        return pivots->chosen;
    }
    if (pvy_pick(state, pixel, &point)) {
        return choose(pivots, point, false);
    }
    if (!choose_in_view_or_last(state)) {
        pivots->chosen = pvy_unproject(camera, pixel, camera->distance);
        pivots->is_center = false;
    }
    return pivots->chosen;
}

pvy_landmark pvy_point_of_interest(pvy_controller_state *state) {
    const pvy_controller_options *options = &state->options;
    pvy_landmark target = {options->pivot_mode == PVY_PIVOT_TARGET, pvy_target(&state->camera)};
    if (options->pivot_mode != PVY_PIVOT_AUTOMATIC) {
        return target.known ? target : pvy_landmark_at(options->fixed_pivot);
    }
    // With no callback, a pivot that was taken under the pointer is only a guess.
    bool is_guess = state->pivots.settled && !state->pivots.is_center && !options->pick;
    bool found = !is_guess && (keep_or_center(state) || choose_in_view_or_last(state));
    return found ? pvy_landmark_at(state->pivots.chosen) : target;
}

double pvy_viewed_depth(pvy_controller_state *state) {
    const pvy_camera *camera = &state->camera;
    pvy_vec3 point = pvy_overview_of(state)->center;
    if (!state->options.pick || camera->lens.projection == PVY_ORTHOGRAPHIC) {
        return camera->distance;
    }
    // A selection may be in view and yet be far behind what fills the picture.
    if (state->scene.focus.known || !pvy_has_overview(state, camera, false)) {
        if (!pvy_probe_view(state, &point)) {
            return camera->distance;
        }
        state->pivots.last_real = pvy_landmark_at(point);
    }
    // Use the target's depth if it is close enough, so that the target need not move.
    double ratio = pvy_depth_of(camera, point) / camera->distance;
    return camera->distance * (ratio <= 0 || (ratio > 0.8 && ratio < 1.25) ? 1 : ratio);
}

bool pvy_depth_under(pvy_controller_state *state, pvy_vec2 pixel, double *depth) {
    pvy_vec3 point;
    if (!pvy_pick(state, pixel, &point)) {
        *depth = pvy_viewed_depth(state);
        return false;
    }
    state->pivots.last_real = pvy_landmark_at(point);
    *depth = pvy_depth_of(&state->camera, point);
    return true;
}

void pvy_choose_spin_pivot(pvy_controller_state *state, const pvy_camera *camera) {
    const pvy_controller_options *options = &state->options;
    pvy_pivots *pivots = &state->pivots;
    pivots->of_spin.known = false;
    if (options->spin_speed == 0 || options->pivot_mode != PVY_PIVOT_AUTOMATIC) {
        return;
    }
    if (pivots->followed.known && pvy_is_in_view(camera, pivots->followed.point, 0)) {
        pivots->of_spin = pivots->followed;
    } else if (pivots->settled || pvy_has_overview(state, camera, true)) {
        pivots->of_spin =
            pvy_landmark_at(pivots->settled ? pivots->chosen : pvy_overview_of(state)->center);
    }
}
