// Many plausible gestures in a row, with the default options, as a person makes them.
#include "stage.h"

enum { SEQUENCES = 10000, GESTURES = 30 };

// What the person has done so far.
static struct {
    pvy_preset preset;
    struct {
        pvy_vec2
            place; // From the viewport's middle, in its heights, so that a resize keeps the ray.
        int notches;
    } zooms[GESTURES];
    int zoom_count;
    bool only_orbited; // Since `pivot` was seen.
    pvy_vec3 pivot;
} user;

static long orbits_on_center, orbits_on_surface, hits, misses;

static pvy_vec2 choose_pixel(void) {
    pvy_vec2 pixel = random_pixel(shown());
    double depth = 0;
    for (int tries = random_below(2) * 4; tries > 0; tries--) {
        pixel = pick_blocks(NULL, shown(), pixel, &depth) ? pixel : random_pixel(shown());
    }
    *(pick_blocks(NULL, shown(), pixel, &depth) ? &hits : &misses) += 1;
    return pixel;
}

// Damped input moves nothing at the moment that it arrives.
static void send_smoothly(pvy_event event) {
    const pvy_camera before = *shown();
    CHECK_OK(pvy_controller_event(&controller, event));
    CHECK_NEAR(jump_between(&before, shown()), 0, 0.01);
}

static bool find_button(pvy_action action, pvy_event *press) {
    pvy_bindings bindings = pvy_preset_bindings(user.preset);
    for (const pvy_binding *row = bindings.rows; row < bindings.rows + PVY_MOST_BINDINGS; row++) {
        if (row->action == action && row->source <= PVY_RIGHT_BUTTON) {
            press->source = row->source;
            press->modifiers = row->modifiers;
            return true;
        }
    }
    return false;
}

static void check_pivot(pvy_vec3 pivot) {
    bool on_center = distance_between(pivot, pvy_box_center(cube)) < 1e-9;
    CHECK(on_center || fabs(distance_to_blocks(pivot)) < 1e-6);
    CHECK(!user.only_orbited || distance_between(pivot, user.pivot) == 0);
    *(on_center ? &orbits_on_center : &orbits_on_surface) += 1;
    user.pivot = pivot;
}

static void drag_by(pvy_action action, double reach) {
    pvy_event event = pvy_make_event(PVY_EVENT_PRESS, now, choose_pixel());
    if (!find_button(action, &event)) {
        return;
    }
    send_smoothly(event);
    pvy_vec3 anchor = {0, 0, 0};
    CHECK(pvy_controller_action(&controller, &anchor) == action);
    pvy_vec3 way = pvy_scale(random_point(), reach);
    event.kind = PVY_EVENT_RELEASE;
    event.pixel = moved_by(event.pixel, way.x, way.y);
    send_smoothly(event);
    settle();
    if (action == PVY_ACTION_ORBIT) {
        check_pivot(anchor);
    } else {
        CHECK_ON_PIXEL(anchor, event.pixel);
    }
    user.only_orbited = action == PVY_ACTION_ORBIT;
}

// In two turns of the wheel, which may or may not be one series.
static void zoom(pvy_vec2 place, int notches) {
    double width = shown()->width;
    pvy_vec2 pixel = {fmin(fmax(width / 2 + place.x * shown()->height, 0), width),
                      place.y * shown()->height};
    for (int turn = 0; turn < 2; turn++) {
        pvy_event event = pvy_make_event(PVY_EVENT_WHEEL, now, pixel);
        event.delta.y = notches / 2.0;
        send_smoothly(event);
        pass_time(random_below(2) ? 0.05 : 1);
    }
    settle();
    user.only_orbited = false;
}

static void zoom_in(void) {
    pvy_vec2 pixel = choose_pixel();
    int total = 0;
    for (int i = 0; i < user.zoom_count; i++) {
        total += user.zooms[i].notches;
    }
    if (total < 40) {
        int last = user.zoom_count++;
        user.zooms[last].place =
            pvy_xy((pixel.x - shown()->width / 2) / shown()->height, pixel.y / shown()->height);
        user.zooms[last].notches = 1 + random_below(20);
        zoom(user.zooms[last].place, user.zooms[last].notches);
    }
}

static void zoom_back_out(void) {
    if (user.zoom_count > 0) {
        int last = --user.zoom_count;
        zoom(user.zooms[last].place, -user.zooms[last].notches);
    }
}

// An animated move has no jump at its start or at its end.
static void check_animation(const pvy_camera *before) {
    CHECK_NEAR(jump_between(before, shown()), 0, 0.01);
    CHECK(pass_time(0.3 - 1e-6));
    const pvy_camera last = *shown();
    settle();
    CHECK_NEAR(jump_between(shown(), &last), 0, 0.01);
}

static void show_a_view(void) {
    const pvy_vec2 views[] = {{0, 0}, {90, 0}, {180, 0}, {0, 90}, {0, -90}, {45, 35}};
    pvy_vec2 view = views[random_below(6)];
    const pvy_camera before = *shown();
    CHECK_OK(
        pvy_controller_show_view(&controller, now, pvy_radians(view.x), pvy_radians(view.y), 0.3));
    check_animation(&before);
}

static void switch_projection(void) {
    const pvy_camera before = *shown();
    CHECK_OK(pvy_controller_animate_projection(&controller, now,
                                               (pvy_projection)(1 - before.lens.projection), 0.3));
    check_animation(&before);
    user.only_orbited &= is_in_view(shown(), user.pivot);
}

static void resize(void) {
    const pvy_vec2 sizes[] = {{1280, 800}, {1000, 800}, {1600, 900}, {800, 600}};
    pvy_vec2 size = sizes[random_below(4)];
    CHECK_OK(pvy_controller_set_viewport(&controller, now, size.x, size.y));
    user.only_orbited &= is_in_view(shown(), user.pivot);
}

static void make_a_gesture(void) {
    int kind = random_below(20);
    if (kind < 6) {
        drag_by(PVY_ACTION_ORBIT, 300);
    } else if (kind < 9) {
        drag_by(PVY_ACTION_PAN, 30);
    } else if (kind < 12) {
        zoom_in();
    } else if (kind < 15) {
        zoom_back_out();
    } else if (kind < 17) {
        show_a_view();
    } else if (kind < 19) {
        switch_projection();
    } else {
        resize();
    }
    CHECK(!pvy_controller_is_fitted(&controller) || corners_in_view() == 8 * block_count);
}

static void no_sequence_of_gestures_loses_the_model(void) {
    for (int sequence = 0; sequence < SEQUENCES && checks_failed == 0; sequence++) {
        random_state = (uint64_t)sequence * 2654435761U + 1;
        memset(&user, 0, sizeof user);
        user.preset = (pvy_preset)(sequence / 2 % (PVY_PRESET_2D + 1));
        pvy_controller_options options = stage_options();
        options.bindings = pvy_preset_bindings(user.preset);
        set_random_blocks();
        start_stage(options, (pvy_projection)(sequence % 2), 30, 25);
        for (int gesture = 0; gesture < GESTURES; gesture++) {
            make_a_gesture();
        }
        while (user.zoom_count > 0) {
            zoom_back_out();
        }
        CHECK(sees_blocks());
        if (checks_failed) {
            printf("in sequence %d\n", sequence);
        }
    }
    CHECK(orbits_on_center > SEQUENCES && orbits_on_surface > SEQUENCES);
    CHECK(hits > SEQUENCES && misses > SEQUENCES);
}

int main(void) {
    RUN(no_sequence_of_gestures_loses_the_model);
    return finish_tests();
}
