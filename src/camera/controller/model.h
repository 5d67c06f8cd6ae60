// What the controller knows of the model.
#ifndef PIVOTRY_MODEL_H
#define PIVOTRY_MODEL_H

#include "pivotry/controller_state.h"

// With no model, the camera's first distance stands in for its size.
pvy_model_bounds pvy_unknown_model(const pvy_camera *camera);

// `sets` may be null.
pvy_model_bounds pvy_make_model(const pvy_point_set *sets, size_t set_count, pvy_box box);

// Widens the range of distances to hold this camera's.
void pvy_make_room_for(pvy_model_bounds *model, const pvy_camera *camera);

// A turntable fit also makes its axis the model's centre.
pvy_status pvy_fit_model(pvy_controller_state *state, pvy_camera *camera);

bool pvy_sees_whole_model(const pvy_model_bounds *model, const pvy_camera *camera);

void pvy_fit_planes_to_model(const pvy_model_bounds *model, pvy_camera *camera);

#endif
