// The data of a PLY file, in text or in either byte order.
#include "base/workers.h"
#include "formats/ply/header.h"
#include "formats/ply/materials.h"
#include "formats/ply/plain_lines.h"
#include "formats/reader.h"
#include "formats/splat/splat.h"
#include "geometry/builder.h"

#include <stdlib.h>

typedef struct ply_reader {
    line_reader lines;
    ply_header header;
    mesh_builder builder;
    const ply_element *element;    // The element being read.
    lookahead *ahead;              // For that element, or null.
    size_t record;                 // The index of its current record.
    double values[PLY_ROLE_COUNT]; // That record's scalar values.
    index_array corners;           // Its vertex indices. NO_INDEX restarts a strip.
    ARRAY(double) corner_uvs;      // Its texture coordinates: u and v for each corner.
    ply_materials materials;
    bool faces_have_colors; // The mesh's colours are the faces' and edges', not the vertices'.
    bool faces_have_uvs, vertices_have_uvs; // Neither unless there is a texture, and never both.
    double least_alpha, most_alpha;
} ply_reader;

static bool fail_cut_short(const ply_reader *reader) {
    return FAIL(reader->lines.file->why, "header promises %zu %s elements, file holds %zu",
                reader->element->count, reader->element->name, reader->record);
}

static inline bool read_value(ply_reader *reader, number_type type, double *value) {
    if (reader->header.encoding == PLY_ASCII) {
        return take_number(&reader->lines.rest, value) ||
               fail_expecting(&reader->lines, "a number");
    }
    size_t size = number_size(type);
    const char *bytes = input_take(reader->lines.file, size);
    if (!bytes) {
        return fail_cut_short(reader);
    }
    char reversed[sizeof(double)] = {0};
    if (reader->header.encoding == PLY_BIG_ENDIAN) {
        for (size_t i = 0; i < size; i++) {
            reversed[i] = bytes[size - 1 - i];
        }
        bytes = reversed;
    }
    *value = load_number(bytes, type);
    return true;
}

static bool is_below(double value, double limit) {
    return value >= 0 && value < limit && value < NO_INDEX && value == (uint32_t)value;
}

static bool add_corner(ply_reader *reader, double vertex) {
    failure *why = reader->lines.file->why;
    bool is_restart = reader->element->kind == PLY_STRIPS && vertex == -1;
    if (!is_restart && !is_below(vertex, (double)reader->header.vertex_count)) {
        return FAIL(why, "%s %zu uses vertex %.15g, but the file has %zu", reader->element->name,
                    reader->record, vertex, reader->header.vertex_count);
    }
    return ARRAY_PUSH(reader->corners, is_restart ? NO_INDEX : (uint32_t)vertex) ||
           out_of_memory(why);
}

static bool read_list(ply_reader *reader, ply_property property) {
    double length = 0;
    if (!read_value(reader, property.length_type, &length)) {
        return false;
    }
    if (!is_below(length, NO_INDEX)) {
        return FAIL(reader->lines.file->why, "%s %zu has a list of %.15g values",
                    reader->element->name, reader->record, length);
    }
    for (size_t i = 0; i < (size_t)length; i++) {
        double value = 0;
        if (!read_value(reader, property.type, &value) ||
            (property.role == PLY_CORNERS && !add_corner(reader, value))) {
            return false;
        }
        if (property.role == PLY_CORNER_UVS && !ARRAY_PUSH(reader->corner_uvs, value)) {
            return out_of_memory(reader->lines.file->why);
        }
    }
    return true;
}

// In text, a record is a line.
static bool read_record(ply_reader *reader) {
    if (reader->header.encoding == PLY_ASCII) {
        reader->lines.rest = span_of("");
        if (!find_word(&reader->lines)) {
            return fail_cut_short(reader);
        }
    }
    reader->corners.count = reader->corner_uvs.count = 0;
    for (size_t i = 0; i < reader->element->properties.count; i++) {
        ply_property property = reader->element->properties.items[i];
        if (property.is_list ? !read_list(reader, property)
                             : !read_value(reader, property.type, &reader->values[property.role])) {
            return false;
        }
    }
    return true;
}

