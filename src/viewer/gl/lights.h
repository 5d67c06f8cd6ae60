// An environment and the table of the lobes' albedos, in OpenGL's memory.
#ifndef VIEWER_GL_LIGHTS_H
#define VIEWER_GL_LIGHTS_H

#include "render/environment/environment.h"

#include <epoxy/gl.h>

// Zero-initialise it.
typedef struct light_textures {
    const struct environment *source;
    GLuint atlas, dfg;
    float levels[ENVIRONMENT_LEVELS][2]; // Each one's first row in the atlas, and its side.
} light_textures;

// Binds both to their units, and first uploads them if the environment is new.
void light_textures_bind(light_textures *lights, const struct environment *source);

void light_textures_free(light_textures *lights);

// Binds a texture, to be sampled by its own parameters, and leaves its unit active.
void bind_plainly(GLuint unit, GLenum kind, GLuint name);

// Gives the bound texture this size, in floats, with bilinear filtering. `texels` may be null.
void define_float_texture(int width, int height, GLenum format, const linear_color *texels);

#endif
