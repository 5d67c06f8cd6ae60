// A matcap: a material's colour for every normal. It shades a dense mesh far sooner than the
// reflectance model could, wherever the colour depends on nothing else.
#ifndef RENDER_MATCAP_H
#define RENDER_MATCAP_H

#include "render/light_map.h"
#include "render/look.h"

enum { MATCAP_SIDE = 65 };

typedef struct matcap {
    const struct material *material;
    float occludable;
    light_map table; // Octahedral, in view space.
    linear_color texels[MATCAP_SIDE * MATCAP_SIDE];
} matcap;

// For a material whose only feature is WITH_LIGHT. Released with free. Null if memory ran out.
matcap *matcap_create(const look *style, const struct material *material);

#endif
