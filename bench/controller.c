#include "measure.h"
#include "pivotry/pivotry.h"
#include "sections.h"

#include <stdio.h>

enum { UPDATES = 200000, RUNS = 7 };

// The updates are `interval` seconds apart.
static void measure_at(const char *label, const pvy_controller *start, double interval) {
    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++) {
        pvy_controller controller = *start;
        double began = seconds_now();
        for (int i = 1; i <= UPDATES; i++) {
            pvy_controller_update(&controller, interval * i);
        }
        seconds[run] = (seconds_now() - began) / UPDATES;
    }
    double nanoseconds = 1e9 * median(seconds, RUNS);
    printf("| %s | %.0f ns |\n", label, nanoseconds);
}

// All the updates fall within 0.1 s of the start, while the motion is under way.
static void measure(const char *label, const pvy_controller *start) {
    measure_at(label, start, 0.1 / UPDATES);
}

static pvy_controller at_rest(bool limited) {
    pvy_camera camera = pvy_default_camera();
    pvy_box box = {{-1, -1, -1}, {1, 1, 1}};
    pvy_controller_options options = pvy_default_controller_options();
    if (limited) {
        options.limits.max_elevation = 1;
        options.limits.target = box;
    }
    pvy_controller controller;
    pvy_controller_init(&controller, &camera, &options);
    pvy_controller_set_box(&controller, box);
    pvy_controller_fit(&controller, 0, 0);
    return controller;
}

static void measure_drag(const char *label, pvy_source button, bool limited) {
    pvy_controller controller = at_rest(limited);
    const pvy_event_kind kinds[] = {PVY_EVENT_PRESS, PVY_EVENT_MOVE, PVY_EVENT_WHEEL};
    for (int i = 0; i < 3; i++) {
        pvy_event event = pvy_make_event(kinds[i], 0, pvy_xy(200 + 50 * i, 200 + 30 * i));
        event.source = button;
        event.delta.y = 1;
        pvy_controller_event(&controller, event);
    }
    measure(label, &controller);
}

// A rate is worked out in steps, so it is measured at a real frame rate.
static void measure_rate(const char *label, pvy_move rate) {
    pvy_controller controller = at_rest(false);
    pvy_controller_set_rate(&controller, 0, &rate);
    measure_at(label, &controller, 1.0 / 60);
}

void measure_controller(void) {
    begin_table("controller | one update");
    pvy_controller controller = at_rest(false);
    measure("at rest", &controller);
    measure_drag("pan and zoom", PVY_RIGHT_BUTTON, false);
    measure_drag("orbit and zoom", PVY_LEFT_BUTTON, false);
    measure_drag("orbit and zoom, with limits", PVY_LEFT_BUTTON, true);
    pvy_controller_show_view(&controller, 0, 2, 0.5, 1);
    measure("animated move", &controller);
    controller = at_rest(false);
    pvy_controller_animate_projection(&controller, 0, PVY_ORTHOGRAPHIC, 0.2);
    measure("animated switch of projection, with its fit", &controller);
    measure_rate("a rate that orbits, pans and zooms",
                 (pvy_move){.orbit = {1, 0.5}, .pan = {0.01, 0.01}, .zoom = 0.001});
    measure_rate("a rate that looks and travels",
                 (pvy_move){.look = {1, 0.0001}, .travel = {0.1, 0, -1}});
}
