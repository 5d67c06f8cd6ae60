// Drawing a draw list with OpenGL 3.3, as the CPU renderer draws it.
#ifndef VIEWER_GL_PAINTER_H
#define VIEWER_GL_PAINTER_H

#include "pivotry/matrices.h"
#include "render/layers.h"
#include "scene/draw_list.h"
#include "viewer/gl/buffers.h"
#include "viewer/gl/canvas.h"
#include "viewer/gl/textures.h"

// Between these, the plain programs are numbered by their kind of primitive.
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
    // Room to sort what is see-through, kept from frame to frame.
    ARRAY(layer) submeshes;
    ARRAY(layer) triangles;
    index_array sorted;
    GLuint sorted_buffer;
} painter;

// Needs a current context. The painter must be freed either way.
bool painter_create(painter *paint, failure *why);
void painter_free(painter *paint);

// The list, which may be null, must last until another is set. After a failure there is none.
bool painter_set_list(painter *paint, const draw_list *list, failure *why);

// After that list has been made again from the same scene. It fails in the same way.
bool painter_update_pose(painter *paint, failure *why);

// Simplified meshes, which take the place of the list's on a draft canvas. Null changes nothing.
void painter_offer_lod(painter *paint, const struct mesh *meshes);

typedef struct paint_settings {
    bool edges;
    // A part is highlighted if its item of `part_marks` has the bit `highlight`.
    const uint8_t *part_marks;
    unsigned highlight;
} paint_settings;

// Draws onto a canvas that has just been begun. The camera's planes must be around the list's box.
void painter_draw(painter *paint, const pvy_camera *camera, const canvas *target,
                  paint_settings settings);

#endif
