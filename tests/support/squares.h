// A square from (0, 0, 0) to (1, 1, 0) in formats that Assimp reads, and checks on how it looks.
// Its texture coordinates are its x and y.
#ifndef SUPPORT_SQUARES_H
#define SUPPORT_SQUARES_H

#include "base/color.h"

// The samplers "base" and "mask" lead to base.png and mask.png.
#define COLLADA_MAP(term, sampler)                                                                 \
    "<" term "><texture texture='" sampler "' texcoord='UV'/></" term ">"
#define COLLADA_COLOR(term, rgba) "<" term "><color>" rgba "</color></" term ">"

// `shading` is the content of its effect's technique.
void write_collada_square(const char *path, const char *material_name, const char *shading);

// Any may be null. With no `material` it has none.
typedef struct fbx_square {
    const char *settings;      // Global properties.
    const char *material;      // Properties.
    const char *vertex_colors; // Sixteen numbers, from the bottom left counter-clockwise.
    const char *base_map;      // The properties of a diffuse texture, base.png.
    const char *mask_use;      // The material's property that mask.png is a texture for.
} fbx_square;

void write_fbx_square(const char *path, fbx_square square);

// `tag` is the root's attributes. The rest go in the root, and in the upper left triangle. The
// square lies in the XZ plane, since Z is up.
void write_amf_square(const char *path, const char *tag, const char *in_root,
                      const char *in_triangle);

// A picture whose quarters, in reading order, have these colours.
void write_quarters(const char *path, const rgba8 colors[4]);

// Renders from the front with these arguments, and checks a pixel in each quarter, in reading
// order. Only the alpha of a clear colour counts. Returns what was printed on standard error.
const char *assert_quarters(const char *arguments, const rgba8 wanted[4]);

// The same, for a square of one colour.
const char *assert_square(const char *arguments, rgba8 wanted);

#endif
