// A scene, evaluated: a mesh, a transform and a part for each thing that is drawn. Fitting,
// picking, both renderers and the simplifier read only this.
#ifndef SCENE_DRAW_LIST_H
#define SCENE_DRAW_LIST_H

#include "geometry/transform.h"
#include "geometry/trim.h"
#include "image/bitmap.h"
#include "pivotry/camera.h"
#include "scene/material.h"

typedef struct instance {
    pvy_mat4 transform; // From the mesh's stored positions to the world.
    uint32_t mesh;      // For draw_list_mesh.
    uint32_t part;
    // An instance that crosses a section's plane has a trimmed copy as its `mesh`. In a preview it
    // has none, and must be clipped as it is drawn.
    uint32_t uncut_mesh;
    bool crosses_plane, is_cap;
    bool is_cut_open; // It crosses the plane and has no cap.
} instance;

// Through a cut with no cap, the inside shows even if the material has only one side.
static inline bool culls_backfaces(const instance *placed, const struct material *material) {
    return material->cull_backfaces && !placed->is_cut_open;
}

typedef ARRAY(instance) instance_list;

// It borrows from its scene, which must outlast it. It may be empty.
typedef struct draw_list {
    // These are the same in every draw list of one scene.
    const struct mesh *meshes;
    const struct material *materials;
    const texture *textures;
    const bitmap *images;
    size_t mesh_count, image_count;

    ARRAY(struct mesh) own_meshes; // Posed, trimmed or caps. Their numbers follow the others'.
    instance_list instances;       // In the order of their parts' ids.
    pvy_point_set *point_sets;     // One for each instance.
    size_t counts[TRIANGLES + 1];  // Of primitives, by kind, before any section.
    pvy_box box;                   // All zero if the list is empty.

    cutting_plane plane; // Of the section. All zero if there is none.
    pvy_box uncut_box;   // What `box` would be without it.
    double cap_area;
    bool lacks_caps; // Some triangles are cut open.
} draw_list;

#define LACKS_CAPS "the section has no cap where the mesh is open"

static inline size_t draw_list_primitives(const draw_list *list) {
    return list->counts[POINTS] + list->counts[LINES] + list->counts[TRIANGLES];
}

static inline size_t draw_list_mesh_count(const draw_list *list) {
    return list->mesh_count + list->own_meshes.count;
}

static inline const struct mesh *draw_list_mesh(const draw_list *list, size_t number) {
    return number < list->mesh_count ? &list->meshes[number]
                                     : &list->own_meshes.items[number - list->mesh_count];
}

// From an instance's stored positions to a camera's space, with no loss at map coordinates.
pvy_mat4 instance_to_view(const instance *placed, const pvy_camera *camera);

void draw_list_free(draw_list *list);

#endif
