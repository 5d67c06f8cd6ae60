#include "viewer/pointer.h"

#include "pivotry/editing.h"
#include "viewer/gizmo.h"
#include "viewer/navigation.h"
#include "viewer/part_tree.h"
#include "viewer/selection.h"

enum { SNAP_REACH = 10 }; // How near a vertex must be to be snapped to, in ordinary pixels.

static double pixels_apart(pvy_vec2 a, pvy_vec2 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

// The surface under the pointer, or a vertex near it. Rays around the pointer find the vertices
// that are in view, those on an outline too, where the pointer itself may just miss.
static bool snapped_point(const viewer *state, pvy_vec2 pixel, pvy_vec3 *point) {
    enum { AROUND = 24 };
    const pvy_camera *camera = viewer_camera(state);
    double reach = SNAP_REACH * state->scale;
    double nearest = reach;
    bool found = false;
    for (int ray = 0; ray <= AROUND; ray++) {
        double radius = reach * sqrt((double)ray / AROUND);
        pick_hit hit;
        if (!viewer_pick(
                state, camera,
                pvy_xy(pixel.x + radius * cos(2.4 * ray), pixel.y + radius * sin(2.4 * ray)),
                &hit)) {
            continue;
        }
        *point = ray == 0 ? pvy_unproject(camera, pixel, hit.depth) : *point;
        found |= ray == 0;
        for (int corner = 0; corner < 3; corner++) {
            pvy_vec2 seen;
            if (pvy_project(camera, hit.corners[corner], &seen) == PVY_OK &&
                pixels_apart(seen, pixel) < nearest) {
                nearest = pixels_apart(seen, pixel);
                *point = hit.corners[corner];
                found = true;
            }
        }
    }
    return found;
}

// A third click begins a new measurement.
static void measure_at(viewer *state, pvy_vec2 pixel) {
    pvy_vec3 point = {0, 0, 0};
    if (snapped_point(state, pixel, &point)) {
        state->measured_count %= 2;
        state->measured[state->measured_count++] = point;
        state->needs_drawing = true;
    }
}

bool take_press(viewer *state, const window_event *event) {
    if (event->input.kind != PVY_EVENT_PRESS || event->input.source != PVY_LEFT_BUTTON) {
        return false;
    }
    pvy_vec2 pixel = event->input.pixel;
    gizmo placed = place_gizmo(state);
    const gizmo_end *end =
        state->switches[SHOW_AXES] && state->shown ? gizmo_end_at(&placed, pixel) : NULL;
    if (end) {
        navigation_look_from(state, end->direction);
        return true;
    }
    pick_hit hit;
    if (event->repeated && !state->switches[MEASURE] && state->shown &&
        viewer_pick(state, viewer_camera(state), pixel, &hit)) {
        navigation_center_on(state, pvy_unproject(viewer_camera(state), pixel, hit.depth));
        return true;
    }
    return false;
}

// Where only one part is drawn there is nothing to choose between, and a click leaves it plain.
static void select_at(viewer *state, pvy_vec2 pixel, bool toggles) {
    const draw_list *drawn = &state->shown->model.drawn;
    const instance *instances = drawn->instances.items;
    pick_hit hit;
    if (!viewer_pick(state, viewer_camera(state), pixel, &hit)) {
        selection_choose(state, NO_INDEX, toggles);
    } else if (state->switches[SHOW_PARTS] ||
               instances[0].part != instances[drawn->instances.count - 1].part) {
        selection_choose(state, hit.placed->part, toggles);
        part_tree_reveal(state, hit.placed->part);
    }
}

bool take_click(viewer *state, uint32_t modifiers) {
    pvy_vec2 pixel;
    pvy_source source = pvy_controller_click(&state->controller, &pixel);
    if (!state->shown || (source != PVY_LEFT_BUTTON && source != PVY_ONE_FINGER)) {
        return false;
    }
    if (state->switches[MEASURE]) {
        measure_at(state, pixel);
    } else {
        select_at(state, pixel, modifiers & (PVY_CONTROL | PVY_SHIFT));
    }
    return true;
}
