// The points that a fit must hold: those in focus, through the whole clip if one plays.
#ifndef SCENE_FIT_POINTS_H
#define SCENE_FIT_POINTS_H

#include "geometry/envelope.h"
#include "pivotry/fit.h"
#include "scene/ground.h"
#include "scene/survey.h"

typedef struct fit_wishes {
    bool focus_only;
    bool ignores_outliers; // Leave them out of the sets.
    bool surveys;          // Find the outliers, the shape and the likely up.
} fit_wishes;

// It starts zeroed, and stays where it was gathered.
typedef struct fit_points {
    const pvy_point_set *sets;
    size_t count;      // 0 if none of it is drawn.
    pvy_box extent;    // Of all that is drawn, in focus or not. It is for the near and far planes.
    bool focused;      // The sets hold only the parts in focus.
    bool trimmed;      // They leave out outliers.
    pvy_vec3 up;       // The model's own.
    bool is_declared;  // The file's format says which way is up, and so most likely the front.
    pvy_vec3 cut_side; // Where a section's caps face, or zero.

    // From a survey. The up is that of all that is drawn, and the others are of the sets.
    pvy_vec3 likely_up;
    pvy_inliers inliers;
    pvy_shape shape;

    bool has_ground;
    bool holds_ground; // The last set is its corners.
    struct ground ground;

    ARRAY(pvy_point_set) own_sets;
    ARRAY(pvy_mat4) transforms;
    envelope posed;
} fit_points;

// `drawn` is the scene at its own time. The points last as long as that list does; for a whole
// clip, as long as the scene does. They must be freed either way.
bool gather_fit_points(const struct scene *scene, const draw_list *drawn, fit_wishes wishes,
                       fit_points *points, failure *why);

// The middle of the uncut model at its own time, or of the parts in focus if any is drawn.
bool find_model_middle(const struct scene *scene, bool ignores_outliers, pvy_vec3 *middle,
                       failure *why);

// Finds the ground under the points. Unless the fit is to cover the picture, it adds the corners of
// the shadow's patch to them. It replaces any earlier ground, and an `up` of zero gives none. False
// if memory ran out.
bool set_ground(fit_points *points, pvy_vec3 up, pvy_fit_kind fit);

// The box around the inliers if outliers are left out, and otherwise all zero.
static inline pvy_box trimmed_box(const fit_points *points) {
    return points->trimmed ? points->inliers.box : (pvy_box){0};
}

void fit_points_free(fit_points *points);

#endif
