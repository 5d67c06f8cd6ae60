#include "formats/obj/plain_lines.h"

static bool parse_vertex(span *text, pvy_vec3 origin, item_form *form,
                         item_value *const columns[ITEM_COLUMNS]) {
    double values[6];
    int count = parse_spaced_decimals(&text->start, text->end, values, 6);
    if (count != 3 && count != 6) {
        return false;
    }
    store_vector(columns[0], pvy_subtract(pvy_xyz(values[0], values[1], values[2]), origin));
    if (count == 6) {
        store_vector(columns[1], pvy_xyz(values[3], values[4], values[5]));
    }
    *form = (item_form){OBJ_VERTEX, 1, {3, (uint8_t)(count - 3), 0}};
    return true;
}

static bool parse_normal(span *text, item_form *form, item_value *column) {
    double xyz[3] = {0, 0, 0};
    int count = parse_spaced_decimals(&text->start, text->end, xyz, 3);
    store_vector(column, pvy_xyz(xyz[0], xyz[1], xyz[2]));
    *form = (item_form){OBJ_NORMAL, 1, {3, 0, 0}};
    return count == 3;
}

static bool parse_uv(span *text, item_form *form, item_value *column) {
    double uvw[3] = {0, 0, 0};
    int count = parse_spaced_decimals(&text->start, text->end, uvw, 3);
    store_vector(column, pvy_xyz(uvw[0], 1 - uvw[1], 0));
    *form = (item_form){OBJ_UV, 1, {2, 0, 0}};
    return count >= 2;
}

// Appends a positive index. A negative one depends on its position in the file, so it is left to
// the main reader.
static inline bool take_plain_index(const char **at, item_value *column, uint8_t *width) {
    uint32_t number = 0;
    bool plain = take_short_index(at, &number) && number > 0;
    column[(*width)++] = number - 1;
    return plain;
}

static inline bool take_plain_corner(const char **at, item_value *const columns[ITEM_COLUMNS],
                                     uint8_t widths[ITEM_COLUMNS]) {
    bool plain = take_plain_index(at, columns[0], &widths[0]);
    if (**at == '/' && *++*at != '/') {
        plain &= take_plain_index(at, columns[1], &widths[1]);
    }
    if (**at == '/') {
        ++*at;
        plain &= take_plain_index(at, columns[2], &widths[2]);
    }
    return plain;
}

static bool parse_face(span *text, item_form *form, item_value *const columns[ITEM_COLUMNS]) {
    uint8_t widths[ITEM_COLUMNS] = {0, 0, 0};
    const char *at = text->start;
    while (at[0] == ' ' && is_digit(at[1]) && widths[0] < MOST_ITEM_VALUES) {
        at++;
        if (!take_plain_corner(&at, columns, widths)) {
            return false;
        }
    }
    text->start = at;
    *form = (item_form){OBJ_FACE, 1, {widths[0], widths[1], widths[2]}};
    return widths[0] >= 3 && (widths[1] == 0 || widths[1] == widths[0]) &&
           (widths[2] == 0 || widths[2] == widths[0]);
}

bool parse_plain_obj_line(span *text, item_context *context, item_form *form,
                          item_value *const columns[ITEM_COLUMNS]) {
    const char *keyword = text->start;
    bool plain = false;
    text->start += keyword[1] == ' ' ? 1 : 2;
    if (memcmp(keyword, "f ", 2) == 0) {
        plain = parse_face(text, form, columns);
    } else if (memcmp(keyword, "v ", 2) == 0) {
        plain = parse_vertex(text, context->origin, form, columns);
    } else if (memcmp(keyword, "vn ", 3) == 0) {
        plain = parse_normal(text, form, columns[0]);
    } else if (memcmp(keyword, "vt ", 3) == 0) {
        plain = parse_uv(text, form, columns[0]);
    }
    return plain && take_line_end(text);
}
