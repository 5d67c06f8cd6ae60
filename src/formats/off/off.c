// Geomview's OFF: a line for each vertex, and then the faces, each with a colour or none.
#include "formats/number_lines.h"
#include "formats/off/header.h"
#include "formats/reader.h"
#include "geometry/builder.h"

#include <stdlib.h>

typedef struct written_color {
    float3 rgb;
    bool given;
    bool whole_numbers; // It has no decimal point.
} written_color;

typedef struct off_reader {
    line_reader lines;
    off_header header;
    struct asset *asset;
    int threads;
    mesh_builder builder;
    ARRAY(written_color) colors; // The vertices', or else those of the faces that have one.
    bool vertices_have_colors;
    bool has_byte_colors; // Some colour is too large to be in fractions.
    index_array corners;  // Of the current face.
    bool has_alpha, has_color_indices, has_hidden_face_colors, has_surplus; // For warnings.
} off_reader;

static bool is_in_bytes(float3 rgb) {
    return fmaxf(rgb.x, fmaxf(rgb.y, rgb.z)) >= 2;
}

// One number is an index into a colour map, which is not in the file. `text` is the numbers'.
static written_color make_color(off_reader *reader, const double *values, int count, span text) {
    reader->has_color_indices |= count == 1;
    if (count < 3) {
        return (written_color){0};
    }
    // An alpha of 0 is a filler, and one of 1 is opaque even beside bytes.
    reader->has_alpha |= count == 4 && values[3] > 0 && values[3] != 1 && values[3] < 255;
    written_color color = {narrow(pvy_xyz(values[0], values[1], values[2])), true,
                           !span_has(text, ".") && !span_has(text, ",")};
    reader->has_byte_colors |= is_in_bytes(color.rgb);
    return color;
}

static bool keep_color(off_reader *reader, written_color color) {
    return ARRAY_PUSH(reader->colors, color) || out_of_memory(reader->lines.file->why);
}

// Takes the rest of the line, which ends in `trailing` numbers that are not the colour's.
static bool take_color(off_reader *reader, int trailing, written_color *color) {
    span *rest = &reader->lines.rest;
    span numbers = *rest;
    double values[4 + 2];
    int count = take_numbers(rest, values, 4 + trailing) - trailing;
    if (!span_is_empty(peek_word(*rest))) {
        return fail_expecting(&reader->lines, "a colour or the end of the line");
    }
    if (count == 2) {
        return FAIL_AT_LINE(&reader->lines, "a colour has 2 numbers, and needs 1, 3 or 4");
    }
    span text = numbers;
    take_numbers(&numbers, values, count);
    text.end = numbers.start;
    *color = make_color(reader, values, count, text);
    return true;
}

static bool take_exactly(line_reader *lines, double *values, int count, const char *what) {
    return take_numbers(&lines->rest, values, count) == count || fail_expecting(lines, what);
}

// Texture coordinates are passed over, since OFF has no way to name a texture.
static bool read_vertex(off_reader *reader) {
    const off_header *header = &reader->header;
    line_reader *lines = &reader->lines;
    double values[MOST_OFF_DIMENSIONS] = {0};
    double divisor = 1;
    if (!take_exactly(lines, values, (int)header->dimension, "a coordinate") ||
        !take_exactly(lines, &divisor, header->homogeneous ? 1 : 0, "a homogeneous coordinate")) {
        return false;
    }
    builder_add_position(&reader->builder,
                         pvy_xyz(values[0] / divisor, values[1] / divisor, values[2] / divisor));
    if (header->has_normals) {
        if (!take_exactly(lines, values, 3, "a normal")) {
            return false;
        }
        builder_add_normal(&reader->builder, pvy_xyz(values[0], values[1], values[2]));
    }
    if (!header->has_colors) {
        take_numbers(&lines->rest, values, header->has_uvs ? 2 : 0);
        reader->has_surplus |= !span_is_empty(peek_word(lines->rest));
        lines->rest = span_of("");
        return true;
    }
    written_color color = {0};
    bool read = take_color(reader, header->has_uvs ? 2 : 0, &color) && keep_color(reader, color);
    reader->vertices_have_colors |= color.given;
    return read;
}

static bool read_corners(off_reader *reader) {
    line_reader *lines = &reader->lines;
    uint32_t count = 0;
    if (!off_take_whole_number(lines, "a face's number of corners", &count)) {
        return false;
    }
    for (reader->corners.count = 0; reader->corners.count < count;) {
        uint32_t vertex = 0;
        if (!off_take_whole_number(lines, "a vertex's number", &vertex)) {
            return false;
        }
        if (vertex >= reader->header.vertex_count) {
            return FAIL_AT_LINE(lines, "a face uses vertex %u, but the file has %u, counted from 0",
                                vertex, reader->header.vertex_count);
        }
        if (!ARRAY_PUSH(reader->corners, vertex)) {
            return out_of_memory(lines->file->why);
        }
    }
    return true;
}

// Vertex colours take precedence over face colours, since they hold more detail.
static bool read_face(off_reader *reader) {
    written_color color = {0};
    if (!read_corners(reader) || !take_color(reader, 0, &color)) {
        return false;
    }
    reader->has_hidden_face_colors |= color.given && reader->vertices_have_colors;
    for (size_t i = 0; i < reader->corners.count; i++) {
        corner added = vertex_corner(reader->corners.items[i]);
        if (!reader->vertices_have_colors) {
            added.index[COLOR] = color.given ? (uint32_t)reader->colors.count : NO_INDEX;
        }
        builder_add_corner(&reader->builder, added);
    }
    if (reader->corners.count > 0) {
        builder_end_polygon(&reader->builder);
    }
    return !color.given || reader->vertices_have_colors || keep_color(reader, color);
}

