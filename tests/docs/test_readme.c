#include "camera/check.h"

#include "readme.inc"

static void the_readme_frames_its_points(void) {
    const float positions[] = {-3, 0, 1, 4, 2, 0, 0, -5, 2, 1, 1, -6};
    pvy_mat4 matrix = frame_model(positions, 4);
    double farthest = 0;
    for (size_t i = 0; i < 12; i += 3) {
        pvy_vec3 p = {positions[i], positions[i + 1], positions[i + 2]};
        double w = matrix.m[3] * p.x + matrix.m[7] * p.y + matrix.m[11] * p.z + matrix.m[15];
        pvy_vec3 clip = pvy_scale(pvy_transform(&matrix, p), 1 / w);
        CHECK(fabs(clip.x) < 1 && fabs(clip.z) < 1);
        farthest = fmax(farthest, fabs(clip.y));
    }
    CHECK_NEAR(farthest, 1 - 2 * 0.04, 1e-9);
}

int main(void) {
    RUN(the_readme_frames_its_points);
    return finish_tests();
}
