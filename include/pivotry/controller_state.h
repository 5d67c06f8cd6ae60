/// The controller's private state. It is declared here only so that a host can hold a controller
/// without allocating one. It is not API: any release may rearrange it, within the same size.
#ifndef PIVOTRY_CONTROLLER_STATE_H
#define PIVOTRY_CONTROLLER_STATE_H

#include "pivotry/controller_options.h"
#include "pivotry/route_state.h"

enum { PVY_MOST_FINGERS = 10, PVY_TRAIL_LENGTH = 16 };

/// A move relative to an anchor. Motions add and scale field by field.
typedef struct pvy_motion {
    double yaw, pitch, roll; ///< Radians about the anchor.
    double zoom;             ///< The logarithm of a factor toward the anchor.
    pvy_vec2 shift;          ///< Pixels by which the anchor moves on the screen.
    pvy_vec3 travel;         ///< Model units along the camera's own axes.
} pvy_motion;

/// An optional point in world space.
typedef struct pvy_landmark {
    bool known;
    pvy_vec3 point;
} pvy_landmark;

/// An animated move from the base camera.
typedef struct pvy_transition {
    double duration; ///< 0 when there is none.
    pvy_camera destination;
    pvy_landmark pivot;
    pvy_route route;
    bool far_from_fit; ///< If the move is interrupted, the fit's centre may be out of view.
} pvy_transition;

/// A switch of projection that has taken effect, and is still being animated as a dolly zoom.
typedef struct pvy_dolly {
    double start, duration;
    double first_strength; ///< From 0 for orthographic to 1 for full perspective.
    pvy_vec3 point;        ///< The picture keeps its scale at this point's depth.
} pvy_dolly;

typedef struct pvy_finger {
    int64_t id;
    pvy_vec2 pixel;
} pvy_finger;

typedef struct pvy_trail_sample {
    double time;
    pvy_vec2 pixel;
} pvy_trail_sample;

/// The drag in progress.
typedef struct pvy_gesture {
    pvy_action action; ///< None between drags.
    pvy_source source;
    bool holding; ///< The anchor is chosen. False while the press may still be a click.
    bool was_fitted;
    pvy_vec2 pointer;
    double yaw_sense;                         ///< -1 if the camera was upside down at the start.
    pvy_camera start;                         ///< The camera that a cancel restores.
    pvy_trail_sample trail[PVY_TRAIL_LENGTH]; ///< A ring buffer, for the release velocity.
    size_t trail_count;
    double last_moved; ///< When the pointer last moved.
} pvy_gesture;

/// A series of wheel or trackpad events that are close enough in time to be one gesture.
typedef struct pvy_scroll {
    pvy_action action; ///< None when there is no such series.
    double time;       ///< Of the latest event in the series.
    double yaw_sense;
} pvy_scroll;

typedef struct pvy_click {
    /// None unless a press is still within the drag threshold, or was just released within it.
    pvy_source source;
    bool released;
    pvy_finger press;
} pvy_click;

/// The moves that the host makes through editing.h.
typedef struct pvy_steering {
    pvy_move rate;
    bool active; ///< The rate is not zero.
    /// What the latest move did, and when. A move that continues it reuses its pivot and depth.
    bool turns, zooms, pans;
    double time;
    pvy_vec3 pivot;
    bool on_pivot;      ///< `pivot` is still the automatic pivot.
    double depth_ratio; ///< The depth of what is looked at, divided by the camera's distance.
} pvy_steering;

typedef struct pvy_model_bounds {
    bool known;
    const pvy_point_set *sets; ///< Null if only the box is known.
    size_t set_count;
    pvy_box box;
} pvy_model_bounds;

typedef struct pvy_scene_bounds {
    pvy_model_bounds model, focus, surroundings;
    pvy_model_bounds whole; ///< The union of the three bounds above.
    double size;            ///< Of the model, for speeds.
    double min_distance, max_distance;
    double fit_height; ///< Of the tallest orthographic fit, which no limit may crop.
    /// The lens's height after a switch of projection that left the camera beyond the limits, or 0.
    double switch_height;
} pvy_scene_bounds;

/// How the latest fit showed some bounds.
typedef struct pvy_overview {
    pvy_vec3 center; ///< Of the fit, or else of the box.
    double height;   ///< Of the view at the centre, or 0 if there has been no fit.
    pvy_vec2 offset; ///< Of the centre from the middle of the picture, in units of `height`.
} pvy_overview;

/// What the automatic pivot remembers.
typedef struct pvy_pivots {
    pvy_overview overviews[2]; ///< Of the model, and of the focus.
    pvy_vec3 chosen;
    bool settled;           ///< The camera has only rotated since `chosen` became the pivot.
    bool is_center;         ///< `chosen` is the overview's centre.
    bool target_is_loose;   ///< A zoom, not the host, set the target's depth.
    pvy_landmark last_real; ///< The latest picked point, or the overview's centre.
    pvy_landmark of_switch; ///< Where a switch of projection kept the scale, until the next move.
    pvy_landmark of_spin;   ///< What auto-rotation turns about, if not the target.
    pvy_landmark followed;
} pvy_pivots;

typedef enum pvy_anchor_kind {
    PVY_ANCHOR_POINT,
    PVY_ANCHOR_PIVOT, ///< The automatic pivot.
    PVY_ANCHOR_EYE    ///< Looking around; `anchor` is not used.
} pvy_anchor_kind;

/// Events and commands change the fields from `base` on. The camera at any later time follows from
/// those fields alone, so the frame rate cannot affect it.
typedef struct pvy_controller_state {
    pvy_controller_options options;
    pvy_scene_bounds scene;
    pvy_camera camera; ///< As of the latest call.
    pvy_camera shown;  ///< `camera` with the dolly zoom applied.
    double time;       ///< Of the latest call.
    double event_time; ///< Of the latest event.
    bool moving;       ///< As of `time`.

    pvy_camera base;
    double base_time;
    pvy_vec3 anchor;
    pvy_anchor_kind anchor_kind;
    pvy_motion lag;    ///< The motion that damping has yet to apply.
    pvy_motion coast;  ///< The motion that inertia has yet to apply.
    pvy_vec3 velocity; ///< Of flying, along the camera's own axes.
    pvy_steering steering;
    pvy_transition transition;
    pvy_dolly dolly;

    pvy_gesture gesture;
    pvy_scroll scroll;
    pvy_click click;
    pvy_finger fingers[PVY_MOST_FINGERS];
    size_t finger_count;
    uint32_t held_keys; ///< A bit for each pvy_fly_key.
    bool hurrying;
    bool fitted;
    double lens_height; ///< Of the last perspective lens, as a slope.
    pvy_pivots pivots;
    pvy_quat followed_orientation; ///< All zero while only a point is followed.
} pvy_controller_state;

#endif
