// A mesh in OpenGL's memory.
#ifndef VIEWER_GL_BUFFERS_H
#define VIEWER_GL_BUFFERS_H

#include "geometry/mesh.h"

#include <epoxy/gl.h>

// Each attribute is at the shader location of its own number, and these follow.
enum { SECOND_UV_LOCATION = ATTRIBUTE_COUNT, TANGENT_LOCATION, LOCATION_COUNT };

typedef struct mesh_buffers {
    GLuint vertex_array;
    GLuint attributes[LOCATION_COUNT];
    GLuint indices; // 0 if the vertices are in the order of the corners.
    // Subtracted from every position. Shaders have only floats, so a mesh far from its own origin
    // would jitter.
    pvy_vec3 center;
} mesh_buffers;

// False if memory ran out. The buffers must be freed either way.
bool mesh_buffers_create(mesh_buffers *buffers, const struct mesh *mesh);

void mesh_buffers_draw(const mesh_buffers *buffers, const struct submesh *submesh);

// The vertex in the buffers that a corner of the mesh has become.
static inline uint32_t mesh_buffers_vertex(const mesh_buffers *buffers, const struct mesh *mesh,
                                           size_t corner) {
    return (uint32_t)(buffers->indices ? mesh_index(mesh, POSITION, corner) : corner);
}

// Draws triangles from a list of those vertex indices, which it uploads to the `scratch` buffer.
void mesh_buffers_draw_listed(const mesh_buffers *buffers, GLuint scratch, const uint32_t *vertices,
                              size_t count);

void mesh_buffers_free(mesh_buffers *buffers);

#endif
