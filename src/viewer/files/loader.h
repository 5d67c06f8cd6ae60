// Loading a model on a thread of its own, so that the window stays alive.
#ifndef VIEWER_FILES_LOADER_H
#define VIEWER_FILES_LOADER_H

#include "formats/load.h"
#include "scene/check_job.h"
#include "scene/fit_points.h"
#include "scene/lod.h"
#include "scene/snap.h"

// Called from another thread, to make the viewer's own look at what has changed.
typedef void wake_function(void);

typedef enum check_stage { CHECK_DUE, CHECK_RUNNING, CHECK_ENDED } check_stage;

typedef struct loaded_model {
    failure why; // If this has a cause, there is no scene.
    text_list side_paths;
    file_set files_read;
    struct model model;
    picker finder;
    fit_points whole, focus;      // The focus has no points unless some part is marked for it.
    struct ground_shadow *shadow; // On the whole's ground, or null until it is needed.
    lod_job *lod;                 // Null until frames prove slow.
    draw_list preview;            // Of a section that is moving.
    feature_cache features;
    check_job *check; // Or null. While a check is due, it is that of an earlier scene.
    check_stage check_stage;
} loaded_model;

// Gathers `focus` again, and `whole` too unless the wish is for the focus only.
bool loaded_model_gather_points(loaded_model *loaded, fit_wishes wishes, failure *why);

// Call it when the pose, the materials or the ground have changed. The model may be null.
void loaded_model_forget_shadow(loaded_model *loaded);

typedef struct load_job load_job;

// It copies its arguments, but the names in `settings` must outlast the job. Null if there is no
// memory or no thread for it. The model comes surveyed.
load_job *load_job_start(char *const *paths, size_t path_count, load_settings loading,
                         const scene_settings *settings, bool ignores_outliers,
                         wake_function *wake);

// From 0 to 1.
double load_job_progress(const load_job *job);

bool load_job_is_done(const load_job *job);

// Each ends the job. The first waits for its result. The second returns at once, and the job stops
// and cleans up by itself.
loaded_model *load_job_finish(load_job *job);
void load_job_cancel(load_job *job);

void loaded_model_free(loaded_model *loaded);

#endif
