#include "viewer/overlay/geometry.h"

#include "pivotry/matrices.h"

#include <stdlib.h>
#include <string.h>

enum { ARC_STEPS = 6 };

static const float in_front = 2;

static overlay_vertex plain_vertex(double x, double y, double z, rgba8 color) {
    return (overlay_vertex){(float)x, (float)y, (float)z, 0.5F, 0.5F, color};
}

static void add_fan(overlay_geometry *geometry, const overlay_vertex *corners, size_t count) {
    for (size_t i = 2; i < count && ARRAY_RESERVE(geometry->vertices, 3); i++) {
        geometry->vertices.items[geometry->vertices.count++] = corners[0];
        geometry->vertices.items[geometry->vertices.count++] = corners[i - 1];
        geometry->vertices.items[geometry->vertices.count++] = corners[i];
    }
}

void overlay_box(overlay_geometry *geometry, area place, double corner_radius, rgba8 color) {
    overlay_vertex outline[4 * (ARC_STEPS + 1)];
    for (size_t i = 0; i < COUNT_OF(outline); i++) {
        size_t corner = i / (ARC_STEPS + 1);
        double angle = PVY_PI / 2 * ((double)corner + (double)(i % (ARC_STEPS + 1)) / ARC_STEPS);
        double x = corner == 0 || corner == 3 ? place.width - corner_radius : corner_radius;
        double y = corner < 2 ? place.height - corner_radius : corner_radius;
        outline[i] =
            plain_vertex(place.x + x + corner_radius * cos(angle),
                         place.y + y + corner_radius * sin(angle), (double)in_front, color);
    }
    add_fan(geometry, outline, COUNT_OF(outline));
}

void overlay_disc(overlay_geometry *geometry, pvy_vec2 center, double radius, rgba8 color) {
    overlay_box(geometry, (area){center.x - radius, center.y - radius, 2 * radius, 2 * radius},
                radius, color);
}

static void add_line(overlay_geometry *geometry, pvy_vec3 from, pvy_vec3 to, pen style) {
    pvy_vec3 side = pvy_scale(pvy_unit(pvy_xyz(from.y - to.y, to.x - from.x, 0)), style.size / 2);
    overlay_vertex corners[4] = {
        plain_vertex(from.x + side.x, from.y + side.y, from.z, style.color),
        plain_vertex(from.x - side.x, from.y - side.y, from.z, style.color),
        plain_vertex(to.x - side.x, to.y - side.y, to.z, style.color),
        plain_vertex(to.x + side.x, to.y + side.y, to.z, style.color)};
    add_fan(geometry, corners, 4);
}

void overlay_line(overlay_geometry *geometry, pvy_vec2 from, pvy_vec2 to, pen style) {
    add_line(geometry, pvy_xyz(from.x, from.y, (double)in_front),
             pvy_xyz(to.x, to.y, (double)in_front), style);
}

void overlay_world_line(overlay_geometry *geometry, const pvy_camera *camera, pvy_vec3 from,
                        pvy_vec3 to, pen style) {
    bool perspective = camera->lens.projection == PVY_PERSPECTIVE;
    double least = perspective ? 1e-3 * camera->distance : -HUGE_VAL;
    pvy_mat4 lens = pvy_projection_matrix(camera, PVY_CLIP_DIRECT3D, PVY_DEPTH_REVERSED);
    const pvy_vec3 given[2] = {from, to};
    const double depths[2] = {pvy_depth_of(camera, from), pvy_depth_of(camera, to)};
    pvy_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        double cut = depths[i] < least ? (least - depths[i]) / (depths[1 - i] - depths[i]) : 0;
        double depth = fmax(depths[i], least);
        pvy_vec2 pixel;
        if (fmax(depths[0], depths[1]) <= least ||
            pvy_project(camera, pvy_add_scaled(given[i], pvy_subtract(given[1 - i], given[i]), cut),
                        &pixel) != PVY_OK) {
            return;
        }
        ends[i] = pvy_xyz(pixel.x, pixel.y,
                          (lens.m[14] - lens.m[10] * depth) / (perspective ? depth : 1));
    }
    add_line(geometry, ends[0], ends[1], style);
}

void overlay_segment(overlay_geometry *geometry, const pvy_camera *camera, pvy_vec3 from,
                     pvy_vec3 to, pen style) {
    pvy_vec2 ends[2];
    if (pvy_project(camera, from, &ends[0]) == PVY_OK &&
        pvy_project(camera, to, &ends[1]) == PVY_OK) {
        overlay_line(geometry, ends[0], ends[1], style);
    }
}

// How many bytes of the text fit in `room`, and how wide they are.
static size_t fitting_length(overlay_geometry *geometry, const char *text, double size, double room,
                             double *width) {
    const char *end = text;
    *width = 0;
    for (const char *next = text; *next; end = next) {
        double advance = font_take_glyph(geometry->letters, &next, (int)lround(size)).advance;
        if (*width + advance > room) {
            break;
        }
        *width += advance;
    }
    return (size_t)(end - text);
}

double text_width(overlay_geometry *geometry, const char *text, double size) {
    double width = 0;
    fitting_length(geometry, text, size, HUGE_VAL, &width);
    return width;
}

static double add_glyphs(overlay_geometry *geometry, pvy_vec2 place, const char *text,
                         size_t length, pen style) {
    double x = round(place.x);
    double baseline = round(place.y + 0.36 * style.size);
    for (const char *end = text + length; text < end && style.color.a > 0;) {
        glyph letter = font_take_glyph(geometry->letters, &text, (int)lround(style.size));
        overlay_vertex corners[4];
        for (int i = 0; i < 4; i++) {
            int across = i == 1 || i == 2 ? letter.width : 0;
            int down = i >= 2 ? letter.height : 0;
            corners[i] = (overlay_vertex){(float)(x + letter.left + across),
                                          (float)(baseline - letter.top + down),
                                          in_front,
                                          (float)(letter.x + across),
                                          (float)(letter.y + down),
                                          style.color};
        }
        add_fan(geometry, corners, 4);
        x += letter.advance;
    }
    return x - round(place.x);
}

double overlay_text(overlay_geometry *geometry, pvy_vec2 place, const char *text, pen style,
                    double room) {
    double width = 0;
    size_t length = fitting_length(geometry, text, style.size, room, &width);
    const char *ending = text[length] && length > 0 ? "…" : "";
    length = fitting_length(geometry, text, style.size,
                            room - text_width(geometry, ending, style.size), &width);
    add_glyphs(geometry, place, text, length, style);
    return width +
           add_glyphs(geometry, pvy_xy(place.x + width, place.y), ending, strlen(ending), style);
}

double overlay_paragraph(overlay_geometry *geometry, pvy_vec2 place, const char *text, pen style,
                         double room) {
    double line_height = round(1.45 * style.size);
    double height = 0;
    while (*text) {
        double width = 0;
        size_t length = fitting_length(geometry, text, style.size, room, &width);
        const char *space = text[length] ? memrchr(text, ' ', length + 1) : NULL;
        length = space && space > text ? (size_t)(space - text) : length;
        if (length == 0) {
            break;
        }
        add_glyphs(geometry, pvy_xy(place.x, place.y + height + line_height / 2), text, length,
                   style);
        text += length + strspn(text + length, " ");
        height += line_height;
    }
    return height;
}

void overlay_geometry_free(overlay_geometry *geometry) {
    font_close(geometry->letters);
    free(geometry->vertices.items);
}
