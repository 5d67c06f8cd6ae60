// Wavefront OBJ.
#include "base/lines.h"
#include "formats/groups.h"
#include "formats/obj/mtl.h"
#include "formats/obj/plain_lines.h"
#include "formats/obj/statements.h"
#include "geometry/builder.h"
#include "geometry/smoothing.h"

#include <stdlib.h>

typedef struct obj_reader {
    reading *source;
    line_reader lines;
    joined_lines joined;
    lookahead *ahead;
    mesh_builder builder;
    mtl_set materials;
    mesh_groups groups;
    uint32_t object;      // The group that the latest "o" began, or NO_INDEX.
    name_map group_names; // The current object's groups, since a later "g" may resume one.
    // A face may name a vertex that comes later, so the highest is checked at the end.
    size_t vertices_needed, line_of_need;
    ARRAY(corner_range) smoothed; // Each one's piece is its smoothing group.
    corner_range smoothing;       // The range at hand, which has no end yet. Group 0 is none.
    bool colors_are_bytes;
    ARRAY(float3) colors; // As written. Negative for a vertex with none.
} obj_reader;

static void drop_comment(span *text) {
    const char *mark = memchr(text->start, '#', span_length(*text));
    text->end = mark ? mark : text->end;
}

static bool add_vertex_color(obj_reader *reader, size_t vertex, float3 rgb) {
    size_t missing = vertex + 1 - reader->colors.count;
    if (!ARRAY_RESERVE(reader->colors, missing)) {
        return out_of_memory(reader->source->why);
    }
    for (; missing > 0; missing--) {
        reader->colors.items[reader->colors.count++] = missing > 1 ? (float3){-1, -1, -1} : rgb;
    }
    reader->colors_are_bytes |= rgb.x >= 2 || rgb.y >= 2 || rgb.z >= 2;
    return true;
}

// "x y z", then perhaps a weight, which only curves use, or a colour.
static bool read_vertex(obj_reader *reader) {
    double values[7];
    int count = take_numbers(&reader->lines.rest, values, 7);
    if (count < 7 && !span_is_empty(reader->lines.rest)) {
        drop_comment(&reader->lines.rest);
        count += take_numbers(&reader->lines.rest, values + count, 7 - count);
    }
    if (count < 3) {
        return fail_expecting(&reader->lines, "a coordinate");
    }
    size_t vertex = reader->builder.mesh.positions.count;
    builder_add_position(&reader->builder, pvy_xyz(values[0], values[1], values[2]));
    return count < 6 ||
           add_vertex_color(reader, vertex, narrow(pvy_xyz(values[3], values[4], values[5])));
}

// A malformed normal is stored as zero, which means no normal.
static void read_normal(obj_reader *reader) {
    double xyz[3];
    bool whole = take_numbers(&reader->lines.rest, xyz, 3) == 3;
    builder_add_normal(&reader->builder,
                       whole ? pvy_xyz(xyz[0], xyz[1], xyz[2]) : pvy_xyz(0, 0, 0));
}

// OBJ's v runs up, and a texture's runs down.
static void read_uv(obj_reader *reader) {
    double uv[2] = {0, 0};
    drop_comment(&reader->lines.rest);
    take_numbers(&reader->lines.rest, uv, 2);
    builder_add_uv(&reader->builder, uv[0], 1 - uv[1]);
}

// Parses an integer, or gives 0 if there is none. A huge value stays out of range without overflow.
static int64_t take_index(span *text) {
    bool negative = text->start < text->end && *text->start == '-';
    text->start += negative || (text->start < text->end && *text->start == '+') ? 1 : 0;
    int64_t value = 0;
    for (; text->start < text->end && *text->start >= '0' && *text->start <= '9'; text->start++) {
        value = value < NO_INDEX ? value * 10 + (*text->start - '0') : value;
    }
    return negative ? -value : value;
}

// Indices count from 1, or back from the latest value if they are negative.
static uint32_t resolve_index(int64_t written, size_t count) {
    int64_t index = written < 0 ? (int64_t)count + written : written - 1;
    return index >= 0 && index < NO_INDEX ? (uint32_t)index : NO_INDEX;
}

// "v", "v/vt", "v//vn" or "v/vt/vn".
static bool read_corner(obj_reader *reader) {
    const struct mesh *mesh = &reader->builder.mesh;
    span rest = reader->lines.rest;
    int64_t written[3] = {take_index(&rest), 0, 0};
    for (int field = 1; field < 3 && rest.start < rest.end && *rest.start == '/'; field++) {
        rest.start++;
        written[field] = take_index(&rest);
    }
    if (rest.start < rest.end && !is_blank(*rest.start) && *rest.start != '#') {
        return fail_expecting(&reader->lines, "a vertex number");
    }
    uint32_t vertex = resolve_index(written[0], mesh->positions.count);
    if (vertex == NO_INDEX) {
        return FAIL_AT_LINE(&reader->lines, "there is no vertex \"%.*s\"; they count from 1",
                            SPAN_QUOTE(peek_word(reader->lines.rest)));
    }
    if (vertex >= reader->vertices_needed) {
        reader->vertices_needed = (size_t)vertex + 1;
        reader->line_of_need = reader->lines.number;
    }
    corner read = {{[POSITION] = vertex,
                    [COLOR] = vertex,
                    [NORMAL] = resolve_index(written[2], mesh->normals.count),
                    [UV] = resolve_index(written[1], mesh->uvs.count)}};
    builder_add_corner(&reader->builder, read);
    reader->lines.rest = rest;
    return true;
}