static pvy_vec3 three_values(const ply_reader *reader, ply_role first) {
    return pvy_xyz(reader->values[first], reader->values[first + 1], reader->values[first + 2]);
}

static bool has_color(const ply_element *element) {
    return ply_has(element, PLY_RED, 3);
}

// PLY's v runs up, and a texture's runs down.
static void add_uv(ply_reader *reader, const double uv[2]) {
    builder_add_uv(&reader->builder, uv[0], 1 - uv[1]);
}

// A face with no texture coordinates stays plain.
static uint32_t choose_material(ply_reader *reader) {
    const ply_element *element = reader->element;
    bool has_uvs =
        reader->faces_have_uvs
            ? element->kind == PLY_FACES && reader->corner_uvs.count == 2 * reader->corners.count
            : reader->vertices_have_uvs && element->kind != PLY_EDGES;
    if (!has_uvs) {
        return PLAIN_MATERIAL;
    }
    return ply_textured_material(&reader->materials, element->has[PLY_TEXTURE_NUMBER]
                                                         ? reader->values[PLY_TEXTURE_NUMBER]
                                                         : 0);
}

// A texture takes the place of colours. A scan that has both has the same picture in each, and
// their product would be too dark.
static void add_primitive(ply_reader *reader, const uint32_t *vertices, size_t count) {
    mesh_builder *builder = &reader->builder;
    builder->material = choose_material(reader);
    bool textured = builder->material != PLAIN_MATERIAL;
    for (size_t i = 0; i < count; i++) {
        corner added = vertex_corner(vertices[i]);
        if (textured || reader->faces_have_colors) {
            bool colored = !textured && has_color(reader->element);
            added.index[COLOR] = colored ? (uint32_t)builder->mesh.colors.count : NO_INDEX;
        }
        if (reader->faces_have_uvs) {
            added.index[UV] = textured ? (uint32_t)builder->mesh.uvs.count : NO_INDEX;
        }
        if (reader->faces_have_uvs && textured) {
            add_uv(reader, &reader->corner_uvs.items[2 * i]);
        }
        builder_add_corner(builder, added);
    }
    builder_end_polygon(builder);
}

static void add_strips(ply_reader *reader) {
    size_t run = 0;
    for (size_t i = 0; i < reader->corners.count; i++) {
        const uint32_t *last = &reader->corners.items[i];
        run = *last == NO_INDEX ? 0 : run + 1;
        if (run >= 3) {
            add_primitive(reader,
                          (uint32_t[]){last[run % 2 ? -2 : -1], last[run % 2 ? -1 : -2], *last}, 3);
        }
    }
}

static void add_vertex(ply_reader *reader) {
    const ply_element *element = reader->element;
    builder_add_position(&reader->builder, three_values(reader, PLY_X));
    if (element->has[PLY_NORMAL_X]) {
        builder_add_normal(&reader->builder, three_values(reader, PLY_NORMAL_X));
    }
    if (reader->vertices_have_uvs) {
        add_uv(reader, &reader->values[PLY_U]);
    }
    if (!reader->faces_have_colors && !has_color(element) && ply_has(element, PLY_SPLAT_RED, 3)) {
        builder_add_color(&reader->builder, splat_color(three_values(reader, PLY_SPLAT_RED)));
    }
}

// A colour's type does not settle its range: floats and 16-bit values both come as 0 to 255 too.
static void add_color(ply_reader *reader) {
    if (reader->builder.color_scale == 0 && is_integer_type(reader->element->color_type)) {
        reader->builder.color_scale = 255;
    }
    builder_add_unscaled_color(&reader->builder, three_values(reader, PLY_RED));
    if (reader->element->has[PLY_ALPHA]) {
        reader->least_alpha = fmin(reader->least_alpha, reader->values[PLY_ALPHA]);
        reader->most_alpha = fmax(reader->most_alpha, reader->values[PLY_ALPHA]);
    }
}

