/// Putting the camera where a model fills the picture.
///
/// Every fit keeps the camera's direction, roll and field of view. It moves the eye, puts the
/// target at the depth of the bounds' centre, sets the near and far planes and, in orthographic,
/// scales the lens. A model with no size, such as one point, is framed as a sphere of radius 1.
/// `options` may be null for the defaults. A fit returns PVY_INVALID and changes nothing if the
/// margins leave no room, or the alignment is out of range.
#ifndef PIVOTRY_FIT_H
#define PIVOTRY_FIT_H

#include "pivotry/bounds.h"
#include "pivotry/camera.h"

/// Pixels on each edge of the viewport, 0 or more.
typedef struct pvy_insets {
    double top, right, bottom, left;
} pvy_insets;

/// How a fit places the model in the picture.
typedef struct pvy_fit_options {
    double margin;     ///< Gap on every edge, as a fraction of the shorter side. Default 0.04.
    pvy_insets insets; ///< Pixels hidden behind the host's panels. Default none.
    /// Where the model's projected extent sits on an axis with pixels to spare, or to lose. -1 puts
    /// it against the left or top margin, and 1 against the right or bottom one. Default 0:
    /// centred.
    pvy_vec2 alignment;
    double reserved[6];
} pvy_fit_options;

PVY_API pvy_fit_options pvy_default_fit_options(void);

/// Brings the camera as close as it can be with the whole sphere in view.
PVY_API pvy_status pvy_fit_sphere(pvy_camera *camera, pvy_sphere sphere,
                                  const pvy_fit_options *options);

/// The tight fit: the closest camera that shows every point. The model touches two opposite margins
/// and is aligned between the other two. The exception is a thin model seen end on: the eye always
/// stays 1e-4 of the box's diagonal in front of the nearest point. Returns PVY_EMPTY for no points.
PVY_API pvy_status pvy_fit_points(pvy_camera *camera, const pvy_point_set *sets, size_t set_count,
                                  const pvy_fit_options *options);

/// The tight fit of a box's eight corners.
PVY_API pvy_status pvy_fit_box(pvy_camera *camera, pvy_box box, const pvy_fit_options *options);

/// The closest camera that shows every point all through a full turn about the world's up. The
/// turn's axis goes through the centre of the smallest circle around the points as seen from
/// above. `pivot`, unless null, gets the point to orbit about: on that axis, at half height.
PVY_API pvy_status pvy_fit_turntable(pvy_camera *camera, const pvy_point_set *sets,
                                     size_t set_count, const pvy_fit_options *options,
                                     pvy_vec3 *pivot);

typedef enum pvy_fit_kind {
    PVY_FIT_TIGHT = 0,
    PVY_FIT_SPHERE = 1,
    PVY_FIT_TURNTABLE = 2,
    /// The farthest camera at which the points' projected extent covers the picture inside its
    /// margins. It touches two opposite margins and overflows the other two. The eye keeps the
    /// tight fit's clearance, so a deep model may fall short. A model with no width or no height,
    /// to 1e-4 of its box's diagonal, can cover nothing and gets the tight fit.
    PVY_FIT_COVER = 3
} pvy_fit_kind;

/// Any of the fits of points. The sphere is the smallest around them.
PVY_API pvy_status pvy_fit(pvy_camera *camera, pvy_fit_kind kind, const pvy_point_set *sets,
                           size_t set_count, const pvy_fit_options *options);

/// Gives several fitted views one scale at their targets: each zooms out, about the point of its
/// usable picture that the alignment names, to the scale of the most zoomed-out view. `options` are
/// those of the fits. The near and far planes are unchanged, as in a zoom.
PVY_API pvy_status pvy_match_scales(pvy_camera *cameras, size_t count,
                                    const pvy_fit_options *options);

/// For a shadow map: makes the lens orthographic, with each of its six sides `padding` model units
/// beyond the points. It keeps the direction and the viewport, so pixels need not stay square. The
/// volume is at least 1e-4 of the points' size each way, and lies in front of the eye.
PVY_API pvy_status pvy_fit_orthographic_volume(pvy_camera *camera, const pvy_point_set *sets,
                                               size_t set_count, double padding);

/// Sets the near and far planes just around the bounds, and changes nothing else. Where the bounds
/// reach behind a perspective eye, the near plane is at most 1e-4 of the distance to the target.
/// An orthographic near plane goes behind the eye instead.
PVY_API pvy_status pvy_fit_planes_to_box(pvy_camera *camera, pvy_box box);
PVY_API pvy_status pvy_fit_planes_to_sphere(pvy_camera *camera, pvy_sphere sphere);

#endif
