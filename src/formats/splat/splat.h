// Gaussian splats, which are drawn as a coloured point at the centre of each.
#ifndef FORMATS_SPLAT_SPLAT_H
#define FORMATS_SPLAT_SPLAT_H

#include "scene/asset.h"

// The colour that is the same in all directions, from its spherical harmonics of degree 0.
rgba8 splat_color(pvy_vec3 coefficients);

// Warns of what is not drawn.
void warn_of_splats(struct asset *asset);

#endif
