// What a surface is made of. It is glTF's model, to which the other formats are translated.
#ifndef SCENE_MATERIAL_H
#define SCENE_MATERIAL_H

#include "geometry/mesh.h"

// The colour of whatever the file gives none.
#define PLAIN_COLOR ((rgba8){188, 194, 204, 255})

// A blended surface at least this opaque hides what is behind it, and needs no sorting.
#define NEARLY_OPAQUE 0.99F

enum { PLAIN_MATERIAL = 0 }; // Every asset's first.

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
    bool nearest;        // Magnify as blocks.
    float2 transform[3]; // The images of the u and v axes, and of the origin.
} texture;

typedef enum alpha_mode { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } alpha_mode;

// Each texture multiplies its factor.
struct material {
    linear_color base, emission;
    float roughness, metalness;
    alpha_mode alpha;
    float cutoff; // The least alpha that a mask shows.
    bool plain;   // The file says nothing of its colour.
    bool tinted;  // A vertex's colour multiplies `base`. Otherwise it takes its place.
    bool decal;   // The base texture lies over the colour by its alpha, instead of multiplying it.
    bool unlit;
    bool cull_backfaces; // Not drawn from behind, where its corners run clockwise.
    texture textures[TEXTURE_SLOTS];
};

struct material plain_material(void);

bool has_textures(const struct material *material);

// Whether its alpha is so low that no texture or vertex colour could make it show.
bool is_invisible(const struct material *material);

// The least alpha at which a spot of the material hides what is behind it: 0 if all of it does, and
// over 1 if none of it does.
float solid_alpha(const struct material *material);

// The roughness that gives a highlight like this Blinn-Phong exponent's.
float roughness_from_shininess(double exponent);

#endif
