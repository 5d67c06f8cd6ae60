// The multisampled sRGB framebuffer that the viewer draws into. A window's own framebuffer cannot
// be relied on to be either.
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

// Binds and clears it, at this size, ready for what is solid.
void canvas_begin(canvas *target, int width, int height, rgba8 background, bool is_draft);

// What is drawn from now on is blended and hides nothing. `on_ties` lets it show at the very depth
// of what is there.
void canvas_lay_over(const canvas *target, bool on_ties);

// Copies it to the window's framebuffer, and waits until all is drawn.
void canvas_finish(const canvas *target);

// After canvas_finish. False if memory ran out.
bool canvas_read(const canvas *target, picture *image);

void canvas_free(canvas *target);

#endif
