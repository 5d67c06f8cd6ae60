// Picking: finding what is under a pixel by casting a ray at the draw list, which is exact and
// needs no window.
#ifndef SCENE_PICK_H
#define SCENE_PICK_H

#include "geometry/clusters.h"
#include "pivotry/frustum.h"
#include "scene/draw_list.h"

// Zero-initialise it.
typedef struct picker {
    const draw_list *list;
    ARRAY(mesh_clusters) meshes;
} picker;

// Call it before the first pick, and for each new draw list of the same scene: only posed meshes
// are clustered again. False if memory ran out, after which every pick misses.
bool picker_update(picker *finder, const draw_list *list);
void picker_free(picker *finder);

typedef struct pick_hit {
    double depth;
    pvy_vec3 corners[3]; // Of the primitive, in the world. A line or a point repeats its first.
    const struct mesh *mesh;
    struct submesh primitive; // A submesh of only the primitive that was hit.
    const instance *placed;
    size_t work; // Boxes and primitives that were tested. It is set for a miss too.
} pick_hit;

// About 25 ms, in units of `work`. A search that makes many picks stops after this much, since each
// pick tests every point of a model that is not in spatial order.
enum { PICK_BUDGET = 1000000 };

// Finds the nearest primitive. A line or a point is hit within a few pixels, or within half of
// `point_size` (in pixels) if that is more.
bool pick(const picker *finder, const pvy_camera *camera, pvy_vec2 pixel, double point_size,
          pick_hit *hit);

// Of the triangle that was hit, by its winding. Its length is twice the area.
static inline pvy_vec3 hit_normal(const pick_hit *hit) {
    return pvy_cross(pvy_subtract(hit->corners[1], hit->corners[0]),
                     pvy_subtract(hit->corners[2], hit->corners[0]));
}

// Of a point in the triangle that was hit.
void hit_barycentrics(const pick_hit *hit, pvy_vec3 point, double barycentrics[3]);

// Occluded vertices count too, and a shared vertex may count more than once. Stops at `enough`.
size_t count_vertices_inside(const picker *finder, const pvy_frustum *frustum, size_t enough);

#endif
