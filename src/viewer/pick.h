// Finding what lies under a pixel, from the scene itself, so that it is exact and needs no window.
#ifndef VIEWER_PICK_H
#define VIEWER_PICK_H

#include "pivotry/frustum.h"
#include "scene/scene.h"

// The box around a run of one part's primitives, in the mesh's stored coordinates.
typedef struct pick_cluster {
    pvy_vec3 center, half_size;
    struct submesh run;
} pick_cluster;

typedef struct pick_mesh {
    pick_cluster whole; // Its `run` is not used.
    ARRAY(pick_cluster) clusters;
    ARRAY(pick_cluster) groups; // Around each run of so many clusters. Nor is theirs.
} pick_mesh;

typedef struct picker {
    const scene *model;
    pick_mesh *meshes;
} picker;

// False if memory ran out. The picker must be freed either way, and before the scene.
bool picker_create(picker *finder, const scene *model);
void picker_free(picker *finder);

typedef struct pick_hit {
    double depth;
    pvy_vec3 corners[3]; // Of the primitive, in the world. A line or a point repeats its first.
    const struct mesh *mesh;
    struct submesh primitive; // A run of just that one.
    size_t work;              // Boxes and primitives that were tested. It is set for a miss too.
} pick_hit;

// About 25 ms of that work. A search of many picks gives up after this much, since in a model whose
// points are in no order each one reads them all.
enum { PICK_BUDGET = 1000000 };

// Finds the nearest. A line or a point counts from a few pixels away.
bool pick(const picker *finder, const pvy_camera *camera, pvy_vec2 pixel, pick_hit *hit);

// Hidden ones count too, and a shared one may count again. It stops once it has `enough`.
size_t count_vertices_inside(const picker *finder, const pvy_frustum *frustum, size_t enough);

#endif
