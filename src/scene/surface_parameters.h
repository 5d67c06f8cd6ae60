// The inputs of the reflectance model. This is both C and GLSL: see base/shader_types.h.
#ifndef SCENE_SURFACE_PARAMETERS_H
#define SCENE_SURFACE_PARAMETERS_H

#include "base/shader_types.h"

// A material's factors, or its values at one point after texturing. Names and ranges are glTF's.
// The vectors come first and end with a vec4, so that C lays it out as a std140 block does.
SHADER_STRUCT(surface_parameters) {
    vec3 emission, specular_color, sheen_color;
    vec3 absorption; // Beer's law's coefficients, for each unit of length in the world.
    vec4 base;
    float roughness, metalness;
    float ior; // 0 stands for infinity, which makes `specular_color` the reflectance itself.
    float specular;
    float normal_scale;
    float occlusion_strength, visibility; // The occlusion map lowers the latter from 1.
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float sheen_roughness;
    float transmission, thickness; // The latter is in the mesh's own units.
    float iridescence, film_ior;
    float thinnest_film, film_thickness;              // Nanometres.
    float anisotropy, anisotropy_cos, anisotropy_sin; // Its angle is from the tangent.
    // Not glTF's. A face of a CAD model has one from 1 to PATCH_COUNT that differs from its
    // neighbours', so that outlines can follow its edges. Otherwise 0.
    float patch_id;
};

SHADER_CONSTANT(PATCH_COUNT, 15);

// The texture slots. If a GPU has too few units for a material, it leaves out the last ones.
SHADER_CONSTANT(BASE_TEXTURE, 0);
SHADER_CONSTANT(OPACITY_TEXTURE, 1);
SHADER_CONSTANT(EMISSION_TEXTURE, 2);
SHADER_CONSTANT(METALLIC_ROUGHNESS_TEXTURE, 3);
SHADER_CONSTANT(ROUGHNESS_TEXTURE, 4); // This and the next are for formats that keep them apart.
SHADER_CONSTANT(METALNESS_TEXTURE, 5);
SHADER_CONSTANT(SPECULAR_GLOSSINESS_TEXTURE, 6);
SHADER_CONSTANT(NORMAL_TEXTURE, 7);
SHADER_CONSTANT(OCCLUSION_TEXTURE, 8);
SHADER_CONSTANT(TRANSMISSION_TEXTURE, 9);
SHADER_CONSTANT(THICKNESS_TEXTURE, 10);
SHADER_CONSTANT(SPECULAR_TEXTURE, 11);
SHADER_CONSTANT(SPECULAR_COLOR_TEXTURE, 12);
SHADER_CONSTANT(CLEARCOAT_TEXTURE, 13);
SHADER_CONSTANT(CLEARCOAT_ROUGHNESS_TEXTURE, 14);
SHADER_CONSTANT(CLEARCOAT_NORMAL_TEXTURE, 15);
SHADER_CONSTANT(SHEEN_COLOR_TEXTURE, 16);
SHADER_CONSTANT(SHEEN_ROUGHNESS_TEXTURE, 17);
SHADER_CONSTANT(IRIDESCENCE_TEXTURE, 18);
SHADER_CONSTANT(FILM_THICKNESS_TEXTURE, 19);
SHADER_CONSTANT(ANISOTROPY_TEXTURE, 20);
SHADER_CONSTANT(TEXTURE_SLOTS, 21);

// What shading a material takes is a set of bits: 1 << slot for each texture, and these. A shader
// is compiled for each set, and the CPU skips what is not in it.
SHADER_CONSTANT(ANY_TEXTURE, (1 << TEXTURE_SLOTS) - 1);
SHADER_CONSTANT(WITH_DECAL, 1 << 21);
SHADER_CONSTANT(WITH_LIGHT, 1 << 22);
SHADER_CONSTANT(WITH_GLOSS, 1 << 23); // Without it, the viewer is taken to be infinitely far off.
SHADER_CONSTANT(WITH_CLEARCOAT, 1 << 24);
SHADER_CONSTANT(WITH_SHEEN, 1 << 25);
SHADER_CONSTANT(WITH_TRANSMISSION, 1 << 26);
SHADER_CONSTANT(WITH_IRIDESCENCE, 1 << 27);
SHADER_CONSTANT(WITH_ANISOTROPY, 1 << 28);
SHADER_CONSTANT(WITH_UNDERLAY, 1 << 29);
SHADER_CONSTANT(NEEDS_TANGENTS,
                1 << NORMAL_TEXTURE | 1 << CLEARCOAT_NORMAL_TEXTURE | WITH_ANISOTROPY);

#endif
