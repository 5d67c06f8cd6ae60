// The mesh check: whether what is drawn is closed, and its area and volume.
#ifndef SCENE_CHECK_H
#define SCENE_CHECK_H

#include "base/failure.h"
#include "scene/draw_list.h"

enum { MOST_LISTED_EDGES = 50000 };

typedef struct faulty_edge {
    pvy_vec3 from, to; // In the world.
    bool is_open;      // Or else non-manifold.
} faulty_edge;

// Every instance counts. Lines and points do not.
typedef struct mesh_check {
    bool watertight; // There is a shell, and no edge is open or non-manifold.
    size_t open_edges, non_manifold_edges, shells;
    size_t flipped_triangles; // Wound against most of their shell.
    size_t inside_out_parts;  // Only if watertight.
    double area;
    double volume;             // Only if watertight. Where solids overlap, each counts in full.
    ARRAY(faulty_edge) listed; // The first MOST_LISTED_EDGES of those edges.
} mesh_check;

// The list must be uncut. The result must be freed either way.
bool check_draw_list(const draw_list *list, mesh_check *result, failure *why);
void mesh_check_free(mesh_check *result);

#endif
