// Limits, bad input, and what must hold whatever happens.
#include "rig.h"

static const pvy_vec2 middle = {256, 256};

static pvy_controller_options limited_options(double scale, pvy_vec3 center) {
    pvy_controller_options options = rig_options();
    options.limits.min_distance = 0.5 * scale;
    options.limits.max_distance = 20 * scale;
    options.limits.min_elevation = -0.2;
    options.limits.max_elevation = PVY_PI / 2;
    options.limits.min_azimuth = 1;
    options.limits.max_azimuth = 6;
    options.limits.target.min = pvy_add_scaled(center, pvy_xyz(1, 1, 1), -scale);
    options.limits.target.max = pvy_add_scaled(center, pvy_xyz(1, 1, 1), scale);
    return options;
}

static void check_inside_limits(void) {
    pvy_limits limits = pvy_controller_get_options(&controller).limits;
    CHECK_OK(pvy_check_camera(shown()));
    CHECK(shown()->distance >= limits.min_distance && shown()->distance <= limits.max_distance);
    pvy_vec2 angles = angles_shown();
    angles.x += angles.x < 0.5 ? 2 * PVY_PI : 0;
    CHECK(angles.x > limits.min_azimuth - 1e-8 && angles.x < limits.max_azimuth + 1e-8);
    CHECK(angles.y > limits.min_elevation - 1e-8 && angles.y < limits.max_elevation + 1e-8);
    pvy_vec3 above = pvy_subtract(pvy_target(shown()), limits.target.min);
    pvy_vec3 below = pvy_subtract(limits.target.max, pvy_target(shown()));
    CHECK(fmin(fmin(fmin(above.x, above.y), fmin(above.z, below.x)), fmin(below.y, below.z)) >
          -1e-8 * pvy_box_diagonal(cube));
}

// Pushes far past a limit, and at once comes back a little.
static void push_and_return(pvy_source button, pvy_vec2 way) {
    pvy_vec2 far_off = pvy_xy(256 + 9000 * way.x, 256 + 9000 * way.y);
    CHECK_OK(send(PVY_EVENT_PRESS, (int)button, middle));
    slide(middle, far_off);
    far_off = pvy_xy(far_off.x - 10 * way.x, far_off.y - 10 * way.y);
    CHECK_OK(send(PVY_EVENT_MOVE, 0, far_off));
    settle();
    CHECK_OK(send(PVY_EVENT_RELEASE, (int)button, far_off));
}

static void the_first_input_away_from_a_limit_takes_effect(void) {
    start_plain(limited_options(1, pvy_xyz(0, 0, 0)));
    push_and_return(PVY_LEFT_BUTTON, pvy_xy(1, -1));
    CHECK_NEAR(angles_shown().x, 1 + 10 * PVY_PI / 512, 1e-9);
    CHECK_NEAR(angles_shown().y, -0.2 + 10 * PVY_PI / 512, 1e-9);

    CHECK_OK(pvy_controller_show_view(&controller, now, PVY_PI, 0, 0));
    push_and_return(PVY_RIGHT_BUTTON, pvy_xy(1, 0));
    CHECK_NEAR(pvy_target(shown()).x, 1 - 10 * pvy_pixel_size(shown(), shown()->distance), 1e-9);

    turn_wheel(middle, 300);
    turn_wheel(middle, -1);
    settle();
    CHECK_NEAR(shown()->distance, 0.5 / 0.9, 1e-9);
    turn_wheel(middle, -300);
    turn_wheel(middle, 1);
    settle();
    CHECK_NEAR(shown()->distance, 20 * 0.9, 1e-9);
}

static void a_move_goes_the_long_way_round_a_barred_arc(void) {
    start_plain(limited_options(1, pvy_xyz(0, 0, 0)));
    CHECK_OK(pvy_controller_show_view(&controller, now, 1.1, 0, 0));
    CHECK_OK(pvy_controller_show_view(&controller, now, 5.9, 0, 1));
    pass_time(0.5);
    CHECK_NEAR(angles_shown().x, 3.5 - 2 * PVY_PI, 1e-9);
}

static void the_default_limits_hold_any_fit(void) {
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_set_perspective(&camera, 1e-6));
    start_with(camera, rig_options(), 1, pvy_xyz(0, 0, 0));
    CHECK_OK(pvy_fit_box(&camera, cube, NULL));
    check_same_picture(&camera);
}

