#include "import/sandbox.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int open_readable_folder(const side_file_rules *rules) {
    if (rules->scope == SIDE_FILES_NONE || rules->holder->archive) {
        return -1;
    }
    return rules->scope == SIDE_FILES_ANY ? open("/", O_PATH | O_CLOEXEC)
                                          : open_folder_of(rules->model_path);
}

void enter_sandbox(const side_file_rules *rules) {
    // All the rights of Landlock's first version.
    struct landlock_ruleset_attr handled = {.handled_access_fs =
                                                2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) {
        return;
    }
    struct landlock_path_beneath_attr readable = {
        LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR, open_readable_folder(rules)};
    if (readable.parent_fd >= 0) {
        syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &readable, 0);
        close(readable.parent_fd);
    }
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    syscall(SYS_landlock_restrict_self, ruleset, 0);
    close(ruleset);
}
