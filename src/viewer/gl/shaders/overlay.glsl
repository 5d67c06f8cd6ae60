// The overlay's triangles; see overlay/geometry.h.

uniform vec2 viewport;
uniform bool reversed_depth;
uniform sampler2D atlas;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
out vec2 atlas_position;
flat out vec4 linear_color;

void main() {
    atlas_position = texel;
    linear_color = vec4(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.a);
    vec2 place = (2.0 * position.xy / viewport - 1.0) * vec2(1, -1);
    gl_Position = vec4(place, reversed_depth ? position.z : 1.0 - 2.0 * position.z, 1);
}

#endif
#ifdef FRAGMENT

in vec2 atlas_position;
flat in vec4 linear_color;
out vec4 result;

// Fonts are designed for blending in sRGB, but this blends in linear light. Coverage is adjusted so
// that light text does not look bold, nor dark text thin.
void main() {
    float coverage = texelFetch(atlas, ivec2(atlas_position), 0).r;
    coverage = linear_color.g > 0.1 ? pow(coverage, 1.5) : 1.0 - pow(1.0 - coverage, 2.5);
    result = vec4(linear_color.rgb, linear_color.a * coverage);
}

#endif
