#include "viewer/gl/canvas.h"

enum { WANTED_SAMPLES = 8 };

static void attach(const canvas *sheet, GLuint buffer, GLint samples, GLenum format, GLenum place) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, sheet->width, sheet->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
}

static void make_buffers(canvas *sheet) {
    GLint samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &samples);
    samples = samples < WANTED_SAMPLES ? samples : WANTED_SAMPLES;
    glGenRenderbuffers(3, sheet->buffers);
    glGenFramebuffers(1, &sheet->sampled);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->sampled);
    attach(sheet, sheet->buffers[0], samples, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
    attach(sheet, sheet->buffers[1], samples, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    glGenFramebuffers(1, &sheet->resolved);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->resolved);
    attach(sheet, sheet->buffers[2], 0, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
}

void canvas_begin(canvas *sheet, int width, int height, rgba8 background, double farthest_depth) {
    if (sheet->width != width || sheet->height != height) {
        canvas_free(sheet);
        sheet->width = width;
        sheet->height = height;
        make_buffers(sheet);
    }
    linear_color clear = decode_color(background);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->sampled);
    glViewport(0, 0, width, height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearColor(clear[0], clear[1], clear[2], 1);
    glClearDepth(farthest_depth);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void copy(const canvas *sheet, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, sheet->width, sheet->height, 0, 0, sheet->width, sheet->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// Samples are averaged as light; the second copy is of the bytes as they are.
void canvas_finish(const canvas *sheet) {
    copy(sheet, sheet->sampled, sheet->resolved);
    glDisable(GL_FRAMEBUFFER_SRGB);
    copy(sheet, sheet->resolved, 0);
}

void canvas_free(canvas *sheet) {
    glDeleteFramebuffers(1, &sheet->sampled);
    glDeleteFramebuffers(1, &sheet->resolved);
    glDeleteRenderbuffers(3, sheet->buffers);
    *sheet = (canvas){0};
}
