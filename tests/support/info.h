// Checks on what `pivotry info` says of a model.
#ifndef SUPPORT_INFO_H
#define SUPPORT_INFO_H

#include "pivotry/vector.h"

// Each runs `pivotry info` with these arguments.
void assert_bounds(const char *arguments, pvy_vec3 min, pvy_vec3 max);

// As "parent(child,child),other".
void assert_parts(const char *arguments, const char *wanted);

// As "walk 1.5,run 2", in seconds.
void assert_clips(const char *arguments, const char *wanted);

#endif
