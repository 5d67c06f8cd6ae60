// From what the user asked for and the points of a scene to a camera.
#ifndef SCENE_FRAMING_H
#define SCENE_FRAMING_H

#include "pivotry/fit.h"
#include "scene/fit_points.h"

// A view whose angles are NaN stands for the best one.
static inline bool is_best_view(pvy_vec2 view) {
    return isnan(view.x);
}

// What the command line and a camera file ask of the camera. Zero means "not said" throughout.
typedef struct camera_request {
    int width, height;
    pvy_vec3 world_up;
    double field_of_view; // Degrees.
    bool chooses_up;      // From the shape. It overrides `world_up`.
    bool orthographic;
    bool has_view;
    pvy_vec2 view; // Azimuth and elevation, in degrees.
    // Only a camera file says these.
    bool has_pose;
    pvy_vec3 eye, target, up;
    double orthographic_height;
    pvy_vec2 lens_shift;
    double pixel_aspect; // A pixel's width over its height.
    pvy_vec2 planes;     // Near and far. No fit or picture uses them.
    // Or null. It stands for all the above, but for the choice of the up axis and the best view.
    const pvy_camera *start;
} camera_request;

// Whether it gives the up axis itself, and leaves it neither to the file nor to the shape.
static inline bool names_up(const camera_request *request) {
    return !request->chooses_up && pvy_length(request->world_up) > 0;
}

typedef struct framing_settings {
    camera_request camera;
    pvy_fit_kind fit;
    bool has_fit; // Otherwise a turntable and a data set choose their own kind.
    bool ignores_outliers;
    bool has_shadow; // A fit leaves room for it.
    pvy_fit_options fit_options;
} framing_settings;

// Each is false, and changes nothing, if the value is out of range.
bool request_size(camera_request *request, double width, double height);
bool request_field_of_view(camera_request *request, double degrees);

// Fails if the margin and the insets take up the whole picture.
bool check_room_to_fit(const pvy_fit_options *fit, int width, int height, failure *why);

// The up axis that the request comes to for this model.
pvy_vec3 requested_up(const camera_request *request, const fit_points *points);

// Turns the camera to the best view of surveyed points, or else to the default view.
bool turn_to_best_view(const fit_points *points, pvy_insets insets, pvy_camera *camera);

// Gives the camera its lens and direction, or the camera file's place, and makes no fit.
bool aim_camera(const framing_settings *framing, const fit_points *points, pvy_camera *camera);

// Passes `made` on, and records the usual cause if it is false.
bool check_camera_made(bool made, failure *why);

// Aims the camera, and fits it to the points unless the request has a pose of its own.
bool choose_camera(const framing_settings *framing, const fit_points *points, pvy_camera *camera,
                   failure *why);

#endif
