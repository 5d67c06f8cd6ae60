// Putting a mesh together from what a reader meets, in the order it meets it: positions in double
// precision, and polygons, polylines and points of any number of corners.
//
// The calls that add cannot fail. The builder remembers that memory ran out, or that a limit was
// passed, and builder_finish reports it; a reader may look at `stopped` to give up sooner.
#ifndef GEOMETRY_BUILDER_H
#define GEOMETRY_BUILDER_H

#include "base/failure.h"
#include "geometry/mesh.h"

// An index for each attribute, or NO_INDEX.
typedef struct corner {
    uint32_t index[ATTRIBUTE_COUNT];
} corner;

// A corner whose attributes all follow its position.
static inline corner vertex_corner(uint32_t vertex) {
    return (corner){{vertex, vertex, vertex, vertex}};
}

typedef struct polygon {
    size_t first_corner; // Of its fan of triangles.
    size_t corner_count;
} polygon;

enum { BUILDER_HEAD_SIZE = 256 };

typedef struct mesh_builder {
    struct mesh mesh;
    uint32_t material;   // For the primitives that follow.
    const char *stopped; // Why no more can be added, or null.

    ARRAY(corner) pending;             // Since the last builder_end_ call.
    ARRAY(polygon) polygons;           // With over three corners.
    size_t corner_count;               // In the mesh.
    size_t primitive_count;            // In the mesh.
    bool lacking[ATTRIBUTE_COUNT];     // The first corner had NO_INDEX.
    pvy_vec3 head[BUILDER_HEAD_SIZE];  // The first finite positions, which choose the origin,
    size_t head_at[BUILDER_HEAD_SIZE]; // and their places in the mesh.
    size_t head_count;
} mesh_builder;

void builder_add_position(mesh_builder *builder, pvy_vec3 position);
void builder_add_color(mesh_builder *builder, rgba8 color);
void builder_add_normal(mesh_builder *builder, pvy_vec3 normal);
void builder_add_uv(mesh_builder *builder, double u, double v);

// The position that it names need not have been added yet.
void builder_add_corner(mesh_builder *builder, corner added);

// Each ends the pending corners. A polygon of two corners is a line, and of one a point.
void builder_end_polygon(mesh_builder *builder);
void builder_end_polyline(mesh_builder *builder);
void builder_end_points(mesh_builder *builder);

// Until this is true, positions must come one by one.
static inline bool builder_has_origin(const mesh_builder *builder) {
    return builder->head_count == BUILDER_HEAD_SIZE;
}

// Many at once, as floats of any alignment. The positions are from the mesh's origin already.
void builder_add_positions(mesh_builder *builder, const void *positions, size_t count);

// For a mesh with positions alone: triangles that each bring their own three, given as above.
void builder_add_loose_triangles(mesh_builder *builder, const void *positions, size_t count);

// `indices` has `corners` for each polygon, or null for an attribute that they lack.
void builder_add_polygons(mesh_builder *builder, const uint32_t *const indices[ATTRIBUTE_COUNT],
                          size_t corners, size_t count);

// Makes every position a point if nothing else is drawn.
void builder_fall_back_to_points(mesh_builder *builder);

// Cuts concave polygons into triangles and leaves the result in `shape`. The reader must have seen
// to it that every corner's position exists.
bool builder_finish(mesh_builder *builder, failure *why);

void builder_free(mesh_builder *builder);

#endif
