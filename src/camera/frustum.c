#include "pivotry/frustum.h"

// Transforms a plane from camera space. The normal may have any length.
static pvy_plane plane_in_world(const pvy_camera *camera, pvy_vec3 normal, double offset) {
    pvy_plane plane;
    plane.normal = pvy_rotate(camera->orientation, pvy_unit(normal));
    plane.offset = offset - pvy_dot(plane.normal, camera->eye);
    return plane;
}

// `across` is the camera's axis that points inward, and `edge` is measured along it.
static pvy_plane side_plane(const pvy_camera *camera, pvy_vec2 across, double edge) {
    return camera->lens.projection == PVY_PERSPECTIVE
               ? plane_in_world(camera, pvy_xyz(across.x, across.y, edge), 0)
               : plane_in_world(camera, pvy_xyz(across.x, across.y, 0), -edge);
}

pvy_frustum pvy_camera_frustum(const pvy_camera *camera) {
    const pvy_lens *lens = &camera->lens;
    pvy_frustum frustum = {{side_plane(camera, pvy_xy(1, 0), lens->left),
                            side_plane(camera, pvy_xy(-1, 0), -lens->right),
                            side_plane(camera, pvy_xy(0, 1), lens->bottom),
                            side_plane(camera, pvy_xy(0, -1), -lens->top),
                            plane_in_world(camera, pvy_xyz(0, 0, -1), -lens->near_plane),
                            plane_in_world(camera, pvy_xyz(0, 0, 1), lens->far_plane)}};
    return frustum;
}

pvy_vec3 pvy_frustum_corner(const pvy_camera *camera, double near_depth, double far_depth,
                            int corner) {
    pvy_vec2 pixel = pvy_xy((corner & 1) ? camera->width : 0, (corner & 2) ? 0 : camera->height);
    return pvy_unproject(camera, pixel, (corner & 4) ? far_depth : near_depth);
}

// Tests a box whose corners are rounded by `radius`, which covers both boxes and spheres.
static pvy_containment test_solid(const pvy_frustum *frustum, pvy_vec3 center, pvy_vec3 half_size,
                                  double radius) {
    pvy_containment result = PVY_INSIDE;
    for (const pvy_plane *plane = frustum->planes; plane < frustum->planes + 6; plane++) {
        pvy_vec3 normal = plane->normal;
        double inside = pvy_dot(normal, center) + plane->offset;
        double reach =
            radius + pvy_dot(pvy_xyz(fabs(normal.x), fabs(normal.y), fabs(normal.z)), half_size);
        if (inside < -reach) {
            return PVY_OUTSIDE;
        }
        result = inside >= reach ? result : PVY_INTERSECTING;
    }
    return result;
}

pvy_containment pvy_frustum_test_box(const pvy_frustum *frustum, pvy_box box) {
    return test_solid(frustum, pvy_box_center(box), pvy_scale(pvy_subtract(box.max, box.min), 0.5),
                      0);
}

pvy_containment pvy_frustum_test_sphere(const pvy_frustum *frustum, pvy_sphere sphere) {
    return test_solid(frustum, sphere.center, pvy_xyz(0, 0, 0), sphere.radius);
}
