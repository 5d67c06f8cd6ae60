#include "formats/ply/records.h"

#include "formats/splat/splat.h"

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
bool ply_read_record(ply_reader *reader) {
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
uint32_t ply_choose_material(ply_reader *reader) {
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
    builder->material = ply_choose_material(reader);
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

bool ply_use_record(ply_reader *reader) {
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
void ply_choose_attributes(ply_reader *reader) {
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
