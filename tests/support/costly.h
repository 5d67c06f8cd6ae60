// Small files that would be very costly to read naively. The benchmark uses these too, so they need
// no cmocka. Each returns false if it cannot write.
#ifndef SUPPORT_COSTLY_H
#define SUPPORT_COSTLY_H

#include <stdbool.h>
#include <stddef.h>

// An OBJ of one slanted polygon with this many long teeth.
bool write_comb(const char *path, int teeth);

// A 3MF whose one object has a name of this many bytes.
bool write_long_name(const char *path, size_t length);

// A 3MF of a red and green tetrahedron within `wrappers` objects of one component, and those within
// `levels` of ten components. Each level shifts its components, and mirrors the last.
bool write_tower_of_instances(const char *path, int wrappers, int levels);

// A square PNG of one bit a pixel, in black and white stripes that are a pixel wide.
bool write_stripes(const char *path, int side);

// An OBJ and its library, with `count` squares that each have that picture as a texture of their
// own.
bool write_striped_squares(const char *path, int count, int side);

#endif
