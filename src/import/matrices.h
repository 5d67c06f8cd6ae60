// Affine matrices, as Assimp gives them and as the nodes and skins need them.
#ifndef IMPORT_MATRICES_H
#define IMPORT_MATRICES_H

#include "pivotry/camera.h"

#include <assimp/types.h>
#include <stdbool.h>

// Takes the matrix to be affine. One with an entry that is not finite scales to zero.
pvy_mat4 convert_matrix(const struct aiMatrix4x4 *matrix);

bool is_finite_matrix(const pvy_mat4 *matrix);

// The sum of the entries' absolute differences.
double matrix_distance(const pvy_mat4 *a, const pvy_mat4 *b);

// But for the rounding of floats.
bool are_alike(const pvy_mat4 *a, const pvy_mat4 *b);

// Not finite if there is none.
pvy_mat4 affine_inverse(const pvy_mat4 *matrix);
bool has_inverse(const pvy_mat4 *matrix);

#endif
