// Materials, in glTF's metallic-roughness model. The other formats are translated to it.
#ifndef SCENE_MATERIAL_H
#define SCENE_MATERIAL_H

#include "geometry/mesh.h"

// The default colour, where the file gives none.
#define PLAIN_COLOR ((rgba8){188, 194, 204, 255})

// A blended surface at least this opaque hides what is behind it, and needs no sorting.
#define NEARLY_OPAQUE 0.99F

enum { PLAIN_MATERIAL = 0 }; // The first material of every asset.

typedef enum wrap_mode { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } wrap_mode;

typedef enum texture_slot {
    BASE_TEXTURE,
    EMISSION_TEXTURE,
    METALLIC_ROUGHNESS_TEXTURE, // Roughness in green and metalness in blue.
    OPACITY_TEXTURE,            // Red times alpha.
    TEXTURE_SLOTS
} texture_slot;

typedef struct texture {
    uint32_t image; // Or NO_INDEX.
    wrap_mode wrap[2];
    bool nearest;        // Nearest-neighbour magnification.
    float2 transform[3]; // The UV transform's columns: u axis, v axis and translation.
} texture;

typedef enum alpha_mode { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } alpha_mode;

// Each texture multiplies its factor.
struct material {
    linear_color base, emission;
    float roughness, metalness;
    alpha_mode alpha;
    float cutoff; // The alpha test's threshold, for ALPHA_MASK.
    bool plain;   // The file says nothing of its colour.
    bool tinted;  // Vertex colours multiply `base`, instead of replacing it.
    bool decal;   // The base texture is alpha-blended over the colour, instead of multiplying it.
    bool unlit;
    bool cull_backfaces; // Backfaces are those with clockwise winding.
    texture textures[TEXTURE_SLOTS];
};

struct material plain_material(void);

bool has_textures(const struct material *material);

// Whether its alpha is so low that no texture or vertex colour could make it show.
bool is_invisible(const struct material *material);

// The least alpha at which a fragment is opaque and writes depth: 0 if every fragment is, and over
// 1 if none is.
float solid_alpha(const struct material *material);

// Converts a Blinn-Phong exponent to the roughness with a similar specular highlight.
float roughness_from_shininess(double exponent);

#endif
