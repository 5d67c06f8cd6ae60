#include "import/matrices.h"

#include "base/array.h"
#include "geometry/transform.h"

#include <math.h>

pvy_mat4 convert_matrix(const struct aiMatrix4x4 *matrix) {
    const ai_real columns[16] = {matrix->a1, matrix->b1, matrix->c1, 0, //
                                 matrix->a2, matrix->b2, matrix->c2, 0, //
                                 matrix->a3, matrix->b3, matrix->c3, 0, //
                                 matrix->a4, matrix->b4, matrix->c4, 1};
    pvy_mat4 result;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {

        result.m[i] = (double)columns[i];
    }
    return is_finite_matrix(&result) ? result : (pvy_mat4){{[15] = 1}};
}

bool is_finite_matrix(const pvy_mat4 *matrix) {
    return isfinite(matrix_distance(matrix, &(pvy_mat4){{0}}));
}

double matrix_distance(const pvy_mat4 *a, const pvy_mat4 *b) {
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(a->m); i++) {
        sum += fabs(a->m[i] - b->m[i]);
    }
    return sum;
}

pvy_mat4 affine_inverse(const pvy_mat4 *matrix) {
    pvy_mat4 inverse = pvy_mat4_identity();
    for (size_t i = 0; i < 3; i++) {
        pvy_vec3 row =
            pvy_cross(matrix_column(matrix, (i + 1) % 3), matrix_column(matrix, (i + 2) % 3));
        double determinant = pvy_dot(row, matrix_column(matrix, i));
        inverse.m[i] = row.x / determinant;
        inverse.m[4 + i] = row.y / determinant;
        inverse.m[8 + i] = row.z / determinant;
        inverse.m[12 + i] = -pvy_dot(row, matrix_column(matrix, 3)) / determinant;
    }
    return inverse;
}

bool are_alike(const pvy_mat4 *a, const pvy_mat4 *b) {
    for (size_t i = 0; i < 4; i++) {
        if (pvy_length(pvy_subtract(matrix_column(a, i), matrix_column(b, i))) >
            1e-5 * pvy_length(matrix_column(a, i))) {
            return false;
        }
    }
    return true;
}

bool has_inverse(const pvy_mat4 *matrix) {
    pvy_mat4 inverse = affine_inverse(matrix);
    return is_finite_matrix(&inverse);
}
