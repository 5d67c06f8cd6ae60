// The points of a PCD file: as text, as records, or field by field and compressed with LZF.
#include "formats/pcd/header.h"

#include <lzf.h>
#include <stdlib.h>

enum { MOST_LZF_RATIO = 88 }; // Its longest match takes 3 bytes, and gives 264.

typedef struct pcd_reader {
    line_reader lines;
    pcd_header header;
    struct cloud cloud;
    bool any_out_of_view; // Of a camera at zero that looks along Z with a very wide lens.
    // In binary data, field f of point n is at offsets[f] + n * strides[f].
    size_t offsets[MOST_PCD_FIELDS], strides[MOST_PCD_FIELDS];
} pcd_reader;

// NaN marks a pixel or a ray that measured nothing, so leaving it out needs no warning.
static bool add_point(pcd_reader *reader, double values[CLOUD_FIELD_COUNT], uint32_t packed_color) {
    if (isnan(values[CLOUD_X]) || isnan(values[CLOUD_Y]) || isnan(values[CLOUD_Z])) {
        return true;
    }
    if (reader->header.packed_color != NO_COLUMN) {
        values[CLOUD_RED] = packed_color >> 16 & 255;
        values[CLOUD_GREEN] = packed_color >> 8 & 255;
        values[CLOUD_BLUE] = packed_color & 255;
    }
    reader->any_out_of_view |= fabs(values[CLOUD_X]) + fabs(values[CLOUD_Y]) > 5 * values[CLOUD_Z];
    return cloud_add(&reader->cloud, values, reader->lines.file->why);
}

// PCL writes the integer, even for a field of type F. Other writers, and older PCL, write the
// float that has the same bits: with an alpha of 0 it is tiny, and with 255 it is huge.
static uint32_t packed_color_of(double number) {
    if (number >= INT32_MIN && number <= UINT32_MAX && number == floor(number)) {
        return (uint32_t)(int64_t)number;
    }
    float single = (float)number;
    return load_uint32(&single);
}

// Gives the first value of each field.
static bool read_line(pcd_reader *reader, double *numbers) {
    for (int i = 0; i < reader->header.field_count; i++) {
        const pcd_field *field = &reader->header.fields[i];
        for (size_t j = 0; j < field->count; j++) {
            double unused = 0;
            if (!take_number(&reader->lines.rest, j == 0 ? &numbers[i] : &unused)) {
                return fail_expecting(&reader->lines, "a number");
            }
        }
    }
    reader->lines.rest = span_of("");
    return true;
}

static bool read_text(pcd_reader *reader) {
    const pcd_header *header = &reader->header;
    double numbers[MOST_PCD_FIELDS] = {0};
    for (size_t i = 0; i < header->point_count; i++) {
        if (!find_word(&reader->lines)) {
            return FAIL(reader->lines.file->why, "header promises %zu points, file holds %zu",
                        header->point_count, i);
        }
        if (!read_line(reader, numbers)) {
            return false;
        }
        double values[CLOUD_FIELD_COUNT] = {0};
        pick_cloud_values(&header->columns, numbers, header->field_count, values);
        bool packed = header->packed_color != NO_COLUMN;
        if (!add_point(reader, values,
                       packed ? packed_color_of(numbers[header->packed_color]) : 0)) {
            return false;
        }
    }
    return true;
}

static bool add_binary_point(pcd_reader *reader, const char *data, size_t number) {
    const pcd_header *header = &reader->header;
    double values[CLOUD_FIELD_COUNT] = {0};
    for (cloud_field field = CLOUD_X; field < CLOUD_FIELD_COUNT; field++) {
        int column = header->columns.of[field];
        if (column != NO_COLUMN) {
            values[field] =
                load_number(data + reader->offsets[column] + number * reader->strides[column],
                            header->fields[column].type);
        }
    }
    int packed = header->packed_color;
    return add_point(reader, values,
                     packed == NO_COLUMN ? 0
                                         : load_uint32(data + reader->offsets[packed] +
                                                       number * reader->strides[packed]));
}

// Lays the fields out with `run` points' values together, and returns the size of them all.
static size_t lay_out_fields(pcd_reader *reader, size_t run, bool with_padding) {
    size_t size = 0;
    for (int i = 0; i < reader->header.field_count; i++) {
        const pcd_field *field = &reader->header.fields[i];
        reader->offsets[i] = size;
        reader->strides[i] = field->is_padding && !with_padding ? 0 : field->size * field->count;
        size += run * reader->strides[i];
    }
    return size;
}

