#include "viewer/auto_framing.h"

#include "app/words.h"
#include "viewer/navigation.h"
#include "viewer/selection.h"

static const double noticeable_shrinking = 1.5;

// navigation_update_points must follow.
static void gather_again(viewer *state, bool surveys) {
    fit_wishes wishes = viewer_wishes(state, false);
    wishes.surveys = surveys;
    failure why = {0};
    if (!loaded_model_gather_points(state->shown, wishes, &why)) {
        viewer_notify(state, "%s", why.message);
    }
}

static const char *outliers_name(const fit_points *points) {
    return pvy_length(points->inliers.ground) > 0 ? "a wide ground plane" : "strays";
}

static void tell_of_plates(viewer *state) {
    viewer_notify(state, "This is one of %u plates. A shows them all",
                  (unsigned)viewer_scene(state)->asset.plate_count);
}

// An axis from the key wins over one from the options, and that over the shape's.
static pvy_vec3 wanted_up(const viewer *state) {
    const camera_request *asked = &state->chosen->framing.camera;
    if (pvy_length(state->picked_up) > 0) {
        return state->picked_up;
    }
    return names_up(asked) ? pvy_unit(asked->world_up) : state->shown->whole.likely_up;
}

void auto_framing_apply(viewer *state) {
    if (!state->shown) {
        return;
    }
    selection_mark_focus(state);
    bool isolated = scene_isolate_first_plate(viewer_scene(state));
    if (isolated) {
        viewer_evaluate(state, false);
    }
    state->switches[IGNORE_OUTLIERS] = true;
    gather_again(state, true);
    navigation_update_points(state);
    const fit_points *whole = &state->shown->whole;
    pvy_vec3 up = wanted_up(state);
    navigation_show_best_view(state, up);
    if (isolated) {
        tell_of_plates(state);
    } else if (whole->trimmed) {
        viewer_notify(state, "Up is %s. Fits ignore %s until Ctrl+0", nearest_axis(up)->text,
                      outliers_name(whole));
    } else {
        viewer_notify(state, "Up is %s", nearest_axis(up)->text);
    }
}

void auto_framing_toggle_outliers(viewer *state) {
    if (!state->shown) {
        return;
    }
    state->switches[IGNORE_OUTLIERS] = !state->switches[IGNORE_OUTLIERS];
    gather_again(state, false);
    navigation_update_points(state);
    navigation_fit(state);
    const fit_points *whole = &state->shown->whole;
    if (!state->switches[IGNORE_OUTLIERS]) {
        viewer_notify(state, "Fits hold everything");
    } else {
        viewer_notify(state, "Fits ignore %s%s", outliers_name(whole),
                      whole->trimmed ? "" : ", but this model has none");
    }
}

void auto_framing_meet_model(viewer *state) {
    const fit_points *whole = &state->shown->whole;
    state->picked_up = pvy_xyz(0, 0, 0);
    if (whole->inliers.has_outliers && whole->trimmed != state->switches[IGNORE_OUTLIERS]) {
        gather_again(state, true); // The key was pressed while the model loaded.
    }
}

void auto_framing_advise(viewer *state) {
    const fit_points *whole = &state->shown->whole;
    const struct scene *scene = viewer_scene(state);
    if (scene->any_marks & MARK_ISOLATED && state->chosen->scene.only.count == 0) {
        tell_of_plates(state);
    } else if (whole->inliers.has_outliers && state->shown->focus.count == 0 &&
               pvy_controller_is_fitted(&state->controller) &&
               pvy_box_diagonal(whole->extent) >
                   noticeable_shrinking * pvy_box_diagonal(whole->inliers.box)) {
        viewer_notify(state,
                      whole->trimmed ? "The fit ignores %s. Ctrl+0 fits everything"
                                     : "The model is small because of %s. 0 frames it alone",
                      outliers_name(whole));
    }
}
