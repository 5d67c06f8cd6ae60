// What each texture does to a surface, by the glTF specification and its extensions.
#ifndef RENDER_SHADERS_TEXTURING_H
#define RENDER_SHADERS_TEXTURING_H

#include "render/samplers.h"
#include "render/shaders/common.h"

// All ones for a slot that is not among the features.
SHADER_FUNCTION vec4 texel(int features, texture_lookup at, int slot) {
    return has(features, 1 << slot) ? sample_slot(at, slot) : vec4(1, 1, 1, 1);
}

SHADER_FUNCTION vec4 textured_base(int features, texture_lookup at, vec4 base) {
    vec4 color = texel(features, at, BASE_TEXTURE);
    vec4 opacity = texel(features, at, OPACITY_TEXTURE);
    if (has(features, WITH_UNDERLAY)) {
        return with_alpha(rgb_of(mix(color, base, base[3])), 1.0F);
    }
    base = has(features, WITH_DECAL) ? mix(base, color, color[3]) : base * color;
    return with_alpha(rgb_of(base), base[3] * opacity[0] * opacity[3]);
}

SHADER_FUNCTION surface_parameters apply_core_textures(int features, texture_lookup at,
                                                       surface_parameters local) {
    vec4 packed_maps = texel(features, at, METALLIC_ROUGHNESS_TEXTURE);
    local.roughness *= packed_maps[1] * texel(features, at, ROUGHNESS_TEXTURE)[1];
    local.metalness *= packed_maps[2] * texel(features, at, METALNESS_TEXTURE)[2];
    local.visibility =
        mix(1.0F, texel(features, at, OCCLUSION_TEXTURE)[0], local.occlusion_strength);
    local.specular *= texel(features, at, SPECULAR_TEXTURE)[3];
    local.specular_color *= rgb_of(texel(features, at, SPECULAR_COLOR_TEXTURE));
    if (has(features, 1 << SPECULAR_GLOSSINESS_TEXTURE)) {
        vec4 glossy = sample_slot(at, SPECULAR_GLOSSINESS_TEXTURE);
        local.specular_color *= rgb_of(glossy);
        local.roughness = 1 - (1 - local.roughness) * glossy[3];
    }
    return local;
}

SHADER_FUNCTION surface_parameters apply_layer_textures(int features, texture_lookup at,
                                                        surface_parameters local) {
    local.clearcoat *= texel(features, at, CLEARCOAT_TEXTURE)[0];
    local.clearcoat_roughness *= texel(features, at, CLEARCOAT_ROUGHNESS_TEXTURE)[1];
    local.sheen_color *= rgb_of(texel(features, at, SHEEN_COLOR_TEXTURE));
    local.sheen_roughness *= texel(features, at, SHEEN_ROUGHNESS_TEXTURE)[3];
    local.transmission *= texel(features, at, TRANSMISSION_TEXTURE)[0];
    local.thickness *= texel(features, at, THICKNESS_TEXTURE)[1];
    local.iridescence *= texel(features, at, IRIDESCENCE_TEXTURE)[0];
    local.film_thickness = mix(local.thinnest_film, local.film_thickness,
                               texel(features, at, FILM_THICKNESS_TEXTURE)[1]);
    if (has(features, 1 << ANISOTROPY_TEXTURE)) {
        vec4 stored = sample_slot(at, ANISOTROPY_TEXTURE);
        vec3 turn = unit_vector(vec3(2 * stored[0] - 1, 2 * stored[1] - 1, 0));
        float cosine = local.anisotropy_cos;
        local.anisotropy_cos = cosine * turn[0] - local.anisotropy_sin * turn[1];
        local.anisotropy_sin = local.anisotropy_sin * turn[0] + cosine * turn[1];
        local.anisotropy *= stored[2];
    }
    return local;
}

// The tangent and its handedness for a mesh that has none, from two steps along the surface and the
// changes of the texture coordinates over them. A normal map's green points toward lesser v.
SHADER_FUNCTION vec4 derive_tangent(vec3 normal, vec3 step_a, vec3 step_b, vec3 uv_a, vec3 uv_b) {
    float orientation = uv_a[0] * uv_b[1] < uv_b[0] * uv_a[1] ? -1.0F : 1.0F;
    vec3 along_u = unit_vector(step_a * uv_b[1] - step_b * uv_a[1]) * orientation;
    vec3 along_v = unit_vector(step_b * uv_a[0] - step_a * uv_b[0]) * orientation;
    return with_alpha(along_u, dot(cross(normal, along_u), along_v) > 0 ? -1.0F : 1.0F);
}

// Seen from behind, all three are reversed.
SHADER_STRUCT(tangent_basis) {
    vec3 tangent, bitangent, normal;
};

SHADER_FUNCTION tangent_basis make_basis(vec3 normal, vec4 tangent, float side) {
    tangent_basis basis;
    basis.tangent = unit_vector(rgb_of(tangent) - normal * dot(normal, rgb_of(tangent))) * side;
    basis.bitangent = cross(normal, basis.tangent) * (tangent[3] < 0 ? -1.0F : 1.0F);
    basis.normal = normal * side;
    return basis;
}

SHADER_FUNCTION vec3 mapped_normal(int features, texture_lookup at, int slot, float scale,
                                   tangent_basis basis) {
    if (!has(features, 1 << slot)) {
        return basis.normal;
    }
    vec4 local = sample_slot(at, slot) * 2 - 1;
    return unit_vector((basis.tangent * local[0] + basis.bitangent * local[1]) * scale +
                       basis.normal * local[2]);
}

#endif
