/// What an editor needs of a controller: a selection, clicks, and moves of the host's own.
#ifndef PIVOTRY_EDITING_H
#define PIVOTRY_EDITING_H

#include "pivotry/controller.h"

/// Gives the selection. Fits, resizes and the automatic pivot then go by it, while the planes and
/// the limits still hold the whole scene. The camera stays where it is. The controller keeps the
/// pointer, as it does the model's. A single point is framed as a hundredth of the model's size.
PVY_API pvy_status pvy_controller_set_focus_points(pvy_controller *controller,
                                                   const pvy_point_set *sets, size_t set_count);
PVY_API pvy_status pvy_controller_set_focus_box(pvy_controller *controller, pvy_box box);
PVY_API pvy_status pvy_controller_clear_focus(pvy_controller *controller);

/// Gives the bounds of what is drawn but never fitted, such as a ground grid, or null for none. The
/// planes and the limits hold it too.
PVY_API pvy_status pvy_controller_set_scene_box(pvy_controller *controller, const pvy_box *box);

/// The button, or PVY_ONE_FINGER, whose click the latest event completed; otherwise
/// PVY_SOURCE_NONE. `pixel`, unless null, then gets where it went down. A button that nothing is
/// bound to clicks too. There are no clicks until the options have a `drag_threshold`.
PVY_API pvy_source pvy_controller_click(const pvy_controller *controller, pvy_vec2 *pixel);

/// Orbits, pans, zooms, looks and travels. It keeps the limits.
///
/// With a `duration` of 0 the move is made at once, and adds to whatever else is going on but an
/// animated move, which it stops. During a drag it turns about the drag's anchor and zooms toward
/// it. Otherwise it turns about the pivot, and zooms toward the middle of the picture.
///
/// With a longer one it is an animated move like pvy_controller_fit, and adds to where the camera
/// was heading. So keep a turn under half a circle.
PVY_API pvy_status pvy_controller_move_by(pvy_controller *controller, double time,
                                          const pvy_move *amount, double duration);

/// Moves by `per_second` from now on, as above, for a gamepad or a six-axis mouse. Null stops it.
/// Giving the same rate again changes nothing. A rate waits while an animated move runs, but a new
/// one stops that move, so give a stick a dead zone.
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

/// Says where a moving thing is now; call it before each update. The camera is carried as far as
/// the thing has gone since the call before, with any drag or animated move in progress. While the
/// point is in view it is the automatic pivot. With an `orientation` the camera turns with the
/// thing, and so does its `world_up`; with null it keeps its direction. The bounds and a
/// fixed pivot are not carried: give the thing as the focus again, or bounds that hold all its way.
PVY_API pvy_status pvy_controller_follow(pvy_controller *controller, pvy_vec3 position,
                                         const pvy_quat *orientation);

/// Call it too before following something else, or the camera would be carried from one to the
/// other. `world_up` stays as it was turned; pvy_controller_move_to sets another.
PVY_API pvy_status pvy_controller_stop_following(pvy_controller *controller);

#endif
