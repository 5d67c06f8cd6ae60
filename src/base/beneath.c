#include "base/beneath.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_TRIES = 16 };

int open_folder_of(const char *path) {
    char folder[PATH_MAX];
    return open(path_folder(path, folder), O_PATH | O_DIRECTORY | O_CLOEXEC);
}

int open_beneath(const char *anchor, const char *path, int flags) {
    if (!anchor) {
        return open(path, flags | O_CLOEXEC);
    }
    int folder = open_folder_of(anchor);
    if (folder < 0) {
        return -1;
    }
    struct open_how how = {.flags = (unsigned)flags | O_CLOEXEC,
                           .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
    const char *relative = path + (path_name(anchor) - anchor);
    int descriptor = -1;
    int tries = 0;
    // The kernel gives up on ".." if any file is renamed meanwhile.
    do {
        descriptor = (int)syscall(SYS_openat2, folder, relative, &how, sizeof how);
    } while (descriptor < 0 && errno == EAGAIN && ++tries < MOST_TRIES);
    int cause = errno;
    close(folder);
    errno = cause;
    return descriptor;
}
