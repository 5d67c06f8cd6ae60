// What shows through glass. It is looked up in the backdrop, a picture of all but the glass.
#ifndef RENDER_SHADERS_REFRACTION_H
#define RENDER_SHADERS_REFRACTION_H

#include "render/shaders/reflectance.h"

// Beer's law, over the material's thickness.
SHADER_FUNCTION vec3 volume_transmittance(surface_parameters local, surface_point at) {
    vec3 depth = local.absorption * min(local.thickness * at.mesh_scale, 1e30F);
    return vec3(expf(-depth[0]), expf(-depth[1]), expf(-depth[2]));
}

// Where the view ray leaves the volume, by Snell's law.
SHADER_FUNCTION vec3 exit_point(lighting light, surface_parameters local, surface_point at) {
    float ratio = local.ior > 0 ? 1 / local.ior : 0.0F;
    float cosine = saturate(dot(at.normal, at.view));
    float inner_cosine = sqrtf(max(1 - squared(ratio) * (1 - squared(cosine)), 0.0F));
    vec3 refracted = at.normal * (ratio * cosine - inner_cosine) - at.view * ratio;
    return at.position + refracted * (local.thickness * at.mesh_scale * light.view_scale);
}

// Premultiplied. The blur is a fraction of the picture, and vanishes as the index nears that of
// air.
SHADER_FUNCTION vec4 light_from_behind(lighting light, surface_parameters local, surface_point at) {
    vec3 leaving = exit_point(light, local, at);
    vec3 projected = gray(0);
    for (int row = 0; row < 3; row++) {
        projected[row] = dot(rgb_of(light.to_backdrop[row]), leaving) + light.to_backdrop[row][3];
    }
    float u = projected[0] / max(projected[2], 1e-6F);
    float v = projected[1] / max(projected[2], 1e-6F);
    float blur = local.roughness * (local.ior > 0 ? saturate(2 * local.ior - 2) : 1.0F);
    float side = min(light.backdrop_width, light.backdrop_height);
    float level = max(log2f(side) - 9.6F * (1 - blur), 0.0F) * saturate(blur * 20);
    // Four taps hide the blocks of a mipmap.
    float reach = 0.5F * (exp2f(level) - 1);
    float across = reach / light.backdrop_width;
    float down = reach / light.backdrop_height;
    return (sample_backdrop(light, u - across, v - down, level) +
            sample_backdrop(light, u + across, v - down, level) +
            sample_backdrop(light, u - across, v + down, level) +
            sample_backdrop(light, u + across, v + down, level)) *
           0.25F;
}

#endif
