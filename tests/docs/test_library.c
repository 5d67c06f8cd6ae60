#include "camera/solids.h"

#include "library.inc"

static void the_guide_keeps_clear_of_its_panel(void) {
    const vertex vertices[] = {{.position = {-9, 0, 0}}, {.position = {9, 1, 0}}};
    pvy_mat4 placement = pvy_mat4_identity();
    placement.m[12] = 100;
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(fit_beside_panel(&camera, vertices, 2, &placement));
    CHECK_NEAR(pixel_of(&camera, pvy_xyz(91, 0, 0)).x, 240 + 0.04 * 512, 1e-6);

    pvy_box box = {{91, 0, 0}, {109, 1, 0}};
    pvy_vec3 pivot = pvy_box_center(box);
    pvy_vec2 before = pixel_of(&camera, pivot);
    turn_model(&camera, box, 300, 40);
    CHECK_NEAR(pixels_between(pixel_of(&camera, pivot), before), 0, 1e-9);
    CHECK(camera.lens.near_plane < pvy_depth_of(&camera, box.min));
}

static void the_guide_frames_a_lying_chair_and_not_its_stray(void) {
    begin_model(1);
    add_chair();
    add_triangle(pvy_xyz(30, 0, 0), pvy_xyz(31, 0, 0), pvy_xyz(30, 1, 0));
    pvy_camera camera = pvy_default_camera();
    pvy_set_world_up(&camera, pvy_xyz(0, 0, 1));
    CHECK_OK(frame_anything(&camera, as_triangles(), dirty_scratch()));
    CHECK(camera.world_up.y == 1 && camera.eye.z > 0);
    CHECK(pixel_of(&camera, pvy_xyz(0, 0, 0)).y - pixel_of(&camera, pvy_xyz(0, 2, 0)).y > 300);
}

int main(void) {
    RUN(the_guide_frames_a_lying_chair_and_not_its_stray);
    RUN(the_guide_keeps_clear_of_its_panel);
    return finish_tests();
}
