// The colour of a primitive at a screen position.
#ifndef RENDER_SURFACE_H
#define RENDER_SURFACE_H

#include "render/frame.h"

// What the screen-space effects need of a sample, as four signed bytes of which 127 stands for 1:
// the x, y and z of a triangle's normal, and the `occludable` of its fragment_output. A line
// has all zeros, and a point only the last.
typedef int32_t packed_surface;

static inline packed_surface pack_surface(float x, float y, float z, float occludable) {
    // Adding 128 first makes the casts round down.
    return (((int32_t)(x * 127 + 128.5F) & 255) | ((int32_t)(y * 127 + 128.5F) & 255) << 8 |
            ((int32_t)(z * 127 + 128.5F) & 255) << 16 |
            ((int32_t)(occludable * 127 + 128.5F) - 128) * (1 << 24)) ^
           0x808080;
}

enum { POINT_SURFACE = 127 << 24 };

static inline packed_surface surface_of_kind(primitive_kind kind, packed_surface triangle) {
    if (kind == TRIANGLES) {
        return triangle;
    }
    return kind == POINTS ? POINT_SURFACE : 0;
}

static inline float occludable_of(packed_surface packed) {
    return (float)(packed >> 24) / 127;
}

typedef struct fragment {
    linear_color color; // Premultiplied, but not by `opacity`.
    float opacity;      // The material's alpha, whether or not its mode uses it.
    packed_surface surface;
} fragment;

static inline vec3 to_vec3(pvy_vec3 vector) {
    return vec3((float)vector.x, (float)vector.y, (float)vector.z);
}

// What shading a primitive needs, gathered from the mesh. Vectors are in the scaled view space of
// `lighting`.
typedef struct surface {
    uint32_t id_plus_one; // 0 in an entry that is not in use.
    bool varies;          // If false, `uniform` is the result, and nothing else is used.
    bool smooth, shows_edges;
    primitive_kind kind;
    int features;
    fragment uniform;
    const struct material *material;
    float side, mesh_scale; // As in fragment_input.
    vec3 face_normal;       // Of the front.
    // Dotted with (x, y, 1), each gives an unnormalized barycentric coordinate.
    pvy_vec3 weights[3];
    linear_color colors[3]; // Already combined with the material's base colour.
    vec3 normals[3], positions[3];
    vec4 uvs[3]; // Both sets.
    vec4 tangents[3];
} surface;

enum { SURFACE_CACHE_SIZE = 512 };

// A worker's cache of recently prepared primitives. Zero-initialise it, then set `view`.
typedef struct surface_cache {
    const frame *view;
    const draw *drawn; // The draw that was looked up last.
    placement place;   // The transforms of the instance that was prepared last.

    surface entries[SURFACE_CACHE_SIZE];
} surface_cache;

void surface_prepare(surface_cache *cache, uint32_t id, surface *prepared);

// These three are in shading.c. The first is for an untextured material without WITH_GLOSS, and
// takes the normal of the side that is seen.
fragment shade_uniform(const look *style, const struct material *material, int features,
                       linear_color color, vec3 normal);
fragment shade_surface(const frame *view, const surface *prepared, pvy_vec2 position);
float surface_opacity(const frame *view, const surface *prepared, pvy_vec2 position);

static inline const draw *find_draw_near_last(surface_cache *cache, uint32_t id) {
    if (!cache->drawn || id - cache->drawn->first_id >= cache->drawn->submesh->count) {
        cache->drawn = frame_find_draw(cache->view, id);
    }
    return cache->drawn;
}

static inline surface *cache_entry(surface_cache *cache, uint32_t id) {
    return &cache->entries[(id * 2654435761U >> 16) % SURFACE_CACHE_SIZE];
}

static inline const surface *prepared_surface(surface_cache *cache, uint32_t id) {
    surface *entry = cache_entry(cache, id);
    if (entry->id_plus_one != id + 1) {
        surface_prepare(cache, id, entry);
    }
    return entry;
}

#endif
