// The overlay as a whole, and its words: the caption, the notices, and what stands in for a model.
#include "viewer/overlay/overlay.h"

#include "scene/names.h"
#include "viewer/gizmo.h"
#include "viewer/overlay/elements.h"
#include "viewer/selection.h"

#include <stdio.h>

static const double quiet_loading_seconds = 0.2; // A quick load shows no progress bar.

// What the panels leave.
static area free_area(const viewer *state) {
    pvy_insets panels = viewer_panels(state);
    const pvy_camera *camera = viewer_camera(state);
    return (area){panels.left, 0, camera->width - panels.left - panels.right, camera->height};
}

static void describe_drawn(const struct model *model, FILE *stream) {
    primitive_kind kind = TRIANGLES;
    while (model->drawn.counts[kind] == 0 && kind > POINTS) {
        kind--;
    }
    if (model->drawn.counts[kind] == 0) {
        fputs("    nothing drawn", stream);
    } else {
        fprintf(stream, "    %s    %s", say_dimensions(model).text,
                say_count(model->drawn.counts[kind], kind).text);
    }
}

static void describe_parts(const struct model *model, FILE *stream) {
    size_t count = model->scene.asset.parts.count;
    bool hides = hides_any_mesh(&model->scene);
    if (count > 1) {
        fprintf(stream, "    %zu parts%s", count, hides ? "" : " (P)");
    }
    if (hides) {
        fprintf(stream, ", %s hidden (A)", model->drawn.instances.count > 0 ? "some" : "all");
    }
}

static void describe(const viewer *state, const pvy_camera *camera, FILE *stream) {
    if (state->shown && (!state->loading || state->reloading)) {
        const struct model *model = &state->shown->model;
        describe_drawn(model, stream);
        describe_parts(model, stream);
        if (model->scene.asset.animations.count > 0 && !model->scene.animation) {
            fputs("    animated (K)", stream);
        }
        if (state->switches[SHOW_GRID]) {
            fprintf(stream, "    grid %s", say_length(model, grid_spacing(camera)).text);
        }
    }
    if (state->files.paths.count > 1 && !state->files.together) {
        fprintf(stream, "    %zu of %zu", state->files.current + 1, state->files.paths.count);
    }
    fputs(state->switches[LOCK_CAMERA] ? "    camera locked" : "", stream);
}

static void overlay_caption(overlay_geometry *geometry, const viewer *state,
                            const pvy_camera *camera) {
    char facts[512] = "";
    FILE *stream = fmemopen(facts, sizeof facts, "w");
    if (stream) {
        describe(state, camera, stream);
        fclose(stream);
    }
    playlist_title title = playlist_name(&state->files);
    const char *name = title.text;
    area place = free_area(state);
    double gap = round(12 * state->scale);
    double size = TEXT_SIZE * state->scale;
    double room =
        place.width - 3 * gap - (state->switches[SHOW_AXES] ? GIZMO_WIDTH * state->scale : gap);
    double facts_width = text_width(geometry, facts, size);
    double name_width = fmin(text_width(geometry, name, size), fmax(room - facts_width, room / 3));
    area ground = {place.x + gap, place.height - gap - round(26 * state->scale),
                   fmin(name_width + facts_width, room) + 2 * gap, round(26 * state->scale)};
    if (room > 4 * gap) {
        overlay_box(geometry, ground, ground.height / 2, panel_color);
        pvy_vec2 at = {ground.x + gap, ground.y + ground.height / 2};
        double used = overlay_text(geometry, at, name, (pen){size, bright_color}, name_width);
        overlay_text(geometry, pvy_xy(at.x + used, at.y), facts, (pen){size, dim_color},
                     room - used);
    }
}

// A card in the middle of the window. Returns the room that it leaves at its foot.
static area overlay_card(overlay_geometry *geometry, const viewer *state, const char *heading,
                         rgba8 color, const char *body, double foot) {
    area place = free_area(state);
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
        overlay_box(geometry, bar, bar.height / 2, (rgba8){58, 63, 72, 255});
        bar.width = fmax(bar.height, bar.width * load_job_progress(state->loading));
        overlay_box(geometry, bar, bar.height / 2, accent_color);
    } else if (!path) {
        overlay_card(geometry, state, "Drop a model or a folder here", bright_color,
                     "Or run: pivotry FILE. It opens STL, OBJ, PLY, glTF, 3MF, FBX and more. Press "
                     "H for help.",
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

static void overlay_notices(overlay_geometry *geometry, const viewer *state) {
    static const char *const measuring[] = {"Measure: click the first point",
                                            "Measure: click the second point",
                                            "Click to measure again, or press M to stop"};
    char stale[sizeof state->error.message + 64];
    snprintf(stale, sizeof stale, "Showing the last good model: %s", state->error.message);
    phrase playback = say_playback(state);
    phrase selection = say_selection(state);
    phrase flight = say_flight(state);
    const char *const lines[] = {state->shown && has_failed(&state->error) ? stale : "",
                                 playback.text,
                                 selection.text,
                                 state->notice,
                                 state->switches[MEASURE] ? measuring[state->measured_count] : "",
                                 flight.text};
    area place = free_area(state);
    pvy_vec2 center = {place.x + place.width / 2, 25 * state->scale};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i][0]) {
            center.y += 1.2 * overlay_label(geometry, state, center, lines[i],
                                            i == 0 ? error_color : bright_color,
                                            place.width - 24 * state->scale);
        }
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
    overlay_notices(geometry, state);
    overlay_panels(geometry, state);
}
