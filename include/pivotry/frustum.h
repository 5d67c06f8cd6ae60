/// The volume that a camera sees, for culling and for shadow cascades.
#ifndef PIVOTRY_FRUSTUM_H
#define PIVOTRY_FRUSTUM_H

#include "pivotry/bounds.h"
#include "pivotry/camera.h"

/// dot(normal, point) + offset is a point's signed distance in model units, positive inside.
typedef struct pvy_plane {
    pvy_vec3 normal; ///< Unit length, pointing inward.
    double offset;   ///< INFINITY for a far plane at infinity.
} pvy_plane;

typedef struct pvy_frustum {
    pvy_plane planes[6]; ///< Left, right, bottom, top, near and far, in the world.
} pvy_frustum;

typedef enum pvy_containment {
    PVY_OUTSIDE = 0,
    PVY_INTERSECTING = 1,
    PVY_INSIDE = 2
} pvy_containment;

PVY_API pvy_frustum pvy_camera_frustum(const pvy_camera *camera);

/// Corner 0 to 7 of the slice between two finite depths, such as the lens's planes. Bits 0, 1 and 2
/// of `corner` choose the right, the top and the far end.
PVY_API pvy_vec3 pvy_frustum_corner(const pvy_camera *camera, double near_depth, double far_depth,
                                    int corner);

/// Each plane is tested on its own. So PVY_OUTSIDE and PVY_INSIDE are certain, but something just
/// outside an edge of the frustum may count as intersecting.
PVY_API pvy_containment pvy_frustum_test_box(const pvy_frustum *frustum, pvy_box box);
PVY_API pvy_containment pvy_frustum_test_sphere(const pvy_frustum *frustum, pvy_sphere sphere);

#endif
