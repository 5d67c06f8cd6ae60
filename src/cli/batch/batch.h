// Rendering many files, each out of harm's way in a worker process.
#ifndef CLI_BATCH_BATCH_H
#define CLI_BATCH_BATCH_H

#include "cli/pictures/destination.h"

exit_status run_batch(const options *chosen, destination place);

#endif
