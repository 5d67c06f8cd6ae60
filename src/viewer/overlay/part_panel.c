// The panel that lists the parts as a tree.
#include "scene/names.h"
#include "viewer/overlay/elements.h"
#include "viewer/part_tree.h"
#include "viewer/selection.h"

#include <stdio.h>

static const rgba8 selected_color = {96, 68, 24, 255};
static const rgba8 hidden_color = {104, 110, 122, 255};

// It points right when folded, and otherwise down.
static void overlay_arrow(overlay_geometry *geometry, pvy_vec2 center, double scale, bool folded) {
    pvy_vec2 ahead = folded ? pvy_xy(2 * scale, 0) : pvy_xy(0, 2 * scale);
    for (int side = -2; side <= 2; side += 4) {
        overlay_line(
            geometry, pvy_xy(center.x + ahead.x, center.y + ahead.y),
            pvy_xy(center.x - ahead.x + side * ahead.y, center.y - ahead.y + side * ahead.x),
            (pen){1.5 * scale, dim_color});
    }
}

// Names in an assembly mostly differ at their ends, so a long one loses its middle.
static void overlay_name(overlay_geometry *geometry, pvy_vec2 place, const char *name, pen style,
                         double room) {
    if (text_width(geometry, name, style.size) <= room) {
        overlay_text(geometry, place, name, style, room);
        return;
    }
    const char *tail = name + strlen(name);
    for (const char *at = tail; at > name && text_width(geometry, at, style.size) < 0.65 * room;
         at--) {
        tail = (*at & 0xc0) == 0x80 ? tail : at; // Not within a character of UTF-8.
    }
    double tail_width = text_width(geometry, tail, style.size);
    place.x += overlay_text(geometry, place, name, style, room - tail_width);
    overlay_text(geometry, place, tail, style, room);
}

static void overlay_row(overlay_geometry *geometry, const viewer *state, const tree_layout *layout,
                        size_t row) {
    const struct scene *scene = viewer_scene(state);
    uint32_t part = state->tree.rows.items[layout->first + row];
    double scale = state->scale;
    double top = layout->top + (double)row * layout->row_height;
    pvy_vec2 arrow = {tree_arrow_x(state, layout, part), top + layout->row_height / 2};
    bool visible = is_part_visible(scene, part);
    bool selected = scene->marks[part] & MARK_SELECTED;
    rgba8 faded = selected ? dim_color : hidden_color; // It must be legible on the highlight.
    if (selected) {
        overlay_box(geometry, (area){0, top, layout->scrollbar_x, layout->row_height}, 0,
                    selected_color);
    }
    if (scene->asset.parts.items[part].end > part + 1) {
        overlay_arrow(geometry, arrow, scale, state->tree.folded[part]);
    }
    rgba8 color = scene->inherited[part] & MARK_SELECTED ? accent_color : bright_color;
    name_text name;
    overlay_name(geometry, pvy_xy(arrow.x + 10 * scale, arrow.y),
                 part_name(&scene->asset, part, &name),
                 (pen){round(TEXT_SIZE * scale), visible ? color : faded},
                 layout->eye_x - arrow.x - 20 * scale);
    overlay_disc(geometry, pvy_xy(layout->eye_x, arrow.y), 4.5 * scale,
                 visible ? dim_color : faded);
    if (!visible) {
        overlay_disc(geometry, pvy_xy(layout->eye_x, arrow.y), 3 * scale, panel_color);
    }
}

static void overlay_scrollbar(overlay_geometry *geometry, const viewer *state,
                              const tree_layout *layout) {
    double rows = (double)state->tree.rows.count;
    double track = (double)layout->room * layout->row_height;
    double thumb = fmax(track * (double)layout->count / rows, layout->row_height);
    double top =
        layout->top + (track - thumb) * (double)layout->first / (rows - (double)layout->count);
    overlay_box(geometry,
                (area){layout->scrollbar_x + 3 * state->scale, top, 6 * state->scale, thumb},
                3 * state->scale, hidden_color);
}

void overlay_part_tree(overlay_geometry *geometry, const viewer *state) {
    static const char *const hints[TREE_FOOTER_ROWS] = {"V hide    O isolate    A show all",
                                                        "F frame    Ctrl+click adds"};
    tree_layout layout = lay_out_tree(state);
    double height = viewer_camera(state)->height;
    double left = round(16 * state->scale);
    double size = round(TEXT_SIZE * state->scale);
    overlay_box(geometry, (area){0, 0, layout.width, height}, 0, panel_color);
    overlay_text(geometry, pvy_xy(left, layout.row_height), "Parts", (pen){size, accent_color},
                 layout.width - left);
    for (size_t row = 0; row < layout.count; row++) {
        overlay_row(geometry, state, &layout, row);
    }
    if (layout.count < state->tree.rows.count) {
        overlay_scrollbar(geometry, state, &layout);
    }
    for (int i = 0; i < TREE_FOOTER_ROWS; i++) {
        overlay_text(geometry,
                     pvy_xy(left, height - (TREE_FOOTER_ROWS - 0.2 - i) * layout.row_height),
                     hints[i], (pen){size, dim_color}, layout.width - left);
    }
}
