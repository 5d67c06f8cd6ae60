// Shading one point of a primitive, from its material and its interpolated vertices to its colour.
#ifndef RENDER_SHADERS_FRAGMENT_H
#define RENDER_SHADERS_FRAGMENT_H

#include "render/shaders/refraction.h"
#include "render/shaders/texturing.h"
#include "render/shaders/tone_mapping.h"

// In the scaled view space of `lighting`.
SHADER_STRUCT(fragment_input) {
    vec4 color; // The vertices' and the material's together.
    vec3 position;
    vec3 normal;  // Of the front, and of unit length.
    vec4 tangent; // With its handedness.
    float side;   // 1 if the front is seen, and otherwise -1.
    // The normal's change over a pixel. It adds to the roughness, or small highlights would
    // flicker.
    float normal_spread;
    float mesh_scale;
};

SHADER_STRUCT(fragment_output) {
    vec4 color;    // Premultiplied. Its alpha is 1, but for glass with nothing behind it.
    float opacity; // The material's alpha, whether or not its mode uses it.
    // Its size is the fraction of the colour that ambient occlusion may dim. It is negative on a
    // patch, and then tells that from others.
    float occludable;
};

SHADER_FUNCTION float normal_spread(vec3 ddx, vec3 ddy) {
    return min(0.4F * sqrtf(max(dot(ddx, ddx), dot(ddy, ddy))), 0.5F);
}

SHADER_FUNCTION surface_point orient(int features, texture_lookup at, lighting light,
                                     surface_parameters local, fragment_input fragment) {
    surface_point point;
    point.position = fragment.position;
    point.view = has(features, WITH_GLOSS) && light.perspective > 0
                     ? unit_vector(-fragment.position)
                     : vec3(0, 0, 1);
    point.normal = point.clearcoat_normal = point.grain_normal = fragment.normal * fragment.side;
    point.mesh_scale = fragment.mesh_scale;
    if (has(features, NEEDS_TANGENTS)) {
        tangent_basis basis = make_basis(fragment.normal, fragment.tangent, fragment.side);
        point.normal = mapped_normal(features, at, NORMAL_TEXTURE, local.normal_scale, basis);
        point.clearcoat_normal = mapped_normal(features, at, CLEARCOAT_NORMAL_TEXTURE,
                                               local.clearcoat_normal_scale, basis);
        point.grain_normal =
            basis.bitangent * local.anisotropy_cos - basis.tangent * local.anisotropy_sin;
    }
    return point;
}

// Where nothing is behind glass, it is shaded as if over white. Then as much of that white as an
// alpha can stand for is taken out again, which leaves the tint and the reflections.
SHADER_FUNCTION vec4 show_glass(lighting light, surface_parameters local, surface_point point,
                                vec3 own, vec3 transmittance) {
    vec4 behind = light_from_behind(light, local, point);
    transmittance *= volume_transmittance(local, point);
    vec3 passing = rgb_of(behind) + (1 - behind[3]);
    // A little of the tint shows even before black, as if the glass were slightly cloudy.
    own += (transmittance - least_channel(transmittance)) *
           (3 * light.least_albedo * light.exposure * saturate(1 - greatest_channel(passing)));
    vec3 color = tone_map(own + transmittance * passing);
    float clear = min(0.8F * least_channel(transmittance) * (1 - behind[3]), least_channel(color));
    return with_alpha(color - clear, 1 - clear);
}

SHADER_FUNCTION fragment_output shade_lit(int features, texture_lookup at, lighting light,
                                          surface_parameters local, fragment_input fragment) {
    local = apply_layer_textures(features, at, apply_core_textures(features, at, local));
    if (!has(features, 1 << BASE_TEXTURE)) {
        local.base += max(light.least_albedo - greatest_channel(rgb_of(local.base)), 0.0F);
    }
    local.roughness = saturate(local.roughness + fragment.normal_spread);
    local.clearcoat_roughness = saturate(local.clearcoat_roughness + fragment.normal_spread);
    surface_point point = orient(features, at, light, local, fragment);
    scattering scattered = scatter(features, light, local, point);
    vec3 own = scattered.reflected + local.emission * scattered.emitted;
    fragment_output result;
    result.occludable = saturate(luminance(scattered.reflected) / (luminance(own) + 1e-9F));
    own *= light.exposure;
    if (has(features, WITH_TRANSMISSION)) {
        result.color = show_glass(light, local, point, own, scattered.transmittance);
        result.occludable *= 1 - local.transmission * (1 - local.metalness);
    } else {
        result.color = with_alpha(light.tone_mapped > 0 ? tone_map(own) : own, 1);
    }
    result.opacity = 1;
    return result;
}

// With no light to bend, glass is a film that lets most of the backdrop through. A shadow is cast
// with no backdrop.
SHADER_FUNCTION vec4 unlit_glass(int features, texture_lookup at, lighting light,
                                 surface_parameters local, fragment_input fragment, vec4 own) {
    local = apply_layer_textures(features, at, apply_core_textures(features, at, local));
    local.thickness = local.roughness = 0;
    vec4 behind =
        light.backdrop_width > 0
            ? light_from_behind(light, local, orient(features, at, light, local, fragment))
            : vec4(0, 0, 0, 0);
    return mix(own, behind, 0.75F * local.transmission * (1 - local.metalness));
}

// Effects keep no other number for a sample, so these are steps of its byte just short of -1.
SHADER_FUNCTION float mark_of_patch(float patch_id) {
    return patch_id / 127 - 1;
}

// What is not lit keeps its colours exactly, so it is not tone mapped.
SHADER_FUNCTION fragment_output shade_fragment(int features, texture_lookup at, lighting light,
                                               surface_parameters local, fragment_input fragment) {
    vec4 base = textured_base(features, at, fragment.color);
    local.base = base;
    local.emission *= rgb_of(texel(features, at, EMISSION_TEXTURE));
    fragment_output result;
    if (has(features, WITH_LIGHT)) {
        result = shade_lit(features, at, light, local, fragment);
    } else {
        result.color =
            with_alpha(min((rgb_of(base) + local.emission) * light.exposure, gray(1)), 1);
        result.occludable = 0;
        if (has(features, WITH_TRANSMISSION)) {
            result.color = unlit_glass(features, at, light, local, fragment, result.color);
        }
    }
    result.opacity = base[3];
    result.occludable = local.patch_id > 0 ? mark_of_patch(local.patch_id) : result.occludable;
    return result;
}

#endif
