// A multisampled framebuffer that the viewer draws into. A window's own may lack multisampling or
// sRGB, and its samples cannot be read.
#ifndef VIEWER_GL_CANVAS_H
#define VIEWER_GL_CANVAS_H

#include "image/picture.h"
#include "pivotry/matrices.h"

#include <epoxy/gl.h>

enum {
    SAMPLED_COLORS,
    SAMPLED_DEPTHS,
    SAMPLED_SURFACES, // What the screen-space effects need of each sample.
    RESOLVED_COLORS,
    RESOLVED_DEPTHS,
    CANVAS_TEXTURES
};

typedef struct canvas {
    pvy_depth_order depth_order;
    GLenum format; // Of its colours.
    int width, height, samples;
    rgba8 background;
    bool is_draft; // This frame goes straight to `resolved`, with one sample a pixel.
    GLuint sampled, resolved;
    GLuint colors_only; // The sampled colours alone, to draw on while the other textures are read.
    GLuint textures[CANVAS_TEXTURES];
} canvas;

// Needs a current context, whose depth it sets up.
canvas canvas_create(GLenum format);

// Binds and clears the canvas at this size, ready for opaque geometry.
void canvas_begin(canvas *target, int width, int height, rgba8 background, bool is_draft);

// Binds it again, ready for opaque geometry, after something else has been drawn.
void canvas_resume(const canvas *target);

// Clears the surfaces, and draws into them too until canvas_lay_over. Not for a draft.
void canvas_keep_surfaces(const canvas *target);

// Turns alpha blending on and depth writes off. With `on_ties`, the depth test also passes at equal
// depth.
void canvas_lay_over(const canvas *target, bool on_ties);

// Averages the samples into RESOLVED_COLORS, in linear light.
void canvas_resolve(const canvas *target);

// Resolves the canvas, copies it to the window's framebuffer, and waits until drawing has finished.
void canvas_finish(const canvas *target);

// After canvas_finish. False if memory ran out.
bool canvas_read(const canvas *target, picture *image);

void canvas_free(canvas *target);

#endif