static void bad_input_changes_nothing(void) {
    start_plain(rig_options());
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, middle));
    slide(middle, pvy_xy(300, 300));
    const pvy_controller before = controller;
    pvy_controller_options options = rig_options();
    options.smoothing = NAN;
    pvy_event wheel = pvy_make_event(PVY_EVENT_WHEEL, now, middle);
    wheel.delta.y = INFINITY;
    CHECK(pvy_controller_event(&controller, wheel) == PVY_INVALID);
    CHECK(send(PVY_EVENT_MOVE, 0, pvy_xy(NAN, 0)) == PVY_INVALID);
    CHECK(pvy_controller_event(&controller, pvy_make_event(PVY_EVENT_MOVE, now - 1, middle)) ==
          PVY_INVALID);
    CHECK(pvy_controller_event(&controller, pvy_make_event(PVY_EVENT_MOVE, INFINITY, middle)) ==
          PVY_INVALID);
    CHECK(send(PVY_EVENT_RELEASE, PVY_RIGHT_BUTTON, middle) == PVY_IGNORED);
    CHECK(send(PVY_EVENT_TOUCH_UP, 3, middle) == PVY_IGNORED);
    CHECK(send(PVY_EVENT_KEY_UP, 'w', middle) == PVY_IGNORED);
    CHECK(pvy_controller_set_viewport(&controller, now + 1, 0, 100) == PVY_INVALID);
    CHECK(pvy_controller_set_options(&controller, now + 1, &options) == PVY_INVALID);
    CHECK(pvy_controller_show_view(&controller, now + 1, NAN, 0, 1) == PVY_INVALID);
    CHECK(pvy_controller_fit(&controller, now + 1, -1) == PVY_INVALID);
    CHECK(pvy_controller_set_points(&controller, NULL, 0) == PVY_EMPTY);
    CHECK(pvy_controller_update(&controller, now - 1) && pvy_controller_update(&controller, NAN));
    CHECK_UNCHANGED(controller, before);
}

static pvy_move random_move(void) {
    pvy_move move = pvy_no_move();
    pvy_vec3 amounts[4];
    for (int i = 0; i < 4; i++) {
        amounts[i] = random_point();
        amounts[i] = pvy_scale(amounts[i], random_below(2));
    }
    move.orbit = pvy_xy(amounts[0].x, amounts[0].y);
    move.roll = amounts[0].z;
    move.pan = pvy_xy(amounts[1].x, amounts[1].y);
    move.zoom = amounts[1].z;
    move.look = pvy_xy(amounts[2].x, amounts[2].y);
    move.travel = amounts[3];
    return move;
}

static void give_editing_command(double scale) {
    pvy_move move = random_move();
    double duration = random_below(2) * 0.3;
    pvy_vec3 point = pvy_add_scaled(pvy_box_center(cube), random_point(), scale);
    pvy_quat turn = random_rotation();
    // A call that takes no time acts as of the latest update, so one comes before it.
    switch (random_below(9)) {
    case 0:
        CHECK_OK(pvy_controller_move_by(&controller, now, &move, duration));
        break;
    case 1:
    case 2:
        CHECK_OK(pvy_controller_set_rate(&controller, now, random_below(3) ? NULL : &move));
        break;
    case 3:
        pvy_controller_update(&controller, now);
        CHECK_OK(pvy_controller_follow(&controller, point, duration > 0 ? &turn : NULL));
        break;
    case 4:
        pvy_controller_update(&controller, now);
        CHECK_OK(pvy_controller_stop_following(&controller));
        break;
    case 5:
        CHECK_OK(pvy_controller_set_pixel_size(&controller, now, scale / 200, duration));
        break;
    case 6:
        CHECK_OK(pvy_controller_zoom_to_rectangle(&controller, now, pvy_xy(10, 10),
                                                  pvy_xy(90, 70 + 50 * move.zoom), duration));
        break;
    default:
        pvy_controller_update(&controller, now);
        CHECK_OK(duration > 0
                     ? pvy_controller_set_focus_box(
                           &controller,
                           (pvy_box){point, pvy_add_scaled(point, pvy_xyz(1, 2, 3), scale / 9)})
                     : pvy_controller_clear_focus(&controller));
    }
}