static bool read_element(obj_reader *reader, void (*end)(mesh_builder *), size_t least_corners) {
    span *rest = &reader->lines.rest;
    for (skip_blanks(rest); !span_is_empty(*rest) && *rest->start != '#'; skip_blanks(rest)) {
        if (!read_corner(reader)) {
            return false;
        }
    }
    // Exporters do write faces of two corners, but with no line end that suggests a truncated file.
    if (reader->builder.pending.count < least_corners && reader->lines.is_unended) {
        return fail_expecting(&reader->lines, "a vertex number");
    }
    end(&reader->builder);
    return true;
}

static bool enter_group(obj_reader *reader, uint32_t number) {
    return groups_enter(&reader->groups, number, reader->builder.corner_count) ||
           out_of_memory(reader->source->why);
}

static bool read_object(obj_reader *reader) {
    name_map_free(&reader->group_names);
    reader->object = groups_add(&reader->groups, NO_INDEX,
                                asset_add_name(reader->source->asset, reader->lines.rest));
    return enter_group(reader, reader->object);
}

// The whole line is one name, since exporters write names with spaces. The default group is the
// object itself.
static bool read_group(obj_reader *reader) {
    span name = span_trimmed(reader->lines.rest);
    if (span_is_empty(name) || span_is(name, "default")) {
        return enter_group(reader, reader->object == NO_INDEX ? 0 : reader->object);
    }
    uint32_t *number = name_map_enter(&reader->group_names, name);
    if (number && *number == NOT_IN_MAP) {
        *number = groups_add(&reader->groups, reader->object,
                             asset_add_name(reader->source->asset, name));
    }
    return enter_group(reader, number ? *number : NO_INDEX);
}

static bool enter_smoothing_group(obj_reader *reader, uint32_t number) {
    corner_range ended = reader->smoothing;
    ended.end = reader->builder.corner_count;
    reader->smoothing = (corner_range){.first = ended.end, .piece = number};
    return ended.piece == 0 || ended.first == ended.end || ARRAY_PUSH(reader->smoothed, ended) ||
           out_of_memory(reader->source->why);
}

// "off" and 0 end smoothing. Some exporters write "on" for a group.
static bool read_smoothing_group(obj_reader *reader) {
    span word = take_word(&reader->lines.rest);
    return enter_smoothing_group(reader, span_is(word, "on") ? 1 : (uint32_t)take_index(&word));
}

static bool read_statement(obj_reader *reader) {
    span keyword = take_word(&reader->lines.rest);
    if (span_is(keyword, "v")) {
        return read_vertex(reader);
    }
    if (span_is(keyword, "f") || span_is(keyword, "fo")) {
        return read_element(reader, builder_end_polygon, 3);
    }
    if (span_is(keyword, "l")) {
        return read_element(reader, builder_end_polyline, 2);
    }
    if (span_is(keyword, "p")) {
        return read_element(reader, builder_end_points, 1);
    }
    if (span_is(keyword, "usemtl")) {
        return mtl_use(&reader->materials, reader->lines.rest, &reader->builder.material);
    }
    if (span_among(keyword, "o g")) {
        return span_is(keyword, "o") ? read_object(reader) : read_group(reader);
    }
    if (span_is(keyword, "s")) {
        return read_smoothing_group(reader);
    }
    if (span_is(keyword, "mtllib")) {
        return mtl_list(&reader->materials, reader->lines.rest);
    }
    if (span_is(keyword, "vn")) {
        read_normal(reader);
    } else if (span_is(keyword, "vt")) {
        read_uv(reader);
    } else if (span_is(keyword, "curv") || span_is(keyword, "surf")) {
        asset_warn(reader->source->asset, "free-form curves and surfaces are not drawn");
    }
    return true;
}

static bool add_plain_vertices(obj_reader *reader, const item_run *plain) {
    size_t first = reader->builder.mesh.positions.count;
    builder_add_positions(&reader->builder, plain->columns[0], plain->count);
    for (size_t i = 0; plain->form.widths[1] > 0 && i < plain->count; i++) {
        float3 rgb;
        memcpy(&rgb, &plain->columns[1][3 * i], sizeof rgb);
        if (!add_vertex_color(reader, first + i, rgb)) {
            return false;
        }
    }
    return true;
}

// Returns false for faces that refer to a later vertex, so that read_corner can record the line.
static bool add_plain_faces(mesh_builder *builder, const item_run *plain) {
    size_t corners = plain->form.widths[0];
    const uint32_t *const indices[ATTRIBUTE_COUNT] = {
        [POSITION] = plain->columns[0],
        [COLOR] = plain->columns[0],
        [UV] = plain->form.widths[1] ? plain->columns[1] : NULL,
        [NORMAL] = plain->form.widths[2] ? plain->columns[2] : NULL};
    if (find_index_range(indices[POSITION], corners * plain->count).end >
        builder->mesh.positions.count) {
        return false;
    }
    builder_add_polygons(builder, indices, corners, plain->count);
    return true;
}

