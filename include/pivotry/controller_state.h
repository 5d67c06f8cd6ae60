/// The controller's insides. They are here only so that a host can hold a controller without
/// allocating one. They are not API: any release may rearrange them, within the same size.
#ifndef PIVOTRY_CONTROLLER_STATE_H
#define PIVOTRY_CONTROLLER_STATE_H

#include "pivotry/controller_options.h"

enum { PVY_MOST_FINGERS = 10, PVY_TRAIL_LENGTH = 16 };

/// A move relative to an anchor. Motions add and scale field by field.
typedef struct pvy_motion {
    double yaw, pitch, roll; ///< Radians about the anchor.
    double zoom;             ///< The logarithm of a factor toward the anchor.
    pvy_vec2 shift;          ///< Pixels by which the anchor moves on the screen.
    pvy_vec3 travel;         ///< Model units along the camera's own axes.
} pvy_motion;

/// An animated move from the base camera.
typedef struct pvy_transition {
    double duration; ///< 0 when there is none.
    pvy_camera destination;
} pvy_transition;

typedef struct pvy_pointer {
    int64_t id;
    double time;
    pvy_vec2 pixel;
} pvy_pointer;

/// The drag in progress.
typedef struct pvy_gesture {
    pvy_action action; ///< None between drags.
    pvy_source source;
    pvy_vec2 pointer;
    double yaw_sense; ///< -1 if the camera was upside down at the start.
    pvy_camera start; ///< What cancelling goes back to.
    bool was_fitted;
    pvy_pointer trail[PVY_TRAIL_LENGTH]; ///< A ring of recent places, for the speed at release.
    size_t trail_count;
    double last_moved; ///< A time.
} pvy_gesture;

typedef struct pvy_model_bounds {
    bool known;
    const pvy_point_set *sets; ///< Null if only the box is known.
    size_t set_count;
    pvy_box box;
    pvy_vec3 center;
    double size;
    double min_distance, max_distance;
} pvy_model_bounds;

/// Only events and commands change the fields from `base` on. The camera at any later time follows
/// from them in closed form, which is why the rate of updates cannot matter.
typedef struct pvy_controller_state {
    pvy_controller_options options;
    pvy_model_bounds model;
    pvy_camera camera; ///< As of the latest call.
    double time;       ///< Of the latest call.
    double event_time; ///< Of the latest event.
    bool moving;       ///< As of `time`.

    pvy_camera base;
    double base_time;
    pvy_vec3 anchor;
    bool anchored_at_eye; ///< Looking around; `anchor` is not used.
    pvy_motion lag;       ///< What smoothing has yet to deliver.
    pvy_motion coast;     ///< What coasting has yet to deliver.
    pvy_vec3 velocity;    ///< Of flying, along the camera's own axes.
    pvy_transition transition;

    pvy_gesture gesture;
    pvy_pointer fingers[PVY_MOST_FINGERS];
    size_t finger_count;
    uint32_t held_keys; ///< A bit for each pvy_fly_key.
    bool hurrying;
    double depth_ratio; ///< The last depth used, over the distance.
    double lens_height; ///< Of the last perspective lens, as a slope.
    bool fitted;
    bool spins_about_center;
} pvy_controller_state;

#endif
