#include "rig.h"

static const pvy_vec2 middle = {256, 256};

// Puts the surface well before or behind the target, and returns its point under the pixel.
static pvy_vec3 grab(pvy_vec2 pixel) {
    surface_depth = shown()->distance * pow(10, random_between(-1, 1));
    return pvy_unproject(shown(), pixel, surface_depth);
}

static void a_pan_keeps_the_grabbed_point_under_the_pointer(void) {
    for (int trial = 0; trial < 1000; trial++) {
        start_random(rig_options());
        pvy_vec2 from = random_pixel(shown());
        pvy_vec2 to = random_pixel(shown());
        pvy_vec3 point = grab(from);
        drag(PVY_RIGHT_BUTTON, from, to);
        CHECK_ON_PIXEL(point, to);

        point = pvy_unproject(shown(), from, shown()->distance);
        surface_depth = NAN; // With nothing in view, a miss works at the target's depth.
        drag(PVY_MIDDLE_BUTTON, from, to);
        CHECK_ON_PIXEL(point, to);
    }
}

static void a_zoom_goes_toward_the_pointer_by_a_percentage(void) {
    for (int trial = 0; trial < 1000; trial++) {
        start_random(rig_options());
        pvy_vec2 pixel = random_pixel(shown());
        pvy_vec3 point = grab(pixel);
        double size_before = pvy_pixel_size(shown(), surface_depth);
        for (int notch = 0; notch < 10; notch++) {
            pvy_event event =
                pvy_make_event(trial % 2 ? PVY_EVENT_WHEEL : PVY_EVENT_SCROLL, now, pixel);
            event.delta.y = trial % 2 ? 1 : 40;
            CHECK_OK(pvy_controller_event(&controller, event));
            pass_time(0.02);
            CHECK_ON_PIXEL(point, pixel);
            surface_depth = pvy_depth_of(shown(), point);
        }
        settle();
        CHECK_ON_PIXEL(point, pixel);
        CHECK_NEAR(pvy_pixel_size(shown(), pvy_depth_of(shown(), point)) / size_before,
                   pow(0.9, 10), 1e-6);
    }
}

// The wall is the plane through `height` on the Z axis.
static void zoom_at_wall(double height, int notches) {
    for (int notch = 0; notch < abs(notches); notch++) {
        surface_depth = shown()->eye.z > height ? shown()->eye.z - height : NAN;
        turn_wheel(middle, notches > 0 ? 1 : -1);
        settle();
    }
}

static void a_zoom_slows_before_a_surface_and_does_not_stick(void) {
    start_plain(rig_options());
    zoom_at_wall(1, 500);
    double gap = shown()->eye.z - 1;
    CHECK(gap > shown()->lens.near_plane && gap < 1e-4);
    zoom_at_wall(1, -1);
    CHECK_NEAR((shown()->eye.z - 1) / gap, 1 / 0.9, 1e-6);
    zoom_at_wall(-1, 1); // Past the wall's edge, at one far behind.
    CHECK_NEAR(shown()->eye.z, 0.8, 1e-3);

    pvy_controller_options options = rig_options();
    options.zoom_through = true;
    start_plain(options);
    zoom_at_wall(1, 60);
    CHECK(shown()->eye.z < 0.9);
}

static void a_zoomed_in_orbit_turns_about_the_point_under_the_pointer(void) {
    for (int trial = 0; trial < 1000; trial++) {
        pvy_controller_options options = rig_options();
        options.orbit_style = (pvy_orbit_style)(trial % 2);
        start_random(options);
        turn_wheel(random_pixel(shown()), 15);
        settle();
        pvy_camera before = *shown();
        pvy_vec2 from = random_pixel(shown());
        pvy_vec3 point = grab(from);
        CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, from));
        settle();
        check_same_picture(&before);
        drag(PVY_LEFT_BUTTON, from, pvy_xy(from.x + before.height / 5, from.y - 9));
        CHECK_ON_PIXEL(point, from);
        CHECK(angle_between(before.orientation, shown()->orientation) > 0.6);
    }
}

