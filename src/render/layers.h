// The order in which see-through triangles are drawn, here and in the window: whole parts from the
// back to the front, and the triangles of each likewise.
#ifndef RENDER_LAYERS_H
#define RENDER_LAYERS_H

#include "scene/draw_list.h"

typedef struct layer {
    double submesh_z, z; // In the camera's space, so the least is the farthest.
    uint32_t submesh;    // Any number that tells parts apart and rises in the order of the scene.
    uint32_t id;         // The same for triangles.
} layer;

// `to_view` is the instance's. Triangle numbers count within the part.
double layer_z(const pvy_mat4 *to_view, const struct mesh *mesh, const struct submesh *submesh,
               size_t triangle);
double layer_submesh_z(const pvy_mat4 *to_view, const struct mesh *mesh,
                       const struct submesh *submesh);

void sort_layers(layer *layers, size_t count);

static inline bool is_blended(const draw_list *list, const struct submesh *submesh) {
    return submesh->kind == TRIANGLES && list->materials[submesh->material].alpha == ALPHA_BLEND;
}

#endif