static bool use_record(ply_reader *reader) {
    const ply_element *element = reader->element;
    if (element->kind == PLY_VERTICES) {
        add_vertex(reader);
    } else if (element->kind == PLY_FACES) {
        add_primitive(reader, reader->corners.items, reader->corners.count);
    } else if (element->kind == PLY_STRIPS) {
        add_strips(reader);
    } else if (element->kind == PLY_EDGES && ply_has(element, PLY_EDGE_START, 2)) {
        if (!add_corner(reader, reader->values[PLY_EDGE_START]) ||
            !add_corner(reader, reader->values[PLY_EDGE_END])) {
            return false;
        }
        add_primitive(reader, reader->corners.items, 2);
    }
    bool gives_colors =
        element->kind != PLY_OTHER && reader->faces_have_colors == (element->kind != PLY_VERTICES);
    if (gives_colors && has_color(element)) {
        add_color(reader);
    }
    return true;
}

// Colours on vertices, and texture coordinates on faces, take precedence: they hold more detail.
static void choose_attributes(ply_reader *reader) {
    const ply_header *header = &reader->header;
    reader->faces_have_colors = (ply_any_has(header, PLY_FACES, PLY_RED, 3) ||
                                 ply_any_has(header, PLY_STRIPS, PLY_RED, 3) ||
                                 ply_any_has(header, PLY_EDGES, PLY_RED, 3)) &&
                                !ply_any_has(header, PLY_VERTICES, PLY_RED, 3);
    if (header->textures.count > 0) {
        reader->faces_have_uvs = ply_any_has(header, PLY_FACES, PLY_CORNER_UVS, 1);
        reader->vertices_have_uvs =
            !reader->faces_have_uvs && ply_any_has(header, PLY_VERTICES, PLY_U, 2);
    }
}

enum { RECORDS_AT_ONCE = 1024 };

// How many of the element's next records, of this size each, are in the input buffer.
static size_t buffered_records(const ply_reader *reader, size_t size) {
    size_t held = input_available(reader->lines.file) / size;
    size_t left = reader->element->count - reader->record;
    held = held < left ? held : left;
    return held < RECORDS_AT_ONCE ? held : RECORDS_AT_ONCE;
}

// Faces with nothing but their indices, which have been checked.
static void add_plain_faces(ply_reader *reader, const uint32_t *indices, size_t corners,
                            size_t count) {
    reader->builder.material = reader->faces_have_uvs ? PLAIN_MATERIAL : choose_material(reader);
    bool colored = !reader->faces_have_colors && reader->builder.material == PLAIN_MATERIAL;
    builder_add_polygons(&reader->builder,
                         (const uint32_t *[]){indices, colored ? indices : NULL, indices, indices},
                         corners, count);
}

// The fast path for faces that are a one-byte count of 3 and three valid 32-bit indices.
static size_t take_plain_triangles(ply_reader *reader) {
    enum { SIZE = 1 + 3 * sizeof(uint32_t) };
    input *file = reader->lines.file;
    const ply_property *list = reader->element->properties.items;
    if (reader->element->properties.count > 1 || list->role != PLY_CORNERS ||
        number_size(list->length_type) != 1 ||
        (list->type != NUMBER_INT32 && list->type != NUMBER_UINT32)) {
        return 0;
    }
    uint32_t indices[3 * RECORDS_AT_ONCE];
    size_t limit =
        reader->header.vertex_count < INT32_MAX ? reader->header.vertex_count : INT32_MAX;
    size_t count = 0;
    for (size_t most = buffered_records(reader, SIZE); count < most && file->at[count * SIZE] == 3;
         count++) {
        uint32_t *corners = memcpy(&indices[3 * count], file->at + count * SIZE + 1, SIZE - 1);
        if (corners[0] >= limit || corners[1] >= limit || corners[2] >= limit) {
            break;
        }
    }
    add_plain_faces(reader, indices, 3, count);
    file->at += count * SIZE;
    return count;
}

