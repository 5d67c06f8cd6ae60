#include "cli/batch/batch.h"
#include "cli/commands.h"
#include "cli/opening.h"
#include "cli/pictures/job.h"

// One plain picture needs no other process and no temporary folder, which a sandbox may lack.
static bool needs_batch(const options *chosen, destination place) {
    const batch_request *batch = &chosen->batch;
    return place.per_model || batch->report || batch->skip_existing || batch->shard ||
           batch->timeout > 0;
}

exit_status run_render(const options *chosen) {
    destination place;
    failure why = {0};
    if (!choose_destination(chosen, &place, &why)) {
        return refuse_call(&why);
    }
    if (needs_batch(chosen, place)) {
        return run_batch(chosen, place);
    }
    prefer_huge_heap();
    json_t *result = run_job(chosen, place, chosen->files[0], chosen->output);
    bool drawn = report_job(message_subject(chosen, chosen->files[0]), result);
    json_decref(result);
    return drawn ? EXIT_DONE : EXIT_BAD_FILE;
}
