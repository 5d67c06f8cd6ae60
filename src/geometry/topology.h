// Which triangles of a mesh meet along which edges.
#ifndef GEOMETRY_TOPOLOGY_H
#define GEOMETRY_TOPOLOGY_H

#include "geometry/mesh.h"

// The triangles are numbered in order, with no gaps for lines or points. Half-edge 3t + i runs from
// corner i of triangle t to the next corner.
typedef struct topology {
    float3 *positions; // Welded, and in the mesh's stored coordinates.
    size_t vertex_count, half_edge_count;
    uint32_t *starts; // For each half-edge: the vertex that it leaves.
    // For each: the next in the ring of those on its edge. So an open edge's twin is itself. It is
    // NO_INDEX in a triangle that has one vertex twice.
    uint32_t *twins;
} topology;

// Unless the mesh's indices close it, this welds equal positions, and then the ends of open edges
// that differ only by rounding. It uses `whole_triangles` if there are any. False if
// memory ran out. It must be freed either way.
bool topology_create(topology *result, const struct mesh *mesh);
void topology_free(topology *joined);

// The number of the triangle that begins at this corner of a mesh with no `whole_triangles`.
uint32_t triangle_at_corner(const struct mesh *mesh, size_t corner);

static inline uint32_t next_half_edge(uint32_t half_edge) {
    return half_edge % 3 == 2 ? half_edge - 2 : half_edge + 1;
}

static inline uint32_t end_vertex(const topology *joined, uint32_t half_edge) {
    return joined->starts[next_half_edge(half_edge)];
}

static inline pvy_vec3 start_point(const topology *joined, uint32_t half_edge) {
    return widen(joined->positions[joined->starts[half_edge]]);
}

static inline pvy_vec3 end_point(const topology *joined, uint32_t half_edge) {
    return start_point(joined, next_half_edge(half_edge));
}

// Whether exactly two triangles meet there.
static inline bool is_manifold_edge(const topology *joined, uint32_t half_edge) {
    uint32_t twin = joined->twins[half_edge];
    return twin != NO_INDEX && twin != half_edge && joined->twins[twin] == half_edge;
}

// True of one half-edge in each ring, so that an edge can be visited once.
static inline bool stands_for_edge(const topology *joined, uint32_t half_edge) {
    return joined->twins[half_edge] <= half_edge;
}

// Its length is twice the triangle's area.
static inline pvy_vec3 triangle_normal(const topology *joined, uint32_t triangle) {
    pvy_vec3 first = start_point(joined, 3 * triangle);
    return pvy_cross(pvy_subtract(start_point(joined, 3 * triangle + 1), first),
                     pvy_subtract(start_point(joined, 3 * triangle + 2), first));
}

#endif
