// The window is a program of its own, so that this one starts without SDL and OpenGL.
#include "base/sibling.h"
#include "cli/commands.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

exit_status run_view(char **arguments) {
    char viewer[PATH_MAX];
    find_sibling_program("pivotry-view", viewer);
    execv(viewer, arguments);
    report(viewer, "cannot start the viewer: %s; `pivotry render` works without it",
           strerror(errno));
    return EXIT_BAD_FILE;
}
