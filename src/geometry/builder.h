// Building a mesh incrementally, in file order: positions in double precision, and polygons,
// polylines and points with any number of corners.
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

// A corner that uses the same index for all its attributes.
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
    double color_scale;  // For builder_add_unscaled_color: the least that stands for white.

    ARRAY(corner) pending;             // Since the last builder_end_ call.
    ARRAY(polygon) polygons;           // With over three corners.
    size_t corner_count;               // In the mesh.
    size_t primitive_count;            // In the mesh.
    bool lacking[ATTRIBUTE_COUNT];     // The first corner had NO_INDEX.
    pvy_vec3 head[BUILDER_HEAD_SIZE];  // The first finite positions, which choose the origin.
    size_t head_at[BUILDER_HEAD_SIZE]; // Their indices in the mesh.
    size_t head_count;
} mesh_builder;

void builder_add_position(mesh_builder *builder, pvy_vec3 position);
void builder_add_color(mesh_builder *builder, rgba8 color);
void builder_add_normal(mesh_builder *builder, pvy_vec3 normal);
void builder_add_uv(mesh_builder *builder, double u, double v);

// For a file that does not say whether its sRGB channels run to 1, to 255 or to 65535. The largest
// value decides, and the colours so far are scaled again if need be.
void builder_add_unscaled_color(mesh_builder *builder, pvy_vec3 rgb);

// The corner's position need not have been added yet.
void builder_add_corner(mesh_builder *builder, corner added);

// Each makes primitives of the pending corners. A polygon of two corners is a line, and of one a
// point.
void builder_end_polygon(mesh_builder *builder);
void builder_end_polyline(mesh_builder *builder);
void builder_end_points(mesh_builder *builder);

// Until this is true, positions must come one by one.
static inline bool builder_has_origin(const mesh_builder *builder) {
    return builder->head_count == BUILDER_HEAD_SIZE;
}

// Adds many positions, as floats of any alignment. They must already be relative to the mesh's
// origin.
void builder_add_positions(mesh_builder *builder, const void *positions, size_t count);

// Adds unindexed triangles, as three positions each in that same form. For a mesh with no other
// attributes.
void builder_add_loose_triangles(mesh_builder *builder, const void *positions, size_t count);

// Each array in `indices` has `corners` entries for each polygon, or is null for an absent
// attribute.
void builder_add_polygons(mesh_builder *builder, const uint32_t *const indices[ATTRIBUTE_COUNT],
                          size_t corners, size_t count);

// Makes every position a point if nothing else is drawn.
void builder_fall_back_to_points(mesh_builder *builder);

// Triangulates concave polygons and leaves the result in `builder->mesh`. The caller must have
// checked that every corner's position exists.
bool builder_finish(mesh_builder *builder, failure *why);

void builder_free(mesh_builder *builder);

#endif
