// The points that a fit must hold: those in focus, through the whole clip if one plays.
#ifndef SCENE_FIT_POINTS_H
#define SCENE_FIT_POINTS_H

#include "geometry/envelope.h"
#include "scene/evaluate.h"

// It starts zeroed, and stays where it was gathered.
typedef struct fit_points {
    const pvy_point_set *sets;
    size_t count;   // 0 if none of it is drawn.
    pvy_box extent; // Of all that is drawn, in focus or not. It is for the near and far planes.
    bool focused;   // More may be drawn than the sets hold.
    pvy_vec3 up;    // The model's own.

    ARRAY(pvy_point_set) own_sets;
    ARRAY(pvy_mat4) transforms;
    envelope posed;
} fit_points;

// `drawn` is the scene at its own time. The points last as long as that list does; for a whole
// clip, as long as the scene does. They must be freed either way.
bool gather_fit_points(const struct scene *scene, const draw_list *drawn, bool focus_only,
                       fit_points *points, failure *why);

void fit_points_free(fit_points *points);

#endif
