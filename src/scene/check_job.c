#include "scene/check_job.h"

#include "scene/evaluate.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct check_job {
    draw_list list;
    mesh_check result;
    failure why;
    void (*when_done)(void);
    pthread_t thread;
    bool has_thread;
    atomic_bool done;
};

static void *work(void *argument) {
    check_job *job = argument;
    check_draw_list(&job->list, &job->result, &job->why);
    draw_list_free(&job->list);
    job->done = true;
    job->when_done();
    return NULL;
}

check_job *check_job_start(const struct scene *scene, void (*when_done)(void)) {
    check_job *job = calloc(1, sizeof *job);
    if (job) {
        job->when_done = when_done;
        job->has_thread = scene_evaluate_uncut(scene, &job->list, &job->why) &&
                          pthread_create(&job->thread, NULL, work, job) == 0;
    }
    if (job && !job->has_thread) {
        job->done = true;
    }
    return job;
}

bool check_job_is_done(const check_job *job) {
    return job->done;
}

const mesh_check *check_job_result(const check_job *job) {
    return job->done && job->has_thread && !has_failed(&job->why) ? &job->result : NULL;
}

void check_job_free(check_job *job) {
    if (!job) {
        return;
    }
    if (job->has_thread) {
        pthread_join(job->thread, NULL);
    }
    draw_list_free(&job->list);
    mesh_check_free(&job->result);
    free(job);
}
