// Drawing a scene with OpenGL 3.3, as the CPU renderer draws it.
#ifndef VIEWER_GL_PAINTER_H
#define VIEWER_GL_PAINTER_H

#include "model/scene.h"
#include "pivotry/matrices.h"
#include "render/layers.h"
#include "viewer/gl/buffers.h"
#include "viewer/gl/canvas.h"
#include "viewer/gl/textures.h"

enum { PROGRAM_COUNT = 4 };

typedef struct painter {
    canvas sheet;
    GLuint programs[PROGRAM_COUNT]; // For textured triangles, and then by kind of primitive.
    pvy_depth_order depth_order;
    const scene *model;
    ARRAY(mesh_buffers) meshes;
    texture_set textures;
    // Room to sort what is see-through, kept from frame to frame.
    ARRAY(layer) parts;
    ARRAY(layer) triangles;
    index_array sorted;
    GLuint sorted_buffer;
} painter;

// Needs a current context. The painter must be freed either way.
bool painter_create(painter *paint, failure *why);
void painter_free(painter *paint);

// The scene must last until another is set.
bool painter_set_scene(painter *paint, const scene *model, failure *why);

// Draws into the window's framebuffer, at the size of the camera's viewport.
void painter_draw(painter *paint, const pvy_camera *camera, rgba8 background);

#endif
