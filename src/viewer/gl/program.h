// Shader programs. Their source is in shaders/, and the build puts it into the executable.
#ifndef VIEWER_GL_PROGRAM_H
#define VIEWER_GL_PROGRAM_H

#include "base/failure.h"

#include <epoxy/gl.h>

// One source holds all the stages, each under #ifdef VERTEX, GEOMETRY or FRAGMENT. `definitions` is
// put in front of it. Returns 0 on failure.
GLuint build_program(const char *source, const char *definitions, bool with_geometry, failure *why);

// For the program that is in use. A name that it lacks is passed over.
void set_integer(GLuint program, const char *name, int value);
void connect_block(GLuint program, const char *name, GLuint binding);

#endif
