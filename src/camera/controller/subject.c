#include "subject.h"

#include "../shape.h"

#include <string.h>

static pvy_subject subject_at(pvy_vec3 center, double size) {
    pvy_subject subject;
    memset(&subject, 0, sizeof subject);
    subject.center = center;
    subject.size = size;
    // Nearer than the second term, a step of the eye's coordinates would show on the screen.
    subject.min_distance = fmax(1e-5 * size, fmin(1e-11 * pvy_length(center), size));
    subject.max_distance = 300 * size;
    return subject;
}

pvy_subject pvy_unknown_subject(const pvy_camera *camera) {
    return subject_at(pvy_target(camera), camera->distance);
}

pvy_subject pvy_make_subject(const pvy_point_set *sets, size_t set_count, pvy_box box) {
    pvy_subject subject =
        subject_at(pvy_box_center(box), pvy_with_some_size(pvy_box_shape(box)).size);
    subject.known = true;
    subject.sets = sets;
    subject.set_count = set_count;
    subject.box = box;
    return subject;
}

void pvy_make_room_for(pvy_subject *subject, const pvy_camera *camera) {
    subject->min_distance = fmin(subject->min_distance, camera->distance);
    subject->max_distance = fmax(subject->max_distance, camera->distance);
}

pvy_status pvy_fit_subject(pvy_controller_state *state, pvy_camera *camera) {
    pvy_subject *subject = &state->subject;
    if (!subject->known) {
        return PVY_EMPTY;
    }
    pvy_vec3 corners[8];
    for (int corner = 0; corner < 8; corner++) {
        corners[corner] = pvy_box_corner(subject->box, corner);
    }
    pvy_point_set of_box = pvy_double_points(&corners[0].x, 8);
    const pvy_point_set *sets = subject->sets ? subject->sets : &of_box;
    size_t set_count = subject->sets ? subject->set_count : 1;
    pvy_vec3 center = pvy_box_center(subject->box);
    const pvy_controller_options *options = &state->options;
    pvy_status status = options->fit_kind == PVY_FIT_TURNTABLE
                            ? pvy_fit_turntable(camera, sets, set_count, &options->fit, &center)
                            : pvy_fit(camera, options->fit_kind, sets, set_count, &options->fit);
    if (status == PVY_OK) {
        subject->center = center;
        subject->min_distance = fmin(subject->min_distance, camera->distance / 10);
        subject->max_distance = fmax(subject->max_distance, camera->distance * 10);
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

bool pvy_sees_whole_subject(const pvy_subject *subject, const pvy_camera *camera) {
    pvy_shape box = pvy_box_shape(subject->box);
    pvy_shape points = pvy_points_shape(subject->sets, subject->set_count, subject->box);
    return subject->known &&
           (sees_whole(&box, camera) || (subject->sets && sees_whole(&points, camera)));
}

void pvy_fit_planes_to_subject(const pvy_subject *subject, pvy_camera *camera) {
    if (subject->known) {
        pvy_fit_planes_to_box(camera, subject->box);
    }
}
