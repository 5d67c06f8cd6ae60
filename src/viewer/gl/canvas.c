#include "viewer/gl/canvas.h"

#include <stdlib.h>

enum { WANTED_SAMPLES = 8 };

static void attach(const canvas *target, GLuint buffer, GLint samples, GLenum format,
                   GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void make_buffers(canvas *target) {
    GLint samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &samples);
    samples = samples < WANTED_SAMPLES ? samples : WANTED_SAMPLES;
    glGenRenderbuffers(4, target->buffers);
    glGenFramebuffers(1, &target->sampled);
    glBindFramebuffer(GL_FRAMEBUFFER, target->sampled);
    attach(target, target->buffers[0], samples, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
    attach(target, target->buffers[1], samples, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    glGenFramebuffers(1, &target->resolved);
    glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
    attach(target, target->buffers[2], 0, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
    attach(target, target->buffers[3], 0, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
}

canvas canvas_create(void) {
    glEnable(GL_DEPTH_TEST);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    // Reversed depth gains its precision only in a clip space that runs from 0 to 1.
    if (!epoxy_has_gl_extension("GL_ARB_clip_control")) {
        return (canvas){.depth_order = PVY_DEPTH_STANDARD};
    }
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    return (canvas){.depth_order = PVY_DEPTH_REVERSED};
}

static void set_depth_test(const canvas *target, bool on_ties) {
    static const GLenum tests[2][2] = {[PVY_DEPTH_STANDARD] = {GL_LESS, GL_LEQUAL},
                                       [PVY_DEPTH_REVERSED] = {GL_GREATER, GL_GEQUAL}};
    glDepthFunc(tests[target->depth_order][on_ties]);
}

void canvas_lay_over(const canvas *target, bool on_ties) {
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    set_depth_test(target, on_ties);
}

void canvas_begin(canvas *target, int width, int height, rgba8 background, bool is_draft) {
    if (target->width != width || target->height != height) {
        canvas_free(target);
        target->width = width;
        target->height = height;
        make_buffers(target);
    }
    linear_color clear = decode_color(background);
    target->is_draft = is_draft;
    glBindFramebuffer(GL_FRAMEBUFFER, is_draft ? target->resolved : target->sampled);
    glViewport(0, 0, width, height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearColor(clear[0], clear[1], clear[2], 1);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    set_depth_test(target, false);
    glClearDepth(target->depth_order == PVY_DEPTH_REVERSED ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void copy(const canvas *target, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// The MSAA resolve averages in linear light. The copy to the window does no sRGB conversion.
void canvas_finish(const canvas *target) {
    if (!target->is_draft) {
        copy(target, target->sampled, target->resolved);
    }
    glDisable(GL_FRAMEBUFFER_SRGB);
    copy(target, target->resolved, 0);
    glFinish();
}

// OpenGL's rows run from the bottom.
bool canvas_read(const canvas *target, picture *image) {
    size_t width = (size_t)target->width;
    *image = (picture){target->width, target->height,
                       calloc(width * (size_t)target->height, sizeof(rgba8))};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    for (int row = 0; image->pixels && row < target->height; row++) {
        rgba8 *pixels = &image->pixels[width * (size_t)row];
        glReadPixels(0, target->height - 1 - row, target->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
        for (size_t column = 0; column < width; column++) {
            pixels[column].a = UINT8_MAX;
        }
    }
    return image->pixels != NULL;
}

void canvas_free(canvas *target) {
    glDeleteFramebuffers(1, &target->sampled);
    glDeleteFramebuffers(1, &target->resolved);
    glDeleteRenderbuffers(4, target->buffers);
    *target = (canvas){.depth_order = target->depth_order};
}
