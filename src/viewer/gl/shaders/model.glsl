// The model's triangles, lines or points, as TRIANGLES, LINES or POINTS is defined. TEXTURED adds
// textures and the alpha test, which plain triangles are faster without. LIT_BY_VERTEX is Gouraud
// shading, which is faster still. It is for an LOD, which has a normal at every vertex.
//
// This repeats the formulas of render/look.h, surface.c and shading.c. The camera's space is scaled
// here so that the target is at distance 1, which keeps any model within the range of floats.

uniform mat4 to_view, projection;
uniform mat3 normal_to_view;
uniform bool perspective;
uniform vec2 viewport;
uniform float near_plane, cue_near, cue_far;
uniform vec3 light_directions[3], light_half_vectors[3];
uniform float light_strengths[3];
uniform float ambient_below, ambient_above, line_width, point_size, depth_bias, far_point_shade;

// The colour of an uncoloured vertex, and the factor for a coloured one.
uniform vec4 default_color, tint;
uniform vec3 emission;
uniform float roughness, metalness, solid_alpha;
uniform bool plain, unlit, decal, blends, highlighted;
uniform sampler2D textures[4]; // White where the material has none.
uniform mat3x2 uv_transforms[4];

#define VARYINGS Varyings { vec3 view_position; vec3 normal; CENTROID vec4 color; vec2 uv; }
#ifdef TRIANGLES
#define CENTROID centroid
#else
#define CENTROID
#endif

vec3 light_surface(vec3 base, float rough, float metal, vec3 normal) {
    rough = max(rough, 0.2);
    float alpha_squared = rough * rough * rough * rough;
    float diffuse = mix(ambient_below, ambient_above, (normal.y + 1.0) / 2.0);
    float specular = 0.0;
    for (int i = 0; i < 3; i++) {
        float irradiance = light_strengths[i] * clamp(dot(normal, light_directions[i]), 0.0, 1.0);
        float n_dot_h = clamp(dot(normal, light_half_vectors[i]), 0.0, 1.0);
        float denominator = n_dot_h * n_dot_h * (alpha_squared - 1.0) + 1.0;
        diffuse += irradiance;
        specular += irradiance * alpha_squared / (4.0 * denominator * denominator);
    }
    diffuse *= 1.0 - metal * (0.55 - 0.25 * rough);
    return base * diffuse + mix(vec3(0.04), base, metal) * specular;
}

vec3 toward_viewer(vec3 view_position) {
    return perspective ? -view_position : vec3(0, 0, 1);
}

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec2 uv;
out VARYINGS vertex;

vec4 decode_color(vec4 stored) {
    vec3 curve = pow((stored.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curve, stored.rgb / 12.92, lessThan(stored.rgb, vec3(0.04045))), stored.a);
}

vec3 plain_point_color() {
    if (vertex.normal != vec3(0)) {
        vec3 facing =
            faceforward(vertex.normal, -toward_viewer(vertex.view_position), vertex.normal);
        return light_surface(default_color.rgb, roughness, metalness, facing);
    }
    float depth = clamp((-vertex.view_position.z - cue_near) / (cue_far - cue_near), 0.0, 1.0);
    float shade = mix(1.0, far_point_shade, depth);
    return default_color.rgb * shade * shade;
}

void main() {
    vertex.view_position = (to_view * vec4(position, 1)).xyz;
    vertex.normal = dot(normal, normal) > 0.0 ? normalize(normal_to_view * normal) : vec3(0);
    vertex.color = color != vec4(0) ? decode_color(color) * tint : default_color;
    vertex.uv = uv;
#ifdef TRIANGLES
    gl_Position = projection * vec4(vertex.view_position, 1);
#else
    gl_Position =
        projection * vec4(vertex.view_position + toward_viewer(vertex.view_position) * depth_bias, 1);
#endif
#ifdef LIT_BY_VERTEX
    vec3 facing = faceforward(vertex.normal, -toward_viewer(vertex.view_position), vertex.normal);
    vec3 lit = light_surface(vertex.color.rgb, roughness, metalness, facing) + emission;
    vertex.color.rgb = unlit ? vertex.color.rgb : lit;
#endif
#ifdef POINTS
    gl_PointSize = point_size;
    vertex.color.rgb = color != vec4(0) || !plain ? vertex.color.rgb : plain_point_color();
#endif
}

