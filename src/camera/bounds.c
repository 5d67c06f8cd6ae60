#include "pivotry/bounds.h"

#include "ball.h"
#include "checks.h"
#include "scan.h"

static const pvy_quat pvy_world_axes = {0, 0, 0, 1};

pvy_point_set pvy_float_points(const float *coordinates, size_t count) {
    pvy_point_set set = {coordinates, count, 3 * sizeof(float), NULL, PVY_FLOAT, NULL, {0}};
    return set;
}

pvy_point_set pvy_double_points(const double *coordinates, size_t count) {
    pvy_point_set set = {coordinates, count, 3 * sizeof(double), NULL, PVY_DOUBLE, NULL, {0}};
    return set;
}

pvy_status pvy_bounding_box(const pvy_point_set *sets, size_t set_count, pvy_box *box) {
    if (!box || !pvy_are_point_sets(sets, set_count)) {
        return PVY_INVALID;
    }
    pvy_cloud cloud = pvy_world_cloud(sets, set_count);
    return pvy_cloud_box(&cloud, box) ? PVY_OK : PVY_EMPTY;
}

pvy_status pvy_bounding_sphere(const pvy_point_set *sets, size_t set_count, pvy_sphere *sphere) {
    if (!sphere || !pvy_are_point_sets(sets, set_count)) {
        return PVY_INVALID;
    }
    pvy_cloud world = pvy_world_cloud(sets, set_count);
    pvy_box box;
    if (!pvy_rough_box(&world, &box)) {
        return PVY_EMPTY;
    }
    pvy_vec3 origin = pvy_box_center(box);
    pvy_cloud cloud = pvy_make_cloud(sets, set_count, origin, pvy_world_axes);
    pvy_sphere ball = pvy_smallest_ball(&cloud);

    // Far from the world's origin the centre gets rounded, and the radius has to make up for it.
    pvy_sphere result = {pvy_add(origin, ball.center), ball.radius};
    result.radius += pvy_length(pvy_subtract(pvy_subtract(result.center, origin), ball.center));
    if (!pvy_is_sphere(result)) {
        return PVY_INVALID;
    }
    *sphere = result;
    return PVY_OK;
}

pvy_vec3 pvy_box_center(pvy_box box) {
    return pvy_add_scaled(pvy_scale(box.min, 0.5), box.max, 0.5);
}

double pvy_box_diagonal(pvy_box box) {
    return pvy_length(pvy_subtract(box.max, box.min));
}

pvy_vec3 pvy_box_corner(pvy_box box, int corner) {
    return pvy_xyz((corner & 1) ? box.max.x : box.min.x, (corner & 2) ? box.max.y : box.min.y,
                   (corner & 4) ? box.max.z : box.min.z);
}
