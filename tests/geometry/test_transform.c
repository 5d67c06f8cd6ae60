#include "camera/random.h"
#include "geometry/transform.h"
#include "support/testing.h"

TEST(a_matrix_comes_back_from_its_pieces) {
    for (int trial = 0; trial < 1000; trial++) {
        pvy_quat turn =
            pvy_quat_about(random_direction(), trial % 4 ? random_between(0, 7) : PVY_PI);
        trs given = {{1, 2, 3},
                     {turn.x, turn.y, turn.z, turn.w},
                     {random_between(-2, 2), random_between(-2, 2), 3}};
        pvy_mat4 matrix = trs_to_matrix(&given);
        trs found = matrix_to_trs(&matrix);
        for (int i = 0; i < 16; i++) {
            assert_near(trs_to_matrix(&found).m[i], matrix.m[i], 1e-12);
        }
    }
}

RUN_TESTS(CASE(a_matrix_comes_back_from_its_pieces))
