#include "cli/pictures/interruption.h"

#include <signal.h>

static const output_set *_Atomic pending;

static void discard_and_end(int number) {
    const output_set *outputs = pending;
    if (outputs) {
        outputs_unlink_temporaries(outputs);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void discard_on_signal(const output_set *outputs) {
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGPIPE, SIGXCPU};
    pending = outputs;
    for (size_t i = 0; outputs && i < COUNT_OF(endings); i++) {
        struct sigaction action;
        // One that is ignored, as under nohup, stays so.
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = discard_and_end;
            sigfillset(&action.sa_mask);
            sigaction(endings[i], &action, NULL);
        }
    }
}
