#include "pivotry/vector.h"

#include "rotation.h"

pvy_quat pvy_quat_about(pvy_vec3 axis, double angle) {
    pvy_vec3 part = pvy_scale(pvy_unit(axis), sin(angle / 2));
    pvy_quat result = {part.x, part.y, part.z, pvy_length(axis) > 0 ? cos(angle / 2) : 1};
    return result;
}

pvy_quat pvy_quat_multiply(pvy_quat second, pvy_quat first) {
    return pvy_quat_product(second, first);
}

pvy_quat pvy_quat_inverse(pvy_quat rotation) {
    pvy_quat result = {-rotation.x, -rotation.y, -rotation.z, rotation.w};
    return result;
}

pvy_vec3 pvy_rotate(pvy_quat rotation, pvy_vec3 vector) {
    return pvy_rotated(rotation, vector);
}

// Each row is the quaternion times four times one of its own components. The row with the largest
// such component suffers the least cancellation (Shepperd, 1978).
pvy_quat pvy_quat_from_axes(pvy_vec3 x, pvy_vec3 y, pvy_vec3 z) {
    pvy_quat rows[4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    double weights[4] = {rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    int best = 0;
    for (int row = 1; row < 4; row++) {
        best = weights[row] > weights[best] ? row : best;
    }
    return pvy_quat_normalized(rows[best]);
}

pvy_quat pvy_front_orientation(pvy_vec3 up) {
    double sideways = hypot(up.x, up.z);
    pvy_vec3 axis = sideways > 0 ? pvy_xyz(up.z / sideways, 0, -up.x / sideways) : pvy_xyz(1, 0, 0);
    return pvy_quat_about(axis, atan2(sideways, up.y));
}

pvy_mat4 pvy_mat4_identity(void) {
    pvy_mat4 result = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    return result;
}

pvy_mat4 pvy_mat4_multiply(pvy_mat4 second, pvy_mat4 first) {
    pvy_mat4 result = {{0}};
    for (int column = 0; column < 4; column++) {
        for (int term = 0; term < 4; term++) {
            for (int row = 0; row < 4; row++) {
                result.m[column * 4 + row] += second.m[term * 4 + row] * first.m[column * 4 + term];
            }
        }
    }
    return result;
}

pvy_mat4f pvy_mat4_to_float(pvy_mat4 matrix) {
    pvy_mat4f result;
    for (int i = 0; i < 16; i++) {
        result.m[i] = (float)matrix.m[i];
    }
    return result;
}
