// What glass refracts: a picture of all the rest, before tone mapping, with mipmaps to blur it.
#ifndef RENDER_BACKDROP_H
#define RENDER_BACKDROP_H

#include "render/light_map.h"

enum { MOST_BACKDROP_LEVELS = 15 };

// Its texels are premultiplied.
struct backdrop {
    int level_count;
    light_map levels[MOST_BACKDROP_LEVELS];
    linear_color *storage; // The first level is at its start. Released with free.
};

// False if memory ran out.
bool backdrop_allocate(struct backdrop *behind, int width, int height);

// Call it once the first level is filled.
void backdrop_make_mipmaps(struct backdrop *behind);

// Trilinear, as in OpenGL.
linear_color backdrop_at(const struct backdrop *behind, float u, float v, float level);

#endif
