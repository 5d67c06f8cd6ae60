// Writing small glTF files around one buffer of test data.
#ifndef SUPPORT_GLTF_H
#define SUPPORT_GLTF_H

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

// Writes "model.gltf" and "some data.bin". `members` are more members of the root, with ' for ".
void write_gltf(const char *members);

#endif
