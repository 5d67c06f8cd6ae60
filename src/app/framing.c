#include "app/framing.h"

#include "base/span.h"
#include "image/picture.h"
#include "pivotry/lens.h"

static const double default_field_of_view = 30;
static const pvy_vec2 default_view = {30, 25};

static const struct {
    const char *name;
    pvy_vec2 angles;
} named_views[] = {{"front", {0, 0}},    {"back", {180, 0}}, {"left", {-90, 0}},
                   {"right", {90, 0}},   {"top", {0, 90}},   {"bottom", {0, -90}},
                   {"iso", {45, 35.264}}};

static const struct {
    const char *name;
    pvy_vec3 axis;
} named_axes[] = {{"x", {1, 0, 0}},   {"y", {0, 1, 0}},   {"z", {0, 0, 1}},
                  {"-x", {-1, 0, 0}}, {"-y", {0, -1, 0}}, {"-z", {0, 0, -1}}};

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

bool find_named_view(const char *name, pvy_vec2 *angles) {
    for (size_t i = 0; i < COUNT_OF(named_views); i++) {
        if (span_is(span_of(name), named_views[i].name)) {
            *angles = named_views[i].angles;
            return true;
        }
    }
    return false;
}

bool find_named_axis(const char *name, pvy_vec3 *axis) {
    for (size_t i = 0; i < COUNT_OF(named_axes); i++) {
        if (span_is(span_of(name[0] == '+' ? name + 1 : name), named_axes[i].name)) {
            *axis = named_axes[i].axis;
            return true;
        }
    }
    return false;
}

const char *name_of_axis(pvy_vec3 axis) {
    size_t nearest = 0;
    for (size_t i = 1; i < COUNT_OF(named_axes); i++) {
        if (pvy_dot(axis, named_axes[i].axis) > pvy_dot(axis, named_axes[nearest].axis)) {
            nearest = i;
        }
    }
    return named_axes[nearest].name;
}

bool check_room_to_fit(const options *chosen, int width, int height, failure *why) {
    pvy_camera trial = pvy_default_camera();
    return (pvy_set_viewport(&trial, width, height) == PVY_OK &&
            pvy_fit_sphere(&trial, (pvy_sphere){.radius = 1}, &chosen->fit_options) == PVY_OK) ||
           FAIL(why, "--margin and --inset leave no room in %dx%d pixels", width, height);
}

static pvy_vec3 given_or(pvy_vec3 given, pvy_vec3 otherwise) {
    return pvy_length(given) > 0 ? given : otherwise;
}

static bool aim(const camera_request *request, pvy_camera *camera) {
    if (request->has_pose && pvy_look_at(camera, request->eye, request->target,
                                         given_or(request->up, camera->world_up)) != PVY_OK) {
        return false;
    }
    pvy_vec2 view = request->has_view ? request->view : default_view;
    return (request->has_pose && !request->has_view) ||
           pvy_set_view(camera, pvy_radians(view.x), pvy_radians(view.y)) == PVY_OK;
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

bool aim_camera(const camera_request *request, const scene *model, pvy_camera *camera) {
    *camera = pvy_default_camera();
    return pvy_set_world_up(camera, given_or(request->world_up, model->up)) == PVY_OK &&
           aim(request, camera) && set_lens(request, camera);
}

bool choose_camera(const options *chosen, const scene *model, pvy_camera *camera, failure *why) {
    return check_camera_made(aim_camera(&chosen->camera, model, camera) &&
                                 (chosen->camera.has_pose
                                      ? pvy_fit_planes_to_box(camera, model->box)
                                      : pvy_fit(camera, chosen->fit, model->point_sets,
                                                model->instances.count, &chosen->fit_options)) ==
                                     PVY_OK,
                             why);
}
