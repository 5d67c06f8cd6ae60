// Drawing a scene with OpenGL 3.3, as the CPU renderer draws it.
#ifndef VIEWER_GL_PAINTER_H
#define VIEWER_GL_PAINTER_H

#include "pivotry/matrices.h"
#include "render/layers.h"
#include "scene/scene.h"
#include "viewer/gl/buffers.h"
#include "viewer/gl/canvas.h"
#include "viewer/gl/textures.h"

// Between these, the plain programs are numbered by their kind of primitive.
enum { TEXTURED_PROGRAM = 0, LOD_PROGRAM = TRIANGLES + 1, PROGRAM_COUNT };

// A scene with its meshes in OpenGL's memory.
typedef struct loaded_scene {
    const scene *model; // Or null.
    ARRAY(mesh_buffers) meshes;
} loaded_scene;

typedef struct painter {
    GLuint programs[PROGRAM_COUNT];
    GLuint edges_program;
    loaded_scene whole, lod;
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

// The scene, which may be null, must last until another is set. After a failure there is none.
bool painter_set_scene(painter *paint, const scene *model, failure *why);

// An LOD for that scene, which is drawn in its place on a draft canvas. Null changes nothing.
void painter_offer_lod(painter *paint, const scene *lod);

// Draws onto a canvas that has just been begun. The camera's planes must be around the scene.
void painter_draw(painter *paint, const pvy_camera *camera, const canvas *target, bool edges);

#endif
