// The model's triangles, lines or points, as TRIANGLES, LINES or POINTS is defined. FEATURES is the
// material's bits. ALPHA_TESTED adds the test, which opaque triangles are faster without.
// LIT_BY_VERTEX is Gouraud shading, for points, and in a draft for an LOD or a cap, which have a
// normal at every vertex.
// MARKS_BACKFACES paints those in a warning colour.
//
// The shading itself is in render/shaders/. This gathers its inputs, as render/surface.c and
// shading.c do on the CPU. View space is scaled as `lighting` says.

layout(std140) uniform lighting_block { lighting light; };
layout(std140) uniform material_block { surface_parameters factors; };

uniform mat4 to_view, projection;
uniform vec4 clip_plane; // A section's, in the coordinates of `position`.
uniform mat3 normal_to_view;
uniform float mirroring, mesh_scale; // The former is -1 for an instance that is mirrored, or else 1.
uniform vec2 viewport;
uniform float near_plane, cue_near, cue_far;
uniform float line_width, point_size, depth_bias, far_point_shade;

// The colour of an uncoloured vertex, and the factor for a coloured one.
uniform vec4 default_color, tint;
uniform mat4x2 tangent_uvs; // From both sets of coordinates to those that give the tangents.
uniform float solid_alpha;
uniform bool plain, blends, highlighted;

#define VARYINGS Varyings { vec3 view_position; vec3 normal; vec4 tangent; CENTROID vec4 color; vec4 uvs; }
#ifdef TRIANGLES
#define CENTROID centroid
#else
#define CENTROID
#endif

vec3 toward_viewer(vec3 view_position) {
    return light.perspective > 0.0 ? -view_position : vec3(0, 0, 1);
}

// For a normal that no face stands behind.
fragment_input lone_input(vec4 color, vec3 view_position, vec3 normal) {
    normal = dot(normal, normal) > 0.0 ? normal : vec3(0, 0, 1);
    float side = dot(normal, toward_viewer(view_position)) < 0.0 ? -1.0 : 1.0;
    return fragment_input(color, view_position, normal, vec4(0), side, 0.0, mesh_scale);
}

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec2 second_uv;
layout(location = 5) in vec4 tangent;
out VARYINGS vertex;

vec4 decode_color(vec4 stored) {
    vec3 curve = pow((stored.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curve, stored.rgb / 12.92, lessThan(stored.rgb, vec3(0.04045))), stored.a);
}

void main() {
    vertex.view_position = (to_view * vec4(position, 1)).xyz;
    vertex.normal = dot(normal, normal) > 0.0 ? normalize(normal_to_view * normal) : vec3(0);
    vertex.tangent = vec4(unit_vector(mat3(to_view) * tangent.xyz), tangent.w * mirroring);
    vertex.color = color != vec4(0) ? decode_color(color) * tint : default_color;
    vertex.uvs = vec4(uv, second_uv);
    gl_ClipDistance[0] = dot(clip_plane, vec4(position, 1));
#ifdef TRIANGLES
    gl_Position = projection * vec4(vertex.view_position, 1);
#else
    gl_Position =
        projection * vec4(vertex.view_position + toward_viewer(vertex.view_position) * depth_bias, 1);
#endif
#ifdef POINTS
    gl_PointSize = point_size;
    if (plain && color == vec4(0) && !has(FEATURES, WITH_LIGHT)) {
        float depth = saturate((-vertex.view_position.z - cue_near) / (cue_far - cue_near));
        vertex.color.rgb *= squared(mix(1.0, far_point_shade, depth));
    }
#endif
#ifdef LIT_BY_VERTEX
    vertex.color = shade_fragment(FEATURES, vec4(0), light, factors,
                                  lone_input(vertex.color, vertex.view_position, vertex.normal)).color;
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
        gl_ClipDistance[0] = mix(gl_in[0].gl_ClipDistance[0], gl_in[1].gl_ClipDistance[0], t[i / 2]);
        corner.view_position = corner.normal = vec3(0);
        corner.tangent = vec4(0);
        corner.uvs = mix(ends[0].uvs, ends[1].uvs, t[i / 2]);
        corner.color = mix(ends[0].color, ends[1].color, t[i / 2]);
        EmitVertex();
    }
}

