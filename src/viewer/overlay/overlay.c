// The overlay as a whole, and its words: the notices, the badges, and what stands in for a model.
#include "viewer/overlay/overlay.h"

#include "scene/names.h"
#include "viewer/inspect/sectioning.h"
#include "viewer/overlay/elements.h"
#include "viewer/selection.h"

#include <stdio.h>

static const double quiet_loading_seconds = 0.2; // A quick load shows no progress bar.

// A card in the middle of the window. Returns the room that it leaves at its foot.
static area overlay_card(overlay_geometry *geometry, const viewer *state, const char *heading,
                         rgba8 color, const char *body, double foot) {
    area place = viewer_free_area(state);
    double padding = round(20 * state->scale);
    double width = fmin(440 * state->scale, place.width - 3 * padding);
    pen text = {TEXT_SIZE * state->scale, {0}};
    double height =
        1.6 * padding + overlay_paragraph(geometry, pvy_xy(0, 0), body, text, width) + foot;
    pvy_vec2 corner = {round(place.x + (place.width - width) / 2),
                       round((place.height - height) / 2)};
    overlay_box(
        geometry,
        (area){corner.x - padding, corner.y - padding, width + 2 * padding, height + 2 * padding},
        padding / 2, panel_color);
    overlay_text(geometry, pvy_xy(corner.x, corner.y + padding / 2), heading,
                 (pen){17 * state->scale, color}, width);
    text.color = dim_color;
    overlay_paragraph(geometry, pvy_xy(corner.x, corner.y + 1.6 * padding), body, text, width);
    return (area){corner.x, corner.y + height - foot, width, foot};
}

static void overlay_status(overlay_geometry *geometry, const viewer *state) {
    const char *path = playlist_path(&state->files);
    char heading[sizeof(playlist_title) + 32];
    snprintf(heading, sizeof heading, "%s %s", state->loading ? "Loading" : "Cannot show",
             playlist_name(&state->files).text);
    if (state->loading && state->time - state->loading_since >= quiet_loading_seconds) {
        area bar = overlay_card(geometry, state, heading, bright_color, "Escape cancels.",
                                18 * state->scale);
        bar = (area){bar.x, bar.y + bar.height * 2 / 3, bar.width, bar.height / 3};
        overlay_box(geometry, bar, bar.height / 2, track_color);
        bar.width = fmax(bar.height, bar.width * load_job_progress(state->loading));
        overlay_box(geometry, bar, bar.height / 2, accent_color);
    } else if (!path) {
        overlay_card(geometry, state, "Drop a model or a folder here", bright_color,
                     "Or press Ctrl+O, or run: pivotry FILE. It opens STL, OBJ, PLY, glTF, 3MF, "
                     "STEP, FBX, scans and more. Press H for help.",
                     0);
    } else if (!state->shown && has_failed(&state->error)) {
        overlay_card(geometry, state, heading, error_color, state->error.message, 0);
    }
}

// Empty at rest.
static phrase say_playback(const viewer *state) {
    phrase said = {""};
    const struct scene *scene = state->shown ? viewer_scene(state) : NULL;
    if (scene && scene->animation) {
        name_text name;
        snprintf(said.text, sizeof said.text, "%.100s    %.2f of %.2f s%s",
                 animation_name(&scene->asset, scene_animation_number(scene), &name), scene->time,
                 scene->animation->seconds, state->playing ? "" : "    paused");
    }
    return said;
}

// What is selected, unless the panel shows it.
static phrase say_selection(const viewer *state) {
    phrase said = {""};
    const struct scene *scene =
        state->shown && !state->switches[SHOW_PARTS] ? viewer_scene(state) : NULL;
    size_t count = 0;
    uint32_t last = 0;
    for (uint32_t id = 0;
         scene && scene->any_marks & MARK_SELECTED && id < scene->asset.parts.count; id++) {
        count += scene->marks[id] & MARK_SELECTED ? 1 : 0;
        last = scene->marks[id] & MARK_SELECTED ? id : last;
    }
    name_text name;
    if (count == 1) {
        snprintf(said.text, sizeof said.text, "Selected: %.140s",
                 part_name(&scene->asset, last, &name));
    } else if (count > 1) {
        snprintf(said.text, sizeof said.text, "Selected: %zu parts", count);
    }
    return said;
}

static phrase say_flight(const viewer *state) {
    phrase said = {""};
    if (pvy_controller_get_options(&state->controller).fly) {
        snprintf(said.text, sizeof said.text, "Flying: %s move, drag looks, Tab stops",
                 state->flight_keys.text);
    }
    return said;
}

