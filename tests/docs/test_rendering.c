#include "camera/check.h"

#include "rendering.inc"

static void the_guide_draws_a_file_and_names_a_missing_one(void) {
    static uint8_t colors[200][320][4];
    static float depths[200][320];
    pvy_error error;
    CHECK(draw_file(TEST_FILES "/binary.stl", colors[0][0], depths[0], &error));
    int covered = 0;
    for (int i = 0; i < 320 * 200; i++) {
        covered += depths[i / 320][i % 320] > 0 && colors[i / 320][i % 320][3] > 0;
    }
    CHECK(covered > 2000);
    CHECK(!draw_file("absent.stl", colors[0][0], depths[0], &error) &&
          error.kind == PVY_ERROR_FILE);
}

int main(void) {
    RUN(the_guide_draws_a_file_and_names_a_missing_one);
    return finish_tests();
}
