// The caption: the file's name and facts about it, on as many lines as they need.
#include "viewer/gizmo.h"
#include "viewer/overlay/elements.h"
#include "viewer/selection.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_ITEMS = 9 };

// A gizmo that leaves less than this beside it has the caption above it. In ordinary pixels.
enum { LEAST_CAPTION_WIDTH = 260 };

// The first item is the name. A line breaks only between items.
typedef struct caption {
    struct {
        playlist_title words;
        double x;
        int line;
    } items[MOST_ITEMS];
    int count;
} caption;

__attribute__((format(printf, 2, 3))) static void add_item(caption *said, const char *format, ...) {
    if (said->count < MOST_ITEMS) {
        playlist_title *words = &said->items[said->count++].words;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(words->text, sizeof words->text, format, arguments);
        va_end(arguments);
    }
}

// While a section moves, the size of what is left is not known.
static void describe_drawn(const viewer *state, caption *said) {
    const struct model *model = &state->shown->model;
    primitive_kind kind = TRIANGLES;
    while (model->drawn.counts[kind] == 0 && kind > POINTS) {
        kind--;
    }
    if (model->drawn.counts[kind] == 0) {
        add_item(said, "nothing drawn");
    } else if (model->drawn.instances.count == 0) {
        add_item(said, "the section leaves nothing (C)");
    } else {
        add_item(said, "%s", state->cutting.previews ? "…" : say_dimensions(model).text);
        add_item(said, "%s", say_count(model->drawn.counts[kind], kind).text);
    }
}

static void describe_parts(const struct model *model, caption *said) {
    size_t count = model->scene.asset.parts.count;
    const char *hidden = draw_list_primitives(&model->drawn) > 0 ? "some" : "all";
    if (hides_any_mesh(&model->scene)) {
        add_item(said, "%zu part%s, %s hidden (A)", count, count == 1 ? "" : "s", hidden);
    } else if (count > 1) {
        add_item(said, "%zu parts (P)", count);
    }
}

static void describe_section(const viewer *state, caption *said) {
    const draw_list *drawn = viewer_drawn(state);
    if (drawn->cap_area > 0) {
        add_item(said, "cap %s%s", say_area(&state->shown->model, drawn->cap_area).text,
                 drawn->lacks_caps ? ", none where open (W)" : "");
    } else if (drawn->lacks_caps) {
        add_item(said, "no cap: the mesh is open (W)");
    }
}

static void describe(const viewer *state, const pvy_camera *camera, caption *said) {
    add_item(said, "%s", playlist_name(&state->files).text);
    if (state->shown && (!state->loading || state->reloading)) {
        const struct model *model = &state->shown->model;
        describe_drawn(state, said);
        describe_parts(model, said);
        describe_section(state, said);
        if (model->scene.asset.animations.count > 0 && !model->scene.animation) {
            add_item(said, "animated (K)");
        }
        if (state->switches[SHOW_GRID]) {
            add_item(said, "grid %s", say_length(model, grid_spacing(camera)).text);
        }
    }
    if (state->files.paths.count > 1 && !state->files.together) {
        add_item(said, "%zu of %zu", state->files.current + 1, state->files.paths.count);
    }
    if (state->switches[LOCK_CAMERA]) {
        add_item(said, "camera locked");
    }
}

// Gives each item its line and its place there. Returns the width of the widest line.
static double break_lines(overlay_geometry *geometry, caption *said, double size, double room) {
    double widest = 0;
    double x = 0;
    int line = 0;
    for (int i = 0; i < said->count; i++) {
        double width = fmin(text_width(geometry, said->items[i].words.text, size), room);
        if (x + width > room) {
            x = 0;
            line++;
        }
        said->items[i].x = x;
        said->items[i].line = line;
        widest = fmax(widest, x + width);
        x += width + round(1.25 * size);
    }
    return widest;
}

// Where the caption may go. It stands on the bottom edge.
static area caption_area(const viewer *state, double gap) {
    area place = viewer_free_area(state);
    double gizmo_width = state->switches[SHOW_AXES] ? GIZMO_WIDTH * state->scale : gap;
    double beside = place.width - gap - gizmo_width;
    return beside >= LEAST_CAPTION_WIDTH * state->scale
               ? (area){place.x + gap, 0, beside, place.height - gap}
               : (area){place.x + gap, 0, place.width - 2 * gap, place.height - gizmo_width};
}

void overlay_caption(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera) {
    double gap = round(12 * state->scale);
    double size = TEXT_SIZE * state->scale;
    area place = caption_area(state, gap);
    double room = place.width - 2 * gap;
    if (room <= 4 * gap) {
        return;
    }
    caption said = {0};
    describe(state, camera, &said);
    double width = break_lines(geometry, &said, size, room);
    double one_line = round(26 * state->scale);
    double line_step = round(19 * state->scale);
    double height = one_line + line_step * said.items[said.count - 1].line;
    area ground = {place.x, place.height - height, width + 2 * gap, height};
    overlay_box(geometry, ground, one_line / 2, panel_color);
    for (int i = 0; i < said.count; i++) {
        pvy_vec2 at = {ground.x + gap + said.items[i].x,
                       ground.y + one_line / 2 + line_step * said.items[i].line};
        overlay_text(geometry, at, said.items[i].words.text,
                     (pen){size, i == 0 ? bright_color : dim_color}, room);
    }
}
