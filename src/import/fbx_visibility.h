// Assimp passes an FBX node's properties on as metadata, but only those whose type it knows, and
// "Visibility" and "Visibility Inheritance" each have a type of their own.
#ifndef IMPORT_FBX_VISIBILITY_H
#define IMPORT_FBX_VISIBILITY_H

#include <stddef.h>

// Gives both properties a plain number's type, in a text or binary file, and keeps every offset.
// They then arrive as floats or as integers.
void expose_fbx_visibility(char *bytes, size_t size);

#endif
