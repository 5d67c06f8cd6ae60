// Writing small glTF files around one buffer of test data.
#ifndef SUPPORT_GLTF_H
#define SUPPORT_GLTF_H

#include <stddef.h>

// Its accessors:
//   0  the corners of the unit square, counter-clockwise from the origin
//   1  their texture coordinates
//   2  the indices 0 1 2 0 2 3
//   3  the corners as 16-bit integers, times 1000
//   4  joints: 0 for the lower corners and 1 for the upper
//   5  weights of 1
//   6  the indices 1 2 7
//   7  two billion elements with no buffer
#define SQUARE "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': 2}"

// A mesh of that square.
#define PAINTED(material)                                                                          \
    "{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': 2, "              \
    "'material': " #material "}]}"

// Gives the next file one more accessor of floats. They are numbered from 8.
void add_gltf_floats(size_t components, const float *values, size_t count);
#define GLTF_FLOATS(components, ...)                                                               \
    add_gltf_floats(components, (const float[]){__VA_ARGS__},                                      \
                    sizeof((float[]){__VA_ARGS__}) / sizeof(float))

// Writes "model.gltf" and "some data.bin". `members` are more members of the root, with ' for ".
void write_gltf(const char *members);

// The square, skinned. Its top edge slides 4 along X in the 2 seconds of the clip "slide". A second
// clip has no name and does nothing.
void write_sliding_gltf(void);

// Two red squares side by side. The variant "Sea" makes the left one blue, and "Sea and grass" also
// gives the right one "green.png".
void write_variant_gltf(void);

#endif
