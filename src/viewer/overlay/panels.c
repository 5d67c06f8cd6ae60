// The information panel, and which panels are drawn.
#include "app/words.h"
#include "viewer/inspect/checking.h"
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
                   0.4 * (place.width - padding)};
}

static void add_heading(table *rows, const char *text) {
    overlay_text(rows->geometry, pvy_xy(rows->x, rows->y), text, (pen){rows->size, accent_color},
                 rows->width);
    rows->y += rows->row_height;
}

static void add_row(table *rows, const char *label, const char *value) {
    overlay_text(rows->geometry, pvy_xy(rows->x, rows->y), label, (pen){rows->size, dim_color},
                 rows->label_width);
    overlay_text(rows->geometry, pvy_xy(rows->x + rows->label_width, rows->y), value,
                 (pen){rows->size, bright_color}, rows->width - rows->label_width);
    rows->y += rows->row_height;
}

static void add_model_rows(table *rows, const viewer *state) {
    static const char *const sides[] = {"Size X", "Size Y", "Size Z"};
    const struct model *model = &state->shown->model;
    pvy_vec3 size = pvy_subtract(model->drawn.box.max, model->drawn.box.min);
    const double lengths[] = {size.x, size.y, size.z};
    add_row(rows, "Format", model->scene.asset.format);
    const char *label = "Draws";
    for (primitive_kind kind = TRIANGLES; kind >= POINTS; kind--) {
        if (model->drawn.counts[kind] > 0) {
            add_row(rows, label, say_count(model->drawn.counts[kind], kind).text);
            label = "";
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        add_row(rows, sides[axis], say_length(model, lengths[axis]).text);
    }
    add_row(rows, "Radius", say_length(model, state->sphere.radius).text);
    add_row(rows, "Unit", model->scene.asset.unit ? model->scene.asset.unit : "not given");
}

static void add_check_rows(table *rows, const viewer *state) {
    const struct model *model = &state->shown->model;
    const char *excuse = NULL;
    const mesh_check *check = checking_result(state, &excuse);
    add_heading(rows, has_section(model->scene.section) ? "Mesh check, uncut" : "Mesh check");
    add_row(rows, "Watertight", !check ? excuse : check->watertight ? "yes" : "no: W shows where");
    if (!check) {
        rows->y += 6 * rows->row_height;
        return;
    }
    add_row(rows, "Volume", check->watertight ? say_volume(model, check->volume).text : "none");
    add_row(rows, "Area", say_area(model, check->area).text);
    add_row(rows, "Made of", say_amount(check->shells, "shell").text);
    add_row(rows, "Open", say_amount(check->open_edges, "edge").text);
    add_row(rows, "Non-manifold", say_amount(check->non_manifold_edges, "edge").text);
    add_row(rows, check->inside_out_parts > 0 ? "Inside out" : "Flipped",
            check->inside_out_parts > 0 ? say_amount(check->inside_out_parts, "part").text
                                        : say_amount(check->flipped_triangles, "triangle").text);
}

static void add_camera_rows(table *rows, const pvy_camera *camera) {
    pvy_vec2 angles;
    pvy_view_angles(camera, &angles.x, &angles.y);
    phrase view;
    snprintf(view.text, sizeof view.text, "%ld°, %ld°", lround(pvy_degrees(angles.x)),
             lround(pvy_degrees(angles.y)));
    add_heading(rows, "Camera");
    add_row(rows, "View", view.text);
    add_row(rows, "Up", nearest_axis(camera->world_up)->text);
    add_row(rows, "Lens",
            camera->lens.projection == PVY_PERSPECTIVE ? "perspective" : "orthographic");
}

static void add_warnings(table *rows, const viewer *state) {
    for (size_t i = 0; i < viewer_warning_count(state); i++) {
        rows->y +=
            overlay_paragraph(rows->geometry, pvy_xy(rows->x, rows->y), viewer_warning(state, i),
                              (pen){rows->size, error_color}, rows->width) +
            rows->size / 2;
    }
}

static void overlay_info(overlay_geometry *geometry, const viewer *state, area place) {
    table rows = begin_table(geometry, state, place, LEFT_PANEL_WIDTH, 23);
    add_heading(&rows,
                playlist_path(&state->files) ? playlist_name(&state->files).text : "No file");
    if (state->shown) {
        add_model_rows(&rows, state);
        rows.y += rows.row_height / 2;
        if (state->shown->model.drawn.counts[TRIANGLES] > 0) {
            add_check_rows(&rows, state);
            rows.y += rows.row_height / 2;
        }
        add_camera_rows(&rows, viewer_camera(state));
    }
    add_warnings(&rows, state);
}

void overlay_panels(overlay_geometry *geometry, const viewer *state) {
    const pvy_camera *camera = viewer_camera(state);
    pvy_insets panels = viewer_panels(state);
    if (state->switches[SHOW_PARTS]) {
        overlay_part_tree(geometry, state);
    } else if (panels.left > 0) {
        overlay_info(geometry, state, (area){0, 0, panels.left, camera->height});
    }
    if (state->switches[SHOW_HELP]) {
        overlay_help(geometry, state);
    }
}