static void each_pivot_mode_holds_its_own_point(void) {
    // The corners of this model's box are out of view, although the model is not.
    const double spikes[] = {1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1};
    pvy_point_set set = pvy_double_points(spikes, 6);
    for (int mode = 0; mode < 3; mode++) {
        pvy_controller_options options = rig_options();
        options.pivot_mode = (pvy_pivot_mode)mode;
        options.fixed_pivot = pvy_xyz(0.5, 0.2, -1);
        start_plain(options);
        CHECK_OK(pvy_controller_set_points(&controller, &set, 1));
        CHECK_OK(pvy_controller_fit(&controller, now, 0));
        drag(PVY_RIGHT_BUTTON, middle, pvy_xy(266, 251));
        pvy_vec3 pivots[3] = {{0, 0, 0}, pvy_target(shown()), options.fixed_pivot};
        pvy_camera before = *shown();
        surface_depth = 1;
        drag(PVY_LEFT_BUTTON, pvy_xy(100, 100), pvy_xy(300, 150));
        CHECK_ON_PIXEL(pivots[mode], pixel_of(&before, pivots[mode]));
    }
}

static void a_turntable_drag_keeps_its_sense_upside_down(void) {
    for (int degrees = -160; degrees < 180; degrees += 45) {
        start_plain(rig_options());
        CHECK_OK(pvy_controller_show_view(&controller, now, 0.4, pvy_radians(degrees), 0));
        pvy_vec3 in_front = pvy_scale(pvy_forward(shown()), -1);
        double before = pixel_of(shown(), in_front).x;
        drag(PVY_LEFT_BUTTON, middle, pvy_xy(276, 256));
        CHECK(pixel_of(shown(), in_front).x > before + 2);
    }
}

static void only_the_free_style_rolls(void) {
    for (int style = 0; style < 2; style++) {
        pvy_controller_options options = rig_options();
        options.orbit_style = (pvy_orbit_style)style;
        options.bindings.rows[0].action = PVY_ACTION_ROLL;
        start_plain(options);
        drag(PVY_LEFT_BUTTON, middle, pvy_xy(512, 256));
        CHECK_POINT(pvy_up(shown()), style == PVY_ORBIT_FREE ? pvy_xyz(-1, 0, 0) : pvy_xyz(0, 1, 0),
                    1e-9);
    }
}

static void two_fingers_keep_their_points_as_they_pan_pinch_and_twist(void) {
    for (int trial = 0; trial < 1000; trial++) {
        pvy_controller_options options = rig_options();
        options.orbit_style = (pvy_orbit_style)(trial % 2);
        start_random(options);
        pvy_camera camera = *shown();
        CHECK_OK(pvy_set_viewport(&camera, 800,
                                  800 * (camera.lens.top - camera.lens.bottom) /
                                      (camera.lens.right - camera.lens.left)));
        camera.lens = shown()->lens; // Square pixels, or no twist could hold both fingers.
        CHECK_OK(pvy_controller_init(&controller, &camera, &options));
        pvy_vec2 fingers[2] = {{20, 30}, {90, 60}};
        pvy_vec3 between = grab(pvy_xy(55, 45));
        pvy_vec3 first = pvy_unproject(shown(), fingers[0], surface_depth);
        CHECK_OK(send(PVY_EVENT_TOUCH_DOWN, 7, fingers[0]));
        CHECK_OK(send(PVY_EVENT_TOUCH_DOWN, 8, fingers[1]));
        for (int step = 0; step < 40; step++) {
            pvy_vec3 way = random_point();
            fingers[step % 2].x += 3 * way.x + 4 * (step % 2);
            fingers[step % 2].y += 9 * way.y;
            pass_time(0.004);
            CHECK_OK(send(PVY_EVENT_TOUCH_MOVE, 7 + step % 2, fingers[step % 2]));
        }
        CHECK_OK(send(PVY_EVENT_TOUCH_UP, 7, fingers[0]));
        CHECK_OK(send(PVY_EVENT_TOUCH_UP, 8, fingers[1]));
        settle();
        CHECK_ON_PIXEL(
            between, pvy_xy((fingers[0].x + fingers[1].x) / 2, (fingers[0].y + fingers[1].y) / 2));
        if (options.orbit_style == PVY_ORBIT_FREE) {
            CHECK_ON_PIXEL(first, fingers[0]);
        } else {
            CHECK_NEAR(pvy_dot(pvy_right(shown()), shown()->world_up), 0, 1e-9);
        }
    }
}

static void a_finger_added_or_lifted_causes_no_jump(void) {
    start_plain(rig_options());
    pvy_vec2 fingers[4];
    bool down[4] = {false};
    for (int step = 0; step < 2000; step++) {
        int id = random_below(4);
        pvy_camera before = *shown();
        fingers[id] = down[id] ? fingers[id] : pvy_xy(100.0 * id + 50, random_between(0, 500));
        grab(fingers[id]);
        CHECK_OK(send(down[id] ? PVY_EVENT_TOUCH_UP : PVY_EVENT_TOUCH_DOWN, id, fingers[id]));
        down[id] = !down[id];
        check_same_picture(&before);
        if (down[id]) {
            fingers[id].y += 0.5;
            pass_time(0.2);
            CHECK_OK(send(PVY_EVENT_TOUCH_MOVE, id, fingers[id]));
            CHECK(angle_between(before.orientation, shown()->orientation) < 0.01);
        }
    }
}

