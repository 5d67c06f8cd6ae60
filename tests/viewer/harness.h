// Driving the viewer with events, with no window.
#ifndef VIEWER_HARNESS_H
#define VIEWER_HARNESS_H

#include "support/samples.h"
#include "support/testing.h"
#include "viewer/opening.h"
#include "viewer/viewer.h"

static options chosen;
static viewer app;

static inline void ignore_wake(void) {
}

static inline void send(window_event event) {
    event.input.time = app.time;
    viewer_handle(&app, &event);
}

static inline void settle(void) {
    finish_loading(&app);
    viewer_next_frame(&app, app.time + 5);
    send((window_event){.kind = EVENT_WAKE});
}

// Frees the viewer before it, if there was one. The words end with a null.
static inline void start_with(char *const *words) {
    static char *arguments[16] = {"pivotry"};
    if (app.chosen) {
        viewer_free(&app);
        options_free(&chosen);
    }
    int count = 1;
    do {
        arguments[count] = *words++;
    } while (arguments[count++]);
    exit_status status = EXIT_DONE;
    assert_true(read_options(count - 1, arguments, &chosen, &status));
    assert_int_equal(complete_options(&chosen), EXIT_DONE);
    viewer_start(&app, &chosen, ignore_wake);
    settle();
}

#define START(...) start_with((char *[]){__VA_ARGS__, NULL})

static inline void start_on_box(void) {
    write_text("box.obj", BOX_OBJ);
    START("box.obj");
}

static inline void press_key(int key, uint32_t modifiers) {
    send((window_event){.kind = EVENT_INPUT,
                        .input = {.kind = PVY_EVENT_KEY_DOWN, .id = key, .modifiers = modifiers}});
}

static inline void type(int key) {
    press_key(key, 0);
    settle();
}

// Of the left button, with no time to settle.
static inline void point_at(pvy_event_kind kind, pvy_vec2 pixel) {
    send((window_event){.kind = EVENT_INPUT,
                        .input = {.kind = kind, .source = PVY_LEFT_BUTTON, .pixel = pixel}});
}

static inline pvy_vec2 middle_of(area place) {
    return pvy_xy(place.x + place.width / 2, place.y + place.height / 2);
}

static inline void click(pvy_vec2 pixel, bool second) {
    window_event event = {
        .kind = EVENT_INPUT,
        .repeated = second,
        .input = {.kind = PVY_EVENT_PRESS, .source = PVY_LEFT_BUTTON, .pixel = pixel}};
    send(event);
    event.input.kind = PVY_EVENT_RELEASE;
    send(event);
    settle();
}

static inline pvy_vec2 pixel_of(pvy_vec3 point) {
    pvy_vec2 pixel = {0, 0};
    assert_int_equal(pvy_project(viewer_camera(&app), point, &pixel), PVY_OK);
    return pixel;
}

#endif
