#include "render/layers.h"

#include <stdlib.h>

enum { SUBMESH_SAMPLES = 32 };

double layer_z(const pvy_mat4 *to_view, const struct mesh *mesh, const struct submesh *submesh,
               size_t triangle) {
    size_t first = submesh->first_corner + 3 * triangle;
    pvy_vec3 sum = pvy_add(pvy_add(mesh_position(mesh, first), mesh_position(mesh, first + 1)),
                           mesh_position(mesh, first + 2));
    return pvy_transform(to_view, pvy_scale(sum, 1.0 / 3)).z;
}

// Estimates a submesh's depth from a sample of its triangles.
double layer_submesh_z(const pvy_mat4 *to_view, const struct mesh *mesh,
                       const struct submesh *submesh) {
    size_t samples = submesh->count < SUBMESH_SAMPLES ? submesh->count : SUBMESH_SAMPLES;
    double sum = 0;
    for (size_t i = 0; i < samples; i++) {
        sum += layer_z(to_view, mesh, submesh, i * submesh->count / samples);
    }
    return sum / (double)samples;
}

static int compare_layers(const void *a, const void *b) {
    const layer *first = a;
    const layer *second = b;
    const double gaps[] = {first->submesh_z - second->submesh_z,
                           (double)first->submesh - second->submesh, first->z - second->z,
                           (double)first->id - second->id};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i] < 0 || gaps[i] > 0) {
            return gaps[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

void sort_layers(layer *layers, size_t count) {
    if (count > 1) {
        qsort(layers, count, sizeof *layers, compare_layers);
    }
}
