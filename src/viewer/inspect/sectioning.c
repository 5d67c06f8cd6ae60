#include "viewer/inspect/sectioning.h"

#include "viewer/navigation.h"
#include "viewer/numbers.h"

static const double resting_seconds = 0.25; // Longer than the gap between a held key's repeats.
enum { FEWEST_STEPS = 40 };

pvy_box sectioning_range(const viewer *state) {
    const fit_points *whole = &state->shown->whole;
    return whole->trimmed ? whole->inliers.box : state->shown->model.drawn.uncut_box;
}

static void set_section(viewer *state, struct section cut) {
    viewer_scene(state)->section = cut;
    state->cutting.settle_time = state->time + resting_seconds;
    state->cutting.needs_preview = state->needs_drawing = true;
    state->measuring.count = 0;
}

void sectioning_settle(viewer *state) {
    if (isfinite(state->cutting.settle_time)) {
        state->cutting.settle_time = HUGE_VAL;
        state->cutting.fitted = navigation_is_fitted(state)
                                    ? pvy_controller_destination(&state->controller)
                                    : (pvy_camera){0};
        viewer_cut_again(state, true);
        navigation_update_points(state);
    }
}

void sectioning_preview(viewer *state) {
    if (state->cutting.needs_preview) {
        loaded_model *shown = state->shown;
        draw_list_free(&shown->preview);
        state->cutting.needs_preview = false;
        state->cutting.previews =
            scene_evaluate_preview(&shown->model.scene, &shown->preview, &(failure){0});
        state->pose_changed = true;
    }
}

static pvy_vec3 unit_axis(int axis) {
    return pvy_xyz(axis == 0, axis == 1, axis == 2);
}

// It goes through the middle of the focus, if there is one.
void sectioning_choose_axis(viewer *state, int axis) {
    if (!state->shown) {
        return;
    }
    pvy_camera camera = pvy_controller_destination(&state->controller);
    pvy_vec3 direction = unit_axis(axis);
    pvy_vec3 middle;
    failure why = {0};
    if (!find_model_middle(viewer_scene(state), state->switches[IGNORE_OUTLIERS], &middle, &why)) {
        viewer_notify(state, "%s", why.message);
        return;
    }
    bool away = pvy_dot(direction, pvy_forward(&camera)) > 1e-6;
    set_section(state,
                (struct section){pvy_scale(direction, away ? -1 : 1), pvy_dot(middle, direction)});
    sectioning_settle(state);
}

static int nearest_axis_number(pvy_vec3 direction) {
    double most = fmax(fabs(direction.x), fmax(fabs(direction.y), fabs(direction.z)));
    return fabs(direction.x) == most ? 0 : 1 + (fabs(direction.y) != most);
}

void sectioning_toggle(viewer *state) {
    if (is_sectioned(state)) {
        set_section(state, (struct section){0});
        sectioning_settle(state);
    } else {
        pvy_camera camera = pvy_controller_destination(&state->controller);
        sectioning_choose_axis(state, nearest_axis_number(pvy_forward(&camera)));
    }
}

static bool check_section(viewer *state) {
    bool had = is_sectioned(state);
    if (!had) {
        sectioning_toggle(state);
    }
    return had;
}

void sectioning_next_axis(viewer *state) {
    if (check_section(state)) {
        sectioning_choose_axis(
            state, (nearest_axis_number(viewer_scene(state)->section.direction) + 1) % 3);
    }
}

void sectioning_flip(viewer *state) {
    if (check_section(state)) {
        struct section cut = viewer_scene(state)->section;
        set_section(state, (struct section){pvy_scale(cut.direction, -1), cut.at});
        sectioning_settle(state);
    }
}

void sectioning_move(viewer *state, double at) {
    struct section cut = viewer_scene(state)->section;
    pvy_box range = sectioning_range(state);
    cut.at = fmin(fmax(at, pvy_dot(range.min, section_axis(cut))),
                  pvy_dot(range.max, section_axis(cut)));
    set_section(state, cut);
}

// It lands on multiples of a round length.
void sectioning_step(viewer *state, int way) {
    if (!check_section(state)) {
        return;
    }
    struct section cut = viewer_scene(state)->section;
    pvy_box range = sectioning_range(state);
    double extent = pvy_dot(pvy_subtract(range.max, range.min), section_axis(cut));
    if (extent > 0) {
        double step = round_length_below(extent / FEWEST_STEPS);
        sectioning_move(state, way * step * floor(way * cut.at / step + 1.001));
    }
}
