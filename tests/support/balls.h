// A glTF file of balls in a row before a striped wall, to show materials on.
#ifndef SUPPORT_BALLS_H
#define SUPPORT_BALLS_H

#include <stddef.h>

// For a material's textures: coloured stripes with an alpha, and a normal map of ridges.
#define STRIPES "{'index': 0}"
#define RIDGES "{'index': 1}"

// Each material is the members of its object, with ' for ". Balls have normals and two sets of
// coordinates, the second turned a quarter. Every other ball has tangents too.
void write_balls(const char *path, const char *const *materials, size_t count);

#endif
