// The examples' cameras, with no window.
#include "camera/check.h"

#include "../../examples/coil.h"
#include "../../examples/editor/views.h"

static pvy_event button(pvy_event_kind kind, pvy_source source, double time, pvy_vec2 pixel) {
    pvy_event event = pvy_make_event(kind, time, pixel);
    event.source = source;
    return event;
}

static void the_tip_of_the_coil_stays_under_the_pointer(void) {
    static float points[COIL_POINTS][3];
    static pvy_controller controller;
    pvy_point_set coil = make_coil(points);
    start_on_coil(&controller, &coil, points, PVY_FIT_TIGHT);
    const float *last = points[COIL_POINTS - 1];
    pvy_vec3 tip = {last[0], last[1], last[2]};
    pvy_vec2 from = pixel_of(pvy_controller_camera(&controller), tip);
    pvy_vec2 to = {from.x - 150, from.y};
    CHECK_OK(pvy_controller_event(&controller, button(PVY_EVENT_PRESS, PVY_RIGHT_BUTTON, 0, from)));
    CHECK_OK(pvy_controller_event(&controller, button(PVY_EVENT_RELEASE, PVY_RIGHT_BUTTON, 1, to)));
    pvy_controller_update(&controller, 2);
    CHECK_NEAR(pixels_between(pixel_of(pvy_controller_camera(&controller), tip), to), 0, 1);
}

static editor app;

static const pvy_camera *view(int which) {
    return pvy_controller_camera(&app.views[which]);
}

static void run_frames(double from, double to) {
    for (int frame = 1; frame <= 60 * (to - from); frame++) {
        update_editor(&app, from + frame / 60.0);
    }
}

static void check_shown_at_one_scale(int which) {
    for (int i = 0; i < VIEW_COUNT; i++) {
        pvy_frustum frustum = pvy_camera_frustum(view(i));
        pvy_box box = app.yard.blocks[which].box;
        CHECK(pvy_frustum_test_box(&frustum, box) == PVY_INSIDE);
        double size = pvy_pixel_size(view(i), pvy_depth_of(view(i), pvy_box_center(box)));
        CHECK(pvy_box_diagonal(box) / size > 100);
        CHECK(i == FREE_VIEW || fabs(size / pvy_pixel_size(view(0), 1) - 1) < 1e-9);
    }
}

static void the_editor_selects_zooms_to_the_bolt_and_follows_the_cart(void) {
    const int bolt = BLOCK_COUNT - 1;
    start_editor(&app, 0, pvy_xy(640, 400));
    pvy_vec2 pixel = pixel_of(view(TOP_VIEW), pvy_box_center(app.yard.blocks[bolt].box));
    send_event(&app, button(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, 0, pixel));
    send_event(&app, button(PVY_EVENT_RELEASE, PVY_LEFT_BUTTON, 0, pvy_xy(pixel.x + 2, pixel.y)));
    CHECK(app.yard.selected == bolt);
    zoom_to_selection(&app, 0);
    run_frames(0, 1);
    check_shown_at_one_scale(bolt);

    pvy_event wheel = pvy_make_event(PVY_EVENT_WHEEL, 1, pvy_xy(320, 200));
    wheel.delta.y = -3;
    send_event(&app, wheel);
    run_frames(1, 2);
    check_shown_at_one_scale(bolt);

    toggle_following(&app, 2);
    run_frames(2, 9);
    check_shown_at_one_scale(CART);
}

int main(void) {
    RUN(the_tip_of_the_coil_stays_under_the_pointer);
    RUN(the_editor_selects_zooms_to_the_bolt_and_follows_the_cart);
    return finish_tests();
}