// Adds the run of lines that lookahead has parsed here. False if there is none or it was not added.
static bool add_plain_lines(obj_reader *reader) {
    struct mesh *mesh = &reader->builder.mesh;
    const item_run *plain =
        builder_has_origin(&reader->builder) ? lookahead_find(reader->ahead, mesh->origin) : NULL;
    if (!plain) {
        return false;
    }
    bool added = false;
    if (plain->form.kind == OBJ_VERTEX) {
        added = add_plain_vertices(reader, plain);
    } else if (plain->form.kind == OBJ_NORMAL) {
        added = ARRAY_APPEND(mesh->normals, plain->columns[0], plain->count);
    } else if (plain->form.kind == OBJ_UV) {
        added = ARRAY_APPEND(mesh->uvs, plain->columns[0], plain->count);
    } else {
        added = add_plain_faces(&reader->builder, plain);
    }
    if (added) {
        lookahead_take(reader->ahead, plain);
    }
    return added;
}

// Most programs write colours from 0 to 1 and some from 0 to 255. The range is known only after the
// whole file is read.
static void add_colors(obj_reader *reader) {
    double full = reader->colors_are_bytes ? 255 : 1;
    for (size_t i = 0; reader->colors.count > 0 && i < reader->builder.mesh.positions.count; i++) {
        rgba8 color = NO_COLOR;
        if (i < reader->colors.count && reader->colors.items[i].x > -1) {
            color = color_from_fractions(widen(reader->colors.items[i]), full);
        }
        builder_add_color(&reader->builder, color);
    }
}

static bool read_statements(obj_reader *reader) {
    failure *why = reader->source->why;
    const struct mesh *mesh = &reader->builder.mesh;
    while (!reader->builder.stopped && !has_failed(why)) {
        if (add_plain_lines(reader)) {
            continue;
        }
        if (!next_statement(&reader->lines, &reader->joined)) {
            break;
        }
        if (!read_statement(reader)) {
            return false;
        }
    }
    if (reader->builder.stopped) {
        return FAIL(why, "%s", reader->builder.stopped);
    }
    if (reader->vertices_needed > mesh->positions.count) {
        return FAIL(why, "line %zu: uses vertex %zu, but the file has %zu", reader->line_of_need,
                    reader->vertices_needed, mesh->positions.count);
    }
    if (mesh->positions.count == 0) {
        return FAIL(why, "has no vertices, so it is not an OBJ model or is cut short");
    }
    if (reader->builder.corner_count == 0 && mesh->uvs.count > 0) {
        return FAIL(why, "has texture coordinates and no faces, so it is cut short");
    }
    add_colors(reader);
    enter_smoothing_group(reader, 0);
    builder_fall_back_to_points(&reader->builder);
    mtl_read_all(&reader->materials, &reader->builder.mesh);
    return builder_finish(&reader->builder, why) &&
           (mesh_smooth(&reader->builder.mesh, reader->smoothed.items, reader->smoothed.count) ||
            out_of_memory(why));
}

static bool read_obj(reading *source) {
    if (!source->head.is_text) {
        return FAIL(source->why, "is binary data, not a Wavefront OBJ model");
    }
    obj_reader reader = {.source = source,
                         .lines = {.file = &source->file},
                         .materials = {.source = source},
                         .object = NO_INDEX};
    reader.ahead = lookahead_create(&reader.lines, parse_plain_obj_line, source->threads);
    bool read = enter_group(&reader, groups_add(&reader.groups, NO_INDEX, NO_NAME)) &&
                read_statements(&reader) &&
                groups_add_nodes(&reader.groups, &reader.builder.mesh, source->asset, source->why);
    groups_free(&reader.groups);
    name_map_free(&reader.group_names);
    builder_free(&reader.builder);
    lookahead_free(reader.ahead);
    mtl_free(&reader.materials);
    free(reader.joined.items);
    free(reader.colors.items);
    free(reader.smoothed.items);
    return read;
}

// OBJ has no signature, so look for a vertex preceded only by comments and OBJ statements.
static bool recognize_obj(const file_head *head) {
    span text = without_byte_order_mark(head->bytes);
    while (head->is_text && !span_is_empty(text)) {
        span word = take_word(&text);
        double xyz[3];
        if (span_is(word, "v")) {
            return take_numbers(&text, xyz, 3) == 3;
        }
        if (!span_begins(word, "#") && !span_among(word, "mtllib usemtl o g s")) {
            return false;
        }
        while (text.start < text.end && *text.start != '\n' && *text.start != '\r') {
            text.start++;
        }
    }
    return false;
}

const model_format obj_format = {"obj",         "obj",    {0, 1, 0}, UP_USUAL,
                                 recognize_obj, read_obj, false,     read_obj};
