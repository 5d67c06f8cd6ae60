// GLSL's types in C, for the headers that both renderers compile. The window's shaders get the same
// names from viewer/gl/shaders/language.glsl.
//
// In such a header, a vector's components are v[0] to v[3], a float literal ends in F, and there
// are no pointers, casts or overloads.
#ifndef BASE_SHADER_TYPES_H
#define BASE_SHADER_TYPES_H

#include "base/color.h"

// A vec3's fourth lane holds anything, and nothing may read it.
typedef linear_color vec3, vec4;

#define vec3(x, y, z) ((vec3){x, y, z, 0})
#define vec4(x, y, z, w) ((vec4){x, y, z, w})

#define SHADER_CONSTANT(name, value) enum { name = (value) }
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type's name.
#define SHADER_STRUCT(name)                                                                        \
    typedef struct name name;                                                                      \
    struct name
// NOLINTEND(bugprone-macro-parentheses)

// Structs are passed by value, which costs nothing once inlined.
#define SHADER_FUNCTION __attribute__((always_inline)) static inline

#endif
