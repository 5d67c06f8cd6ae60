// A scene, evaluated: a mesh, a transform and a part for each thing that is drawn. Fitting,
// picking, both renderers and the simplifier read only this.
#ifndef SCENE_DRAW_LIST_H
#define SCENE_DRAW_LIST_H

#include "geometry/transform.h"
#include "image/bitmap.h"
#include "pivotry/camera.h"
#include "scene/material.h"

typedef struct instance {
    pvy_mat4 transform; // From the mesh's stored positions to the world.
    uint32_t mesh;      // For draw_list_mesh.
    uint32_t part;
} instance;

// It borrows from its scene, which must outlast it. It may be empty.
typedef struct draw_list {
    // These are the same in every draw list of one scene.
    const struct mesh *meshes;
    const struct material *materials;
    const texture *textures;
    const bitmap *images;
    size_t mesh_count, image_count;

    ARRAY(struct mesh) posed_meshes; // Skinned or morphed. Their numbers follow the others'.
    ARRAY(instance) instances;       // In the order of their parts' ids.
    pvy_point_set *point_sets;       // One for each instance.
    size_t counts[TRIANGLES + 1];    // Of primitives, by kind.
    pvy_box box;                     // All zero if the list is empty.
} draw_list;

static inline size_t draw_list_mesh_count(const draw_list *list) {
    return list->mesh_count + list->posed_meshes.count;
}

static inline const struct mesh *draw_list_mesh(const draw_list *list, size_t number) {
    return number < list->mesh_count ? &list->meshes[number]
                                     : &list->posed_meshes.items[number - list->mesh_count];
}

// From an instance's stored positions to a camera's space, with no loss at map coordinates.
pvy_mat4 instance_to_view(const instance *placed, const pvy_camera *camera);

void draw_list_free(draw_list *list);

#endif
