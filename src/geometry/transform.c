#include "geometry/transform.h"

pvy_mat4 trs_to_matrix(const trs *transform) {
    const pvy_quat none = {0, 0, 0, 1};
    const double *rotation = transform->rotation;
    const double *move = transform->translation;
    pvy_quat turn = {rotation[0], rotation[1], rotation[2], rotation[3]};
    // Multiplying normalises it.
    turn = turn.x != 0 || turn.y != 0 || turn.z != 0 ? pvy_quat_multiply(turn, none) : none;
    pvy_vec3 x = pvy_rotate(turn, pvy_xyz(transform->scale[0], 0, 0));
    pvy_vec3 y = pvy_rotate(turn, pvy_xyz(0, transform->scale[1], 0));
    pvy_vec3 z = pvy_rotate(turn, pvy_xyz(0, 0, transform->scale[2]));
    return (pvy_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, move[0], move[1], move[2], 1}};
}

trs matrix_to_trs(const pvy_mat4 *transform) {
    double sign = mirrors(transform) ? -1 : 1;
    pvy_vec3 x = pvy_scale(pvy_unit(matrix_column(transform, 0)), sign);
    pvy_vec3 y = pvy_unit(matrix_column(transform, 1));
    pvy_vec3 z = pvy_unit(matrix_column(transform, 2));
    // Each row is a multiple of the quaternion. The one with the largest diagonal is most exact.
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    return (trs){{transform->m[12], transform->m[13], transform->m[14]},
                 {rows[best][0], rows[best][1], rows[best][2], rows[best][3]},
                 {sign * pvy_length(matrix_column(transform, 0)),
                  pvy_length(matrix_column(transform, 1)),
                  pvy_length(matrix_column(transform, 2))}};
}

double determinant(const pvy_mat4 *transform) {
    return pvy_dot(matrix_column(transform, 0),
                   pvy_cross(matrix_column(transform, 1), matrix_column(transform, 2)));
}

bool mirrors(const pvy_mat4 *transform) {
    return determinant(transform) < 0;
}

bool keeps_shapes(const pvy_mat4 *transform) {
    double squared_scale = pow(mean_scale(transform), 2);
    double error = 0;
    for (size_t i = 0; i < 3; i++) {
        pvy_vec3 axis = matrix_column(transform, i);
        error += fabs(pvy_dot(axis, axis) - squared_scale) +
                 fabs(pvy_dot(axis, matrix_column(transform, (i + 1) % 3)));
    }
    return error <= 1e-6 * squared_scale;
}

bool collapses(const pvy_mat4 *transform) {
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        sum += fabs(transform->m[i]);
    }
    return sum == 0;
}

double mean_scale(const pvy_mat4 *transform) {
    pvy_vec3 lengths = {pvy_length(matrix_column(transform, 0)),
                        pvy_length(matrix_column(transform, 1)),
                        pvy_length(matrix_column(transform, 2))};
    return pvy_length(lengths) / sqrt(3);
}

struct tangent transform_tangent(const pvy_mat4 *transform, struct tangent stored) {
    return (struct tangent){
        narrow(pvy_unit(transform_direction(transform, widen(stored.direction)))),
        mirrors(transform) ? -stored.handedness : stored.handedness};
}

// The cofactors, which unlike the inverse exist even for a transform that flattens. A mirror would
// turn them inward.
pvy_mat4 normal_transform(const pvy_mat4 *transform) {
    pvy_vec3 x = pvy_cross(matrix_column(transform, 1), matrix_column(transform, 2));
    pvy_vec3 y = pvy_cross(matrix_column(transform, 2), matrix_column(transform, 0));
    pvy_vec3 z = pvy_cross(matrix_column(transform, 0), matrix_column(transform, 1));
    double scale =
        (mirrors(transform) ? -1 : 1) / sqrt(pvy_dot(x, x) + pvy_dot(y, y) + pvy_dot(z, z));
    x = pvy_scale(x, scale);
    y = pvy_scale(y, scale);
    z = pvy_scale(z, scale);
    return (pvy_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
}

pvy_box transform_box(const pvy_mat4 *transform, pvy_box box) {
    pvy_box moved = EMPTY_BOX;
    for (int corner = 0; corner < 8; corner++) {
        moved = box_with_point(moved, pvy_transform(transform, pvy_box_corner(box, corner)));
    }
    return moved;
}
