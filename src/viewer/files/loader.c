#include "viewer/files/loader.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct load_job {
    char path[PATH_MAX];
    load_settings options;
    read_progress progress;
    wake_function *wake;
    pthread_t thread;
    loaded_model *result;
    // Set by whichever comes first, the work's end or its cancelling. The other then cleans up.
    atomic_bool ended;
};

static void *free_model(void *argument) {
    loaded_model *loaded = argument;
    lod_free(loaded->lod);
    picker_free(&loaded->finder);
    scene_free(&loaded->model);
    text_list_free(&loaded->side_paths);
    free(loaded);
    return NULL;
}

// An LOD that is being made can take seconds to stop, and the window must not wait for it.
void loaded_model_free(loaded_model *loaded) {
    pthread_t thread;
    if (loaded && loaded->lod && pthread_create(&thread, NULL, free_model, loaded) == 0) {
        pthread_detach(thread);
    } else if (loaded) {
        free_model(loaded);
    }
}

static void discard(load_job *job) {
    loaded_model_free(job->result);
    free(job);
}

static void *work(void *argument) {
    load_job *job = argument;
    loaded_model *result = job->result;
    if (load_scene(job->path, job->options, &result->model, &result->why) &&
        !picker_create(&result->finder, &result->model)) {
        out_of_memory(&result->why);
    }
    wake_function *wake = job->wake;
    if (atomic_exchange(&job->ended, true)) {
        discard(job);
    } else {
        wake();
    }
    return NULL;
}

load_job *load_job_start(const char *path, load_settings options, wake_function *wake) {
    load_job *job = calloc(1, sizeof *job);
    loaded_model *result = calloc(1, sizeof *result);
    if (job && result) {
        snprintf(job->path, sizeof job->path, "%s", path);
        job->options = options;
        job->options.progress = &job->progress;
        job->options.side_paths = &result->side_paths;
        job->wake = wake;
        job->result = result;
        if (pthread_create(&job->thread, NULL, work, job) == 0) {
            return job;
        }
    }
    free(result);
    free(job);
    return NULL;
}

double load_job_progress(const load_job *job) {
    return job->progress.thousandths / 1000.0;
}

bool load_job_is_done(const load_job *job) {
    return job->ended;
}

loaded_model *load_job_finish(load_job *job) {
    pthread_join(job->thread, NULL);
    loaded_model *result = job->result;
    free(job);
    return result;
}

void load_job_cancel(load_job *job) {
    pthread_detach(job->thread);
    job->progress.cancelled = true;
    if (atomic_exchange(&job->ended, true)) {
        discard(job);
    }
}
