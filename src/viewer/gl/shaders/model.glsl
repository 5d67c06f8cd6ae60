// The model's triangles, lines or points, as TRIANGLES, LINES or POINTS is defined. TEXTURED adds
// textures and the test of alpha, which plain triangles are quicker without. LIT_BY_VERTEX is quicker
// still, for an LOD, which has normals everywhere.
//
// This repeats the formulas of render/look.c, surface.c and shading.c. The camera's space is scaled
// here so that the target is at distance 1, which keeps any model within the range of floats.

uniform mat4 to_view, projection;
uniform mat3 normal_to_view;
uniform bool perspective;
uniform vec2 viewport, planes;
uniform vec3 light_directions[3], light_halfways[3];
uniform float light_strengths[3];
uniform float ambient_below, ambient_above, line_width, point_size, depth_bias, far_point_shade;

uniform vec4 usual_color, tint; // For a vertex without a colour, and with one.
uniform vec3 emission;
uniform float roughness, metalness, solid_alpha;
uniform bool plain, unlit, decal, blends, highlighted;
uniform sampler2D textures[4]; // White where the material has none.
uniform mat3x2 uv_transforms[4];

#define VARYINGS Varyings { vec3 seen; vec3 normal; CENTROID vec4 color; vec2 uv; }
#ifdef TRIANGLES
#define CENTROID centroid
#else
#define CENTROID
#endif

vec3 light_surface(vec3 base, float rough, float metal, vec3 normal) {
    rough = max(rough, 0.2);
    float spread = rough * rough * rough * rough;
    float diffuse = mix(ambient_below, ambient_above, (normal.y + 1.0) / 2.0);
    float highlight = 0.0;
    for (int i = 0; i < 3; i++) {
        float received = light_strengths[i] * clamp(dot(normal, light_directions[i]), 0.0, 1.0);
        float aligned = clamp(dot(normal, light_halfways[i]), 0.0, 1.0);
        float falloff = aligned * aligned * (spread - 1.0) + 1.0;
        diffuse += received;
        highlight += received * spread / (4.0 * falloff * falloff);
    }
    diffuse *= 1.0 - metal * (0.55 - 0.25 * rough);
    return base * diffuse + mix(vec3(0.04), base, metal) * highlight;
}

vec3 toward_viewer(vec3 seen) {
    return perspective ? -seen : vec3(0, 0, 1);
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
        vec3 facing = faceforward(vertex.normal, -toward_viewer(vertex.seen), vertex.normal);
        return light_surface(usual_color.rgb, roughness, metalness, facing);
    }
    float depth = clamp((-vertex.seen.z - planes.x) / (planes.y - planes.x), 0.0, 1.0);
    float shade = mix(1.0, far_point_shade, depth);
    return usual_color.rgb * shade * shade;
}

void main() {
    vertex.seen = (to_view * vec4(position, 1)).xyz;
    vertex.normal = dot(normal, normal) > 0.0 ? normalize(normal_to_view * normal) : vec3(0);
    vertex.color = color != vec4(0) ? decode_color(color) * tint : usual_color;
    vertex.uv = uv;
#ifdef TRIANGLES
    gl_Position = projection * vec4(vertex.seen, 1);
#else
    gl_Position = projection * vec4(vertex.seen + toward_viewer(vertex.seen) * depth_bias, 1);
#endif
#ifdef LIT_BY_VERTEX
    vec3 facing = faceforward(vertex.normal, -toward_viewer(vertex.seen), vertex.normal);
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
    // Cut off what is behind the near plane first: it has no place on the screen.
    vec2 ahead = -vec2(ends[0].seen.z, ends[1].seen.z) - planes.x;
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
        corner.seen = corner.normal = vec3(0);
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
    vec3 face = normalize(cross(normalize(dFdx(fragment.seen)), normalize(dFdy(fragment.seen))));
    if (!(dot(face, face) > 0.5)) {
        face = vec3(0, 0, 1);
    }
    face = faceforward(face, -toward_viewer(fragment.seen), face);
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
    vec4 paint = TEXEL(0);
    vec4 metallic_roughness = TEXEL(2);
    vec4 opacity = TEXEL(3);
    vec3 glow = emission * TEXEL(1).rgb;
    base = decal ? mix(base, paint, paint.a) : base * paint;
    base.a *= opacity.r * opacity.a;
    vec3 lit = light_surface(base.rgb, roughness * metallic_roughness.g, metalness * metallic_roughness.b, surface_normal());
    return vec4(unlit ? base.rgb : min(lit + glow, 1.0), base.a);
}

void main() {
    result = clamp(fragment.color, 0.0, 1.0);
#if defined(TRIANGLES) && !defined(LIT_BY_VERTEX)
    result = shade_triangle(result);
#endif
    if (highlighted) { // An amber tint that keeps the shading, and shows on black and on white.
        float brightness = dot(result.rgb, vec3(0.3, 0.55, 0.15));
        result.rgb = mix(result.rgb, vec3(1.0, 0.42, 0.04) * (0.15 + 0.85 * brightness), 0.8);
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
