// The user's default options for the window, from $XDG_CONFIG_HOME/pivotry/options. The other
// commands never read them, so that scripts give the same result for everyone.
#ifndef VIEWER_OPTIONS_FILE_H
#define VIEWER_OPTIONS_FILE_H

#include "app/options.h"

// Adds the file's options where the command line is silent. Call it between read_options and
// complete_options. A bad line is reported and skipped, and `first_problem` gets the first such
// message. A missing file is no problem.
void read_options_file(options *chosen, failure *first_problem);

// False if there is none.
bool find_options_file(char path[PATH_MAX]);

#endif
