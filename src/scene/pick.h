// Finding what lies under a pixel, from the draw list itself, so that it is exact and needs no
// window.
#ifndef SCENE_PICK_H
#define SCENE_PICK_H

#include "geometry/clusters.h"
#include "pivotry/frustum.h"
#include "scene/draw_list.h"

// It starts zeroed.
typedef struct picker {
    const draw_list *list;
    ARRAY(mesh_clusters) meshes;
} picker;

// Call it at first, and for each new draw list of the same scene: only posed meshes are clustered
// again. False if memory ran out, and then nothing is found.
bool picker_update(picker *finder, const draw_list *list);
void picker_free(picker *finder);

typedef struct pick_hit {
    double depth;
    pvy_vec3 corners[3]; // Of the primitive, in the world. A line or a point repeats its first.
    const struct mesh *mesh;
    struct submesh primitive; // Just that one.
    uint32_t part;
    size_t work; // Boxes and primitives that were tested. It is set for a miss too.
} pick_hit;

// About 25 ms of that work. A search of many picks gives up after this much, since in a model whose
// points are in no order each one reads them all.
enum { PICK_BUDGET = 1000000 };

// Finds the nearest. A line or a point counts from a few pixels away, or from half of
// `point_size`, which is in pixels.
bool pick(const picker *finder, const pvy_camera *camera, pvy_vec2 pixel, double point_size,
          pick_hit *hit);

// Hidden ones count too, and a shared one may count again. It stops once it has `enough`.
size_t count_vertices_inside(const picker *finder, const pvy_frustum *frustum, size_t enough);

#endif
