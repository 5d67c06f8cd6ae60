#include "camera/check.h"

#include "controller.inc"

static void the_guides_host_pans_its_wall_and_comes_to_rest(void) {
    const float positions[] = {-4, -3, 0, 4, 3, 0, 0, 0, -20};
    host app = {.points = pvy_float_points(positions, 3)};
    start(&app, 0, pick_wall);
    pvy_vec3 grabbed = {2, 1, 0};
    pvy_vec2 pixel = pixel_of(pvy_controller_camera(&app.controller), grabbed);
    on_pointer(&app, PVY_EVENT_PRESS, PVY_RIGHT_BUTTON, 1, pixel);
    on_pointer(&app, PVY_EVENT_MOVE, PVY_SOURCE_NONE, 1.1, pvy_xy(640, 400));
    pvy_mat4 view = pvy_mat4_identity();
    for (int frame = 0; app.needs_drawing && frame < 60; frame++) {
        view = begin_frame(&app, 1.1 + frame / 60.0);
    }
    CHECK(!app.needs_drawing);
    pvy_vec3 seen = pvy_transform(&view, grabbed);
    CHECK_NEAR(hypot(seen.x, seen.y), 0, 1e-9);
}

int main(void) {
    RUN(the_guides_host_pans_its_wall_and_comes_to_rest);
    return finish_tests();
}
