// What a model file holds, whatever its format. It never changes after loading.
#ifndef SCENE_ASSET_H
#define SCENE_ASSET_H

#include "base/failure.h"
#include "base/text_list.h"
#include "image/bitmap.h"
#include "scene/animation.h"
#include "scene/material.h"
#include "scene/units.h"

enum { MOST_INSTANCES = 10000000, MOST_NODES = 3 * MOST_INSTANCES, MOST_NODE_DEPTH = 1000 };

enum { MOST_VARIANTS = 4096 }; // In one file.

enum { NO_NAME = 0, MOST_NAME_BYTES = 1023 };

// Consecutive items of one of the asset's arrays.
typedef struct slice {
    uint32_t first, count;
} slice;

struct node {
    pvy_mat4 transform; // To its parent's coordinates.
    uint32_t parent;    // NO_INDEX for a root.
    uint32_t name;
    slice meshes;
    slice joints;        // The skin of those meshes. It takes the place of the node's transform.
    slice morph_weights; // Of those meshes, at rest.
    slice copies;        // If there are any, the meshes are drawn at each and not at the node.
};

struct joint {
    uint32_t node;
    pvy_mat4 inverse_bind;
};

// A node as users see it: one that has something to draw, at or below it. An unnamed node that only
// holds one other part is none. A part's id is its index, and parts are in depth-first order.
struct part {
    uint32_t node;
    uint32_t parent; // A part's id, or NO_INDEX.
    uint32_t end;    // The first id after those of all the parts below it.
};

// In this variant, the material `replaced` gives way to another.
typedef struct variant_mapping {
    uint32_t variant, replaced, material;
} variant_mapping;

// How far an asset's up axis can be trusted.
typedef enum up_source {
    UP_USUAL,   // The format does not say, and this is only its most common one.
    UP_PRINTED, // It is the printer's, unless the file was not made for printing.
    UP_DECLARED // The format or the file says so.
} up_source;

struct asset {
    char format[16];  // "stl", "obj" and so on.
    const char *unit; // As 3MF spells it, or null where the format has none.
    pvy_vec3 up;      // The format's convention.
    up_source up_source;
    uint32_t plate_count; // Of a slicer's project. The plates are the first root parts.
    ARRAY(struct mesh) meshes;
    ARRAY(struct material) materials;
    ARRAY(texture) textures;
    ARRAY(bitmap) images;
    index_array variants; // Their names.
    ARRAY(variant_mapping) variant_mappings;
    size_t texel_count;
    ARRAY(char) names;        // Each ends in NUL, and is referred to by its offset.
    ARRAY(struct node) nodes; // In depth-first order.
    ARRAY(struct joint) joints;
    ARRAY(float) morph_weights;
    ARRAY(trs) copies;
    ARRAY(struct animation) animations;
    ARRAY(float *) keyframes; // The arrays that channels point to.
    text_list warnings;
    bool lacks_memory;        // Something is missing for that reason, so the load must fail.
    ARRAY(struct part) parts; // Set by asset_find_parts.
};

// The bytes are the file's own, and may be neither UTF-8 nor printable.
static inline const char *asset_name(const struct asset *asset, uint32_t name) {
    return name == NO_NAME ? "" : asset->names.items + name;
}

// For a reader to call before it expands instances. The counts may be beyond any integer.
bool check_drawn_totals(double instances, double primitives, failure *why);

// For a step that cannot report a failure. Returns `allocated`.
static inline bool asset_note_memory(struct asset *asset, bool allocated) {
    asset->lacks_memory |= !allocated;
    return allocated;
}

// False if memory ran out.
bool asset_add_material(struct asset *asset, struct material material, uint32_t *number);

// Puts the texture in a slot of the material. One with no image leaves the slot as it is.
void asset_set_texture(struct asset *asset, struct material *material, texture_slot slot,
                       texture map);

// The image in that slot, or NO_INDEX.
static inline uint32_t asset_image_in(const struct asset *asset, const struct material *material,
                                      texture_slot slot) {
    return has_texture(material, slot) ? asset->textures.items[material->textures[slot]].image
                                       : NO_INDEX;
}

// Takes the mesh over, even on failure. Its number is the count of meshes before the call.
bool asset_add_mesh(struct asset *asset, struct mesh *mesh, failure *why);

// Trims the text, and cuts a long one short. An empty one gives NO_NAME.
uint32_t asset_add_name(struct asset *asset, span text);

// A node that is at its parent's place and draws nothing.
static inline struct node make_node(uint32_t parent, uint32_t name) {
    return (struct node){.transform = pvy_mat4_identity(), .parent = parent, .name = name};
}

// Its parent must be NO_INDEX, the latest node or an ancestor of that. Its number is the count of
// nodes before the call.
bool asset_add_node(struct asset *asset, const struct node *node, failure *why);

// Adds a mesh, as above, and a node that draws it where it lies.
bool asset_add_mesh_node(struct asset *asset, struct mesh *mesh, uint32_t parent, uint32_t name,
                         failure *why);

// Notes something that the user should hear, but that does not stop the model from showing.
void asset_warn(struct asset *asset, const char *format, ...) __attribute__((format(printf, 2, 3)));

// After reading: drops primitives that are not finite or are invisible, and unused vertices.
bool asset_drop_undrawn(struct asset *asset, failure *why);

// Call it again after adding nodes.
bool asset_find_parts(struct asset *asset, failure *why);

void asset_free(struct asset *asset);

#endif
