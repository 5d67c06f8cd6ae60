// The multisampled sRGB framebuffer that the viewer draws into. A window's own framebuffer cannot
// be relied on to be either.
#ifndef VIEWER_GL_CANVAS_H
#define VIEWER_GL_CANVAS_H

#include "base/color.h"

#include <epoxy/gl.h>

// It starts zeroed.
typedef struct canvas {
    int width, height;
    GLuint sampled, resolved;
    GLuint buffers[3];
} canvas;

// Binds and clears it, at this size.
void canvas_begin(canvas *sheet, int width, int height, rgba8 background, double farthest_depth);

// Copies it to the window's framebuffer.
void canvas_finish(const canvas *sheet);

void canvas_free(canvas *sheet);

#endif