// The fast path for vertices that are three floats and nothing else.
static size_t take_plain_vertices(ply_reader *reader) {
    const ply_property *properties = reader->element->properties.items;
    bool plain = reader->element->properties.count == 3 && builder_has_origin(&reader->builder) &&
                 pvy_length(reader->builder.mesh.origin) == 0;
    for (ply_role axis = PLY_X; plain && axis <= PLY_Z; axis++) {
        plain = properties[axis].role == axis && properties[axis].type == NUMBER_FLOAT &&
                !properties[axis].is_list;
    }
    size_t count = plain ? buffered_records(reader, sizeof(float3)) : 0;
    if (count > 0) {
        builder_add_positions(&reader->builder,
                              input_take(reader->lines.file, count * sizeof(float3)), count);
    }
    return count;
}

static bool use_parsed_vertices(ply_reader *reader, const item_run *parsed) {
    const ply_element *element = reader->element;
    const item_value *next = parsed->columns[0];
    bool used = parsed->form.widths[0] == VALUES_IN_DOUBLE * element->properties.count;
    for (size_t record = 0; used && record < parsed->count; record++) {
        for (size_t i = 0; i < element->properties.count; i++, next += VALUES_IN_DOUBLE) {
            memcpy(&reader->values[element->properties.items[i].role], next, sizeof(double));
        }
        use_record(reader);
    }
    return used;
}

static bool use_parsed_faces(ply_reader *reader, const item_run *parsed) {
    size_t corners = parsed->form.widths[0];
    bool valid = find_index_range(parsed->columns[0], corners * parsed->count).end <=
                 reader->header.vertex_count;
    if (valid) {
        add_plain_faces(reader, parsed->columns[0], corners, parsed->count);
    }
    return valid;
}

// The fast path for text: the lines that have been parsed ahead.
static size_t take_parsed_lines(ply_reader *reader) {
    const item_run *parsed = lookahead_find(reader->ahead, pvy_xyz(0, 0, 0));
    if (!parsed || parsed->count > reader->element->count - reader->record ||
        !(reader->element->kind == PLY_VERTICES ? use_parsed_vertices(reader, parsed)
                                                : use_parsed_faces(reader, parsed))) {
        return 0;
    }
    lookahead_take(reader->ahead, parsed);
    return parsed->count;
}

// Null for an element whose lines are not plain, or are too few to repay reading ahead.
static item_parser *plain_parser_for(const ply_element *element) {
    bool has_lists = false;
    for (size_t i = 0; i < element->properties.count; i++) {
        has_lists |= element->properties.items[i].is_list;
    }
    if (element->count < WORK_SIZE(4096, 2)) {
        return NULL;
    }
    if (element->kind == PLY_FACES && element->properties.count == 1 && element->has[PLY_CORNERS]) {
        return parse_plain_ply_face;
    }
    return element->kind == PLY_VERTICES && !has_lists ? parse_plain_ply_vertex : NULL;
}

// Returns the number of records read: one, or more on a fast path. 0 on failure.
static size_t read_records(ply_reader *reader) {
    size_t count = 0;
    if (reader->ahead) {
        count = take_parsed_lines(reader);
    } else if (reader->header.encoding == PLY_LITTLE_ENDIAN &&
               reader->element->kind == PLY_VERTICES) {
        count = take_plain_vertices(reader);
    } else if (reader->header.encoding == PLY_LITTLE_ENDIAN && reader->element->kind == PLY_FACES) {
        count = take_plain_triangles(reader);
    }
    if (count > 0) {
        return count;
    }
    return read_record(reader) && use_record(reader) ? 1 : 0;
}

