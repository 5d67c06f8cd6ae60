// Depth sorting of transparent triangles, for both renderers: submeshes from back to front, then
// each submesh's triangles from back to front.
#ifndef RENDER_LAYERS_H
#define RENDER_LAYERS_H

#include "scene/draw_list.h"

typedef struct layer {
    double submesh_z, z; // In the camera's space, so the least is the farthest.
    uint32_t submesh;    // Any number that identifies the submesh and rises in draw order.
    uint32_t id;         // Identifies the triangle, and also rises in draw order.
} layer;

// `to_view` is the instance's. `triangle` is an index within the submesh.
double layer_z(const pvy_mat4 *to_view, const struct mesh *mesh, const struct submesh *submesh,
               size_t triangle);
double layer_submesh_z(const pvy_mat4 *to_view, const struct mesh *mesh,
                       const struct submesh *submesh);

void sort_layers(layer *layers, size_t count);

static inline bool is_blended(const draw_list *list, const struct submesh *submesh) {
    return submesh->kind == TRIANGLES && list->materials[submesh->material].alpha == ALPHA_BLEND;
}

#endif
