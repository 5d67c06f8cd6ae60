#include "scene/framing.h"

#include "image/picture.h"
#include "pivotry/lens.h"

static const double default_field_of_view = 30;
static const pvy_vec2 default_view = {30, 25};
static const double declared_front_odds = 12;

static bool is_side(double pixels) {
    return pixels >= 1 && pixels <= MOST_PICTURE_SIDE && pixels == floor(pixels);
}

bool request_size(camera_request *request, double width, double height) {
    if (!is_side(width) || !is_side(height)) {
        return false;
    }
    request->width = (int)width;
    request->height = (int)height;
    return true;
}

bool request_field_of_view(camera_request *request, double degrees) {
    if (!(degrees > 0 && degrees < 180)) {
        return false;
    }
    request->field_of_view = degrees;
    return true;
}

bool check_room_to_fit(const pvy_fit_options *fit, int width, int height, failure *why) {
    pvy_camera trial = pvy_default_camera();
    return (pvy_set_viewport(&trial, width, height) == PVY_OK &&
            pvy_fit_sphere(&trial, (pvy_sphere){.radius = 1}, fit) == PVY_OK) ||
           FAIL(why, "--margin and --inset leave no room in %dx%d pixels", width, height);
}

static pvy_vec3 given_or(pvy_vec3 given, pvy_vec3 otherwise) {
    return pvy_length(given) > 0 ? given : otherwise;
}

pvy_vec3 requested_up(const camera_request *request, const fit_points *points) {
    return request->chooses_up ? points->likely_up : given_or(request->world_up, points->up);
}

static bool turn_to(pvy_vec2 degrees, pvy_camera *camera) {
    return pvy_set_view(camera, pvy_radians(degrees.x), pvy_radians(degrees.y)) == PVY_OK;
}

// The shape is that of the whole model. If its best view is from behind a section, the mirror image
// of that view shows the cut.
static bool face_cut(pvy_vec3 cut_side, pvy_camera *camera) {
    pvy_vec3 forward = pvy_forward(camera);
    double away = pvy_dot(forward, cut_side);
    pvy_vec3 target = pvy_target(camera);
    return away <= 0 ||
           pvy_look_at(camera,
                       pvy_add_scaled(target, pvy_add_scaled(forward, cut_side, -2 * away),
                                      -camera->distance),
                       target, camera->world_up) == PVY_OK;
}

bool turn_to_best_view(const fit_points *points, pvy_insets insets, pvy_camera *camera) {
    pvy_best_view_options options = pvy_default_best_view_options();
    options.front_odds = points->is_declared ? declared_front_odds : options.front_odds;
    options.insets = insets;
    return (pvy_set_best_view(camera, &points->shape, &options) == PVY_OK ||
            turn_to(default_view, camera)) &&
           face_cut(points->cut_side, camera);
}

static bool aim(const camera_request *request, pvy_camera *camera) {
    if (request->has_pose && pvy_look_at(camera, request->eye, request->target,
                                         given_or(request->up, camera->world_up)) != PVY_OK) {
        return false;
    }
    return (request->has_pose && !request->has_view) ||
           turn_to(request->has_view && !is_best_view(request->view) ? request->view : default_view,
                   camera);
}

// With no height given, an orthographic lens shows what the perspective one would at the target.
static bool set_lens(const camera_request *request, pvy_camera *camera) {
    double degrees = request->field_of_view > 0 ? request->field_of_view : default_field_of_view;
    if (pvy_set_viewport(camera, request->width, request->height) != PVY_OK ||
        pvy_set_perspective(camera, pvy_radians(degrees)) != PVY_OK) {
        return false;
    }
    double height = request->orthographic_height > 0
                        ? request->orthographic_height
                        : pvy_pixel_size(camera, camera->distance) * camera->height;
    if (request->orthographic && pvy_set_orthographic(camera, height) != PVY_OK) {
        return false;
    }
    double widening = request->pixel_aspect > 0 ? request->pixel_aspect : 1;
    camera->lens.left *= widening;
    camera->lens.right *= widening;
    return pvy_set_lens_shift(camera, request->lens_shift) == PVY_OK;
}

bool check_camera_made(bool made, failure *why) {
    return made || FAIL(why, "the camera's numbers are too large or too small for this model");
}

static bool stand_up(pvy_vec3 up, pvy_camera *camera) {
    pvy_vec2 view = {0, 0};
    pvy_view_angles(camera, &view.x, &view.y);
    return pvy_set_world_up(camera, up) == PVY_OK && pvy_set_view(camera, view.x, view.y) == PVY_OK;
}

bool aim_camera(const framing_settings *framing, const fit_points *points, pvy_camera *camera) {
    const camera_request *request = &framing->camera;
    pvy_vec3 up = requested_up(request, points);
    *camera = request->start ? *request->start : pvy_default_camera();
    bool aimed = request->start ? !request->chooses_up || stand_up(up, camera)
                                : pvy_set_world_up(camera, up) == PVY_OK && aim(request, camera) &&
                                      set_lens(request, camera);
    return aimed && (!is_best_view(request->view) ||
                     turn_to_best_view(points, framing->fit_options.insets, camera));
}

bool choose_camera(const framing_settings *framing, const fit_points *points, pvy_camera *camera,
                   failure *why) {
    bool has_pose = framing->camera.has_pose;
    bool made = aim_camera(framing, points, camera) &&
                (has_pose || pvy_fit(camera, framing->fit, points->sets, points->count,
                                     &framing->fit_options) == PVY_OK);
    if (made && (has_pose || points->focused || points->trimmed)) {
        made = pvy_fit_planes_to_box(camera, points->extent) == PVY_OK;
    }
    return check_camera_made(made, why);
}
