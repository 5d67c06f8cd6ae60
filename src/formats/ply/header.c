#include "formats/ply/header.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Each list of names is indexed by its enumeration, and has the spellings separated by spaces.
static const char *const encoding_names[] = {"ascii", "binary_little_endian", "binary_big_endian"};
static const char *const kind_names[] = {"vertex", "face", "tristrips", "edge"};
static const char *const type_names[] = {
    "char int8",   "uchar uint8",   "short int16",    "ushort uint16", "int int32",
    "uint uint32", "float float32", "double float64", "int64 long",    "uint64 ulong"};
static const char *const role_names[] = {"x",
                                         "y",
                                         "z",
                                         "nx normal_x",
                                         "ny normal_y",
                                         "nz normal_z",
                                         "red r diffuse_red",
                                         "green g diffuse_green",
                                         "blue b diffuse_blue",
                                         "alpha",
                                         "f_dc_0",
                                         "f_dc_1",
                                         "f_dc_2",
                                         "packed_position",
                                         "s u texture_u texture_s",
                                         "t v texture_v texture_t",
                                         "texnumber",
                                         "vertex1",
                                         "vertex2",
                                         "vertex_indices vertex_index",
                                         "texcoord"};

// The index of the names that the word is among, or `count`.
static size_t look_up(span word, const char *const *names, size_t count) {
    size_t index = 0;
    while (index < count && !span_among(word, names[index])) {
        index++;
    }
    return index;
}

static bool read_type(line_reader *lines, number_type *type) {
    size_t found = look_up(peek_word(lines->rest), type_names, COUNT_OF(type_names));
    if (found == COUNT_OF(type_names)) {
        return fail_expecting(lines, "a PLY number type");
    }
    take_word(&lines->rest);
    *type = (number_type)found;
    return true;
}

static bool read_property(line_reader *lines, ply_header *header) {
    if (header->elements.count == 0) {
        return FAIL_AT_LINE(lines, "a property comes before any element");
    }
    ply_element *element = &header->elements.items[header->elements.count - 1];
    ply_property property = {.is_list = span_is(peek_word(lines->rest), "list")};
    if (property.is_list) {
        take_word(&lines->rest);
    }
    if ((property.is_list && !read_type(lines, &property.length_type)) ||
        !read_type(lines, &property.type)) {
        return false;
    }
    property.role = (ply_role)look_up(take_word(&lines->rest), role_names, COUNT_OF(role_names));
    bool wants_corners = element->kind == PLY_FACES || element->kind == PLY_STRIPS;
    bool needs_list = property.role == PLY_CORNERS || property.role == PLY_CORNER_UVS;
    element->lists_vertices |= property.is_list && property.role == PLY_CORNERS;
    if (element->has[property.role] || property.is_list != needs_list ||
        (property.is_list && !wants_corners)) {
        property.role = PLY_UNUSED;
    }
    element->has[property.role] = true;
    element->color_type = property.role == PLY_RED ? property.type : element->color_type;
    return ARRAY_PUSH(element->properties, property) || out_of_memory(lines->file->why);
}

static bool read_element(line_reader *lines, ply_header *header) {
    span name = take_word(&lines->rest);
    ply_element element = {.kind = (ply_kind)look_up(name, kind_names, COUNT_OF(kind_names))};
    snprintf(element.name, sizeof element.name, "%.*s", SPAN_QUOTE(name));
    span rest = lines->rest;
    double count = 0;
    if (!take_number(&rest, &count) || count < 0 || count > 1e15 || count != floor(count)) {
        return fail_expecting(lines, "the number of elements");
    }
    element.count = (size_t)count;
    header->vertex_count += element.kind == PLY_VERTICES ? element.count : 0;
    return ARRAY_PUSH(header->elements, element) || out_of_memory(lines->file->why);
}

static bool read_encoding(line_reader *lines, ply_header *header) {
    size_t found = look_up(peek_word(lines->rest), encoding_names, COUNT_OF(encoding_names));
    header->encoding = (ply_encoding)found;
    return found < COUNT_OF(encoding_names) || fail_expecting(lines, "a PLY encoding");
}

