// The overlay's triangles; see overlay/sketch.h.

uniform vec2 viewport;
uniform bool reversed_depth;
uniform sampler2D atlas;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
out vec2 in_atlas;
flat out vec4 paint;

void main() {
    in_atlas = texel;
    paint = vec4(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.a);
    vec2 place = (2.0 * position.xy / viewport - 1.0) * vec2(1, -1);
    gl_Position = vec4(place, reversed_depth ? position.z : 1.0 - 2.0 * position.z, 1);
}

#endif
#ifdef FRAGMENT

in vec2 in_atlas;
flat in vec4 paint;
out vec4 result;

// Fonts are hinted for blending in sRGB numbers. This blends as light, where light text would look
// bold and dark text thin.
void main() {
    float coverage = texelFetch(atlas, ivec2(in_atlas), 0).r;
    coverage = paint.g > 0.1 ? pow(coverage, 1.5) : 1.0 - pow(1.0 - coverage, 2.5);
    result = vec4(paint.rgb, paint.a * coverage);
}

#endif
