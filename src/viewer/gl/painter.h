// Drawing a draw list with OpenGL 3.3, as the CPU renderer draws it.
#ifndef VIEWER_GL_PAINTER_H
#define VIEWER_GL_PAINTER_H

#include "pivotry/matrices.h"
#include "render/layers.h"
#include "scene/draw_list.h"
#include "viewer/gl/buffers.h"
#include "viewer/gl/canvas.h"
#include "viewer/gl/effects.h"
#include "viewer/gl/lights.h"
#include "viewer/gl/programs.h"
#include "viewer/gl/textures.h"

typedef ARRAY(mesh_buffers) buffer_list;

typedef struct painter {
    program_set programs;
    GLuint edges_program;
    GLuint blocks[BLOCK_COUNT];
    unsigned long pass_count;
    light_textures lights;
    effects passes;
    canvas backdrop;
    const draw_list *list;         // Or null.
    buffer_list meshes;            // By their numbers in the list.
    const struct mesh *lod_meshes; // Or null.
    buffer_list lod;
    const struct mesh *proxy; // Or null.
    buffer_list proxy_buffers;
    instance_list with_proxy; // One of it, whose `mesh` is NO_INDEX, and those that it leaves out.
    texture_set textures;
    // Scratch space for sorting transparent triangles, kept from frame to frame.
    ARRAY(layer) submeshes;
    ARRAY(layer) triangles;
    index_array sorted;
    GLuint sorted_buffer;
} painter;

// Needs a current context. The painter must be freed either way.
bool painter_create(painter *paint, failure *why);
void painter_free(painter *paint);

// The list, which may be null, must last until another is set. After a failure no list is set.
bool painter_set_list(painter *paint, const draw_list *list, failure *why);

// Sets a list of the same scene as the last, or that one again after it has been rebuilt. It fails
// as painter_set_list does.
bool painter_update_list(painter *paint, const draw_list *list, failure *why);

// Gives what replaces the list's meshes on a draft canvas, and what replaces their instances. The
// meshes are kept until another list is set, and the proxy until null is given or the list changes.
void painter_offer_lod(painter *paint, const struct mesh *meshes, const struct mesh *proxy);

// Is asked, every so many primitives, whether to draw the rest. `done` is a fraction of one pass.
typedef bool paint_patience(void *context, double done);

typedef struct paint_settings {
    look_settings look;
    // A part is highlighted if its entry in `part_marks` has the bit `highlight`.
    const uint8_t *part_marks;
    unsigned highlight;
    bool marks_backfaces;    // Draws them all, in a warning colour.
    paint_patience *goes_on; // Or null.
    void *context;
} paint_settings;

// Call it right after canvas_begin. The camera's near and far planes must enclose the list's box.
// A draft has no outlines, ambient occlusion or eye-dome lighting. False if a shader could not be
// built, which is said only once for each; the rest is still drawn.
bool painter_draw(painter *paint, const pvy_camera *camera, const canvas *target,
                  const paint_settings *settings, failure *why);

#endif
