// A section's frame and bar, and the faults that the mesh check found.
#include "viewer/inspect/checking.h"
#include "viewer/inspect/section_controls.h"
#include "viewer/inspect/sectioning.h"
#include "viewer/overlay/elements.h"

#include <stdio.h>

static int axis_number(struct section cut) {
    return (int)pvy_dot(section_axis(cut), pvy_xyz(0, 1, 2));
}

// It has a stem along the axis, to show which way it moves.
static void overlay_knob(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera,
                         pvy_vec3 knob) {
    struct section cut = viewer_scene(state)->section;
    rgba8 color = axis_colors[axis_number(cut)];
    pvy_vec3 stem = pvy_scale(
        cut.direction, 26 * state->scale * pvy_pixel_size(camera, pvy_depth_of(camera, knob)));
    pvy_vec2 pixel;
    overlay_segment(geometry, camera, pvy_subtract(knob, stem), pvy_add(knob, stem),
                    (pen){5 * state->scale, panel_color});
    overlay_segment(geometry, camera, pvy_subtract(knob, stem), pvy_add(knob, stem),
                    (pen){3 * state->scale, color});
    if (pvy_project(camera, knob, &pixel) == PVY_OK) {
        overlay_disc(geometry, pixel, 10 * state->scale, panel_color);
        overlay_disc(geometry, pixel, 8.5 * state->scale, bright_color);
        overlay_disc(geometry, pixel, 6 * state->scale, color);
    }
}

void overlay_section_frame(overlay_geometry *geometry, const viewer *state,
                           const pvy_camera *camera) {
    section_frame frame = place_section_frame(state);
    pen style = {state->scale, axis_colors[axis_number(viewer_scene(state)->section)]};
    style.color.a = 150;
    for (int i = 0; i < 4; i++) {
        overlay_world_line(geometry, camera, frame.corners[i], frame.corners[(i + 1) % 4], style);
    }
    if (frame.has_knob) {
        overlay_knob(geometry, state, camera, frame.knob);
    }
}

static void overlay_button(overlay_geometry *geometry, const viewer *state, area place,
                           const char *text, const rgba8 *lit) {
    pen letters = {TEXT_SIZE * state->scale, lit ? panel_color : bright_color};
    pvy_vec2 middle = {place.x + place.width / 2, place.y + place.height / 2};
    if (lit) {
        overlay_disc(geometry, middle, fmin(10.5 * state->scale, place.width / 2), *lit);
    }
    double width = text_width(geometry, text, letters.size);
    overlay_text(geometry, pvy_xy(middle.x - width / 2, middle.y), text, letters, width);
}

// The part of the track that is kept is in the axis's colour.
static void overlay_slider(overlay_geometry *geometry, const viewer *state, area track,
                           pvy_box range) {
    struct section cut = viewer_scene(state)->section;
    double low = pvy_dot(range.min, section_axis(cut));
    double t =
        (double)saturate((float)((cut.at - low) / (pvy_dot(range.max, section_axis(cut)) - low)));
    pvy_vec2 left = {track.x, track.y + track.height / 2};
    pvy_vec2 right = {track.x + track.width, left.y};
    pvy_vec2 thumb = {track.x + t * track.width, left.y};
    overlay_line(geometry, left, right, (pen){4 * state->scale, track_color});
    overlay_line(geometry, keeps_lower_side(cut) ? left : right, thumb,
                 (pen){4 * state->scale, axis_colors[axis_number(cut)]});
    overlay_disc(geometry, thumb, 7 * state->scale, bright_color);
}

area overlay_section_bar(overlay_geometry *geometry, const viewer *state) {
    static const char *const names[] = {"X", "Y", "Z", "Flip"};
    struct section cut = viewer_scene(state)->section;
    section_bar bar = place_section_bar(state);
    overlay_box(geometry, bar.whole, bar.whole.height / 2, panel_color);
    for (int i = 0; i < SECTION_BUTTON_COUNT; i++) {
        overlay_button(geometry, state, bar.buttons[i], names[i],
                       i == axis_number(cut) ? &axis_colors[i] : NULL);
    }
    overlay_slider(geometry, state, bar.track, sectioning_range(state));
    phrase position;
    snprintf(position.text, sizeof position.text, "%s %s %.100s", names[axis_number(cut)],
             keeps_lower_side(cut) ? "≤" : "≥", say_coordinate(&state->shown->model, cut.at).text);
    overlay_text(geometry, pvy_xy(bar.label.x, bar.label.y + bar.label.height / 2), position.text,
                 (pen){TEXT_SIZE * state->scale, bright_color}, bar.label.width);
    return bar.whole;
}

// False if the section has cut it all away.
static bool clip_edge(const cutting_plane *plane, faulty_edge *edge) {
    double from = height_above(plane, edge->from);
    double to = height_above(plane, edge->to);
    if (from * to < 0) {
        *(from > 0 ? &edge->from : &edge->to) =
            interpolate_points(edge->from, edge->to, crossing_fraction(from, to));
    }
    return fmin(from, to) < 0 || fmax(from, to) <= 0;
}

// A few pixels toward the viewer, so that the surface that it lies in does not hide it.
static pvy_vec3 with_depth_bias(const viewer *state, const pvy_camera *camera, pvy_vec3 point) {
    pvy_vec3 toward = camera->lens.projection == PVY_PERSPECTIVE
                          ? pvy_unit(pvy_subtract(camera->eye, point))
                          : pvy_scale(pvy_forward(camera), -1);
    return pvy_add_scaled(point, toward,
                          6 * state->scale * pvy_pixel_size(camera, pvy_depth_of(camera, point)));
}

// An edge that is out of sight shows faintly, or a hole at the back would never be found.
void overlay_faults(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera) {
    const mesh_check *check = checking_result(state, &(const char *){NULL});
    for (size_t i = 0; check && i < check->listed.count; i++) {
        faulty_edge edge = check->listed.items[i];
        pen style = {3 * state->scale, edge.is_open ? open_edge_color : non_manifold_color};
        pen faint = {1.5 * state->scale, {style.color.r, style.color.g, style.color.b, 130}};
        if (clip_edge(&viewer_drawn(state)->plane, &edge)) {
            overlay_segment(geometry, camera, edge.from, edge.to, faint);
            overlay_world_line(geometry, camera, with_depth_bias(state, camera, edge.from),
                               with_depth_bias(state, camera, edge.to), style);
        }
    }
}

// Empty for none.
static phrase say_colored(size_t count, const char *noun, const char *color) {
    phrase said = {""};
    if (count > 0) {
        snprintf(said.text, sizeof said.text, "%.100s in %s; ", say_amount(count, noun).text,
                 color);
    }
    return said;
}

phrase say_faults(const viewer *state) {
    phrase said;
    const char *excuse = NULL;
    const mesh_check *check = checking_result(state, &excuse);
    if (!check) {
        snprintf(said.text, sizeof said.text, "Back faces are magenta. Open edges: %s", excuse);
    } else if (check->listed.count == 0) {
        snprintf(said.text, sizeof said.text, "No open edges. Any back faces are magenta");
    } else {
        snprintf(said.text, sizeof said.text, "%.50s%.60s%sback faces in magenta",
                 say_colored(check->open_edges, "open edge", "red").text,
                 say_colored(check->non_manifold_edges, "non-manifold edge", "blue").text,
                 check->listed.count == MOST_LISTED_EDGES ? "not all shown; " : "");
    }
    return said;
}
