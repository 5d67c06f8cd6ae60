// Reading the properties of Assimp's materials. Its AI_MATKEY_ macros give the key, the type and
// the index together.
#ifndef IMPORT_PROPERTIES_H
#define IMPORT_PROPERTIES_H

#include <assimp/material.h>
#include <stdbool.h>

double number_or(double absent, const struct aiMaterial *material, const char *key, unsigned type,
                 unsigned index);

// 0 if it is absent.
int integer_of(const struct aiMaterial *material, const char *key, unsigned type, unsigned index);

// Clamps it to the range from 0 to 1. Leaves `rgba` as it is if there is no such colour.
bool read_color(double rgba[4], const struct aiMaterial *material, const char *key, unsigned type,
                unsigned index);

static inline bool is_black(const double rgba[4]) {
    return rgba[0] + rgba[1] + rgba[2] == 0;
}

static inline bool is_gray(const double rgba[4]) {
    return rgba[0] == rgba[1] && rgba[1] == rgba[2];
}

#endif
