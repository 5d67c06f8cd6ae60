// From a scene to its cameras, and to what its pictures need of the fit.
#ifndef SCENE_STAGING_H
#define SCENE_STAGING_H

#include "scene/series.h"

typedef struct staging {
    pvy_box cue_box; // As in look_settings.
    bool has_ground; // For a shadow.
    struct ground ground;
} staging;

// Fills in the series' cameras, fitted to what is in focus. `drawn` is the scene at its own time.
// With null for `cameras`, it only finds the staging.
bool stage_scene(const struct scene *scene, const draw_list *drawn, const framing_settings *framing,
                 const series_settings *series, pvy_camera *cameras, staging *stage, failure *why);

#endif