static bool add_plain_vertices(off_reader *reader, const item_run *plain) {
    const off_header *header = &reader->header;
    double values[3];
    bool fits = plain->form.widths[0] == VALUES_IN_DOUBLE * COUNT_OF(values) &&
                header->dimension == 3 && !header->homogeneous && !header->has_normals &&
                !header->has_colors;
    for (size_t i = 0; fits && i < plain->count; i++) {
        memcpy(values, plain->columns[0] + i * plain->form.widths[0], sizeof values);
        builder_add_position(&reader->builder, pvy_xyz(values[0], values[1], values[2]));
    }
    return fits;
}

static bool add_plain_faces(off_reader *reader, const item_run *plain) {
    const uint32_t *indices = plain->columns[0];
    const uint32_t *colors = reader->vertices_have_colors ? indices : NULL;
    size_t corners = plain->form.widths[0];
    bool valid =
        find_index_range(indices, corners * plain->count).end <= reader->header.vertex_count;
    if (valid) {
        builder_add_polygons(&reader->builder,
                             (const uint32_t *[]){indices, colors, indices, indices}, corners,
                             plain->count);
    }
    return valid;
}

typedef struct record_kind {
    const char *name;
    bool (*read)(off_reader *);
    item_parser *parse_plain;
    bool (*add_plain)(off_reader *, const item_run *); // False leaves the lines to `read`.
} record_kind;

static const record_kind vertex_records = {"vertices", read_vertex, parse_number_line,
                                           add_plain_vertices};
static const record_kind face_records = {"faces", read_face, parse_polygon_line, add_plain_faces};

// Returns how many it read, of the `count` of which `done` have been: one, or a run of plain ones.
// 0 on failure.
static size_t read_next(off_reader *reader, const record_kind *kind, lookahead *ahead, size_t done,
                        size_t count) {
    // Reading the header may have moved on to the first vertex's line.
    const item_run *plain =
        span_is_empty(reader->lines.rest) ? lookahead_find(ahead, pvy_xyz(0, 0, 0)) : NULL;
    if (plain && plain->count <= count - done && kind->add_plain(reader, plain)) {
        lookahead_take(ahead, plain);
        return plain->count;
    }
    if (!off_find_word(&reader->lines)) {
        return FAIL(reader->lines.file->why, "header promises %zu %s, file holds %zu", count,
                    kind->name, done);
    }
    return kind->read(reader) ? 1 : 0;
}

static bool read_records(off_reader *reader, const record_kind *kind, size_t count) {
    lookahead *ahead = count < LEAST_LINES_AHEAD
                           ? NULL
                           : lookahead_create(&reader->lines, kind->parse_plain, reader->threads);
    size_t taken = 1;
    for (size_t done = 0; taken > 0 && done < count && !reader->builder.stopped; done += taken) {
        taken = read_next(reader, kind, ahead, done, count);
    }
    lookahead_free(ahead);
    return taken > 0;
}

// "1 0 0" is red, unless the file's other colours run to 255.
static void add_colors(off_reader *reader) {
    for (size_t i = 0; i < reader->colors.count; i++) {
        written_color color = reader->colors.items[i];
        bool in_bytes = is_in_bytes(color.rgb) || (color.whole_numbers && reader->has_byte_colors);
        builder_add_color(&reader->builder,
                          color.given ? color_from_fractions(widen(color.rgb), in_bytes ? 255 : 1)
                                      : NO_COLOR);
    }
}

static void warn_of_undrawn(off_reader *reader) {
    const struct {
        bool applies;
        const char *text;
    } warnings[] = {
        {reader->header.dimension > 3, "only the first three of its dimensions are drawn"},
        {reader->has_alpha, "the alpha of its colours is not drawn"},
        {reader->has_color_indices, "colours that are indices into a colour map are not drawn"},
        {reader->has_hidden_face_colors, "face colours are not drawn over vertex colours"},
        {reader->has_surplus, "vertices have more values than the header names, which are not "
                              "read: colours need COFF, and normals NOFF"},
        {off_find_word(&reader->lines), "it holds more than its header counts, which is not read"}};
    for (size_t i = 0; i < COUNT_OF(warnings); i++) {
        if (warnings[i].applies) {
            asset_warn(reader->asset, "%s", warnings[i].text);
        }
    }
}

static bool read_body(off_reader *reader) {
    if (!read_records(reader, &vertex_records, reader->header.vertex_count)) {
        return false;
    }
    // Some programs write COFF when only the faces have colours.
    reader->colors.count = reader->vertices_have_colors ? reader->colors.count : 0;
    if (!read_records(reader, &face_records, reader->header.face_count)) {
        return false;
    }
    add_colors(reader);
    builder_fall_back_to_points(&reader->builder);
    warn_of_undrawn(reader);
    return true;
}

static bool read_off(reading *source) {
    off_reader reader = {
        .lines = {.file = &source->file}, .asset = source->asset, .threads = source->threads};
    bool read =
        off_read_header(&reader.lines, &reader.header) && read_body(&reader) &&
        builder_finish(&reader.builder, source->why) &&
        asset_add_mesh_node(source->asset, &reader.builder.mesh, NO_INDEX, NO_NAME, source->why);
    builder_free(&reader.builder);
    free(reader.colors.items);
    free(reader.corners.items);
    return read;
}

static bool recognize_off(const file_head *head) {
    return off_has_keyword(head->bytes) && (head->is_text || span_has(head->bytes, "OFF BINARY"));
}

const model_format off_format = {"off",         "off",    {0, 1, 0}, UP_USUAL,
                                 recognize_off, read_off, false,     NULL};
