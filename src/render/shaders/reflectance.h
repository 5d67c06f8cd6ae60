// glTF's reflectance model under an environment light. Each lobe is a split sum (Karis, 2013): its
// directional albedo, from a table, times the environment prefiltered for its roughness. A layer
// passes on only the light that it does not reflect, so no material makes any.
#ifndef RENDER_SHADERS_REFLECTANCE_H
#define RENDER_SHADERS_REFLECTANCE_H

#include "render/samplers.h"
#include "render/shaders/iridescence.h"

// A point on a surface, in the scaled view space of `lighting`. Directions are unit vectors.
SHADER_STRUCT(surface_point) {
    vec3 position, view;
    vec3 normal, clearcoat_normal;
    vec3 grain_normal; // In the surface, at a right angle to the anisotropy's direction.
    float mesh_scale;  // The length in the world of the mesh's unit.
};

// The u and v of a direction.
SHADER_FUNCTION vec3 environment_point(lighting light, vec3 direction) {
    float x = dot(light.to_environment[0], direction);
    float y = dot(light.to_environment[1], direction);
    float z = dot(light.to_environment[2], direction);
    return vec3(octahedral_coordinate(x, y, z), octahedral_coordinate(y, x, z), 0);
}

// Divided by pi, so it is what a white diffuse surface reflects.
SHADER_FUNCTION vec3 irradiance_at(lighting light, vec3 normal) {
    return sample_environment(light, ENVIRONMENT_LEVELS - 1, environment_point(light, normal));
}

// A rough lobe leans from the mirror direction toward the normal.
SHADER_FUNCTION vec3 prefiltered_radiance(lighting light, vec3 normal, vec3 view, float roughness) {
    vec3 mirrored = normal * (2 * dot(normal, view)) - view;
    vec3 point = environment_point(light, mix(mirrored, normal, squared(squared(roughness))));
    float level = min(roughness, 0.999F) * to_float(ENVIRONMENT_LEVELS - 1);
    int sharper = to_int(level);
    return mix(sample_environment(light, sharper, point),
               sample_environment(light, sharper + 1, point), level - to_float(sharper));
}

// An anisotropic lobe is an isotropic one about a normal that is bent toward the viewer, as on a
// fibre along the grain (McAuley, 2015).
SHADER_FUNCTION vec3 bent_normal(surface_parameters local, surface_point at) {
    vec3 on_fiber = unit_vector(at.view - at.grain_normal * dot(at.grain_normal, at.view));
    float straight = squared(squared(1 - local.anisotropy * (1 - local.roughness)));
    return unit_vector(mix(on_fiber, at.normal, straight));
}

// A specular lobe's directional albedo, for light that bounces once and more than once among the
// microfacets (Fdez-Aguera, 2019).
SHADER_STRUCT(specular_albedo) {
    vec3 single, multiple;
};

// `dfg` has the albedos of a lobe whose Fresnel term is 1 at normal incidence and 0 at grazing
// incidence, and of the reverse.
SHADER_FUNCTION specular_albedo albedo_of_lobe(vec3 f0, vec3 f90, vec3 dfg) {
    vec3 rebound = (f0 + (f90 - f0) * (1.0F / 21)) * (1 - dfg[0] - dfg[1]);
    specular_albedo albedo;
    albedo.single = f0 * dfg[0] + f90 * dfg[1];
    albedo.multiple = albedo.single * rebound / (1 - rebound);
    return albedo;
}

SHADER_FUNCTION specular_albedo albedo_under_film(int features, surface_parameters local, vec3 f0,
                                                  float f90, vec3 dfg, float n_dot_v) {
    if (!has(features, WITH_IRIDESCENCE)) {
        return albedo_of_lobe(f0, gray(f90), dfg);
    }
    vec3 film = thin_film_fresnel(f0, local.film_ior, local.film_thickness, n_dot_v);
    return albedo_of_lobe(mix(f0, film, local.iridescence), mix(gray(f90), film, local.iridescence),
                          dfg);
}

