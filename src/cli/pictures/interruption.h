// Leaving no temporary file behind when a signal ends the process.
#ifndef CLI_PICTURES_INTERRUPTION_H
#define CLI_PICTURES_INTERRUPTION_H

#include "base/output.h"

// It holds for this set until the next call. Null is for none.
void discard_on_signal(const output_set *outputs);

#endif