#endif
#ifdef GEOMETRY

// A core context need not draw lines wider than a pixel, so each becomes a rectangle.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;
in VARYINGS ends[];
out VARYINGS corner;

void main() {
    // Clip to the near plane first, since a point behind it cannot be projected.
    vec2 ahead = -vec2(ends[0].view_position.z, ends[1].view_position.z) - near_plane;
    if (ahead.x < 0.0 && ahead.y < 0.0) {
        return;
    }
    float crossing = ahead.x / (ahead.x - ahead.y);
    vec2 t = vec2(ahead.x < 0.0 ? crossing : 0.0, ahead.y < 0.0 ? crossing : 1.0);
    vec4 from = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, t.x);
    vec4 to = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, t.y);
    vec2 run = (to.xy / to.w - from.xy / from.w) * viewport;
    vec2 along = (length(run) > 1e-6 ? normalize(run) : vec2(1, 0)) * line_width;
    for (int i = 0; i < 4; i++) {
        vec4 end = i < 2 ? from : to;
        vec2 offset = (i < 2 ? -along : along) + vec2(-along.y, along.x) * (i % 2 == 0 ? 1.0 : -1.0);
        gl_Position = end + vec4(offset / viewport * end.w, 0, 0);
        corner.view_position = corner.normal = vec3(0);
        corner.uv = vec2(0);
        corner.color = mix(ends[0].color, ends[1].color, t[i / 2]);
        EmitVertex();
    }
}

#endif
#ifdef FRAGMENT

in VARYINGS fragment;
out vec4 result;

vec3 surface_normal() {
    vec3 face = normalize(cross(normalize(dFdx(fragment.view_position)),
                                normalize(dFdy(fragment.view_position))));
    if (!(dot(face, face) > 0.5)) {
        face = vec3(0, 0, 1);
    }
    face = faceforward(face, -toward_viewer(fragment.view_position), face);
    if (!(length(fragment.normal) > 1e-3)) {
        return face;
    }
    return faceforward(normalize(fragment.normal), -face, fragment.normal);
}

#ifdef TEXTURED
#define TEXEL(slot) texture(textures[slot], uv_transforms[slot] * vec3(fragment.uv, 1))
#else
#define TEXEL(slot) vec4(1)
#endif

vec4 shade_triangle(vec4 base) {
    vec4 base_texel = TEXEL(0);
    vec4 metallic_roughness = TEXEL(2);
    vec4 opacity = TEXEL(3);
    vec3 emitted = emission * TEXEL(1).rgb;
    base = decal ? mix(base, base_texel, base_texel.a) : base * base_texel;
    base.a *= opacity.r * opacity.a;
    vec3 lit = light_surface(base.rgb, roughness * metallic_roughness.g, metalness * metallic_roughness.b, surface_normal());
    return vec4(unlit ? base.rgb : min(lit + emitted, 1.0), base.a);
}

void main() {
    result = clamp(fragment.color, 0.0, 1.0);
#if defined(TRIANGLES) && !defined(LIT_BY_VERTEX)
    result = shade_triangle(result);
#endif
    if (highlighted) { // An amber tint that keeps the shading. Its stripes show on an amber model too.
        float brightness = sqrt(dot(result.rgb, vec3(0.3, 0.55, 0.15)));
        float stripe = step(mod(gl_FragCoord.x + gl_FragCoord.y, 10.0), 1.5);
        vec3 amber = mix(vec3(1.0, 0.42, 0.04), vec3(1.3, 0.95, 0.5), stripe);
        result.rgb = mix(result.rgb, amber * (0.05 + 0.9 * brightness), 0.85);
    }
#ifdef TEXTURED
    if (!blends && result.a < solid_alpha) {
        discard;
    }
#endif
#ifdef POINTS
    if (point_size > 3.0 && length(gl_PointCoord - 0.5) > 0.5) {
        discard;
    }
#endif
}

#endif