static void give_random_command(double scale) {
    pvy_controller_options options = pvy_controller_get_options(&controller);
    pvy_camera saved = random_camera(scale);
    saved.eye = pvy_add(saved.eye, cube.max);
    double duration = random_below(2) * 0.3;
    switch (random_below(8)) {
    case 0:
        CHECK_OK(pvy_controller_fit(&controller, now, duration));
        break;
    case 1:
        CHECK_OK(pvy_controller_show_view(&controller, now, 9 * saved.orientation.x,
                                          9 * saved.orientation.y, duration));
        break;
    case 2:
        CHECK_OK(pvy_controller_move_to(&controller, now, &saved, duration));
        break;
    case 3:
        CHECK_OK(pvy_controller_set_projection(&controller, now, saved.lens.projection));
        break;
    case 4:
        CHECK_OK(pvy_controller_set_viewport(&controller, now, saved.width, saved.height));
        break;
    default:
        options.fly = random_below(4) == 0;
        options.zoom_through = random_below(2);
        options.orbit_style = (pvy_orbit_style)random_below(2);
        options.pivot_mode = (pvy_pivot_mode)random_below(3);
        options.fixed_pivot = cube.min;
        options.spin_speed = random_below(4) ? 0 : 1;
        options.smoothing = random_below(3) * 0.03;
        options.drag_threshold = random_below(2) * 4;
        options.fixed_planes = random_below(4) == 0;
        options.fixed_near = 0.01 * scale;
        options.fixed_far = 100 * scale;
        set_options(options);
    }
}

// `max_digits` is the greatest number of digits in a pixel or a delta.
static void do_something(double scale, double max_digits) {
    surface_depth =
        random_below(3) ? scale * pow(10, random_between(-max_digits, max_digits) / 2) : NAN;
    if (random_below(30) == 0) {
        (random_below(2) ? give_random_command : give_editing_command)(scale);
        return;
    }
    pvy_vec3 place = random_point();
    place = pvy_scale(place, pow(10, random_between(0, max_digits)));
    int kind = random_below(PVY_EVENT_FOCUS_LOST + 12);
    kind = kind > PVY_EVENT_FOCUS_LOST
               ? PVY_EVENT_MOVE + kind % 2 * (PVY_EVENT_TOUCH_MOVE - PVY_EVENT_MOVE)
               : kind;
    pvy_event event =
        pvy_make_event((pvy_event_kind)kind, now, pvy_xy(200 + place.x, 200 + place.y));
    event.source = (pvy_source)random_below(5);
    event.id = (unsigned char)"wasdqe0123456789"[random_below(random_below(2) ? 3 : 16)];
    event.modifiers = random_below(3) ? 0 : (uint32_t)random_below(16);
    event.delta = pvy_xy(place.y / 30, place.z / 30);
    CHECK(pvy_controller_event(&controller, event) != PVY_INVALID);
}

static void a_million_random_events_leave_it_sound(void) {
    for (int trial = 0; trial < 40; trial++) {
        double scale = start_random(rig_options());
        if (trial % 2) {
            set_options(limited_options(scale, pvy_box_center(cube)));
        }
        for (int step = 0; step < 26000; step++) {
            do_something(scale, trial % 4 < 2 ? 3 : 6.9);
            pass_time(random_below(500) ? random_fraction() * 0.03 : 10);
            check_inside_limits();
        }
        set_options(rig_options());
        CHECK_OK(pvy_controller_clear_focus(&controller));
        CHECK_OK(pvy_controller_set_rate(&controller, now, NULL));
        CHECK_OK(pvy_controller_fit(&controller, now, 0.5));
        settle();
        pvy_camera fitted = *shown();
        CHECK_OK(pvy_fit_box(&fitted, cube, NULL));
        for (int corner = 0; corner < 8; corner++) {
            CHECK_ON_PIXEL(pvy_box_corner(cube, corner),
                           pixel_of(&fitted, pvy_box_corner(cube, corner)));
        }
    }
}

static double huge_or_tiny(void) {
    double sign = random_below(2) ? 1 : -1;
    return sign * pow(10, random_between(-308, 308));
}

