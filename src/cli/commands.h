// The commands of `pivotry`, each in a file of its own.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "app/options.h"

exit_status run_render(const options *chosen);
exit_status run_fit(const options *chosen);
exit_status run_info(const options *chosen);

// Becomes pivotry-view, with the command line as it was typed. Returns only if that fails.
exit_status run_view(char **arguments);

#endif
