#include "model.h"

#include "../shape.h"

#include <string.h>

static pvy_model_bounds model_at(pvy_vec3 center, double size) {
    pvy_model_bounds model;
    memset(&model, 0, sizeof model);
    model.center = center;
    model.size = size;
    // Nearer than the second term, a step of the eye's coordinates would show on the screen.
    model.min_distance = fmax(1e-5 * size, fmin(1e-11 * pvy_length(center), size));
    model.max_distance = 300 * size;
    return model;
}

pvy_model_bounds pvy_unknown_model(const pvy_camera *camera) {
    return model_at(pvy_target(camera), camera->distance);
}

pvy_model_bounds pvy_make_model(const pvy_point_set *sets, size_t set_count, pvy_box box) {
    pvy_model_bounds model =
        model_at(pvy_box_center(box), pvy_with_some_size(pvy_box_shape(box)).size);
    model.known = true;
    model.sets = sets;
    model.set_count = set_count;
    model.box = box;
    return model;
}

void pvy_make_room_for(pvy_model_bounds *model, const pvy_camera *camera) {
    model->min_distance = fmin(model->min_distance, camera->distance);
    model->max_distance = fmax(model->max_distance, camera->distance);
}

pvy_status pvy_fit_model(pvy_controller_state *state, pvy_camera *camera) {
    pvy_model_bounds *model = &state->model;
    if (!model->known) {
        return PVY_EMPTY;
    }
    pvy_vec3 corners[8];
    for (int corner = 0; corner < 8; corner++) {
        corners[corner] = pvy_box_corner(model->box, corner);
    }
    pvy_point_set of_box = pvy_double_points(&corners[0].x, 8);
    const pvy_point_set *sets = model->sets ? model->sets : &of_box;
    size_t set_count = model->sets ? model->set_count : 1;
    pvy_vec3 center = pvy_box_center(model->box);
    const pvy_controller_options *options = &state->options;
    pvy_status status = options->fit_kind == PVY_FIT_TURNTABLE
                            ? pvy_fit_turntable(camera, sets, set_count, &options->fit, &center)
                            : pvy_fit(camera, options->fit_kind, sets, set_count, &options->fit);
    if (status == PVY_OK) {
        model->center = center;
        model->min_distance = fmin(model->min_distance, camera->distance / 10);
        model->max_distance = fmax(model->max_distance, camera->distance * 10);
    }
    return status;
}

// A model that a fit with no margin put right on the edge counts as in view.
static bool sees_whole(const pvy_shape *shape, const pvy_camera *camera) {
    const pvy_lens *lens = &camera->lens;
    double lean = lens->projection == PVY_PERSPECTIVE ? 1 : 0;
    pvy_vec3 normals[4] = {{-1, 0, -lean * lens->left},
                           {1, 0, lean * lens->right},
                           {0, -1, -lean * lens->bottom},
                           {0, 1, lean * lens->top}};
    for (int side = 0; side < 4; side++) {
        normals[side] = pvy_rotate(camera->orientation, normals[side]);
    }
    pvy_vec3 extremes[4];
    pvy_find_extremes(shape, normals, 4, extremes);
    for (int side = 0; side < 4; side++) {
        pvy_vec2 pixel;
        if (pvy_project(camera, pvy_add(shape->center, extremes[side]), &pixel) != PVY_OK ||
            fmin(fmin(pixel.x, camera->width - pixel.x), fmin(pixel.y, camera->height - pixel.y)) <
                -0.5) {
            return false;
        }
    }
    return true;
}

bool pvy_sees_whole_model(const pvy_model_bounds *model, const pvy_camera *camera) {
    pvy_shape box = pvy_box_shape(model->box);
    pvy_shape points = pvy_points_shape(model->sets, model->set_count, model->box);
    return model->known &&
           (sees_whole(&box, camera) || (model->sets && sees_whole(&points, camera)));
}

void pvy_fit_planes_to_model(const pvy_model_bounds *model, pvy_camera *camera) {
    if (model->known) {
        pvy_fit_planes_to_box(camera, model->box);
    }
}
