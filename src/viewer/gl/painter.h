// Drawing a draw list with OpenGL 3.3, as the CPU renderer draws it.
#ifndef VIEWER_GL_PAINTER_H
#define VIEWER_GL_PAINTER_H

#include "pivotry/matrices.h"
#include "render/layers.h"
#include "scene/draw_list.h"
#include "viewer/gl/buffers.h"
#include "viewer/gl/canvas.h"
#include "viewer/gl/textures.h"

// The programs between TEXTURED_PROGRAM and LOD_PROGRAM are untextured, indexed by primitive_kind.
enum { TEXTURED_PROGRAM = 0, LOD_PROGRAM = TRIANGLES + 1, PROGRAM_COUNT };

typedef ARRAY(mesh_buffers) buffer_list;

typedef struct painter {
    GLuint programs[PROGRAM_COUNT];
    GLuint edges_program;
    const draw_list *list;         // Or null.
    buffer_list meshes;            // By their numbers in the list.
    const struct mesh *lod_meshes; // Or null.
    buffer_list lod;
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

// Call it after the list has been rebuilt from the same scene. It fails as painter_set_list does.
bool painter_update_pose(painter *paint, failure *why);

// Gives LOD meshes, which replace the list's meshes on a draft canvas. Null changes nothing.
void painter_offer_lod(painter *paint, const struct mesh *meshes);

typedef struct paint_settings {
    bool edges;
    // A part is highlighted if its entry in `part_marks` has the bit `highlight`.
    const uint8_t *part_marks;
    unsigned highlight;
    pvy_box cue_box; // As in render_settings.
} paint_settings;

// Call it right after canvas_begin. The camera's near and far planes must enclose the list's box.
void painter_draw(painter *paint, const pvy_camera *camera, const canvas *target,
                  paint_settings settings);

#endif
