#include "viewer/gl/overlay_painter.h"

#include "viewer/gl/program.h"

static const char overlay_source[] = {
#include "shaders/overlay.inc"
};

static void describe_attribute(GLuint location, GLint components, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const void *start = (const void *)offset;
    glVertexAttribPointer(location, components, type, GL_TRUE, sizeof(overlay_vertex), start);
}

bool overlay_painter_create(overlay_painter *paint, failure *why) {
    *paint = (overlay_painter){.program = build_program(overlay_source, "", false, why)};
    glGenVertexArrays(1, &paint->vertex_array);
    glBindVertexArray(paint->vertex_array);
    glGenBuffers(1, &paint->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, paint->vertices);
    describe_attribute(0, 3, GL_FLOAT, offsetof(overlay_vertex, x));
    describe_attribute(1, 2, GL_FLOAT, offsetof(overlay_vertex, u));
    describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(overlay_vertex, color));
    glGenTextures(1, &paint->atlas);
    glBindTexture(GL_TEXTURE_2D, paint->atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return paint->program != 0;
}

void overlay_painter_free(overlay_painter *paint) {
    glDeleteProgram(paint->program);
    glDeleteVertexArrays(1, &paint->vertex_array);
    glDeleteBuffers(1, &paint->vertices);
    glDeleteTextures(1, &paint->atlas);
}

// The near and far planes fit the model tightly, and the grid extends past both, so depth is
// clamped.
void overlay_painter_draw(const overlay_painter *paint, overlay_geometry *drawn,
                          const canvas *target) {
    const uint8_t *atlas = font_take_atlas(drawn->letters);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, paint->atlas);
    if (atlas) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                     atlas);
    }
    glUseProgram(paint->program);
    glUniform2f(glGetUniformLocation(paint->program, "viewport"), (float)target->width,
                (float)target->height);
    glUniform1i(glGetUniformLocation(paint->program, "reversed_depth"),
                target->depth_order == PVY_DEPTH_REVERSED);
    glBindVertexArray(paint->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, paint->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(drawn->vertices.count * sizeof(overlay_vertex)),
                 drawn->vertices.items, GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);
    canvas_lay_over(target, true);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)drawn->vertices.count);
    glDisable(GL_DEPTH_CLAMP);
}
