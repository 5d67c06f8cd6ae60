#include "camera/rig.h"

#include "editors.inc"

static void the_guides_editor_selects_turns_and_follows(void) {
    start_plain(rig_options());
    allow_clicks(&controller, now);
    pvy_event event = pvy_make_event(PVY_EVENT_PRESS, now, pvy_xy(9, 9));
    event.source = PVY_LEFT_BUTTON;
    pvy_vec2 pixel = {0, 0};
    CHECK(!is_left_click(&controller, event, &pixel));
    event.kind = PVY_EVENT_RELEASE;
    CHECK(is_left_click(&controller, event, &pixel) && pixel.x == 9);

    const pvy_vec3 center = {0.5, 0.5, 0.5};
    zoom_to_selection(&controller, now, (pvy_box){{0, 0, 0}, {1, 1, 1}});
    on_arrow_key(&controller, now, 90);
    settle();
    on_sticks(&controller, now, pvy_xy(0, -0.25), 0);
    pass_time(1);
    on_sticks(&controller, now, pvy_xy(0, 0), 0);
    CHECK_NEAR(pixels_between(angles_shown(), pvy_xy(PVY_PI / 2, 0.5)), 0, 1e-9);
    CHECK_POINT(pvy_target(shown()), center, 1e-9);

    begin_chase_frame(&controller, now, center, (pvy_quat){0, 0, 0, 1});
    begin_chase_frame(&controller, now, pvy_xyz(9, 0, 0), pvy_quat_about(pvy_xyz(0, 1, 0), -1));
    CHECK_POINT(pvy_target(shown()), pvy_xyz(9, 0, 0), 1e-9);
    CHECK_NEAR(angles_shown().x, PVY_PI / 2 - 1, 1e-9);
}

int main(void) {
    RUN(the_guides_editor_selects_turns_and_follows);
    return finish_tests();
}