static bool read_records(pcd_reader *reader) {
    input *file = reader->lines.file;
    size_t count = reader->header.point_count;
    size_t size = lay_out_fields(reader, 1, true);
    if (count * size > input_remaining(file)) {
        return FAIL(file->why, "header promises %zu points, file has room for %zu", count,
                    (size_t)(input_remaining(file) / size));
    }
    for (size_t i = 0; i < count; i++) {
        const char *record = input_take(file, size);
        if (!record || !add_binary_point(reader, record, 0)) {
            return false;
        }
    }
    return true;
}

// PCL leaves padding out of compressed data, and other writers may not.
static bool check_sizes(pcd_reader *reader, size_t packed_size, size_t size) {
    size_t count = reader->header.point_count;
    failure *why = reader->lines.file->why;
    if (size != lay_out_fields(reader, count, true) &&
        size != lay_out_fields(reader, count, false)) {
        return FAIL(why, "the compressed data has %zu bytes, which is not the size of %zu points",
                    size, count);
    }
    return size <= MOST_LZF_RATIO * packed_size ||
           FAIL(why, "the compressed data is damaged: %zu bytes cannot hold %zu points",
                packed_size, count);
}

static bool read_compressed(pcd_reader *reader) {
    input *file = reader->lines.file;
    const char *sizes = input_take(file, 2 * sizeof(uint32_t));
    uint32_t packed_size = sizes ? load_uint32(sizes) : 0;
    uint32_t size = sizes ? load_uint32(sizes + sizeof packed_size) : 0;
    const char *packed = sizes ? input_take(file, packed_size) : NULL;
    if (!packed) {
        return FAIL(file->why, "the file is cut short in its compressed data");
    }
    if (!check_sizes(reader, packed_size, size)) {
        return false;
    }
    char *data = allocate_large(size);
    bool read = (data || out_of_memory(file->why)) &&
                (lzf_decompress(packed, packed_size, data, size) == size ||
                 FAIL(file->why, "the compressed data is damaged"));
    for (size_t i = 0; read && i < reader->header.point_count; i++) {
        read = add_binary_point(reader, data, i);
    }
    free(data);
    return read;
}

static bool read_points(pcd_reader *reader) {
    const pcd_header *header = &reader->header;
    reader->cloud = cloud_with_columns(&header->columns);
    reader->cloud.has_colors |= header->packed_color != NO_COLUMN;
    if (reader->cloud.has_colors &&
        (header->packed_color != NO_COLUMN ||
         is_integer_type(header->fields[header->columns.of[CLOUD_RED]].type))) {
        reader->cloud.builder.color_scale = 255;
    }
    if (header->point_count == 0) {
        return true;
    }
    if (header->encoding == PCD_ASCII) {
        return read_text(reader);
    }
    return header->encoding == PCD_BINARY ? read_records(reader) : read_compressed(reader);
}

static bool read_pcd(reading *source) {
    pcd_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        return out_of_memory(source->why);
    }
    reader->lines.file = &source->file;
    bool read = pcd_read_header(&reader->lines, &reader->header) && read_points(reader);
    // A depth camera's picture is in its optical frame: Z runs forward, and Y down.
    if (reader->header.is_organized && !reader->any_out_of_view) {
        source->asset->up = pvy_xyz(0, -1, 0);
    }
    read = read && cloud_finish(&reader->cloud, source);
    cloud_free(&reader->cloud);
    free(reader);
    return read;
}

static bool recognize_pcd(const file_head *head) {
    span text = without_byte_order_mark(head->bytes);
    while (!span_is_empty(text)) {
        span line = take_text_line(&text);
        span keyword = take_word(&line);
        if (span_is(keyword, "fields")) {
            return span_among(peek_word(text), "size type width points");
        }
        if (!span_is_empty(keyword) && !span_begins(keyword, "#") && !span_is(keyword, "version")) {
            return false;
        }
    }
    return false;
}

const model_format pcd_format = {"pcd",         "pcd",    {0, 0, 1}, UP_USUAL,
                                 recognize_pcd, read_pcd, false,     NULL};
