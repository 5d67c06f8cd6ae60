// The lookups that the shared shader code makes. The CPU has them in render/samplers.h.
//
// A program defines MAP_COUNT, and EACH_MAP as MAP(unit, slot) for each of its textures.

uniform sampler2D environment_atlas, dfg_table, backdrop;
uniform vec2 environment_levels[ENVIRONMENT_LEVELS]; // Each one's first row, and its side.

#if MAP_COUNT > 0
uniform sampler2D maps[MAP_COUNT];
uniform mat3x2 uv_transforms[MAP_COUNT];
uniform bool on_second_uvs[MAP_COUNT];
uniform vec2 untiled[MAP_COUNT]; // 1 on an axis with WRAP_NONE.
#endif

vec4 sample_map(sampler2D map, vec2 uv, vec2 limited) {
    vec4 color = texture(map, uv);
    return any(greaterThan(abs(uv - 0.5) * limited, vec2(0.501))) ? vec4(1, 1, 1, 0) : color;
}

#define texture_lookup vec4 // Both sets of coordinates.
#define MAP(unit, slot) if (wanted == slot) return sample_map(maps[unit], uv_transforms[unit] * vec3(on_second_uvs[unit] ? at.zw : at.xy, 1), untiled[unit]);

vec4 sample_slot(texture_lookup at, int wanted) {
    EACH_MAP
    return vec4(1);
}

vec3 sample_environment(lighting light, int level, vec3 point) {
    vec2 place = environment_levels[level];
    vec2 texels = table_point(point.xy, place.y) * place.y + vec2(0, place.x);
    return textureLod(environment_atlas, texels / vec2(textureSize(environment_atlas, 0)), 0.0).rgb;
}

vec3 sample_dfg(float n_dot_v, float roughness) {
    float side = float(textureSize(dfg_table, 0).x);
    return textureLod(dfg_table, table_point(vec2(n_dot_v, roughness), side), 0.0).rgb;
}

vec4 sample_backdrop(lighting light, float u, float v, float level) {
    return vec4(textureLod(backdrop, vec2(u, 1.0 - v), level).rgb, 1);
}
