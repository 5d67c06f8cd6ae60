// Finding the project's other programs, which lie in the same folder as this one.
#ifndef BASE_SIBLING_H
#define BASE_SIBLING_H

#include <limits.h>

void find_sibling_program(const char *name, char path[PATH_MAX]);

#endif