// The name may have spaces, and some programs put it in quotes.
static bool read_comment(line_reader *lines, ply_header *header) {
    if (!span_is(take_word(&lines->rest), "texturefile")) {
        return true;
    }
    if (header->textures.count == MOST_PLY_TEXTURES) {
        return FAIL(lines->file->why, "has more than the limit of %d textures", MOST_PLY_TEXTURES);
    }
    return text_list_add(&header->textures, span_unquoted(span_trimmed(lines->rest))) ||
           out_of_memory(lines->file->why);
}

// Other lines are comments, whether or not they say so.
static bool read_statements(line_reader *lines, ply_header *header) {
    bool has_encoding = false;
    while (next_line(lines)) {
        span keyword = take_word(&lines->rest);
        bool read = true;
        if (span_is(keyword, "end_header")) {
            return has_encoding || FAIL(lines->file->why, "the PLY header has no \"format\" line");
        }
        if (span_is(keyword, "format")) {
            read = has_encoding = read_encoding(lines, header);
        } else if (span_is(keyword, "element")) {
            read = read_element(lines, header);
        } else if (span_is(keyword, "property")) {
            read = read_property(lines, header);
        } else if (span_is(keyword, "comment")) {
            read = read_comment(lines, header);
        }
        if (!read) {
            return false;
        }
    }
    return FAIL(lines->file->why, "the file is cut short: the PLY header has no \"end_header\"");
}

static bool check_roles(const ply_element *element, failure *why) {
    const bool *has = element->has;
    if (element->count == 0) {
        return true;
    }
    if (element->kind == PLY_VERTICES && has[PLY_PACKED_POSITION]) {
        return FAIL(why, "holds compressed Gaussian splats: export a plain PLY or a .splat file, "
                         "from SuperSplat for example");
    }
    if (element->kind == PLY_VERTICES && !ply_has(element, PLY_X, 3)) {
        return FAIL(why, "the vertices lack an x, y or z property");
    }
    if ((element->kind == PLY_FACES || element->kind == PLY_STRIPS) && !has[PLY_CORNERS]) {
        return FAIL(why, "the faces lack a vertex_indices list");
    }
    return true;
}

static bool check_elements(const ply_header *header, const input *file) {
    // An ASCII value takes at least a digit and a separator. The last value needs no separator.
    uint64_t room = input_remaining(file) + (header->encoding == PLY_ASCII ? 1 : 0);
    for (size_t i = 0; i < header->elements.count; i++) {
        const ply_element *element = &header->elements.items[i];
        size_t least_size = 0;
        for (size_t j = 0; j < element->properties.count; j++) {
            ply_property property = element->properties.items[j];
            size_t size = number_size(property.is_list ? property.length_type : property.type);
            least_size += header->encoding == PLY_ASCII ? 2 : size;
        }
        if (least_size > 0 && element->count > room / least_size) {
            return FAIL(file->why, "header promises %zu %s elements, file has room for %zu",
                        element->count, element->name, (size_t)(room / least_size));
        }
        room -= element->count * least_size;
        if (!check_roles(element, file->why)) {
            return false;
        }
    }
    return true;
}

bool ply_read_header(line_reader *lines, ply_header *header) {
    input *file = lines->file;
    if (!find_word(lines) || !span_is(take_word(&lines->rest), "ply")) {
        return FAIL(file->why, "is not a PLY file: it does not begin with \"ply\"");
    }
    // Binary data may begin with an LF byte. After the header's final CR, an LF is data only if the
    // header's lines end in a bare CR.
    bool bare_cr = lines->after_cr && input_available(file) > 0 && *file->at != '\n';
    if (!read_statements(lines, header) || !input_fill(file, 1)) {
        return false;
    }
    if (lines->after_cr && !bare_cr && input_available(file) > 0 && *file->at == '\n') {
        file->at++;
    }
    return check_elements(header, file);
}

bool ply_any_has(const ply_header *header, ply_kind kind, ply_role first, size_t count) {
    for (size_t i = 0; i < header->elements.count; i++) {
        const ply_element *element = &header->elements.items[i];
        if (element->kind == kind && element->count > 0 && ply_has(element, first, count)) {
            return true;
        }
    }
    return false;
}

void ply_free_header(ply_header *header) {
    for (size_t i = 0; i < header->elements.count; i++) {
        free(header->elements.items[i].properties.items);
    }
    free(header->elements.items);
    text_list_free(&header->textures);
}
