// The model's shader programs. Each is compiled when it is first needed, with only what it needs.
#ifndef VIEWER_GL_PROGRAMS_H
#define VIEWER_GL_PROGRAMS_H

#include "base/failure.h"
#include "geometry/mesh.h"

#include <epoxy/gl.h>

// A material's textures take the units from FIRST_MAP_UNIT on, in the order of their slots.
enum { ENVIRONMENT_UNIT, DFG_UNIT, BACKDROP_UNIT, FIRST_MAP_UNIT };

// The binding points of the uniform blocks.
enum { LIGHTING_BLOCK, MATERIAL_BLOCK, SCREEN_BLOCK, BLOCK_COUNT };

typedef struct program_key {
    int features;
    primitive_kind kind;
    bool alpha_tested, lit_by_vertex, marks_backfaces;
} program_key;

typedef struct model_program {
    program_key key;
    int features;        // The key's, less the textures that there are no units for.
    GLuint name;         // 0 if it could not be built.
    unsigned long stamp; // For the caller to mark what it has set.
} model_program;

// Zero-initialise it.
typedef struct program_set {
    ARRAY(model_program) programs;
    failure why; // Of a program that could not be built. The caller may clear it.
} program_set;

// Null if it cannot be built. It is valid until the next call.
model_program *find_program(program_set *set, program_key key);

void program_set_free(program_set *set);

#endif