#endif
#ifdef FRAGMENT

in VARYINGS fragment;
layout(location = 0) out vec4 result;
layout(location = 1) out vec4 surface; // A packed_surface, with 128 added to each byte.

// A file's normals may point out of either side, so they say which is the front.
fragment_input triangle_input() {
    vec3 ddx = dFdx(fragment.view_position);
    vec3 ddy = dFdy(fragment.view_position);
    vec3 face = unit_vector(cross(unit_vector(ddx), unit_vector(ddy)));
    face = dot(face, face) > 0.5 ? face : vec3(0, 0, 1);
    face = faceforward(face, -toward_viewer(fragment.view_position), face);
    vec3 normal = dot(fragment.normal, fragment.normal) > 1e-6 ? normalize(fragment.normal)
                                                               : face * (gl_FrontFacing ? 1.0 : -1.0);
    float spread = has(FEATURES, WITH_GLOSS) ? normal_spread(dFdx(fragment.normal), dFdy(fragment.normal)) : 0.0;
    vec4 derived = derive_tangent(normal, ddx, ddy, vec3(tangent_uvs * dFdx(fragment.uvs), 0),
                                  vec3(tangent_uvs * dFdy(fragment.uvs), 0));
    vec4 tangent = fragment.tangent.xyz != vec3(0) ? fragment.tangent : derived;
    return fragment_input(saturate(fragment.color), fragment.view_position, normal, tangent,
                          dot(normal, face) < 0.0 ? -1.0 : 1.0, spread, mesh_scale);
}

float brightness_of(vec3 color) {
    return sqrt(dot(color, vec3(0.3, 0.55, 0.15)));
}

// An amber tint that keeps the shading. Its stripes show on an amber model too.
vec3 highlight(vec3 color) {
    float stripe = step(mod(gl_FragCoord.x + gl_FragCoord.y, 10.0), 1.5);
    vec3 amber = mix(vec3(1.0, 0.42, 0.04), vec3(1.3, 0.95, 0.5), stripe);
    return mix(color, amber * (0.05 + 0.9 * brightness_of(color)), 0.85);
}

void main() {
#if defined(LIT_BY_VERTEX)
    fragment_output shaded = fragment_output(fragment.color, 1.0, 0.0);
    surface = vec4(128.0 / 255.0);
#elif defined(TRIANGLES)
    fragment_input given = triangle_input();
    fragment_output shaded = shade_fragment(FEATURES, fragment.uvs, light, factors, given);
    surface = (vec4(given.normal * given.side, shaded.occludable) * 127.0 + 128.0) / 255.0;
#else
    fragment_output shaded =
        shade_fragment(FEATURES, fragment.uvs, light, factors,
                       lone_input(saturate(fragment.color), fragment.view_position, fragment.normal));
    surface = vec4(128.0 / 255.0);
#endif
    // The backdrop has half floats.
    result = vec4(min(shaded.color.rgb, 6e4), blends ? shaded.opacity : 1.0);
    result.rgb = highlighted ? highlight(result.rgb) : result.rgb;
#ifdef MARKS_BACKFACES
    result.rgb = gl_FrontFacing ? result.rgb : vec3(1.0, 0.01, 0.55) * (0.25 + 0.75 * brightness_of(result.rgb));
#endif
#ifdef ALPHA_TESTED
    if (shaded.opacity < solid_alpha) {
        discard;
    }
#endif
#ifdef POINTS
    surface.w = 1.0;
    if (point_size > 3.0 && length(gl_PointCoord - 0.5) > 0.5) {
        discard;
    }
#endif
}

#endif
