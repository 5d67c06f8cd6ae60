// What the controller knows of the model.
#ifndef PIVOTRY_SUBJECT_H
#define PIVOTRY_SUBJECT_H

#include "pivotry/controller_state.h"

// With no model, the camera's first distance stands in for its size.
pvy_subject pvy_unknown_subject(const pvy_camera *camera);

// `sets` may be null.
pvy_subject pvy_make_subject(const pvy_point_set *sets, size_t set_count, pvy_box box);

// Widens the range of distances to hold this camera's.
void pvy_make_room_for(pvy_subject *subject, const pvy_camera *camera);

// A turntable fit also makes its axis the subject's centre.
pvy_status pvy_fit_subject(pvy_controller_state *state, pvy_camera *camera);

bool pvy_sees_whole_subject(const pvy_subject *subject, const pvy_camera *camera);

void pvy_fit_planes_to_subject(const pvy_subject *subject, pvy_camera *camera);

#endif
