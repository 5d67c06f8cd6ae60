#include "model.h"

#include "../checks.h"
#include "../edges.h"
#include "../volume.h"
#include "clipping.h"
#include "limits.h"

static void enclose(pvy_model_bounds *whole, const pvy_model_bounds *part) {
    if (!part->known) {
        return;
    }
    pvy_box a = whole->known ? whole->box : part->box;
    pvy_box b = part->box;
    whole->box.min =
        pvy_xyz(fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y), fmin(a.min.z, b.min.z));
    whole->box.max =
        pvy_xyz(fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y), fmax(a.max.z, b.max.z));
    whole->known = true;
}

static double size_of(const pvy_model_bounds *bounds, double otherwise) {
    return bounds->known ? pvy_volume_or_fallback(pvy_box_volume(bounds->box)).size : otherwise;
}

void pvy_measure_scene(pvy_controller_state *state) {
    pvy_scene_bounds *scene = &state->scene;
    scene->whole.known = false;
    enclose(&scene->whole, &scene->model);
    enclose(&scene->whole, &scene->focus);
    enclose(&scene->whole, &scene->surroundings);
    double whole_size = size_of(&scene->whole, pvy_zoom_distance(state, &state->camera));
    scene->size = size_of(&scene->model, whole_size);
    double least_size = fmin(scene->size, size_of(&scene->focus, HUGE_VAL));
    pvy_vec3 center =
        scene->whole.known ? pvy_box_center(scene->whole.box) : pvy_target(&state->camera);
    // Nearer than the second term, the rounding of the eye's coordinates would show on the screen.
    scene->min_distance = fmax(1e-5 * least_size, fmin(1e-11 * pvy_length(center), least_size));
    scene->max_distance = 300 * whole_size;
    bool orthographic = state->camera.lens.projection == PVY_ORTHOGRAPHIC;
    scene->fit_height =
        orthographic ? fmin(scene->fit_height, pvy_lens_height(&state->camera.lens)) : 0;
}

static pvy_status fit_points(const pvy_controller_options *options, const pvy_point_set *sets,
                             size_t set_count, pvy_camera *camera, pvy_vec3 *center) {
    if (options->fit_kind == PVY_FIT_TIGHT || options->fit_kind == PVY_FIT_COVER) {
        return pvy_fit(camera, options->fit_kind, sets, set_count, &options->fit);
    }
    if (options->fit_kind == PVY_FIT_TURNTABLE) {
        return pvy_fit_turntable(camera, sets, set_count, &options->fit, center);
    }
    pvy_sphere sphere;
    pvy_status status = pvy_bounding_sphere(sets, set_count, &sphere);
    if (status != PVY_OK) {
        return status;
    }
    *center = sphere.center;
    return pvy_fit_sphere(camera, sphere, &options->fit);
}

static pvy_status fit_bounds(const pvy_controller_state *state, const pvy_model_bounds *bounds,
                             pvy_camera *camera, pvy_vec3 *center) {
    *center = pvy_box_center(bounds->box);
    if (bounds == &state->scene.focus && pvy_box_diagonal(bounds->box) == 0) {
        pvy_sphere around = {*center, state->scene.size / 200};
        return pvy_fit_sphere(camera, around, &state->options.fit);
    }
    if (bounds->sets) {
        return fit_points(&state->options, bounds->sets, bounds->set_count, camera, center);
    }
    pvy_vec3 corners[8];
    for (int corner = 0; corner < 8; corner++) {
        corners[corner] = pvy_box_corner(bounds->box, corner);
    }
    pvy_point_set of_box = pvy_double_points(&corners[0].x, 8);
    return fit_points(&state->options, &of_box, 1, camera, center);
}

pvy_status pvy_fit_model(pvy_controller_state *state, pvy_camera *camera, pvy_vec3 *center) {
    const pvy_model_bounds *bounds = pvy_framed_bounds(state);
    pvy_status status = bounds->known ? fit_bounds(state, bounds, camera, center) : PVY_EMPTY;
    if (status != PVY_OK) {
        return status;
    }
    pvy_scene_bounds *scene = &state->scene;
    double distance = pvy_zoom_distance(state, camera);
    scene->min_distance = fmin(scene->min_distance, distance / 10);
    scene->max_distance = fmax(scene->max_distance, distance * 10);
    if (camera->lens.projection == PVY_ORTHOGRAPHIC) {
        scene->fit_height = fmax(scene->fit_height, pvy_lens_height(&camera->lens));
    }
    if (scene->focus.known || scene->surroundings.known) {
        pvy_update_planes(state, camera);
    }
    return PVY_OK;
}

static pvy_volume volume_of(const pvy_model_bounds *bounds) {
    return bounds->sets ? pvy_points_volume(bounds->sets, bounds->set_count, bounds->box)
                        : pvy_box_volume(bounds->box);
}

// A model that a fit with no margin put right on the edge counts as in view.
static bool sees_whole(const pvy_volume *volume, const pvy_camera *camera) {
    const pvy_lens *lens = &camera->lens;
    double perspective_factor = lens->projection == PVY_PERSPECTIVE ? 1 : 0;
    pvy_vec3 normals[4] = {{-1, 0, -perspective_factor * lens->left},
                           {1, 0, perspective_factor * lens->right},
                           {0, -1, -perspective_factor * lens->bottom},
                           {0, 1, perspective_factor * lens->top}};
    for (int side = 0; side < 4; side++) {
        normals[side] = pvy_rotate(camera->orientation, normals[side]);
    }
    pvy_vec3 extremes[4];
    pvy_find_extremes(volume, normals, 4, extremes);
    for (int side = 0; side < 4; side++) {
        pvy_vec2 pixel;
        if (pvy_project(camera, pvy_add(volume->center, extremes[side]), &pixel) != PVY_OK ||
            fmin(fmin(pixel.x, camera->width - pixel.x), fmin(pixel.y, camera->height - pixel.y)) <
                -0.5) {
            return false;
        }
    }
    return true;
}

bool pvy_sees_whole_model(const pvy_controller_state *state, const pvy_camera *camera, bool exact) {
    const pvy_model_bounds *bounds = pvy_framed_bounds(state);
    pvy_volume box = pvy_box_volume(bounds->box);
    pvy_volume points = volume_of(bounds);
    return bounds->known &&
           (sees_whole(&box, camera) || (exact && bounds->sets && sees_whole(&points, camera)));
}

double pvy_front_depth(const pvy_controller_state *state, const pvy_camera *camera) {
    pvy_volume volume = volume_of(pvy_framed_bounds(state));
    pvy_vec3 backward = pvy_scale(pvy_forward(camera), -1);
    pvy_vec3 front;
    pvy_find_extremes(&volume, &backward, 1, &front);
    return pvy_depth_of(camera, pvy_add(volume.center, front));
}
