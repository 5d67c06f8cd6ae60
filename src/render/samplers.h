// The lookups that the shared shader code makes, on the CPU. The window has them in
// viewer/gl/shaders/samplers.glsl.
#ifndef RENDER_SAMPLERS_H
#define RENDER_SAMPLERS_H

#include "render/backdrop.h"
#include "render/environment/environment.h"
#include "render/sampling.h"

typedef struct texture_lookup {
    const draw_list *list;
    const struct material *material;
    const footprint *footprints; // For both sets of coordinates.
} texture_lookup;

SHADER_FUNCTION vec4 sample_slot(texture_lookup at, texture_slot slot) {
    const texture *map = &at.list->textures[at.material->textures[slot]];
    return sample_texture(at.list->images, map, &at.footprints[map->second_uvs]);
}

SHADER_FUNCTION vec3 sample_environment(lighting light, int level, vec3 point) {
    return table_at(&light.environment->levels[level], point[0], point[1]);
}

SHADER_FUNCTION vec3 sample_dfg(float n_dot_v, float roughness) {
    return table_at(&dfg_table, n_dot_v, roughness);
}

SHADER_FUNCTION vec4 sample_backdrop(lighting light, float u, float v, float level) {
    return backdrop_at(light.backdrop, u, v, level);
}

typedef const light_map *shadow_sampler;

SHADER_FUNCTION float sample_shadow(shadow_sampler map, float u, float v) {
    return table_at(map, u, v)[3];
}

#endif
