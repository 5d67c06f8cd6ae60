// A mesh check on a thread of its own.
#ifndef SCENE_CHECK_JOB_H
#define SCENE_CHECK_JOB_H

#include "scene/check.h"
#include "scene/scene.h"

typedef struct check_job check_job;

// Checks the scene as it is now, without its section. That thread calls `when_done` at its end.
// Null if there is no memory for it.
check_job *check_job_start(const struct scene *scene, void (*when_done)(void));

bool check_job_is_done(const check_job *job);

// Null until it is done, and if it failed.
const mesh_check *check_job_result(const check_job *job);

// Call it before the scene is freed. It waits for the job, which may be null.
void check_job_free(check_job *job);

#endif
