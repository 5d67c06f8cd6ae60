#include "viewer/navigation.h"

#include "pivotry/editing.h"
#include "scene/framing.h"
#include "viewer/detail.h"

static const double move_seconds = 0.3;
static const double click_slip = 4; // How far a click may slip, in ordinary pixels.

// After a miss the controller searches the picture. Past the budget, that finds nothing.
static bool pick_shown(void *context, const pvy_camera *camera, pvy_vec2 pixel, double *depth) {
    viewer *state = context;
    if (!state->shown || state->pick_work > PICK_BUDGET) {
        return false;
    }
    pick_hit hit;
    bool found = viewer_pick(state, camera, pixel, &hit);
    state->pick_work += hit.work;
    *depth = hit.depth;
    return found;
}

static bool shown_has_detail(void *context, const pvy_camera *camera, pvy_vec2 pixel) {
    viewer *state = context;
    if (!state->shown || shows_detail(&state->shown->finder, camera, pixel, &state->look)) {
        return true;
    }
    viewer_notify(state, "There is nothing closer to see here. F fits the view again");
    return false;
}

static pvy_fit_options fit_beside_panels(const viewer *state) {
    pvy_fit_options fit = state->chosen->framing.fit_options;
    fit.insets.left += viewer_panels(state).left;
    fit.insets.right += viewer_panels(state).right;
    return fit;
}

void navigation_start(viewer *state, const pvy_camera *camera) {
    pvy_controller_options controls = pvy_default_controller_options();
    controls.pick = pick_shown;
    controls.has_detail = shown_has_detail;
    controls.pick_context = state;
    controls.drag_threshold = click_slip * state->scale;
    controls.bindings = pvy_preset_bindings(state->chosen->controls);
    controls.orbit_style = state->chosen->orbit_style;
    controls.fit_kind = state->chosen->framing.fit;
    controls.fit = fit_beside_panels(state);
    pvy_controller_init(&state->controller, camera, &controls);
}

static void set_pivot(viewer *state, const pvy_vec3 *pivot) {
    pvy_controller_options controls = pvy_controller_get_options(&state->controller);
    controls.pivot_mode = pivot ? PVY_PIVOT_FIXED : PVY_PIVOT_AUTOMATIC;
    controls.fixed_pivot = pivot ? *pivot : controls.fixed_pivot;
    pvy_controller_set_options(&state->controller, state->time, &controls);
}

// The same view of a model that has another axis up.
static void turn_up(viewer *state, pvy_vec3 up, double seconds) {
    pvy_camera camera = pvy_controller_destination(&state->controller);
    pvy_vec2 angles;
    pvy_view_angles(&camera, &angles.x, &angles.y);
    if (pvy_dot(up, camera.world_up) < 1 - 1e-9) {
        pvy_set_world_up(&camera, up);
        pvy_set_view(&camera, angles.x, angles.y);
        pvy_controller_move_to(&state->controller, state->time, &camera, seconds);
    }
    if (state->switches[SHOW_SHADOW]) {
        navigation_update_points(state);
    }
    set_pivot(state, NULL);
    pvy_controller_fit(&state->controller, state->time, seconds);
}

static const fit_points *framed_points(const viewer *state) {
    return state->shown->focus.count > 0 ? &state->shown->focus : &state->shown->whole;
}

static void show_best_view(viewer *state, pvy_vec3 up, double seconds) {
    pvy_camera camera = pvy_controller_destination(&state->controller);
    pvy_set_world_up(&camera, up);
    turn_to_best_view(framed_points(state), fit_beside_panels(state).insets, &camera);
    pvy_controller_move_to(&state->controller, state->time, &camera, seconds);
    turn_up(state, up, seconds);
}

static void start_on_first_model(viewer *state) {
    framing_settings framing = state->chosen->framing;
    framing.camera.width = (int)viewer_camera(state)->width;
    framing.camera.height = (int)viewer_camera(state)->height;
    pvy_camera camera;
    failure why = {0};
    // A window too small for the margins still gets the lens and the direction.
    if (!choose_camera(&framing, framed_points(state), &camera, &why)) {
        viewer_notify(state, "%s", why.message);
    }
    navigation_start(state, &camera);
}

void navigation_update_points(viewer *state) {
    pvy_controller *controller = &state->controller;
    loaded_model *shown = state->shown;
    pvy_vec3 up = pvy_controller_destination(controller).world_up;
    loaded_model_forget_shadow(shown);
    if (shown && !set_ground(&shown->whole, pvy_scale(up, state->switches[SHOW_SHADOW]),
                             state->chosen->framing.fit)) {
        viewer_notify(state, "There is no memory for a shadow");
    }
    if (!shown ||
        pvy_controller_set_points(controller, shown->whole.sets, shown->whole.count) != PVY_OK) {
        pvy_controller_clear_model(controller);
    } else if (pvy_controller_set_focus_points(controller, shown->focus.sets, shown->focus.count) !=
               PVY_OK) {
        pvy_controller_clear_focus(controller);
    }
    pvy_controller_set_scene_box(controller,
                                 shown && shown->whole.trimmed ? &shown->whole.extent : NULL);
}

