// The wireframe, blended over the model's triangles. It repeats `blend_edges` in render/shading.c.
// View space is scaled as in model.glsl.

uniform mat4 to_view, projection;
uniform vec4 clip_plane, edge_color;
uniform float edge_width;

#ifdef VERTEX
layout(location = 0) in vec3 position;

void main() {
    gl_Position = projection * vec4((to_view * vec4(position, 1)).xyz, 1);
    gl_ClipDistance[0] = dot(clip_plane, vec4(position, 1));
}
#endif

#ifdef GEOMETRY
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
out vec3 barycentrics;

void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[i].gl_Position;
        gl_ClipDistance[0] = gl_in[i].gl_ClipDistance[0];
        barycentrics = vec3(i == 0, i == 1, i == 2);
        EmitVertex();
    }
}
#endif

#ifdef FRAGMENT
in vec3 barycentrics;
out vec4 result;

void main() {
    vec3 slopes = sqrt(dFdx(barycentrics) * dFdx(barycentrics) + dFdy(barycentrics) * dFdy(barycentrics));
    vec3 pixels = abs(barycentrics) / max(slopes, 1e-20);
    float covered = clamp((edge_width + 1.0) / 2.0 - min(pixels.x, min(pixels.y, pixels.z)), 0.0, 1.0);
    result = vec4(edge_color.rgb, edge_color.a * covered);
}
#endif
