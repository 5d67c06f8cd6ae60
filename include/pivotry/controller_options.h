/// How a controller behaves.
#ifndef PIVOTRY_CONTROLLER_OPTIONS_H
#define PIVOTRY_CONTROLLER_OPTIONS_H

#include "pivotry/fit.h"
#include "pivotry/input.h"
#include "pivotry/moves.h"

#include <stdbool.h>

/// The picking callback. Finds the surface under a pixel as `camera` sees it: sets `depth` (see
/// pvy_depth_of) and returns true, or returns false for a miss. It is called as a gesture or a
/// command begins, up to about 50 times where the pointer misses. It is never called from an
/// update, and must not call the controller.
typedef bool pvy_pick_function(void *context, const pvy_camera *camera, pvy_vec2 pixel,
                               double *depth);

/// Returns whether `camera` shows any detail, as opposed to a blank picture. The user is zooming
/// toward `pixel`, so detail near it matters most. The rules for pvy_pick_function apply here too.
typedef bool pvy_detail_function(void *context, const pvy_camera *camera, pvy_vec2 pixel);

typedef enum pvy_pivot_mode {
    /// The fit's centre until the user has zoomed or panned into the model, and then the point
    /// under the pointer. Orbiting alone never changes it.
    PVY_PIVOT_AUTOMATIC = 0,
    PVY_PIVOT_TARGET = 1, ///< The target, which moves with a pan.
    PVY_PIVOT_FIXED = 2   ///< The options' `fixed_pivot`.
} pvy_pivot_mode;

/// Where the camera may go. Limits take priority over keeping a point under the pointer. Each is
/// infinite by default. A limit on either angle also keeps the camera level: no free orbit and no
/// roll. If only one end of a range is finite, the elevation stops at the other pole, and the
/// azimuth at the back (pi or -pi).
typedef struct pvy_limits {
    /// From the eye to the target, in model units. In orthographic they also stop a zoom at the
    /// scale that perspective has at that distance, but never crop a fit.
    double min_distance, max_distance;
    double min_elevation, max_elevation; ///< Radians, as pvy_view_angles gives them.
    double min_azimuth, max_azimuth;     ///< Radians. The range may cross pi, as 3 to 4 does.
    pvy_box target;                      ///< The target stays inside this.
    /// Also keep the distance in a range that scales with the model's size. The range widens to
    /// include any fit and any camera that is moved to. Default true.
    bool distance_from_model;
    double reserved[8];
} pvy_limits;

typedef struct pvy_controller_options {
    pvy_pick_function *pick; ///< Default null: every gesture works at the target's depth.
    void *pick_context;
    pvy_bindings bindings; ///< Default PVY_PRESET_DEFAULT.

    pvy_orbit_style orbit_style; ///< Default turntable.
    pvy_pivot_mode pivot_mode;   ///< Default automatic.
    pvy_vec3 fixed_pivot;
    bool fly;          ///< Look around and move with keys, instead of orbiting. Default false.
    bool zoom_through; ///< Zoom through a surface, instead of slowing before it. Default false.

    double orbit_speed;      ///< Radians for a drag of the viewport's height. Default pi.
    double zoom_step;        ///< Distance factor for a wheel notch forward. Default 0.9.
    double pixels_per_notch; ///< For a trackpad, and for a drag that zooms. Default 40.
    double fly_speed;        ///< Model sizes a second, and four times that with Shift. Default 0.4.
    double spin_speed;       ///< Radians a second of auto-rotation, between drags. Default 0.

    /// Damping, as a time constant: the seconds in which the camera makes up 63% of its lag behind
    /// a mouse or a key. Fingers and trackpads have no lag. 0 turns it off. Default 0.03.
    double smoothing;
    /// Inertia, as a time constant: the seconds in which a flicked orbit or pan loses 63% of its
    /// speed. 0 turns it off. Default 0.2.
    double coasting;

    pvy_fit_kind fit_kind; ///< Default tight.
    pvy_fit_options fit;
    pvy_limits limits;

    /// Pixels that a pressed pointer must move to begin a drag. Within the threshold nothing moves,
    /// and a release is a click. Past it, all the motion since the press applies. Try 4. Default 0:
    /// no clicks.
    double drag_threshold;
    /// Unless `zoom_through` is set, a gesture stops zooming in when this callback finds no detail.
    /// The callback gets `pick_context`. Default null: only the limits stop a zoom.
    pvy_detail_function *has_detail;
    /// Depths for `fixed_planes`. Perspective keeps its automatic near plane if `fixed_near` is not
    /// above 0, and orthographic its automatic far plane if `fixed_far` is INFINITY.
    double fixed_near, fixed_far;
    /// Use `fixed_near` and `fixed_far` instead of fitting the planes to the scene. Default false.
    bool fixed_planes;
    /// Inside a large scene, move the near plane out toward a ratio of far to near of 10,000, by up
    /// to a tenth of the distance to what is looked at. This also happens whenever there is a
    /// focus. Default false.
    bool adaptive_near;
    double reserved[11];
} pvy_controller_options;

PVY_API pvy_controller_options pvy_default_controller_options(void);

#endif
