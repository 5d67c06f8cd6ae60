#include "viewer/files/loader.h"

#include <pthread.h>
#include <stdlib.h>

struct load_job {
    text_list paths;
    load_settings loading;
    scene_settings settings;
    fit_wishes wishes;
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
    check_job_free(loaded->check);
    feature_cache_free(&loaded->features);
    draw_list_free(&loaded->preview);
    picker_free(&loaded->finder);
    fit_points_free(&loaded->whole);
    fit_points_free(&loaded->focus);
    model_free(&loaded->model);
    text_list_free(&loaded->side_paths);
    file_set_free(&loaded->files_read);
    free(loaded->shadow);
    free(loaded);
    return NULL;
}

// An LOD or a check that is under way can take seconds to stop, and the window must not wait for
// it.
void loaded_model_free(loaded_model *loaded) {
    pthread_t thread;
    bool busy = loaded && (loaded->lod || (loaded->check && !check_job_is_done(loaded->check)));
    if (busy && pthread_create(&thread, NULL, free_model, loaded) == 0) {
        pthread_detach(thread);
    } else if (loaded) {
        free_model(loaded);
    }
}

bool loaded_model_gather_points(loaded_model *loaded, fit_wishes wishes, failure *why) {
    fit_wishes of_focus = wishes;
    of_focus.focus_only = true;
    const struct model *model = &loaded->model;
    fit_points_free(&loaded->focus);
    if (!wishes.focus_only) {
        fit_points_free(&loaded->whole);
    }
    return (wishes.focus_only ||
            gather_fit_points(&model->scene, &model->drawn, wishes, &loaded->whole, why)) &&
           (!(model->scene.any_marks & MARK_FOCUSED) ||
            gather_fit_points(&model->scene, &model->drawn, of_focus, &loaded->focus, why));
}

void loaded_model_forget_shadow(loaded_model *loaded) {
    if (loaded) {
        free(loaded->shadow);
        loaded->shadow = NULL;
    }
}

static void discard(load_job *job) {
    loaded_model_free(job->result);
    text_list_free(&job->paths);
    free(job);
}

static void *work(void *argument) {
    load_job *job = argument;
    loaded_model *result = job->result;
    job->loading.drops_empty_section = true;
    if (load_model((const char *const *)job->paths.items, job->paths.count, job->loading,
                   &job->settings, &result->model, &result->why) &&
        may_go_on(&job->progress, &result->why) &&
        loaded_model_gather_points(result, job->wishes, &result->why) &&
        may_go_on(&job->progress, &result->why) &&
        !picker_update(&result->finder, &result->model.drawn)) {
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

load_job *load_job_start(char *const *paths, size_t path_count, load_settings loading,
                         const scene_settings *settings, bool ignores_outliers,
                         wake_function *wake) {
    load_job *job = calloc(1, sizeof *job);
    if (!job) {
        return NULL;
    }
    job->result = calloc(1, sizeof *job->result);
    bool ready = job->result != NULL;
    for (size_t i = 0; ready && i < path_count; i++) {
        ready = text_list_add(&job->paths, span_of(paths[i]));
    }
    if (ready) {
        job->loading = loading;
        job->loading.progress = &job->progress;
        job->loading.side_paths = &job->result->side_paths;
        job->loading.files_read = &job->result->files_read;
        job->settings = *settings;
        job->wishes = (fit_wishes){.ignores_outliers = ignores_outliers, .surveys = true};
        job->wake = wake;
        if (pthread_create(&job->thread, NULL, work, job) == 0) {
            return job;
        }
    }
    discard(job);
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
    job->result = NULL;
    discard(job);
    return result;
}

void load_job_cancel(load_job *job) {
    pthread_detach(job->thread);
    job->progress.cancelled = true;
    if (atomic_exchange(&job->ended, true)) {
        discard(job);
    }
}
