// The colour of a primitive at a screen position.
#ifndef RENDER_SURFACE_H
#define RENDER_SURFACE_H

#include "render/frame.h"

// What shading a primitive needs, gathered from the mesh.
typedef struct surface {
    uint32_t id_plus_one; // 0 in an entry that is not in use.
    bool varies;          // If false, colors[0] is the final colour, and nothing else is used.
    bool lit, smooth, textured, outlined;
    const struct material *material;
    float3 face_normal; // Faces the viewer. In view space, as are `normals`.
    float3 normals[3];
    linear_color colors[3]; // Already combined with the material's base colour.
    float2 uvs[3];
    // Dotted with (x, y, 1), each gives an unnormalized barycentric coordinate.
    pvy_vec3 weights[3];
} surface;

enum { SURFACE_CACHE_SIZE = 1024 };

// A worker's cache of recently prepared primitives. Zero-initialise it, then set `view`.
typedef struct surface_cache {
    const frame *view;
    const draw *drawn; // The draw that was looked up last.
    placement place;   // The transforms of the instance that was prepared last.

    surface entries[SURFACE_CACHE_SIZE];
} surface_cache;

void surface_prepare(surface_cache *cache, uint32_t id, surface *prepared);
// Defined in shading.c.
linear_color surface_color(const frame *view, const surface *prepared, pvy_vec2 position);

static inline const draw *find_draw_near_last(surface_cache *cache, uint32_t id) {
    if (!cache->drawn || id - cache->drawn->first_id >= cache->drawn->submesh->count) {
        cache->drawn = frame_find_draw(cache->view, id);
    }
    return cache->drawn;
}

static inline surface *cache_entry(surface_cache *cache, uint32_t id) {
    return &cache->entries[(id * 2654435761U >> 16) % SURFACE_CACHE_SIZE];
}

// The alpha is the material's, whether or not its mode uses it.
static inline linear_color shade_primitive(surface_cache *cache, uint32_t id, pvy_vec2 position) {
    surface *entry = cache_entry(cache, id);
    if (entry->id_plus_one != id + 1) {
        surface_prepare(cache, id, entry);
    }
    return entry->varies ? surface_color(cache->view, entry, position) : entry->colors[0];
}

#endif
