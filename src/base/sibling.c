#include "base/sibling.h"

#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>

void find_sibling_program(const char *name, char path[PATH_MAX]) {
    // The path that this process was started by. Unlike /proc/self/exe, it is available in any
    // sandbox.
    const char *started = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    char resolved[PATH_MAX];
    const char *own = realpath(started, resolved) ? resolved : started;
    snprintf(path, PATH_MAX, "%.*s%s", (int)(path_name(own) - own), own, name);
}
