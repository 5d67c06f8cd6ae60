// The passes over the whole picture: the ground shadow, ambient occlusion, outlines and eye-dome
// lighting.
#ifndef VIEWER_GL_EFFECTS_H
#define VIEWER_GL_EFFECTS_H

#include "render/look.h"
#include "viewer/gl/canvas.h"

enum { GRID_STEPS = 3, EFFECT_PROGRAMS = GRID_STEPS + 8 };

// Zero-initialise it. What it needs is made on first use.
typedef struct effects {
    GLuint programs[EFFECT_PROGRAMS];
    bool tried[EFFECT_PROGRAMS];
    failure why; // Of a program that could not be built. The caller may clear it.
    GLuint vertex_array, shadow_table, grid_framebuffer;
    GLuint grids[GRID_STEPS];
    int grid_width, grid_height;
} effects;

// Both need the look's screen metrics in their uniform block, and leave the canvas ready for opaque
// geometry. The shadow goes on the cleared canvas.
void effects_draw_shadow(effects *passes, const look *style, const canvas *target);

// For a canvas that has kept the opaque geometry's surfaces.
void effects_apply(effects *passes, const look *style, const canvas *target);

void effects_free(effects *passes);

#endif
