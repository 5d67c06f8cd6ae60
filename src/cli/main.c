#include "cli/commands.h"
#include "cli/opening.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static exit_status run_command(options *chosen, char **as_typed) {
    if (chosen->command == COMMAND_VIEW) {
        return run_view(as_typed);
    }
    exit_status status = complete_options(chosen);
    if (status == EXIT_DONE && chosen->loading.together) {
        status = gather_scene_files(chosen);
    }
    if (status != EXIT_DONE) {
        return status;
    }
    if (chosen->command == COMMAND_RENDER) {
        return run_render(chosen);
    }
    return chosen->command == COMMAND_FIT ? run_fit(chosen) : run_info(chosen);
}

int main(int count, char **arguments) {
    // A limit on file size must be an error that is reported and cleaned up after.
    signal(SIGXFSZ, SIG_IGN);
    // Reading the options rearranges them.
    char **copy = calloc((size_t)count + 1, sizeof *copy);
    if (!copy) {
        return EXIT_BAD_FILE;
    }
    memcpy(copy, arguments, (size_t)count * sizeof *copy);
    options chosen;
    exit_status status = EXIT_DONE;
    if (read_options(count, copy, &chosen, &status)) {
        status = run_command(&chosen, arguments);
    }
    options_free(&chosen);
    free(copy);
    return (int)status;
}
