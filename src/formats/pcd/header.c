#include "formats/pcd/header.h"

static bool read_names(line_reader *lines, pcd_header *header) {
    span names[MOST_PCD_FIELDS];
    int count = 0;
    header->packed_color = NO_COLUMN;
    for (; !span_is_empty(peek_word(lines->rest)); count++) {
        if (count == MOST_PCD_FIELDS) {
            return FAIL(lines->file->why, "has more than the limit of %d fields", MOST_PCD_FIELDS);
        }
        names[count] = take_word(&lines->rest);
        header->fields[count] = (pcd_field){
            .letter = 'F', .size = 4, .count = 1, .is_padding = span_is(names[count], "_")};
        header->packed_color = span_among(names[count], "rgb rgba") ? count : header->packed_color;
    }
    header->field_count = count;
    header->columns = find_cloud_columns(names, count);
    return true;
}

static bool read_count(line_reader *lines, size_t *count) {
    span rest = lines->rest;
    double value = 0;
    if (!take_number(&rest, &value) || !(value >= 0 && value < 0x1p32) || value != floor(value)) {
        return fail_expecting(lines, "a whole number");
    }
    lines->rest = rest;
    *count = (size_t)value;
    return true;
}

static bool read_letter(line_reader *lines, char *letter) {
    int place = span_place_among(peek_word(lines->rest), "i u f");
    if (place < 0) {
        return fail_expecting(lines, "the type I, U or F");
    }
    take_word(&lines->rest);
    *letter = "IUF"[place];
    return true;
}

// SIZE, TYPE and COUNT have a word for each field.
static bool read_for_each_field(line_reader *lines, span keyword, pcd_header *header) {
    bool read = true;
    for (int i = 0; read && i < header->field_count; i++) {
        pcd_field *field = &header->fields[i];
        read = span_is(keyword, "type")
                   ? read_letter(lines, &field->letter)
                   : read_count(lines, span_is(keyword, "size") ? &field->size : &field->count);
    }
    return read;
}

static bool find_type(pcd_field *field) {
    static const char letters[] = "IUIUIUFFIU"; // By number_type.
    for (size_t i = 0; letters[i]; i++) {
        field->type = (number_type)i;
        if (letters[i] == field->letter && number_size(field->type) == field->size) {
            return true;
        }
    }
    return false;
}

static bool check_fields(pcd_header *header, failure *why) {
    size_t record_size = 0;
    for (int i = 0; i < header->field_count; i++) {
        pcd_field *field = &header->fields[i];
        if (!find_type(field)) {
            return FAIL(why, "field %d has the type %c with %zu bytes, which PCD does not have",
                        i + 1, field->letter, field->size);
        }
        // Some old files have a count of 0, which PCL takes for 1.
        field->count = field->count ? field->count : 1;
        record_size += field->size * field->count;
    }
    if (record_size > MOST_PCD_RECORD_BYTES) {
        return FAIL(why, "has more than the limit of %d bytes in a point", MOST_PCD_RECORD_BYTES);
    }
    if (header->packed_color != NO_COLUMN && header->fields[header->packed_color].size != 4) {
        return FAIL(why, "its rgb field does not have 4 bytes");
    }
    return has_three_columns(&header->columns, CLOUD_X) ||
           FAIL(why, "the points lack an x, y or z field");
}

static bool read_encoding(line_reader *lines, pcd_header *header) {
    int place = span_place_among(peek_word(lines->rest), "ascii binary binary_compressed");
    if (place < 0) {
        return fail_expecting(lines, "ascii, binary or binary_compressed");
    }
    header->encoding = (pcd_encoding)place;
    return finish_line(lines);
}

// Lines of other kinds are comments, or do not affect the points: VIEWPOINT is the sensor's pose.
bool pcd_read_header(line_reader *lines, pcd_header *header) {
    failure *why = lines->file->why;
    size_t width = 0;
    size_t height = 1;
    bool has_count = false;
    bool read = true;
    header->columns = no_cloud_columns();
    header->packed_color = NO_COLUMN;
    while (read && next_line(lines)) {
        span keyword = take_word(&lines->rest);
        if (span_among(keyword, "fields columns")) {
            read = read_names(lines, header);
        } else if (span_among(keyword, "size type count")) {
            read = read_for_each_field(lines, keyword, header);
        } else if (span_among(keyword, "width height")) {
            read = read_count(lines, span_is(keyword, "width") ? &width : &height);
        } else if (span_is(keyword, "points")) {
            read = has_count = read_count(lines, &header->point_count);
        } else if (span_is(keyword, "data")) {
            header->point_count = has_count ? header->point_count : width * height;
            header->is_organized = width > 1 && height > 1;
            return read_encoding(lines, header) && check_fields(header, why) &&
                   check_drawn_totals(1, (double)header->point_count, why);
        }
    }
    return FAIL(why, "%s",
                header->field_count > 0 ? "the file is cut short: the PCD header has no DATA line"
                                        : "is not a PCD point cloud: it has no FIELDS line");
}
