// From the options and a scene to a camera.
#ifndef APP_FRAMING_H
#define APP_FRAMING_H

#include "app/options.h"
#include "scene/scene.h"

// Each is false, and changes nothing, if the value is out of range.
bool request_size(camera_request *request, double width, double height);
bool request_field_of_view(camera_request *request, double degrees);

// "front", "iso" and so on, as azimuth and elevation in degrees.
bool find_named_view(const char *name, pvy_vec2 *angles);

// "x", "-y" and so on.
bool find_named_axis(const char *name, pvy_vec3 *axis);
const char *name_of_axis(pvy_vec3 axis);

// Fails if the margin and the insets take up the whole picture.
bool check_room_to_fit(const options *chosen, int width, int height, failure *why);

// Gives the camera its lens and direction, or the camera file's place, and makes no fit.
bool aim_camera(const camera_request *request, const scene *model, pvy_camera *camera);

// Passes `made` on, and records the usual cause if it is false.
bool check_camera_made(bool made, failure *why);

bool choose_camera(const options *chosen, const scene *model, pvy_camera *camera, failure *why);

#endif
