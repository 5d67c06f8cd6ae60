// A mesh: vertices, and the points, lines and triangles between them.
#ifndef GEOMETRY_MESH_H
#define GEOMETRY_MESH_H

#include "base/array.h"
#include "base/color.h"
#include "pivotry/vector.h"

#include <stdint.h>

typedef struct float2 {
    float x, y;
} float2;

typedef struct float3 {
    float x, y, z;
} float3;

struct tangent {
    float3 direction;
    float handedness; // The bitangent is this times normal x direction.
};

// The value is the number of corners.
typedef enum primitive_kind { POINTS = 1, LINES = 2, TRIANGLES = 3 } primitive_kind;

// A run of primitives of one kind and one material.
struct submesh {
    primitive_kind kind;
    uint32_t material;
    size_t first_corner;
    size_t count; // Primitives.
};

typedef enum attribute { POSITION, COLOR, NORMAL, UV, ATTRIBUTE_COUNT } attribute;

enum { MOST_PRIMITIVES = 1000000000 };

#define NO_INDEX UINT32_MAX

// For a vertex with no colour among others that have one.
#define NO_COLOR ((rgba8){0, 0, 0, 0})

static inline bool is_color(rgba8 color) {
    return (color.r | color.g | color.b | color.a) != 0;
}

typedef ARRAY(uint32_t) index_array;

typedef struct influence {
    uint32_t joint; // Its place in the skin.
    float weight;
} influence;

typedef struct morph_delta {
    float3 position, normal;
} morph_delta;

// Skin weights and morph targets. Both arrays hold all of one vertex's items and then the next's.
struct deformer {
    size_t influence_count, target_count; // For each vertex.
    influence *influences;
    morph_delta *deltas;
};

// Each attribute may have its own index for each corner, as in OBJ and 3MF, so that no reader has
// to weld or split vertices. With no position indices, corner n is vertex n. With no indices for
// another attribute, it follows the position. An index past the values means that the corner lacks
// that attribute; positions are never lacking.
struct mesh {
    ARRAY(float3) positions; // From `origin`, so that floats do for a model at map coordinates.
    ARRAY(rgba8) colors;
    ARRAY(float3) normals; // Of any length; zero for none.
    ARRAY(float2) uvs;     // (0, 0) is the texture's top left.
    // These two are empty, or have an item for each position. Only glTF has them.
    ARRAY(float2) second_uvs;
    ARRAY(struct tangent) tangents;
    index_array indices[ATTRIBUTE_COUNT];
    ARRAY(struct submesh) submeshes;
    pvy_vec3 origin;
    size_t subdivisions; // Triangles more than the file has, from splitting its own to paint them.
    // With subdivisions: the corners of the file's own triangles, which meet with no T-junctions.
    ARRAY(float3) whole_triangles;
    bool smoothed;             // Its normals are not the file's, but come from smoothing groups.
    struct deformer *deformer; // Or null. With one, normals follow the positions.
};

static inline size_t mesh_index(const struct mesh *mesh, attribute which, size_t corner) {
    if (mesh->indices[which].count) {
        return mesh->indices[which].items[corner];
    }
    return mesh->indices[POSITION].count ? mesh->indices[POSITION].items[corner] : corner;
}

static inline pvy_vec3 widen(float3 vector) {
    return pvy_xyz((double)vector.x, (double)vector.y, (double)vector.z);
}

static inline float3 narrow(pvy_vec3 vector) {
    return (float3){(float)vector.x, (float)vector.y, (float)vector.z};
}

static inline pvy_vec3 mesh_position(const struct mesh *mesh, size_t corner) {
    return widen(mesh->positions.items[mesh_index(mesh, POSITION, corner)]);
}

// From `first` up to but not including `end`.
typedef struct index_range {
    size_t first, end;
} index_range;

// The least range that holds all the indices, of which there must be some.
index_range find_index_range(const uint32_t *indices, size_t count);

size_t mesh_corner_count(const struct mesh *mesh);

// The one that holds this corner.
const struct submesh *mesh_find_submesh(const struct mesh *mesh, size_t corner);

// Notes that `count` more primitives follow those so far. False if memory ran out.
bool mesh_extend(struct mesh *mesh, primitive_kind kind, uint32_t material, size_t count);

// Adds the mesh's primitives to `counts`, by kind, as the file counts them.
void mesh_count_primitives(const struct mesh *mesh, size_t counts[TRIANGLES + 1]);

#define COPY_VALUE(values)                                                                         \
    ARRAY_PUSH(to->values, index < from->values.count ? from->values.items[index]                  \
                                                      : (__typeof__(*from->values.items)){0})

// Appends one value of an attribute to another mesh, or zeros if there is none at that index. False
// if memory ran out.
static inline bool mesh_copy_value(const struct mesh *from, attribute which, size_t index,
                                   struct mesh *to) {
    switch (which) {
    case POSITION:
        return COPY_VALUE(positions);
    case COLOR:
        return COPY_VALUE(colors);
    case NORMAL:
        return COPY_VALUE(normals);
    default:
        return COPY_VALUE(uvs);
    }
}

#undef COPY_VALUE

// What a copy takes.
size_t mesh_bytes(const struct mesh *mesh);

// Copies all but the deformer. False if memory ran out; the copy must be freed either way.
bool mesh_copy(const struct mesh *mesh, struct mesh *copy);

// `first_corner` is the primitive's own.
typedef bool primitive_filter(const struct mesh *mesh, const struct submesh *submesh,
                              size_t first_corner, const void *context);

// Keeps the primitives that the filter is true of. Their vertices stay until mesh_keep_drawn. False
// if memory ran out.
bool mesh_filter(struct mesh *mesh, primitive_filter *keep, const void *context, size_t *dropped);

// Drops primitives with a corner that is not finite, and adds their number to `dropped`. Then drops
// vertices that nothing uses, so that the positions are just what is drawn. False if memory ran
// out.
bool mesh_keep_drawn(struct mesh *mesh, size_t *dropped);

void mesh_free(struct mesh *mesh);

#endif