void navigation_meet_model(viewer *state, bool keep_camera) {
    if (!state->shown) {
        navigation_update_points(state);
        return;
    }
    if (!state->has_camera) {
        start_on_first_model(state);
        keep_camera = state->chosen->framing.camera.has_pose;
        state->has_camera = true;
    }
    navigation_update_points(state);
    const camera_request *asked = &state->chosen->framing.camera;
    if (!keep_camera) {
        (is_best_view(asked->view) ? show_best_view : turn_up)(
            state, pvy_unit(requested_up(asked, &state->shown->whole)), 0);
    }
}

static void set_fit_options(viewer *state, pvy_fit_options fit) {
    pvy_controller_options controls = pvy_controller_get_options(&state->controller);
    controls.fit = fit;
    pvy_controller_set_options(&state->controller, state->time, &controls);
}

void navigation_resize(viewer *state, pvy_vec2 size) {
    pvy_controller_set_viewport(&state->controller, state->time, size.x, size.y);
    pvy_controller_options controls = pvy_controller_get_options(&state->controller);
    controls.drag_threshold = click_slip * state->scale;
    pvy_controller_set_options(&state->controller, state->time, &controls);
    pvy_insets before = controls.fit.insets;
    pvy_insets after = fit_beside_panels(state).insets;
    if (before.left != after.left || before.right != after.right) {
        navigation_avoid_panels(state);
    }
}

bool same_view(const pvy_camera *a, const pvy_camera *b) {
    pvy_quat turn = a->orientation;
    pvy_quat other = b->orientation;
    return pvy_length(pvy_subtract(a->eye, b->eye)) == 0 && turn.x == other.x &&
           turn.y == other.y && turn.z == other.z && a->lens.top == b->lens.top &&
           a->lens.right == b->lens.right;
}

bool navigation_is_fitted(const viewer *state) {
    pvy_camera camera = pvy_controller_destination(&state->controller);
    return pvy_controller_is_fitted(&state->controller) ||
           same_view(&camera, &state->cutting.fitted);
}

void navigation_avoid_panels(viewer *state) {
    set_fit_options(state, fit_beside_panels(state));
    if (navigation_is_fitted(state)) {
        navigation_fit(state);
    }
}

void navigation_fit(viewer *state) {
    set_pivot(state, NULL);
    pvy_controller_fit(&state->controller, state->time, move_seconds);
}

void navigation_show_view(viewer *state, pvy_vec2 degrees) {
    pvy_controller_show_view(&state->controller, state->time, pvy_radians(degrees.x),
                             pvy_radians(degrees.y), move_seconds);
}

void navigation_look_from(viewer *state, pvy_vec3 direction) {
    pvy_camera camera = *viewer_camera(state);
    pvy_vec2 angles;
    pvy_look_at(&camera, direction, pvy_xyz(0, 0, 0), camera.world_up);
    pvy_view_angles(&camera, &angles.x, &angles.y);
    navigation_show_view(state, pvy_xy(pvy_degrees(angles.x), pvy_degrees(angles.y)));
}

void navigation_set_up(viewer *state, pvy_vec3 up) {
    turn_up(state, up, move_seconds);
}

void navigation_show_best_view(viewer *state, pvy_vec3 up) {
    show_best_view(state, up, move_seconds);
}

void navigation_center_on(viewer *state, pvy_vec3 point) {
    pvy_camera camera = *viewer_camera(state);
    if (camera.lens.projection == PVY_PERSPECTIVE) {
        camera.distance = pvy_depth_of(&camera, point);
    }
    camera.eye = pvy_add_scaled(point, pvy_forward(&camera), -camera.distance);
    pvy_pan_to_pixel(&camera, point, viewer_middle(state));
    set_pivot(state, &point);
    pvy_controller_move_to(&state->controller, state->time, &camera, move_seconds);
}

void navigation_switch_projection(viewer *state) {
    bool perspective =
        pvy_controller_destination(&state->controller).lens.projection == PVY_PERSPECTIVE;
    pvy_controller_animate_projection(&state->controller, state->time,
                                      perspective ? PVY_ORTHOGRAPHIC : PVY_PERSPECTIVE,
                                      move_seconds);
}

pvy_camera navigation_frame(viewer *state) {
    state->needs_drawing = pvy_controller_update(&state->controller, state->time);
    pvy_camera camera = *viewer_camera(state);
    // The controller's planes hold a whole clip, and the renderer's only this pose.
    if (state->shown && viewer_drawn(state)->instances.count > 0) {
        pvy_fit_planes_to_box(&camera, viewer_drawn(state)->box);
    }
    return camera;
}
