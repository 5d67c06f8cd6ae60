#include "viewer/part_tree.h"

#include "viewer/selection.h"

#include <stdlib.h>

enum { ROWS_PER_NOTCH = 3, MOST_PARTS_UNFOLDED = 500 };

static const struct part *parts_of(const viewer *state) {
    return viewer_scene(state)->asset.parts.items;
}

tree_layout lay_out_tree(const viewer *state) {
    const part_tree *tree = &state->tree;
    tree_layout layout = {.width = viewer_panels(state).left,
                          .row_height = round(22 * state->scale)};
    layout.top = round(1.6 * layout.row_height);
    layout.scrollbar_x = layout.width - round(12 * state->scale);
    layout.eye_x = layout.scrollbar_x - round(11 * state->scale);
    double rows = (viewer_camera(state)->height - layout.top) / layout.row_height;
    layout.room = (size_t)fmax(rows - TREE_FOOTER_ROWS - 0.5, 1);
    layout.count = tree->rows.count < layout.room ? tree->rows.count : layout.room;
    layout.first =
        (size_t)fmax(fmin(round(tree->scroll), (double)(tree->rows.count - layout.count)), 0);
    return layout;
}

double tree_arrow_x(const viewer *state, const tree_layout *layout, uint32_t part) {
    const struct part *parts = parts_of(state);
    double x = 16 * state->scale;
    // Deep levels stop moving right, to leave room for the name.
    for (; parts[part].parent != NO_INDEX && x < layout->width / 2; part = parts[part].parent) {
        x += 12 * state->scale;
    }
    return x;
}

static void list_rows(viewer *state) {
    part_tree *tree = &state->tree;
    size_t count = tree->folded ? viewer_scene(state)->asset.parts.count : 0;
    tree->rows.count = 0;
    for (uint32_t id = 0; id < count && ARRAY_PUSH(tree->rows, id);) {
        id = tree->folded[id] ? parts_of(state)[id].end : id + 1;
    }
}

void part_tree_free(part_tree *tree) {
    free(tree->folded);
    free(tree->rows.items);
    *tree = (part_tree){.cursor = NO_INDEX};
}

void part_tree_reset(viewer *state, bool same_parts) {
    part_tree *tree = &state->tree;
    if (same_parts) {
        return;
    }
    part_tree_free(tree);
    size_t count = state->shown ? viewer_scene(state)->asset.parts.count : 0;
    tree->folded = count > 0 ? calloc(count, sizeof *tree->folded) : NULL;
    for (size_t id = 0; tree->folded && count > MOST_PARTS_UNFOLDED && id < count; id++) {
        tree->folded[id] = parts_of(state)[id].end - id <= count / 2; // The trunk stays open.
    }
    list_rows(state);
}

// The part's own row, or else the last one before it.
static size_t find_row(const part_tree *tree, uint32_t part) {
    size_t row = 0;
    while (row + 1 < tree->rows.count && tree->rows.items[row + 1] <= part) {
        row++;
    }
    return row;
}

static void scroll_to(viewer *state, double first) {
    double most = (double)(state->tree.rows.count - lay_out_tree(state).count);
    state->tree.scroll = fmax(fmin(first, most), 0);
}

void part_tree_reveal(viewer *state, uint32_t part) {
    const struct part *parts = parts_of(state);
    for (uint32_t id = parts[part].parent; state->tree.folded && id != NO_INDEX;
         id = parts[id].parent) {
        state->tree.folded[id] = false;
    }
    list_rows(state);
    tree_layout layout = lay_out_tree(state);
    double row = (double)find_row(&state->tree, part);
    scroll_to(state, fmin(fmax((double)layout.first, row + 1 - (double)layout.room), row));
}

void part_tree_step(viewer *state, int way) {
    const part_tree *tree = &state->tree;
    if (tree->rows.count == 0) {
        return;
    }
    double row = tree->cursor == NO_INDEX ? 0 : (double)find_row(tree, tree->cursor) + way;
    uint32_t part = tree->rows.items[(size_t)fmax(fmin(row, (double)tree->rows.count - 1), 0)];
    selection_choose(state, part, false);
    part_tree_reveal(state, part);
}

// Puts the middle of the scrollbar's thumb at this height.
static void drag_scrollbar(viewer *state, double y) {
    tree_layout layout = lay_out_tree(state);
    double fraction = (y - layout.top) / ((double)layout.room * layout.row_height);
    scroll_to(state, fraction * (double)state->tree.rows.count - (double)layout.room / 2);
}

static void press_row(viewer *state, const window_event *event) {
    tree_layout layout = lay_out_tree(state);
    pvy_vec2 pixel = event->input.pixel;
    double row = floor((pixel.y - layout.top) / layout.row_height);
    if (row < 0 || row >= (double)layout.count) {
        selection_clear(state);
        return;
    }
    uint32_t part = state->tree.rows.items[layout.first + (size_t)row];
    bool toggles = event->input.modifiers & (PVY_CONTROL | PVY_SHIFT);
    double reach = 9 * state->scale;
    if (pixel.x >= layout.scrollbar_x && layout.count < state->tree.rows.count) {
        state->tree.drags_scrollbar = true;
        drag_scrollbar(state, pixel.y);
    } else if (pixel.x >= layout.eye_x - reach) {
        selection_toggle_part(state, part);
    } else if (parts_of(state)[part].end > part + 1 &&
               fabs(pixel.x - tree_arrow_x(state, &layout, part)) <= reach) {
        state->tree.folded[part] = !state->tree.folded[part];
        list_rows(state);
    } else {
        selection_choose(state, part, toggles);
        if (event->repeated && !toggles) {
            selection_frame(state);
        }
    }
}

bool part_tree_take_input(viewer *state, const window_event *event) {
    pvy_event given = event->input;
    if (state->tree.drags_scrollbar &&
        (given.kind == PVY_EVENT_MOVE || given.kind == PVY_EVENT_TOUCH_MOVE)) {
        drag_scrollbar(state, given.pixel.y);
        return true;
    }
    state->tree.drags_scrollbar = false;
    tree_layout layout = lay_out_tree(state);
    if (!state->switches[SHOW_PARTS] || given.pixel.x >= layout.width ||
        pvy_controller_action(&state->controller, NULL) != PVY_ACTION_NONE) {
        return false;
    }
    if (given.kind == PVY_EVENT_WHEEL || given.kind == PVY_EVENT_SCROLL) {
        double rows_per_unit =
            given.kind == PVY_EVENT_WHEEL ? ROWS_PER_NOTCH : 1 / layout.row_height;
        scroll_to(state, state->tree.scroll); // Folding or resizing may have left it past the end.
        scroll_to(state, state->tree.scroll - given.delta.y * rows_per_unit);
        return true;
    }
    bool presses = given.kind == PVY_EVENT_TOUCH_DOWN ||
                   (given.kind == PVY_EVENT_PRESS && given.source == PVY_LEFT_BUTTON);
    if (presses) {
        press_row(state, event);
    }
    return presses;
}
