// Materials, in glTF's metallic-roughness model. The other formats are translated to it.
#ifndef SCENE_MATERIAL_H
#define SCENE_MATERIAL_H

#include "geometry/mesh.h"
#include "scene/surface_parameters.h"

// The default colour, where the file gives none.
#define PLAIN_COLOR ((rgba8){188, 194, 204, 255})

// A blended surface at least this opaque hides what is behind it, and needs no sorting.
#define NEARLY_OPAQUE 0.99F

enum { PLAIN_MATERIAL = 0 }; // The first material of every asset.

// With WRAP_NONE, all around the picture is clear and white.
typedef enum wrap_mode { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_NONE } wrap_mode;

typedef int texture_slot;

typedef struct texture {
    uint32_t image;
    wrap_mode wrap[2];
    bool nearest;        // Nearest-neighbour magnification.
    bool second_uvs;     // It lies on the mesh's second set of coordinates.
    bool may_be_height;  // It is given as a normal map, by a format that has bump maps there too.
    float2 transform[3]; // The UV transform's columns: u axis, v axis and translation.
} texture;

static inline texture make_texture(uint32_t image) {
    return (texture){.image = image, .transform = {{1, 0}, {0, 1}, {0, 0}}};
}

typedef enum alpha_mode { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } alpha_mode;

// How the base texture meets the colour: it multiplies it, lies over it by its own alpha, or lies
// under it by the colour's.
typedef enum texture_blend { BLEND_MULTIPLY, BLEND_DECAL, BLEND_UNDERLAY } texture_blend;

struct material {
    surface_parameters factors;
    alpha_mode alpha;
    texture_blend base_blend;
    float cutoff;       // The alpha test's threshold, for ALPHA_MASK.
    bool plain;         // The file says nothing of its colour.
    bool recolored;     // It is plain, and the user has given it a colour.
    bool false_colored; // Its points' colours were made up, and give way to the user's.
    bool tinted;        // Vertex colours multiply the base colour, instead of replacing it.
    bool unlit;
    bool cull_backfaces;              // Backfaces are those with clockwise winding.
    bool has_variants;                // A variant of the asset puts another material in its place.
    int texture_bits;                 // 1 << slot for each slot that is filled.
    uint32_t textures[TEXTURE_SLOTS]; // For those slots: numbers in the asset's textures.
};

struct material plain_material(void);

static inline bool has_texture(const struct material *material, texture_slot slot) {
    return material->texture_bits >> slot & 1;
}

// Whether the slot's texels are linear data, and not sRGB colours.
bool holds_data(texture_slot slot);

// The bits of surface_parameters.h that it takes to shade the material's triangles.
int material_features(const struct material *material);

// Whether its alpha is so low that no texture or vertex colour could make it show.
bool is_invisible(const struct material *material);

// The least alpha at which a fragment is opaque and writes depth: 0 if every fragment is, and over
// 1 if none is.
float solid_alpha(const struct material *material);

// Converts a Blinn-Phong exponent to the roughness with a similar specular highlight.
float roughness_from_shininess(double exponent);

#endif