static bool read_elements(ply_reader *reader, int threads) {
    choose_attributes(reader);
    for (size_t i = 0; i < reader->header.elements.count; i++) {
        reader->element = &reader->header.elements.items[i];
        item_parser *parse =
            reader->header.encoding == PLY_ASCII ? plain_parser_for(reader->element) : NULL;
        lookahead_free(reader->ahead);
        reader->ahead = parse ? lookahead_create(&reader->lines, parse, threads) : NULL;
        size_t count = reader->element->properties.count > 0 ? reader->element->count : 0;
        for (reader->record = 0; reader->record < count && !reader->builder.stopped;) {
            size_t read = read_records(reader);
            if (read == 0) {
                return false;
            }
            reader->record += read;
        }
    }
    builder_fall_back_to_points(&reader->builder);
    return true;
}

static void warn_of_elements(const ply_header *header, struct asset *asset) {
    for (size_t i = 0; i < header->elements.count; i++) {
        const ply_element *element = &header->elements.items[i];
        bool undrawn = element->kind == PLY_OTHER
                           ? element->lists_vertices || span_is(span_of(element->name), "material")
                           : element->kind == PLY_EDGES && !ply_has(element, PLY_EDGE_START, 2);
        if (undrawn && element->count > 0) {
            asset_warn(asset, "its %s elements are not drawn", element->name);
        }
    }
}

// Alpha is left out, since scanners fill it with anything. So it is worth a warning only on a
// surface, and not where it is 0 throughout.
static void warn_of_undrawn(const ply_reader *reader, struct asset *asset) {
    const ply_header *header = &reader->header;
    warn_of_elements(header, asset);
    bool has_surface = ply_any_has(header, PLY_FACES, PLY_CORNERS, 1) ||
                       ply_any_has(header, PLY_STRIPS, PLY_CORNERS, 1);
    double opaque = reader->most_alpha > 1 ? 255 : 1;
    if (has_surface && reader->most_alpha > 0 && reader->least_alpha < opaque) {
        asset_warn(asset, "the alpha of its colours is not drawn");
    }
    if (header->textures.count > 0 && !reader->materials.asked) {
        asset_warn(asset, "texture %.60s: no face has texture coordinates",
                   header->textures.items[0]);
    }
}

static bool read_ply(reading *source) {
    ply_reader reader = {.lines = {.file = &source->file},
                         .materials = {.source = source, .textures = &reader.header.textures},
                         .least_alpha = (double)INFINITY};
    bool read =
        ply_read_header(&reader.lines, &reader.header) && read_elements(&reader, source->threads) &&
        builder_finish(&reader.builder, source->why) &&
        asset_add_mesh_node(source->asset, &reader.builder.mesh, NO_INDEX, NO_NAME, source->why);
    if (read) {
        warn_of_undrawn(&reader, source->asset);
    }
    if (read && ply_any_has(&reader.header, PLY_VERTICES, PLY_SPLAT_RED, 3)) {
        warn_of_splats(source->asset);
    }
    lookahead_free(reader.ahead);
    ply_free_header(&reader.header);
    builder_free(&reader.builder);
    free(reader.corners.items);
    free(reader.corner_uvs.items);
    return read;
}

static bool open_ply_side_files(reading *source) {
    ply_header header = {0};
    bool read = ply_read_header(&(line_reader){.file = &source->file}, &header);
    for (size_t i = 0; read && i < header.textures.count; i++) {
        touch_side_file(source->side_files, span_of(header.textures.items[i]));
    }
    ply_free_header(&header);
    return read;
}

static bool recognize_ply(const file_head *head) {
    span text = without_byte_order_mark(head->bytes);
    if (!span_is(take_word(&text), "ply")) {
        return false;
    }
    span second = take_word(&text);
    return span_is(second, "format") || span_is(second, "comment");
}

const model_format ply_format = {"ply",         "ply",    {0, 1, 0}, UP_USUAL,
                                 recognize_ply, read_ply, false,     open_ply_side_files};
