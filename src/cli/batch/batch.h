// Rendering many files in worker processes, so that a crash or a hang affects only one file.
#ifndef CLI_BATCH_BATCH_H
#define CLI_BATCH_BATCH_H

#include "cli/pictures/destination.h"

exit_status run_batch(const options *chosen, destination place);

#endif