// Centred, on as many lines as it needs. Returns what it covers.
static area overlay_notice(overlay_geometry *geometry, const viewer *state, double top,
                           const char *text, rgba8 color) {
    area place = viewer_free_area(state);
    double padding = 11 * state->scale;
    double size = TEXT_SIZE * state->scale;
    double room = place.width - 24 * state->scale - 2 * padding;
    double wanted = text_width(geometry, text, size);
    double width = fmax(fmin(wanted, room), 0);
    double text_height = overlay_paragraph(geometry, pvy_xy(0, 0), text, (pen){size, {0}}, width);
    double margin = 3.5 * state->scale;
    area ground = {round(place.x + (place.width - width) / 2 - padding), top, width + 2 * padding,
                   round(text_height + 2 * margin)};
    overlay_box(geometry, ground, fmin(13 * state->scale, ground.height / 2), panel_color);
    overlay_paragraph(geometry, pvy_xy(ground.x + padding, top + margin), text, (pen){size, color},
                      width);
    return ground;
}

// Returns the width of the topmost, or 0.
static double overlay_notices(overlay_geometry *geometry, const viewer *state) {
    static const char *const measuring[] = {"Measure: click a corner, an edge, a hole or a face",
                                            "Click a second one to measure between them",
                                            "Click to measure again, or press M to stop"};
    char stale[sizeof state->error.message + 64];
    snprintf(stale, sizeof stale, "Showing the last good model: %s", state->error.message);
    phrase playback = say_playback(state);
    phrase selection = say_selection(state);
    phrase flight = say_flight(state);
    phrase faults = state->shown && state->switches[SHOW_FAULTS] ? say_faults(state) : (phrase){""};
    const char *const lines[] = {state->shown && has_failed(&state->error) ? stale : "",
                                 playback.text,
                                 selection.text,
                                 faults.text,
                                 state->notice,
                                 state->switches[MEASURE] ? measuring[state->measuring.count] : "",
                                 flight.text};
    double top = round(12 * state->scale);
    double first_width = 0;
    if (is_sectioned(state)) {
        area bar = overlay_section_bar(geometry, state);
        first_width = bar.width;
        top += bar.height + round(5 * state->scale);
    }
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i][0]) {
            area taken =
                overlay_notice(geometry, state, top, lines[i], i == 0 ? error_color : bright_color);
            first_width = first_width > 0 ? first_width : taken.width;
            top += taken.height + round(5 * state->scale);
        }
    }
    return first_width;
}

// A label in a top corner of the free area, if it fits into the room there.
static void overlay_badge(overlay_geometry *geometry, const viewer *state, const char *text,
                          rgba8 color, bool on_left, double room) {
    area place = viewer_free_area(state);
    double gap = round(12 * state->scale);
    double width = text_width(geometry, text, TEXT_SIZE * state->scale) + 2 * gap;
    double x = on_left ? place.x + gap + width / 2 : place.x + place.width - gap - width / 2;
    if (width + gap <= room) {
        overlay_label(geometry, state, pvy_xy(x, 25 * state->scale), text, color, room);
    }
}

// Each points to a panel that is closed. They give way to a notice that reaches the corners.
static void overlay_badges(overlay_geometry *geometry, const viewer *state, double notice_width) {
    double room = (viewer_free_area(state).width - notice_width) / 2;
    size_t count = viewer_warning_count(state);
    if (count > 0 && !state->switches[SHOW_INFO]) {
        phrase said;
        snprintf(said.text, sizeof said.text, "%zu warning%s (I)", count, count == 1 ? "" : "s");
        overlay_badge(geometry, state, said.text, error_color, true, room);
    }
    if (!state->switches[SHOW_HELP]) {
        overlay_badge(geometry, state, "Help (H)", dim_color, false, room);
    }
}

void build_overlay(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera) {
    geometry->vertices.count = 0;
    font_tidy(geometry->letters);
    if (state->shown) {
        if (state->switches[SHOW_GRID]) {
            overlay_grid(geometry, state, camera);
        }
        if (state->switches[SHOW_BOUNDS]) {
            overlay_bounds(geometry, state, camera);
        }
        if (state->switches[SHOW_FAULTS]) {
            overlay_faults(geometry, state, camera);
        }
        if (is_sectioned(state) && !state->switches[MEASURE]) {
            overlay_section_frame(geometry, state, camera);
        }
        overlay_measurement(geometry, state, camera);
        overlay_pivot(geometry, state, camera);
        if (state->switches[SHOW_AXES]) {
            overlay_gizmo(geometry, state);
        }
    }
    if (playlist_path(&state->files)) {
        overlay_caption(geometry, state, camera);
    }
    overlay_status(geometry, state);
    overlay_badges(geometry, state, overlay_notices(geometry, state));
    overlay_readings(geometry, state);
    overlay_panels(geometry, state);
}
