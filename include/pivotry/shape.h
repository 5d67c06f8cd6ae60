/// Choosing a model's up axis and its best view from its shape.
#ifndef PIVOTRY_SHAPE_H
#define PIVOTRY_SHAPE_H

#include "pivotry/fit.h"
#include "pivotry/mesh.h"

/// What is known of a model's shape. It refers to nothing, and may be copied. Its contents are
/// private.
typedef struct pvy_shape {
    double reserved[256];
} pvy_shape;

/// Looks at the model from the six sides of its box. The result is the same on every run, and up to
/// rounding for any way of cutting the same surface into triangles. Returns PVY_EMPTY if no vertex
/// is finite.
PVY_API pvy_status pvy_measure_shape(const pvy_mesh *meshes, size_t mesh_count, void *scratch,
                                     size_t scratch_size, pvy_shape *shape);

/// How likely each axis is to be up before the shape is seen, in the order +X, +Y, +Z, -X, -Y, -Z.
/// Only the ratios matter. 0 rules an axis out.
typedef struct pvy_up_prior {
    double weights[6];
} pvy_up_prior;

/// For a format that only has a usual up axis, as OBJ and PLY have. It favours the axis nearest to
/// `usual`, and next +Y and +Z.
PVY_API pvy_up_prior pvy_usual_up_prior(pvy_vec3 usual);

/// For a point cloud. Scanners agree on little, so it favours `usual` less, and -Y too.
PVY_API pvy_up_prior pvy_scanned_up_prior(pvy_vec3 usual);

/// For a part that may lie as it is to be printed. Only a clear shape overrules `bed_normal`.
PVY_API pvy_up_prior pvy_printed_up_prior(pvy_vec3 bed_normal);

/// The likeliest of the six axes. A null `prior` favours none. `confidence`, unless null, gets that
/// axis's estimated probability, from 1/6 to 1.
PVY_API pvy_status pvy_choose_up(const pvy_shape *shape, const pvy_up_prior *prior, pvy_vec3 *up,
                                 double *confidence);

typedef struct pvy_best_view_options {
    /// How many times as likely the model is to face the front view (see pvy_set_view) as any one
    /// other side, before its shape is seen. Above 0. Default 2.
    double front_odds;
    pvy_insets insets; ///< Those of the fit that is to follow. Default none.
    double reserved[8];
} pvy_best_view_options;

PVY_API pvy_best_view_options pvy_default_best_view_options(void);

/// Turns the camera, as pvy_set_view does, to a three-quarter view that shows the model's front and
/// suits the viewport's aspect ratio. Set `world_up` and the viewport first, and fit afterwards.
/// `options` may be null for the defaults.
PVY_API pvy_status pvy_set_best_view(pvy_camera *camera, const pvy_shape *shape,
                                     const pvy_best_view_options *options);

#endif
