/// The controller: timestamped events go in, and the camera at any time comes out.
///
/// Times are seconds on any one clock of the host's; the controller never reads one. Events must
/// come in order of time, give or take 50 ms, and so must updates. An event or a command stamped
/// before the latest update acts as of that update, so it never contradicts a frame that has been
/// drawn.
#ifndef PIVOTRY_CONTROLLER_H
#define PIVOTRY_CONTROLLER_H

#include "pivotry/controller_state.h"

/// A controller can be copied, and the copy is independent. Use it only through the functions
/// below.
typedef union pvy_controller {
    pvy_controller_state state;
    double reserved[512];
} pvy_controller;

/// Starts a controller at rest on `camera`. `options` may be null for the defaults.
PVY_API pvy_status pvy_controller_init(pvy_controller *controller, const pvy_camera *camera,
                                       const pvy_controller_options *options);

/// Sets the model, which is used for fits, pivots, limits, flying speed and the near and far
/// planes. The controller keeps the pointer: the sets and their points must last until the model is
/// replaced or cleared. Call it again when they change. The camera stays where it is.
PVY_API pvy_status pvy_controller_set_points(pvy_controller *controller, const pvy_point_set *sets,
                                             size_t set_count);

/// As pvy_controller_set_points, for a host that knows only the model's bounding box.
PVY_API pvy_status pvy_controller_set_box(pvy_controller *controller, pvy_box box);

/// Forgets the model and the focus, and the pointers to their points. The camera stays where it is.
PVY_API pvy_status pvy_controller_clear_model(pvy_controller *controller);

/// Returns PVY_IGNORED for an event that the controller has no use for, such as a press that
/// nothing is bound to or a release with no press; the host is free to act on it. Returns
/// PVY_INVALID for an event that is not finite or is out of order; a release, a cancel or a loss of
/// focus is never refused for its age. An ignored or invalid event never moves the camera or ends a
/// drag.
PVY_API pvy_status pvy_controller_event(pvy_controller *controller, pvy_event event);

/// Advances the camera to `time`. Returns false once the camera is at rest: draw this frame, and
/// then no more until the next event or command. A time that is not finite or runs backward changes
/// nothing.
PVY_API bool pvy_controller_update(pvy_controller *controller, double time);

/// The camera as of the latest update, event or command, with its planes around the scene.
PVY_API const pvy_camera *pvy_controller_camera(const pvy_controller *controller);

/// Where the camera will come to rest if nothing more happens, leaving out keys and auto-rotation.
PVY_API pvy_camera pvy_controller_destination(const pvy_controller *controller);

/// What the drag in progress does, or PVY_ACTION_NONE. During a drag, `anchor`, unless null, gets
/// the point that is grabbed or orbited about.
PVY_API pvy_action pvy_controller_action(const pvy_controller *controller, pvy_vec3 *anchor);

/// Whether a resize or a change of view would fit the model again: nothing has moved the camera
/// since a fit but auto-rotation or a switch of projection.
PVY_API bool pvy_controller_is_fitted(const pvy_controller *controller);

PVY_API pvy_controller_options pvy_controller_get_options(const pvy_controller *controller);

/// Changes style, pivot, mode or anything else. No pixel moves, unless the camera is outside new
/// limits. A change of `fly` ends the drag in progress. Turning off `smoothing` (damping) or
/// `coasting` (inertia) discards its remaining motion.
PVY_API pvy_status pvy_controller_set_options(pvy_controller *controller, double time,
                                              const pvy_controller_options *options);

/// As pvy_set_viewport. A fitted model stays fitted.
PVY_API pvy_status pvy_controller_set_viewport(pvy_controller *controller, double time,
                                               double width, double height);

/// Switches projection at once. A fitted model is fitted again. Otherwise the picture keeps its
/// scale and place at the pivot, or at the model's front where the eye would come too near the
/// model, and switching back restores the picture. Perspective comes back with the field of view
/// that it last had, or 30 degrees. The call ends the drag in progress and releases the keys.
PVY_API pvy_status pvy_controller_set_projection(pvy_controller *controller, double time,
                                                 pvy_projection projection);

/// As pvy_controller_set_projection, animated as a dolly zoom. For `duration` seconds the camera
/// may have either projection and be beyond the limits; pvy_controller_destination has the new
/// projection. Gestures work meanwhile and do not stop the animation, but until it ends a grabbed
/// point that is not at the pivot's depth drifts from the pointer.
PVY_API pvy_status pvy_controller_animate_projection(pvy_controller *controller, double time,
                                                     pvy_projection projection, double duration);

/// The next three calls are animated. Each takes exactly `duration` seconds, which may be 0;
/// rotates the short way round; zooms out on the way between distant close-ups; ends the drag and
/// releases the keys; and stops where it is when a gesture begins.

/// Fits the focus, or else the model, as the options say. Returns PVY_EMPTY if there is none.
PVY_API pvy_status pvy_controller_fit(pvy_controller *controller, double time, double duration);

/// Turns to a view, as pvy_set_view does. A fitted model is fitted again. Otherwise the camera
/// orbits a fixed pivot, or else the target. If orbiting the target would take the object being
/// looked at out of view, the camera orbits that object.
PVY_API pvy_status pvy_controller_show_view(pvy_controller *controller, double time, double azimuth,
                                            double elevation, double duration);

/// Goes to a saved camera. The viewport is unchanged, and the projection and `world_up` switch at
/// the start.
PVY_API pvy_status pvy_controller_move_to(pvy_controller *controller, double time,
                                          const pvy_camera *camera, double duration);

#endif
