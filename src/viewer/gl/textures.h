// A draw list's images in OpenGL's memory.
#ifndef VIEWER_GL_TEXTURES_H
#define VIEWER_GL_TEXTURES_H

#include "scene/draw_list.h"

#include <epoxy/gl.h>

// Zero-initialise it.
typedef struct texture_set {
    ARRAY(GLuint) names; // One for each image, and then a white one.
    GLuint samplers[TEXTURE_SLOTS];
} texture_set;

// False if memory ran out. The set must be freed either way.
bool texture_set_create(texture_set *set, const draw_list *list);

// Binds each of the material's slots to the texture unit of its number.
void texture_set_bind(const texture_set *set, const struct material *material);

void texture_set_free(texture_set *set);

#endif
