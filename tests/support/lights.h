// Environments and textures whose effect can be worked out by hand.
#ifndef SUPPORT_LIGHTS_H
#define SUPPORT_LIGHTS_H

#include "base/color.h"

// Writes a Radiance HDR panorama. The light from each direction is a colour that `radiance` gives.
void write_panorama(const char *path, pvy_vec3 (*radiance)(pvy_vec3 direction));

// For that: 1 from everywhere; and red from +X, green from +Y and blue from +Z, each over a whole
// hemisphere. Under the latter a white surface with normal n has the colour (1 + n) / 2.
pvy_vec3 even_light(pvy_vec3 direction);
pvy_vec3 axis_lights(pvy_vec3 direction);

// A PNG of one texel.
void write_texel(const char *path, rgba8 texel);

#endif
