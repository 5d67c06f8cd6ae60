#include "viewer/gl/canvas.h"

#include "base/array.h"

#include <stdlib.h>

enum { WANTED_SAMPLES = 8 };

static void define_texture(const canvas *target, int which, GLenum format) {
    bool sampled = which < RESOLVED_COLORS;
    glBindTexture(sampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, target->textures[which]);
    if (sampled) {
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, target->samples, format, target->width,
                                target->height, GL_TRUE);
        return;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, target->width, target->height, 0,
                 which == RESOLVED_DEPTHS ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

// `depths` may be 0.
static GLuint make_framebuffer(GLuint colors, GLuint depths) {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colors, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths, 0);
    return name;
}

static int sample_count(void) {
    static const GLenum limits[] = {GL_MAX_COLOR_TEXTURE_SAMPLES, GL_MAX_DEPTH_TEXTURE_SAMPLES};
    GLint samples = WANTED_SAMPLES;
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        GLint most = 1;
        glGetIntegerv(limits[i], &most);
        samples = most < samples ? most : samples;
    }
    return samples;
}

static void make_buffers(canvas *target) {
    const GLuint *textures = target->textures;
    const GLenum formats[CANVAS_TEXTURES] = {target->format, GL_DEPTH_COMPONENT32F, GL_RGBA8,
                                             target->format, GL_DEPTH_COMPONENT32F};
    target->samples = sample_count();
    glGenTextures(CANVAS_TEXTURES, target->textures);
    for (int which = 0; which < CANVAS_TEXTURES; which++) {
        define_texture(target, which, formats[which]);
    }
    target->resolved = make_framebuffer(textures[RESOLVED_COLORS], textures[RESOLVED_DEPTHS]);
    target->colors_only = make_framebuffer(textures[SAMPLED_COLORS], 0);
    target->sampled = make_framebuffer(textures[SAMPLED_COLORS], textures[SAMPLED_DEPTHS]);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, textures[SAMPLED_SURFACES], 0);
}

canvas canvas_create(GLenum format) {
    // Reversed depth gains its precision only in a clip space that runs from 0 to 1.
    if (!epoxy_has_gl_extension("GL_ARB_clip_control")) {
        return (canvas){.depth_order = PVY_DEPTH_STANDARD, .format = format};
    }
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    return (canvas){.depth_order = PVY_DEPTH_REVERSED, .format = format};
}

static void set_depth_test(const canvas *target, bool on_ties) {
    static const GLenum tests[2][2] = {[PVY_DEPTH_STANDARD] = {GL_LESS, GL_LEQUAL},
                                       [PVY_DEPTH_REVERSED] = {GL_GREATER, GL_GEQUAL}};
    glDepthFunc(tests[target->depth_order][on_ties]);
}

void canvas_lay_over(const canvas *target, bool on_ties) {
    glDrawBuffer(GL_COLOR_ATTACHMENT0);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    set_depth_test(target, on_ties);
}

void canvas_resume(const canvas *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->is_draft ? target->resolved : target->sampled);
    glDrawBuffer(GL_COLOR_ATTACHMENT0);
    glViewport(0, 0, target->width, target->height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    set_depth_test(target, false);
}

void canvas_keep_surfaces(const canvas *target) {
    const GLfloat zero = 128.0F / 255;
    glBindFramebuffer(GL_FRAMEBUFFER, target->sampled);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glClearBufferfv(GL_COLOR, 1, (const GLfloat[]){zero, zero, zero, zero});
}

void canvas_begin(canvas *target, int width, int height, rgba8 background, bool is_draft) {
    if (target->width != width || target->height != height) {
        canvas_free(target);
        target->width = width;
        target->height = height;
        make_buffers(target);
    }
    linear_color clear = decode_color(background);
    target->background = background;
    target->is_draft = is_draft;
    canvas_resume(target);
    glClearColor(clear[0], clear[1], clear[2], 1);
    glClearDepth(target->depth_order == PVY_DEPTH_REVERSED ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void copy(const canvas *target, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void canvas_resolve(const canvas *target) {
    if (!target->is_draft) {
        copy(target, target->sampled, target->resolved);
    }
}

// The copy to the window does no sRGB conversion.
void canvas_finish(const canvas *target) {
    canvas_resolve(target);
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
    glDeleteFramebuffers(1, &target->colors_only);
    glDeleteTextures(CANVAS_TEXTURES, target->textures);
    *target = (canvas){.depth_order = target->depth_order, .format = target->format};
}