// Any call may be refused, but none may leave a camera that cannot be drawn with.
static void huge_finite_values_leave_the_matrices_finite(void) {
    for (int trial = 0; trial < 2000; trial++) {
        pvy_controller_options options = rig_options();
        options.fly = random_below(2);
        options.spin_speed = random_below(2);
        options.limits.distance_from_model = random_below(2);
        start_random(options);
        pvy_move move = random_move();
        pvy_controller_set_rate(&controller, now, trial % 50 ? NULL : &move);
        for (int step = 0; step < 40; step++) {
            now += random_below(8) ? 0.1 : fabs(huge_or_tiny()) / 40;
            surface_depth = huge_or_tiny();
            pvy_event event = pvy_make_event((pvy_event_kind)random_below(10), now, middle);
            event.source = (pvy_source)(1 + random_below(3));
            event.id = random_below(2) ? 'w' : 'd';
            event.pixel.x = 9e6 * random_between(-1, 1);
            event.delta.y = 9e6 * random_between(-1, 1);
            pvy_controller_event(&controller, event);
            pvy_vec3 far_off = pvy_xyz(huge_or_tiny(), 0, 0);
            if (step % 8 == 0) {
                pvy_controller_follow(&controller, far_off, NULL);
                pvy_controller_animate_projection(&controller, now, (pvy_projection)random_below(2),
                                                  random_below(2));
            } else if (step % 8 == 4) {
                pvy_controller_set_viewport(&controller, now, far_off.x, 500);
                pvy_controller_set_pixel_size(&controller, now, huge_or_tiny(), 0);
            }
            pvy_controller_update(&controller, now + 0.05);
            pvy_camera destination = pvy_controller_destination(&controller);
            CHECK(has_finite_matrices(shown()) && has_finite_matrices(&destination));
            CHECK_OK(pvy_check_camera(shown()));
        }
    }
}

static void an_event_that_lets_go_is_never_too_old(void) {
    const pvy_event_kind pairs[][2] = {{PVY_EVENT_PRESS, PVY_EVENT_RELEASE},
                                       {PVY_EVENT_TOUCH_DOWN, PVY_EVENT_TOUCH_UP},
                                       {PVY_EVENT_KEY_DOWN, PVY_EVENT_KEY_UP},
                                       {PVY_EVENT_PRESS, PVY_EVENT_CANCEL},
                                       {PVY_EVENT_KEY_DOWN, PVY_EVENT_FOCUS_LOST}};
    pvy_controller_options options = rig_options();
    options.fly = true;
    for (int i = 0; i < 10; i++) {
        int detail = pairs[i / 2][0] == PVY_EVENT_KEY_DOWN ? 'w' : PVY_LEFT_BUTTON;
        start_plain(options);
        CHECK_OK(send(pairs[i / 2][0], detail, middle));
        now -= i % 2 ? 1e-4 : 2;
        CHECK_OK(send(pairs[i / 2][1], detail, middle));
        CHECK(pvy_controller_action(&controller, NULL) == PVY_ACTION_NONE);
        settle();
    }
    CHECK_OK(send(PVY_EVENT_KEY_DOWN, 'w', middle));
    now -= 1e-4;
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, middle));
}

// The same events with frames in between at some rate. A negative rate jitters, and 0 is one stall.
static pvy_camera replay(uint64_t seed, double hertz) {
    random_state = seed;
    double scale = start_random(rig_options());
    if (seed % 2) {
        set_options(limited_options(scale, pvy_box_center(cube)));
    }
    double frame = now;
    for (int step = 0; step <= 300; step++) {
        now += step == 300 ? 10 : random_fraction() * 0.04;
        while (hertz != 0 && frame < now) {
            pvy_controller_update(&controller, frame);
            frame += hertz > 0 ? 1 / hertz : fabs(sin(frame * 1e4)) / -hertz + 1e-3;
        }
        if (step < 300) {
            do_something(scale, 2);
        }
    }
    pvy_controller_update(&controller, now);
    return *shown();
}

static void the_frame_rate_does_not_matter(void) {
    const double rates[] = {60, 144, -20, 0};
    for (uint64_t seed = 1; seed <= 40; seed++) {
        pvy_camera wanted = replay(seed, 30);
        for (int i = 0; i < 4; i++) {
            pvy_camera camera = replay(seed, rates[i]);
            CHECK_NEAR(angle_between(camera.orientation, wanted.orientation), 0, 1e-6);
            CHECK_POINT(camera.eye, wanted.eye, 1e-6 * wanted.distance);
            CHECK_NEAR(camera.distance, wanted.distance, 1e-6 * wanted.distance);
        }
    }
}

int main(void) {
    RUN(the_first_input_away_from_a_limit_takes_effect);
    RUN(a_move_goes_the_long_way_round_a_barred_arc);
    RUN(the_default_limits_hold_any_fit);
    RUN(bad_input_changes_nothing);
    RUN(a_million_random_events_leave_it_sound);
    RUN(huge_finite_values_leave_the_matrices_finite);
    RUN(an_event_that_lets_go_is_never_too_old);
    RUN(the_frame_rate_does_not_matter);
    return finish_tests();
}
