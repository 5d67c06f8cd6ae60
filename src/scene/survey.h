// Hands a draw list to the library, to find its outliers and measure its shape.
#ifndef SCENE_SURVEY_H
#define SCENE_SURVEY_H

#include "pivotry/outliers.h"
#include "pivotry/shape.h"
#include "scene/evaluate.h"

// Past this many instances no outlier is looked for, and the shape is that of a sample.
enum { MOST_SURVEYED_INSTANCES = 250000 };

// Surveys all that is drawn, or only the parts in focus. The shape is that of the inliers; it may
// be null if it is not wanted. With nothing to survey, both are all zero.
bool survey_draw_list(const struct scene *scene, const draw_list *drawn, bool focus_only,
                      pvy_inliers *inliers, pvy_shape *shape, failure *why);

// The up axis that the shape suggests, weighed against what the file says.
pvy_vec3 choose_up_axis(const struct asset *asset, const draw_list *drawn, const pvy_shape *shape);

#endif
