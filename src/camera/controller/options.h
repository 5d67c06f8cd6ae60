#ifndef PIVOTRY_CONTROLLER_OPTIONS_CHECK_H
#define PIVOTRY_CONTROLLER_OPTIONS_CHECK_H

#include "pivotry/controller_options.h"

// Whether every field is in its range. Those of `fit` are checked by the fit that uses them.
bool pvy_are_controller_options(const pvy_controller_options *options);

#endif
