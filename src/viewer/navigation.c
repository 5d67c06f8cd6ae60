#include "viewer/navigation.h"

#include "app/framing.h"
#include "pivotry/lens.h"

static const double move_seconds = 0.3;

static bool pick_shown(void *context, const pvy_camera *camera, pvy_vec2 pixel, double *depth) {
    const viewer *state = context;
    pick_hit hit;
    if (!state->shown || !pick(&state->shown->finder, camera, pixel, &hit)) {
        return false;
    }
    *depth = hit.depth;
    return true;
}

static pvy_fit_options fit_beside_panels(const viewer *state) {
    pvy_fit_options fit = state->chosen->fit_options;
    fit.insets.left += viewer_panels(state).left;
    fit.insets.right += viewer_panels(state).right;
    return fit;
}

void navigation_start(viewer *state, const pvy_camera *camera) {
    pvy_controller_options controls = pvy_default_controller_options();
    controls.pick = pick_shown;
    controls.pick_context = state;
    controls.bindings = pvy_preset_bindings(state->chosen->controls);
    controls.orbit_style = state->chosen->orbit_style;
    controls.fit_kind = state->chosen->fit;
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
    set_pivot(state, NULL);
    pvy_controller_fit(&state->controller, state->time, seconds);
}

static void start_on_first_model(viewer *state) {
    options chosen = *state->chosen;
    chosen.camera.width = (int)viewer_camera(state)->width;
    chosen.camera.height = (int)viewer_camera(state)->height;
    pvy_camera camera;
    failure why = {0};
    // A window too small for the margins still gets the lens and the direction.
    if (!choose_camera(&chosen, &state->shown->model, &camera, &why)) {
        viewer_notify(state, "%s", why.message);
    }
    navigation_start(state, &camera);
}

void navigation_meet_model(viewer *state, bool keep_camera) {
    if (!state->shown) {
        pvy_controller_set_box(&state->controller, (pvy_box){{-1, -1, -1}, {1, 1, 1}});
        return;
    }
    const scene *model = &state->shown->model;
    if (!state->has_camera) {
        start_on_first_model(state);
        keep_camera = state->chosen->camera.has_pose;
        state->has_camera = true;
    }
    pvy_controller_set_points(&state->controller, model->point_sets, model->instances.count);
    if (!keep_camera) {
        turn_up(state, pvy_length(state->user_up) > 0 ? state->user_up : model->up, 0);
    }
}

static void set_fit_options(viewer *state, pvy_fit_options fit) {
    pvy_controller_options controls = pvy_controller_get_options(&state->controller);
    controls.fit = fit;
    pvy_controller_set_options(&state->controller, state->time, &controls);
}

void navigation_resize(viewer *state, pvy_vec2 size) {
    pvy_controller_set_viewport(&state->controller, state->time, size.x, size.y);
    pvy_insets before = pvy_controller_get_options(&state->controller).fit.insets;
    pvy_insets after = fit_beside_panels(state).insets;
    if (before.left != after.left || before.right != after.right) {
        navigation_avoid_panels(state);
    }
}

void navigation_avoid_panels(viewer *state) {
    set_fit_options(state, fit_beside_panels(state));
    if (pvy_controller_is_fitted(&state->controller)) {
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
    state->user_up = up;
    turn_up(state, up, move_seconds);
}

void navigation_center_on(viewer *state, pvy_vec3 point) {
    pvy_camera camera = *viewer_camera(state);
    if (camera.lens.projection == PVY_PERSPECTIVE) {
        camera.distance = pvy_depth_of(&camera, point);
    }
    camera.eye = pvy_add_scaled(point, pvy_forward(&camera), -camera.distance);
    pvy_insets panels = viewer_panels(state);
    pvy_pan_to_pixel(&camera, point,
                     pvy_xy((camera.width + panels.left - panels.right) / 2, camera.height / 2));
    set_pivot(state, &point);
    pvy_controller_move_to(&state->controller, state->time, &camera, move_seconds);
}

static double lens_height(const pvy_camera *camera) {
    return camera->lens.top - camera->lens.bottom;
}

void navigation_switch_projection(viewer *state) {
    pvy_camera before = *viewer_camera(state);
    bool to_perspective = before.lens.projection == PVY_ORTHOGRAPHIC;
    if (pvy_controller_set_projection(&state->controller, state->time,
                                      to_perspective ? PVY_PERSPECTIVE : PVY_ORTHOGRAPHIC) !=
        PVY_OK) {
        return;
    }
    double ratio = lens_height(viewer_camera(state)) / lens_height(&before);
    state->change = (projection_change){state->time, to_perspective ? 1 / ratio : ratio};
    if (pvy_controller_is_fitted(&state->controller)) {
        navigation_fit(state);
    }
}

// The controller switches at once. For the eye's sake, the perspective is shown draining away or
// flowing back, as the eye goes far off with a lens that narrows to match.
static void dolly_zoom(pvy_camera *camera, double depth, double share) {
    pvy_lens *lens = &camera->lens;
    bool perspective = lens->projection == PVY_PERSPECTIVE;
    share = share * share * (3 - 2 * share);
    double far_depth = depth / fmax(perspective ? share : 1 - share, 0.01);
    double spread = perspective ? depth : 1;
    camera->eye = pvy_add_scaled(camera->eye, pvy_forward(camera), depth - far_depth);
    camera->distance += far_depth - depth;
    pvy_set_frustum(camera, lens->left * spread, lens->right * spread, lens->bottom * spread,
                    lens->top * spread, far_depth, 2 * far_depth);
}

pvy_camera navigation_frame(viewer *state) {
    state->needs_drawing = pvy_controller_update(&state->controller, state->time);
    pvy_camera camera = *viewer_camera(state);
    double share = (state->time - state->change.start) / move_seconds;
    if (state->change.depth > 0 && share < 1) {
        dolly_zoom(&camera, state->change.depth, share);
        state->needs_drawing = true;
    }
    if (state->shown) {
        pvy_fit_planes_to_box(&camera, state->shown->model.box);
    }
    return camera;
}
