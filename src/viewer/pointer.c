#include "viewer/pointer.h"

#include "pivotry/editing.h"
#include "viewer/gizmo.h"
#include "viewer/inspect/measuring.h"
#include "viewer/navigation.h"
#include "viewer/part_tree.h"
#include "viewer/selection.h"

bool take_press(viewer *state, const window_event *event) {
    if (event->input.kind != PVY_EVENT_PRESS || event->input.source != PVY_LEFT_BUTTON) {
        return false;
    }
    pvy_vec2 pixel = event->input.pixel;
    if (measuring_copy_at(state, pixel)) {
        return true;
    }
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
        measuring_click(state, pixel);
    } else {
        select_at(state, pixel, modifiers & (PVY_CONTROL | PVY_SHIFT));
    }
    return true;
}
