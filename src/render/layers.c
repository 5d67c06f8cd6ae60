#include "render/layers.h"

#include <stdlib.h>

enum { PART_SAMPLES = 32 };

double layer_z(const pvy_mat4 *to_view, const mesh *shape, const mesh_part *part, size_t triangle) {
    size_t first = part->first_corner + 3 * triangle;
    pvy_vec3 sum = pvy_add(pvy_add(mesh_position(shape, first), mesh_position(shape, first + 1)),
                           mesh_position(shape, first + 2));
    return pvy_transform(to_view, pvy_scale(sum, 1.0 / 3)).z;
}

// A few of its triangles tell well enough where a part is.
double layer_part_z(const pvy_mat4 *to_view, const mesh *shape, const mesh_part *part) {
    size_t samples = part->count < PART_SAMPLES ? part->count : PART_SAMPLES;
    double sum = 0;
    for (size_t i = 0; i < samples; i++) {
        sum += layer_z(to_view, shape, part, i * part->count / samples);
    }
    return sum / (double)samples;
}

static int compare_layers(const void *a, const void *b) {
    const layer *first = a;
    const layer *second = b;
    const double gaps[] = {first->part_z - second->part_z, (double)first->part - second->part,
                           first->z - second->z, (double)first->id - second->id};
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
