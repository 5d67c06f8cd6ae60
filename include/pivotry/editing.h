/// What an editor needs of a controller: a selection, clicks, and moves of the host's own.
#ifndef PIVOTRY_EDITING_H
#define PIVOTRY_EDITING_H

#include "pivotry/controller.h"

/// Sets the focus, such as a selection. Fits, resizes and the automatic pivot then use the focus,
/// while the planes and the limits still cover the whole scene. The camera stays where it is. The
/// controller keeps the pointer, as pvy_controller_set_points does. A single point is framed as a
/// hundredth of the model's size.
PVY_API pvy_status pvy_controller_set_focus_points(pvy_controller *controller,
                                                   const pvy_point_set *sets, size_t set_count);
PVY_API pvy_status pvy_controller_set_focus_box(pvy_controller *controller, pvy_box box);
PVY_API pvy_status pvy_controller_clear_focus(pvy_controller *controller);

/// Sets the bounds of what is drawn but never fitted, such as a ground grid, or null for none. The
/// planes and the limits cover this box too.
PVY_API pvy_status pvy_controller_set_scene_box(pvy_controller *controller, const pvy_box *box);

/// The button, or PVY_ONE_FINGER, whose click the latest event completed; otherwise
/// PVY_SOURCE_NONE. `pixel`, unless null, then gets the position of the press. A button that
/// nothing is bound to clicks too. There are no clicks until the options have a `drag_threshold`.
PVY_API pvy_source pvy_controller_click(const pvy_controller *controller, pvy_vec2 *pixel);

/// Orbits, pans, zooms, looks around and travels, within the limits.
///
/// With a `duration` of 0 the move is made at once. It stops an animated move, and adds to any
/// other motion. During a drag the move turns about the drag's anchor and zooms toward it.
/// Otherwise it turns about the pivot, and zooms toward the middle of the picture.
///
/// With a `duration` above 0 the move is animated like pvy_controller_fit, and adds to the
/// destination of an animated move in progress. The animation takes the short way round, so keep a
/// rotation under 180 degrees.
PVY_API pvy_status pvy_controller_move_by(pvy_controller *controller, double time,
                                          const pvy_move *amount, double duration);

/// Moves by `per_second` from now on, as pvy_controller_move_by does, for a gamepad or a six-axis
/// mouse. Null stops the motion. Giving the same rate again changes nothing. A rate waits while an
/// animated move runs, but a changed rate stops that move, so give a stick a dead zone.
PVY_API pvy_status pvy_controller_set_rate(pvy_controller *controller, double time,
                                           const pvy_move *per_second);

/// Zooms until a pixel at the target is `pixel_size` model units high, to keep several views at one
/// scale. `duration` is as for pvy_controller_move_by.
PVY_API pvy_status pvy_controller_set_pixel_size(pvy_controller *controller, double time,
                                                 double pixel_size, double duration);

/// An animated move that fills the usable picture with the nearest things between two corners, in
/// pixels. Returns PVY_INVALID if the corners are less than a pixel apart.
PVY_API pvy_status pvy_controller_zoom_to_rectangle(pvy_controller *controller, double time,
                                                    pvy_vec2 corner, pvy_vec2 opposite,
                                                    double duration);

/// Sets the current position of a followed object; call it before each update. The camera moves as
/// far as the object has since the previous call, and so does any drag or animated move in
/// progress. While `position` is in view it is the automatic pivot. With an `orientation`, the
/// camera and its `world_up` rotate with the object; with null the camera keeps its direction. The
/// bounds and a fixed pivot do not move: set the object as the focus again, or give bounds that
/// cover its whole path.
PVY_API pvy_status pvy_controller_follow(pvy_controller *controller, pvy_vec3 position,
                                         const pvy_quat *orientation);

/// Stops following. Also call it before following another object, or the camera would jump by the
/// offset between the two. `world_up` keeps its latest value; pvy_controller_move_to sets another.
PVY_API pvy_status pvy_controller_stop_following(pvy_controller *controller);

#endif