static void cancelling_goes_back_and_losing_focus_lets_go(void) {
    start_plain(rig_options());
    pvy_camera before = *shown();
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, middle));
    slide(middle, pvy_xy(400, 300));
    CHECK_OK(send(PVY_EVENT_CANCEL, 0, middle));
    CHECK(send(PVY_EVENT_MOVE, 0, pvy_xy(9, 9)) == PVY_IGNORED);
    settle();
    check_same_picture(&before);
    CHECK(pvy_controller_is_fitted(&controller));

    CHECK_OK(send(PVY_EVENT_PRESS, PVY_RIGHT_BUTTON, middle));
    slide(middle, pvy_xy(400, 300));
    CHECK(pvy_controller_action(&controller, NULL) == PVY_ACTION_PAN);
    CHECK_OK(send(PVY_EVENT_FOCUS_LOST, 0, middle));
    CHECK(pvy_controller_action(&controller, NULL) == PVY_ACTION_NONE);
    settle();
    CHECK_ON_PIXEL(pvy_target(&before), pvy_xy(400, 300));
}

static void flying_looks_about_the_eye_and_moves_by_the_models_size(void) {
    for (int trial = 0; trial < 100; trial++) {
        pvy_controller_options options = rig_options();
        double scale = start_random(options);
        CHECK_OK(pvy_controller_set_projection(&controller, now, PVY_PERSPECTIVE));
        CHECK(send(PVY_EVENT_KEY_DOWN, 'w', middle) == PVY_IGNORED);
        pvy_camera before = *shown();
        options.fly = true;
        set_options(options);
        check_same_picture(&before);

        drag(PVY_LEFT_BUTTON, middle, pvy_xy(300, -90000));
        CHECK_POINT(shown()->eye, before.eye, 1e-8 * scale);
        CHECK_POINT(pvy_forward(shown()), before.world_up, 1e-6);
        CHECK_OK(send(PVY_EVENT_KEY_DOWN, 'w', middle));
        CHECK(pass_time(2));
        CHECK_OK(send(PVY_EVENT_KEY_UP, 'w', middle));
        settle();
        CHECK_POINT(shown()->eye,
                    pvy_add_scaled(before.eye, before.world_up, 0.8 * pvy_box_diagonal(cube)),
                    1e-5 * scale);
    }
}

static void presets_bind_what_their_programs_do(void) {
    pvy_bindings blender = pvy_preset_bindings(PVY_PRESET_BLENDER);
    pvy_bindings maya = pvy_preset_bindings(PVY_PRESET_MAYA);
    pvy_bindings cad = pvy_preset_bindings(PVY_PRESET_CAD);
    CHECK(pvy_bound_action(&blender, PVY_MIDDLE_BUTTON, PVY_SHIFT) == PVY_ACTION_PAN);
    CHECK(pvy_bound_action(&maya, PVY_RIGHT_BUTTON, PVY_ALT) == PVY_ACTION_ZOOM);
    CHECK(pvy_bound_action(&maya, PVY_WHEEL, PVY_CONTROL) == PVY_ACTION_ZOOM);
    CHECK(pvy_bound_action(&cad, PVY_MIDDLE_BUTTON, 0) == PVY_ACTION_ORBIT);
    pvy_controller_options options = rig_options();
    options.bindings = maya;
    start_plain(options);
    CHECK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, middle) == PVY_IGNORED);
}

int main(void) {
    RUN(a_pan_keeps_the_grabbed_point_under_the_pointer);
    RUN(a_zoom_goes_toward_the_pointer_by_a_percentage);
    RUN(a_zoom_slows_before_a_surface_and_does_not_stick);
    RUN(a_zoomed_in_orbit_turns_about_the_point_under_the_pointer);
    RUN(each_pivot_mode_holds_its_own_point);
    RUN(a_turntable_drag_keeps_its_sense_upside_down);
    RUN(only_the_free_style_rolls);
    RUN(two_fingers_keep_their_points_as_they_pan_pinch_and_twist);
    RUN(a_finger_added_or_lifted_causes_no_jump);
    RUN(cancelling_goes_back_and_losing_focus_lets_go);
    RUN(flying_looks_about_the_eye_and_moves_by_the_models_size);
    RUN(presets_bind_what_their_programs_do);
    return finish_tests();
}
