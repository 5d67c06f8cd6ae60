#include "formats/ply/runs.h"

#include "formats/number_lines.h"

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
    reader->builder.material =
        reader->faces_have_uvs ? PLAIN_MATERIAL : ply_choose_material(reader);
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
        ply_use_record(reader);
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

item_parser *ply_plain_parser(const ply_element *element) {
    bool has_lists = false;
    for (size_t i = 0; i < element->properties.count; i++) {
        has_lists |= element->properties.items[i].is_list;
    }
    if (element->count < LEAST_LINES_AHEAD) {
        return NULL;
    }
    if (element->kind == PLY_FACES && element->properties.count == 1 && element->has[PLY_CORNERS]) {
        return parse_polygon_line;
    }
    return element->kind == PLY_VERTICES && !has_lists ? parse_number_line : NULL;
}

size_t ply_read_records(ply_reader *reader) {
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
    return ply_read_record(reader) && ply_use_record(reader) ? 1 : 0;
}
