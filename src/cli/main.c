#include "base/streams.h"
#include "cli/commands.h"
#include "cli/opening.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static exit_status note_inputs(const options *chosen) {
    file_set *inputs = chosen->loading.files_read;
    bool noted =
        list_named_inputs(chosen, inputs) && file_set_add_path(inputs, chosen->camera_source);
    if (!noted) {
        report(NULL, "out of memory");
    }
    return noted ? EXIT_DONE : EXIT_BAD_FILE;
}

static exit_status run_command(options *chosen, char **as_typed) {
    if (chosen->command == COMMAND_VIEW) {
        return run_view(as_typed);
    }
    exit_status status = complete_options(chosen);
    status = status == EXIT_DONE ? note_inputs(chosen) : status;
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
    reserve_standard_streams();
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
        file_set inputs = {0};
        chosen.loading.files_read = &inputs;
        status = run_command(&chosen, arguments);
        file_set_free(&inputs);
    }
    options_free(&chosen);
    free(copy);
    return (int)status;
}
