// The exact depth of triangles at pixels' centres. It is the common case of render/centers.c, with
// the same arithmetic.
#include "render/kernels.h"
#include "render/rays.h"

// No branches and no calls, so that the compiler vectorizes this loop.
void KERNEL(find_depths)(const frame *view, batch *work, const double *ray_xs, double ray_y,
                         float *restrict depths) {
    batch_place(view, work);
    KERNEL(gather_corners)(work);
    const pvy_mat4 to_view = work->place.to_view;
    const double perspective = view->camera.lens.projection == PVY_PERSPECTIVE ? 1 : 0;
    for (size_t i = 0, count = work->count; i < count; i++) {
        pvy_vec3 corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            corners[corner] = shear_to_ray(
                pvy_transform(&to_view, widen((float3){work->x[corner][i], work->y[corner][i],
                                                       work->z[corner][i]})),
                pvy_xy(ray_xs[i], ray_y), perspective);
        }
        pvy_vec3 weights = barycentrics_on_axis(corners);
        depths[i] = (float)(is_inside(weights) ? -blend(corners, weights).z : (double)NAN);
    }
}
