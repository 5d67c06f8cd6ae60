// What the training scripts call: the library's own features, and its choices with any network.
#include "shape/summary.h"

#include <stdlib.h>

// 0 for the features of a pose, 1 for the hidden units, and 2 for the bytes of a pvy_shape.
size_t size_of(int which) {
    const size_t sizes[] = {PVY_FEATURES, PVY_UNITS, sizeof(pvy_shape)};
    return sizes[which];
}

// With no triangles, the vertices are a point cloud.
pvy_status measure(const pvy_network *network, const float *vertices, size_t vertex_count,
                   const uint32_t *indices, size_t triangle_count, pvy_shape *shape,
                   float features[PVY_POSES][PVY_FEATURES]) {
    pvy_point_set points = pvy_float_points(vertices, vertex_count);
    pvy_mesh mesh = triangle_count > 0 ? pvy_triangle_mesh(points, indices, triangle_count)
                                       : pvy_point_cloud(points);
    pvy_survey *survey = malloc(pvy_scratch_size());
    pvy_status status = pvy_measure_shape_with(network, (pvy_meshes){&mesh, 1, false}, survey,
                                               pvy_scratch_size(), shape);
    for (int pose = 0; status == PVY_OK && pose < PVY_POSES; pose++) {
        pvy_list_features(&survey->measures, pose, features[pose]);
    }
    free(survey);
    return status;
}

// Directions are numbered as by pvy_direction. `kind` is 0 for usual, 1 scanned and 2 printed.
int choose_up(const pvy_shape *shape, int expected, int kind, double *confidence) {
    pvy_up_prior (*const priors[])(pvy_vec3) = {pvy_usual_up_prior, pvy_scanned_up_prior,
                                                pvy_printed_up_prior};
    pvy_up_prior prior = priors[kind](pvy_direction(expected));
    pvy_vec3 up = {0, 0, 0};
    pvy_choose_up(shape, &prior, &up, confidence);
    return pvy_nearest_direction(up);
}

// The direction from the model to the eye, with +Y up, in a square picture.
void choose_view(const pvy_shape *shape, pvy_vec3 *toward) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_best_view(&camera, shape, NULL);
    *toward = pvy_scale(pvy_forward(&camera), -1);
}
