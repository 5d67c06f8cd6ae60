// The multisampled sRGB framebuffer that the viewer draws into. A window's own framebuffer may lack
// multisampling or sRGB.
#ifndef VIEWER_GL_CANVAS_H
#define VIEWER_GL_CANVAS_H

#include "image/picture.h"
#include "pivotry/matrices.h"

#include <epoxy/gl.h>

typedef struct canvas {
    pvy_depth_order depth_order;
    int width, height;
    bool is_draft; // This frame goes straight to `resolved`, with one sample a pixel.
    GLuint sampled, resolved;
    GLuint buffers[4];
} canvas;

// Needs a current context, whose depth and blending it sets up.
canvas canvas_create(void);

// Binds and clears the canvas at this size, ready for opaque geometry.
void canvas_begin(canvas *target, int width, int height, rgba8 background, bool is_draft);

// Turns blending on and depth writes off. With `on_ties`, the depth test also passes at equal
// depth.
void canvas_lay_over(const canvas *target, bool on_ties);

// Copies the canvas to the window's framebuffer, and waits until drawing has finished.
void canvas_finish(const canvas *target);

// After canvas_finish. False if memory ran out.
bool canvas_read(const canvas *target, picture *image);

void canvas_free(canvas *target);

#endif
