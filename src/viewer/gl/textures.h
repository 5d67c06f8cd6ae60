// A draw list's images in OpenGL's memory.
#ifndef VIEWER_GL_TEXTURES_H
#define VIEWER_GL_TEXTURES_H

#include "scene/draw_list.h"

#include <epoxy/gl.h>

// Zero-initialise it.
typedef struct texture_set {
    ARRAY(GLuint) names; // One for each image.
    GLuint samplers[TEXTURE_SLOTS];
} texture_set;

// False if memory ran out. The set must be freed either way.
bool texture_set_create(texture_set *set, const draw_list *list);

// Binds the material's textures that are among the features, from FIRST_MAP_UNIT on.
void texture_set_bind(const texture_set *set, const draw_list *list,
                      const struct material *material, int features);

void texture_set_free(texture_set *set);

#endif
