// The help: what the mouse and the keys do, grouped by job, in two columns.
#include "viewer/commands.h"
#include "viewer/overlay/elements.h"

#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 2, SMALLEST_TEXT = 6 };

static const double heading_gap = 0.5; // In rows.

// A heading has an empty label.
typedef struct help_row {
    char label[32];
    const char *text;
} help_row;

typedef ARRAY(help_row) help_rows;

typedef struct column {
    const help_row *start, *end;
} column;

// If memory runs out, the row is left out.
static bool add_row(help_rows *rows, const char *label, const char *text) {
    help_row row = {.text = text};
    snprintf(row.label, sizeof row.label, "%s", label);
    return ARRAY_PUSH(*rows, row);
}

// The button that does it with the fewest modifiers, under the bindings in use.
static void add_drag_row(help_rows *rows, const viewer *state, pvy_action action,
                         const char *text) {
    static const char *const buttons[] = {
        [PVY_LEFT_BUTTON] = "Left", [PVY_MIDDLE_BUTTON] = "Middle", [PVY_RIGHT_BUTTON] = "Right"};
    static const char *const modifiers[] = {
        [0] = "", [PVY_SHIFT] = "Shift+", [PVY_CONTROL] = "Ctrl+", [PVY_ALT] = "Alt+"};
    pvy_bindings bindings = pvy_controller_get_options(&state->controller).bindings;
    const pvy_binding *best = NULL;
    for (const pvy_binding *row = bindings.rows; row < bindings.rows + PVY_MOST_BINDINGS; row++) {
        if (row->action == action && row->source <= PVY_RIGHT_BUTTON &&
            (!best || row->modifiers <= best->modifiers)) {
            best = row;
        }
    }
    if (best) {
        char label[32];
        snprintf(label, sizeof label, "%s%s%s", modifiers[best->modifiers], buttons[best->source],
                 best->modifiers ? "" : " drag");
        add_row(rows, label, text);
    }
}

static help_rows gather_rows(const viewer *state) {
    help_rows rows = {0};
    add_row(&rows, "", "Mouse");
    add_drag_row(&rows, state, PVY_ACTION_ORBIT, "orbit");
    add_drag_row(&rows, state, PVY_ACTION_PAN, "pan");
    add_row(&rows, "Wheel", "zoom");
    add_row(&rows, "Click", "select; Ctrl adds");
    add_row(&rows, "Double-click", "centre and pivot there");
    for (const key_binding *key = key_bindings; key < key_bindings + key_binding_count; key++) {
        if (key->help) {
            add_row(&rows, key->label ? key->label : "", key->help);
        }
    }
    return rows;
}

static bool is_heading(const help_row *row) {
    return !row->label[0];
}

// In rows, with a margin of half a row above and below.
static double height_of(column rows) {
    double height = 1;
    for (const help_row *row = rows.start; row < rows.end; row++) {
        height += is_heading(row) && row > rows.start ? 1 + heading_gap : 1;
    }
    return height;
}

// Breaks at the heading that leaves the taller column shortest. Returns that column's height.
static double split(column all, column columns[COLUMNS]) {
    double least = HUGE_VAL;
    for (const help_row *row = all.start; row < all.end; row++) {
        column left = {all.start, row};
        column right = {row, all.end};
        double height = fmax(height_of(left), height_of(right));
        if (is_heading(row) && height < least) {
            least = height;
            columns[0] = left;
            columns[1] = right;
        }
    }
    return least;
}

// The widths of the labels, with the gap that follows them, and of the texts.
static pvy_vec2 measure(overlay_geometry *geometry, column rows, double size) {
    pvy_vec2 widths = {0, 0};
    for (const help_row *row = rows.start; row < rows.end; row++) {
        widths.x = fmax(widths.x, text_width(geometry, row->label, size) + size);
        widths.y = fmax(widths.y, text_width(geometry, row->text, size));
    }
    return widths;
}

static double width_of(overlay_geometry *geometry, column rows, double size) {
    pvy_vec2 widths = measure(geometry, rows, size);
    return widths.x + widths.y;
}

// What the columns leave of the width, for each of the margins beside and between them.
static double margin_of(overlay_geometry *geometry, const column columns[COLUMNS], double size,
                        double width) {
    return (width - width_of(geometry, columns[0], size) - width_of(geometry, columns[1], size)) /
           (COLUMNS + 1);
}

static void overlay_column(overlay_geometry *geometry, column rows, pvy_vec2 at, double size,
                           double row_height) {
    double text_x = at.x + measure(geometry, rows, size).x;
    for (const help_row *row = rows.start; row < rows.end; row++) {
        if (is_heading(row)) {
            at.y += row > rows.start ? heading_gap * row_height : 0;
            overlay_text(geometry, at, row->text, (pen){size, accent_color}, HUGE_VAL);
        } else {
            overlay_text(geometry, at, row->label, (pen){size, bright_color}, HUGE_VAL);
            overlay_text(geometry, pvy_xy(text_x, at.y), row->text, (pen){size, dim_color},
                         HUGE_VAL);
        }
        at.y += row_height;
    }
}

static area help_area(const viewer *state) {
    const pvy_camera *camera = viewer_camera(state);
    double side = viewer_panels(state).right;
    double width = side > 0 ? side : camera->width;
    return (area){camera->width - width, 0, width, camera->height};
}

double overlay_help(overlay_geometry *geometry, const viewer *state) {
    area place = help_area(state);
    help_rows rows = gather_rows(state);
    if (!rows.items) {
        return 0;
    }
    column columns[COLUMNS] = {0};
    double height = split((column){rows.items, rows.items + rows.count}, columns);
    double row_height = fmin(22 * state->scale, place.height / height);
    double size =
        fmax(fmin(round(TEXT_SIZE * state->scale), floor(row_height / 1.25)), SMALLEST_TEXT);
    while (size > SMALLEST_TEXT && margin_of(geometry, columns, size, place.width) < 0.75 * size) {
        size--;
    }
    double margin = fmax(margin_of(geometry, columns, size, place.width), 0);
    // What lies under a help that covers the window would show through the panels' own colour.
    overlay_box(geometry, place, 0, (rgba8){panel_color.r, panel_color.g, panel_color.b, 255});
    pvy_vec2 at = {place.x + margin, row_height};
    for (int i = 0; i < COLUMNS; i++) {
        overlay_column(geometry, columns[i], at, size, row_height);
        at.x += width_of(geometry, columns[i], size) + margin;
    }
    free(rows.items);
    return size;
}
