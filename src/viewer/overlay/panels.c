// The information panel on the left, and the help on the right.
#include "app/words.h"
#include "viewer/commands.h"
#include "viewer/overlay/elements.h"

#include <stdio.h>

// Rows of a label and a value, filled from the top. A small window gets smaller rows.
typedef struct table {
    overlay_geometry *geometry;
    double x, y, width;
    double size, row_height, label_width;
} table;

static table begin_table(overlay_geometry *geometry, const viewer *state, area place,
                         double natural_width, double rows) {
    double unit = fmin(fmin(state->scale, 1.15 * place.width / natural_width),
                       place.height / (17 * (rows + 1)));
    double row_height = fmin(22 * unit, place.height / (rows + 1));
    double padding = round(16 * place.width / natural_width);
    overlay_box(geometry, place, 0, panel_color);
    return (table){geometry,
                   place.x + padding,
                   row_height,
                   place.width - 1.5 * padding,
                   round(TEXT_SIZE * unit),
                   row_height,
                   0.35 * (place.width - padding)};
}

static void add_heading(table *rows, const char *text) {
    overlay_text(rows->geometry, pvy_xy(rows->x, rows->y), text, (pen){rows->size, accent_color},
                 rows->width);
    rows->y += rows->row_height;
}

static void add_row(table *rows, const char *label, const char *value, bool label_is_bright) {
    overlay_text(rows->geometry, pvy_xy(rows->x, rows->y), label,
                 (pen){rows->size, label_is_bright ? bright_color : dim_color}, rows->label_width);
    overlay_text(rows->geometry, pvy_xy(rows->x + rows->label_width, rows->y), value,
                 (pen){rows->size, label_is_bright ? dim_color : bright_color},
                 rows->width - rows->label_width);
    rows->y += rows->row_height;
}

static void add_model_rows(table *rows, const viewer *state) {
    static const char *const sides[] = {"Size X", "Size Y", "Size Z"};
    const struct model *model = &state->shown->model;
    pvy_vec3 size = pvy_subtract(model->drawn.box.max, model->drawn.box.min);
    const double lengths[] = {size.x, size.y, size.z};
    add_row(rows, "Format", model->scene.asset.format, false);
    const char *label = "Draws";
    for (primitive_kind kind = TRIANGLES; kind >= POINTS; kind--) {
        if (model->drawn.counts[kind] > 0) {
            add_row(rows, label, say_count(model->drawn.counts[kind], kind).text, false);
            label = "";
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        add_row(rows, sides[axis], say_length(model, lengths[axis]).text, false);
    }
    add_row(rows, "Radius", say_length(model, state->sphere.radius).text, false);
    add_row(rows, "Unit", model->scene.asset.unit ? model->scene.asset.unit : "not given", false);
}

static void add_camera_rows(table *rows, const pvy_camera *camera) {
    pvy_vec2 angles;
    pvy_view_angles(camera, &angles.x, &angles.y);
    phrase view;
    snprintf(view.text, sizeof view.text, "%ld°, %ld°", lround(pvy_degrees(angles.x)),
             lround(pvy_degrees(angles.y)));
    add_heading(rows, "Camera");
    add_row(rows, "View", view.text, false);
    add_row(rows, "Up", nearest_axis(camera->world_up)->text, false);
    add_row(rows, "Lens",
            camera->lens.projection == PVY_PERSPECTIVE ? "perspective" : "orthographic", false);
}

static void overlay_info(overlay_geometry *geometry, const viewer *state, area place) {
    table rows = begin_table(geometry, state, place, LEFT_PANEL_WIDTH, 16);
    add_heading(&rows,
                playlist_path(&state->files) ? playlist_name(&state->files).text : "No file");
    if (!state->shown) {
        return;
    }
    add_model_rows(&rows, state);
    rows.y += rows.row_height / 2;
    add_camera_rows(&rows, viewer_camera(state));
    const text_list *warnings = &state->shown->model.scene.asset.warnings;
    for (size_t i = 0; i < warnings->count; i++) {
        rows.y += overlay_paragraph(geometry, pvy_xy(rows.x, rows.y), warnings->items[i],
                                    (pen){rows.size, error_color}, rows.width) +
                  rows.size / 2;
    }
}

// The first button that does each thing under the bindings in use.
static void add_mouse_rows(table *rows, const viewer *state) {
    static const char *const actions[] = {[PVY_ACTION_ORBIT] = "orbit", [PVY_ACTION_PAN] = "pan"};
    static const char *const buttons[] = {
        [PVY_LEFT_BUTTON] = "Left", [PVY_MIDDLE_BUTTON] = "Middle", [PVY_RIGHT_BUTTON] = "Right"};
    static const char *const modifiers[] = {
        [0] = "", [PVY_SHIFT] = "Shift+", [PVY_CONTROL] = "Ctrl+", [PVY_ALT] = "Alt+"};
    pvy_bindings bindings = pvy_controller_get_options(&state->controller).bindings;
    for (pvy_action action = PVY_ACTION_ORBIT; action <= PVY_ACTION_PAN; action++) {
        const pvy_binding *best = NULL;
        for (const pvy_binding *row = bindings.rows; row < bindings.rows + PVY_MOST_BINDINGS;
             row++) {
            best = row->action == action && row->source <= PVY_RIGHT_BUTTON &&
                           (!best || row->modifiers <= best->modifiers)
                       ? row
                       : best;
        }
        phrase label = {""};
        if (best) {
            snprintf(label.text, sizeof label.text, "%s%s%s", modifiers[best->modifiers],
                     buttons[best->source], best->modifiers ? "" : " drag");
            add_row(rows, label.text, actions[action], true);
        }
    }
    add_row(rows, "Wheel", "zoom", true);
    add_row(rows, "Click", "select; Ctrl adds", true);
    add_row(rows, "Double-click", "centre and pivot there", true);
}

static void overlay_help(overlay_geometry *geometry, const viewer *state, area place) {
    double count = 7.5;
    for (const key_binding *row = key_bindings; row->run; row++) {
        count += row->label ? 1 : 0;
    }
    table rows = begin_table(geometry, state, place, HELP_PANEL_WIDTH, count);
    add_heading(&rows, "Mouse");
    add_mouse_rows(&rows, state);
    rows.y += rows.row_height / 2;
    add_heading(&rows, "Keys");
    for (const key_binding *row = key_bindings; row->run; row++) {
        if (row->label) {
            add_row(&rows, row->label, row->help, true);
        }
    }
}

void overlay_panels(overlay_geometry *geometry, const viewer *state) {
    const pvy_camera *camera = viewer_camera(state);
    pvy_insets panels = viewer_panels(state);
    if (state->switches[SHOW_PARTS]) {
        overlay_part_tree(geometry, state);
    } else if (panels.left > 0) {
        overlay_info(geometry, state, (area){0, 0, panels.left, camera->height});
    }
    if (panels.right > 0) {
        overlay_help(geometry, state,
                     (area){camera->width - panels.right, 0, panels.right, camera->height});
    }
}