// Lagarde and de Rousiers (2014).
SHADER_FUNCTION float specular_visibility(int features, surface_parameters local, float n_dot_v) {
    if (!has(features, 1 << OCCLUSION_TEXTURE)) {
        return 1.0F;
    }
    float exponent = exp2f(-16 * local.roughness - 1);
    return saturate(powf(n_dot_v + local.visibility, exponent) - 1 + local.visibility);
}

// What a surface does with light.
SHADER_STRUCT(scattering) {
    vec3 reflected;
    vec3 transmittance; // Of the light from behind it.
    float emitted;      // The fraction of its own emission that gets out.
};

SHADER_FUNCTION scattering base_layer(int features, lighting light, surface_parameters local,
                                      surface_point at, vec3 irradiance) {
    float n_dot_v = saturate(dot(at.normal, at.view));
    vec3 dfg = sample_dfg(n_dot_v, local.roughness);
    vec3 f0 = min(local.specular_color * interface_f0(local.ior, 1), gray(1)) * local.specular;
    specular_albedo specular = albedo_under_film(features, local, f0, local.specular, dfg, n_dot_v);
    vec3 diffuse = rgb_of(local.base) * (1 - greatest_channel(specular.single + specular.multiple));
    if (has(features, WITH_GLOSS)) {
        specular_albedo metal =
            albedo_under_film(features, local, rgb_of(local.base), 1, dfg, n_dot_v);
        specular.single = mix(specular.single, metal.single, local.metalness);
        specular.multiple = mix(specular.multiple, metal.multiple, local.metalness);
        diffuse *= 1 - local.metalness;
    }
    vec3 normal = has(features, WITH_ANISOTROPY) ? bent_normal(local, at) : at.normal;
    vec3 highlight =
        specular.single * prefiltered_radiance(light, normal, at.view, local.roughness) +
        specular.multiple * irradiance;
    scattering result;
    result.transmittance = diffuse * (has(features, WITH_TRANSMISSION) ? local.transmission : 0.0F);
    result.reflected = (diffuse - result.transmittance) * irradiance * local.visibility +
                       highlight * specular_visibility(features, local, n_dot_v);
    result.emitted = 1;
    return result;
}

SHADER_FUNCTION scattering cover(scattering under, vec3 reflected, float albedo) {
    under.reflected = under.reflected * (1 - albedo) + reflected;
    under.transmittance *= 1 - albedo;
    return under;
}

// The lobe is so wide that the irradiance will do for its light.
SHADER_FUNCTION scattering add_sheen(scattering under, surface_parameters local, surface_point at,
                                     vec3 irradiance) {
    vec3 albedo =
        local.sheen_color * sample_dfg(saturate(dot(at.normal, at.view)), local.sheen_roughness)[2];
    return cover(under, albedo * irradiance * local.visibility, greatest_channel(albedo));
}

SHADER_FUNCTION scattering add_clearcoat(scattering under, lighting light, surface_parameters local,
                                         surface_point at) {
    vec3 dfg = sample_dfg(saturate(dot(at.clearcoat_normal, at.view)), local.clearcoat_roughness);
    float albedo = local.clearcoat * (0.04F * dfg[0] + dfg[1]);
    vec3 radiance =
        prefiltered_radiance(light, at.clearcoat_normal, at.view, local.clearcoat_roughness);
    under.emitted = 1 - albedo;
    return cover(under, radiance * (albedo * local.visibility), albedo);
}

SHADER_FUNCTION scattering scatter(int features, lighting light, surface_parameters local,
                                   surface_point at) {
    vec3 irradiance = irradiance_at(light, at.normal);
    scattering result = base_layer(features, light, local, at, irradiance);
    if (has(features, WITH_SHEEN)) {
        result = add_sheen(result, local, at, irradiance);
    }
    if (has(features, WITH_CLEARCOAT)) {
        result = add_clearcoat(result, light, local, at);
    }
    return result;
}

#endif
