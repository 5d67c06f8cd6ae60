#include "viewer/gl/buffers.h"

#include <stdlib.h>
#include <string.h>

// One of a mesh's arrays of values, as OpenGL is to read it.
typedef struct value_array {
    const void *items;
    size_t count, item_size;
    GLint components;
    GLenum type;
} value_array;

static value_array values_of(const struct mesh *mesh, GLuint which) {
    const value_array arrays[LOCATION_COUNT] = {
        [POSITION] = {mesh->positions.items, mesh->positions.count, sizeof(float3), 3, GL_FLOAT},
        [COLOR] = {mesh->colors.items, mesh->colors.count, sizeof(rgba8), 4, GL_UNSIGNED_BYTE},
        [NORMAL] = {mesh->normals.items, mesh->normals.count, sizeof(float3), 3, GL_FLOAT},
        [UV] = {mesh->uvs.items, mesh->uvs.count, sizeof(float2), 2, GL_FLOAT},
        [SECOND_UV_LOCATION] = {mesh->second_uvs.items, mesh->second_uvs.count, sizeof(float2), 2,
                                GL_FLOAT},
        [TANGENT_LOCATION] = {mesh->tangents.items, mesh->tangents.count, sizeof(struct tangent), 4,
                              GL_FLOAT}};
    return arrays[which];
}

// OpenGL has one index for all of a vertex's attributes. Where the mesh has more, each corner
// becomes a vertex.
static bool has_separate_indices(const struct mesh *mesh) {
    return mesh->indices[COLOR].count || mesh->indices[NORMAL].count || mesh->indices[UV].count;
}

// A corner that lacks the attribute keeps zeros.
static void gather(const struct mesh *mesh, GLuint which, char *gathered, size_t count) {
    value_array values = values_of(mesh, which);
    bool by_corner = has_separate_indices(mesh);
    for (size_t i = 0; i < count; i++, gathered += values.item_size) {
        size_t index =
            by_corner ? mesh_index(mesh, which < ATTRIBUTE_COUNT ? which : POSITION, i) : i;
        if (index < values.count) {
            memcpy(gathered, (const char *)values.items + index * values.item_size,
                   values.item_size);
        }
    }
}

static bool upload_attribute(mesh_buffers *buffers, const struct mesh *mesh, GLuint which) {
    value_array values = values_of(mesh, which);
    size_t count = has_separate_indices(mesh) ? mesh_corner_count(mesh) : mesh->positions.count;
    if (values.count == 0 || count == 0) {
        return true;
    }
    void *gathered = calloc(count, values.item_size);
    if (!gathered) {
        return false;
    }
    gather(mesh, which, gathered, count);
    for (size_t i = 0; which == POSITION && i < count; i++) {
        float3 *position = (float3 *)gathered + i;
        *position = narrow(pvy_subtract(widen(*position), buffers->center));
    }
    glGenBuffers(1, &buffers->attributes[which]);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->attributes[which]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * values.item_size), gathered, GL_STATIC_DRAW);
    glEnableVertexAttribArray(which);
    glVertexAttribPointer(which, values.components, values.type, GL_TRUE, 0, NULL);
    free(gathered);
    return true;
}

bool mesh_buffers_create(mesh_buffers *buffers, const struct mesh *mesh) {
    *buffers = (mesh_buffers){0};
    if (mesh->positions.count > 0) {
        buffers->center = widen(mesh->positions.items[0]);
    }
    glGenVertexArrays(1, &buffers->vertex_array);
    glBindVertexArray(buffers->vertex_array);
    for (GLuint which = 0; which < LOCATION_COUNT; which++) {
        if (!upload_attribute(buffers, mesh, which)) {
            return false;
        }
    }
    const index_array *indices = &mesh->indices[POSITION];
    if (indices->count > 0 && !has_separate_indices(mesh)) {
        glGenBuffers(1, &buffers->indices);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(indices->count * sizeof *indices->items),
                     indices->items, GL_STATIC_DRAW);
    }
    return glGetError() != GL_OUT_OF_MEMORY;
}

void mesh_buffers_draw(const mesh_buffers *buffers, const struct submesh *submesh) {
    static const GLenum modes[] = {
        [POINTS] = GL_POINTS, [LINES] = GL_LINES, [TRIANGLES] = GL_TRIANGLES};
    GLsizei corners = (GLsizei)(submesh->count * submesh->kind);
    glBindVertexArray(buffers->vertex_array);
    if (buffers->indices) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const void *offset = (const void *)(submesh->first_corner * sizeof(uint32_t));
        glDrawElements(modes[submesh->kind], corners, GL_UNSIGNED_INT, offset);
    } else {
        glDrawArrays(modes[submesh->kind], (GLint)submesh->first_corner, corners);
    }
}

void mesh_buffers_draw_listed(const mesh_buffers *buffers, GLuint scratch, const uint32_t *vertices,
                              size_t count) {
    glBindVertexArray(buffers->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, scratch);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices,
                 GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT, NULL);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
}

void mesh_buffers_free(mesh_buffers *buffers) {
    glDeleteVertexArrays(1, &buffers->vertex_array);
    glDeleteBuffers(LOCATION_COUNT, buffers->attributes);
    glDeleteBuffers(1, &buffers->indices);
}
