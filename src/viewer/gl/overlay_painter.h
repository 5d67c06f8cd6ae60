// Drawing the overlay geometry over the model.
#ifndef VIEWER_GL_OVERLAY_PAINTER_H
#define VIEWER_GL_OVERLAY_PAINTER_H

#include "base/failure.h"
#include "viewer/gl/canvas.h"
#include "viewer/overlay/geometry.h"

typedef struct overlay_painter {
    GLuint program, vertex_array, vertices, atlas;
} overlay_painter;

// The painter must be freed either way.
bool overlay_painter_create(overlay_painter *paint, failure *why);
void overlay_painter_free(overlay_painter *paint);

void overlay_painter_draw(const overlay_painter *paint, overlay_geometry *drawn,
                          const canvas *target);

#endif
