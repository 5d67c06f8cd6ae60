#include "pivotry/matrices.h"

#include <stdbool.h>

pvy_mat4 pvy_view_matrix_from(const pvy_camera *camera, pvy_vec3 origin) {
    pvy_vec3 eye = pvy_subtract(camera->eye, origin);
    pvy_vec3 rows[3] = {pvy_right(camera), pvy_up(camera), pvy_scale(pvy_forward(camera), -1)};
    pvy_mat4 view = pvy_mat4_identity();
    for (int row = 0; row < 3; row++) {
        view.m[row] = rows[row].x;
        view.m[4 + row] = rows[row].y;
        view.m[8 + row] = rows[row].z;
        view.m[12 + row] = -pvy_dot(rows[row], eye);
    }
    return view;
}

pvy_mat4 pvy_view_matrix(const pvy_camera *camera) {
    return pvy_view_matrix_from(camera, pvy_xyz(0, 0, 0));
}

pvy_mat4 pvy_inverse_view_matrix(const pvy_camera *camera) {
    pvy_vec3 r = pvy_right(camera);
    pvy_vec3 u = pvy_up(camera);
    pvy_vec3 f = pvy_forward(camera);
    pvy_vec3 e = camera->eye;
    pvy_mat4 inverse = {
        {r.x, r.y, r.z, 0, u.x, u.y, u.z, 0, -f.x, -f.y, -f.z, 0, e.x, e.y, e.z, 1}};
    return inverse;
}

// After the divide, each of x, y and z in clip space is scale * value + offset. For x and y the
// value is in the units of the lens's edges. For z it is the depth, or 1 / depth in perspective.
typedef struct pvy_clip_map {
    pvy_vec3 scale, offset;
} pvy_clip_map;

static pvy_clip_map map_to_clip(const pvy_lens *lens, pvy_clip_space clip, pvy_depth_order order) {
    double flip = clip == PVY_CLIP_VULKAN ? -1 : 1;
    double lowest = clip == PVY_CLIP_OPENGL ? -1 : 0;
    double z_near = order == PVY_DEPTH_REVERSED ? 1 : lowest;
    double z_far = order == PVY_DEPTH_REVERSED ? lowest : 1;
    bool perspective = lens->projection == PVY_PERSPECTIVE;
    double at_near = perspective ? 1 / lens->near_plane : lens->near_plane;
    double at_far = perspective ? 1 / lens->far_plane : lens->far_plane;

    pvy_clip_map map;
    map.scale.x = 2 / (lens->right - lens->left);
    map.scale.y = flip * 2 / (lens->top - lens->bottom);
    map.scale.z = (z_far - z_near) / (at_far - at_near);
    map.offset.x = -map.scale.x * (lens->right + lens->left) / 2;
    map.offset.y = -map.scale.y * (lens->top + lens->bottom) / 2;
    map.offset.z = z_far - map.scale.z * at_far;
    return map;
}

pvy_mat4 pvy_projection_matrix(const pvy_camera *camera, pvy_clip_space clip,
                               pvy_depth_order order) {
    pvy_clip_map map = map_to_clip(&camera->lens, clip, order);
    pvy_mat4 matrix = {{0}};
    matrix.m[0] = map.scale.x;
    matrix.m[5] = map.scale.y;
    if (camera->lens.projection == PVY_PERSPECTIVE) {
        matrix.m[8] = -map.offset.x;
        matrix.m[9] = -map.offset.y;
        matrix.m[10] = -map.offset.z;
        matrix.m[11] = -1;
        matrix.m[14] = map.scale.z;
    } else {
        matrix.m[10] = -map.scale.z;
        matrix.m[12] = map.offset.x;
        matrix.m[13] = map.offset.y;
        matrix.m[14] = map.offset.z;
        matrix.m[15] = 1;
    }
    return matrix;
}

pvy_mat4 pvy_inverse_projection_matrix(const pvy_camera *camera, pvy_clip_space clip,
                                       pvy_depth_order order) {
    pvy_clip_map map = map_to_clip(&camera->lens, clip, order);
    pvy_mat4 matrix = {{0}};
    matrix.m[0] = 1 / map.scale.x;
    matrix.m[5] = 1 / map.scale.y;
    matrix.m[12] = -map.offset.x / map.scale.x;
    matrix.m[13] = -map.offset.y / map.scale.y;
    if (camera->lens.projection == PVY_PERSPECTIVE) {
        matrix.m[11] = 1 / map.scale.z;
        matrix.m[14] = -1;
        matrix.m[15] = -map.offset.z / map.scale.z;
    } else {
        matrix.m[10] = -1 / map.scale.z;
        matrix.m[14] = map.offset.z / map.scale.z;
        matrix.m[15] = 1;
    }
    return matrix;
}

double pvy_depth_from_buffer(const pvy_camera *camera, double value, pvy_depth_order order) {
    pvy_clip_map map = map_to_clip(&camera->lens, PVY_CLIP_DIRECT3D, order);
    double mapped = (value - map.offset.z) / map.scale.z;
    return camera->lens.projection == PVY_PERSPECTIVE ? 1 / fabs(mapped) : mapped;
}

pvy_mat4 pvy_mirror_z(void) {
    pvy_mat4 mirror = pvy_mat4_identity();
    mirror.m[10] = -1;
    return mirror;
}

pvy_mat4 pvy_left_handed_view_matrix(const pvy_camera *camera, pvy_vec3 origin) {
    pvy_mat4 mirror = pvy_mirror_z();
    pvy_mat4 view = pvy_view_matrix_from(camera, pvy_transform(&mirror, origin));
    return pvy_mat4_multiply(mirror, pvy_mat4_multiply(view, mirror));
}

pvy_mat4 pvy_left_handed_projection_matrix(const pvy_camera *camera, pvy_clip_space clip,
                                           pvy_depth_order order) {
    return pvy_mat4_multiply(pvy_projection_matrix(camera, clip, order), pvy_mirror_z());
}
