// LAS, by the ASPRS specification 1.4 R15. The earlier versions have the start of its header.
#include "base/bytes.h"
#include "formats/cloud.h"

// Offsets in the public header block.
enum {
    VERSION_AT = 24,
    HEADER_SIZE_AT = 94,
    POINTS_OFFSET_AT = 96,
    POINT_FORMAT_AT = 104,
    RECORD_SIZE_AT = 105,
    LEGACY_COUNT_AT = 107,
    SCALES_AT = 131,
    OFFSETS_AT = 155,
    COUNT_AT = 247 // From version 1.4.
};

enum { LEAST_HEADER_SIZE = 227, HEADER_SIZE_1_4 = 375 };

enum { COMPRESSED_BITS = 0xc0 }; // LASzip sets one of them in the point format.

enum { INTENSITY_AT = 12, FLAGS_AT = 15 }; // In every point record.

typedef struct point_format {
    uint8_t least_size;
    uint8_t color_at;     // 0 if there is no colour.
    uint8_t withheld_bit; // It marks a point as deleted.
} point_format;

static const point_format point_formats[] = {
    {20, 0, 0x80}, {28, 0, 0x80},  {26, 20, 0x80}, {34, 28, 0x80}, {57, 0, 0x80}, {63, 28, 0x80},
    {30, 0, 0x04}, {36, 30, 0x04}, {38, 30, 0x04}, {59, 0, 0x04},  {67, 30, 0x04}};

typedef struct las_header {
    point_format format;
    size_t record_size;
    uint64_t points_offset, count;
    double scales[3], offsets[3];
} las_header;

static bool recognize_las(const file_head *head) {
    return span_length(head->bytes) >= 4 && memcmp(head->bytes.start, "LASF", 4) == 0 &&
           !head->is_text;
}

static bool read_point_format(const char *bytes, las_header *header, failure *why) {
    uint8_t number = (uint8_t)bytes[POINT_FORMAT_AT];
    if (number & COMPRESSED_BITS) {
        return FAIL(why, "is LAZ (compressed LAS): convert it to LAS with laszip, PDAL or "
                         "CloudCompare");
    }
    if (number >= COUNT_OF(point_formats)) {
        return FAIL(why, "has point format %d, and LAS has only 0 to 10", number);
    }
    header->format = point_formats[number];
    header->record_size = load_uint16(bytes + RECORD_SIZE_AT);
    if (header->record_size < header->format.least_size) {
        return FAIL(why, "has records of %zu bytes, and point format %d needs %d",
                    header->record_size, number, header->format.least_size);
    }
    // In version 1.0 the whole byte is the classification.
    header->format.withheld_bit = bytes[VERSION_AT + 1] == 0 ? 0 : header->format.withheld_bit;
    return true;
}

static bool read_transform(const char *bytes, las_header *header, failure *why) {
    for (size_t axis = 0; axis < 3; axis++) {
        header->scales[axis] = load_double(bytes + SCALES_AT + axis * sizeof(double));
        header->offsets[axis] = load_double(bytes + OFFSETS_AT + axis * sizeof(double));
        if (header->scales[axis] == 0 || !isfinite(header->scales[axis] + header->offsets[axis])) {
            return FAIL(why, "the LAS header has no usable scale and offset for %c", "xyz"[axis]);
        }
    }
    return true;
}

static bool read_extent(const file_head *head, las_header *header, failure *why) {
    const char *bytes = head->bytes.start;
    size_t size = load_uint16(bytes + HEADER_SIZE_AT);
    bool has_wide_count = bytes[VERSION_AT + 1] >= 4 && size >= HEADER_SIZE_1_4;
    header->points_offset = load_uint32(bytes + POINTS_OFFSET_AT);
    if (header->points_offset < size || size < LEAST_HEADER_SIZE) {
        return FAIL(why, "the LAS header is damaged: it puts the points inside itself");
    }
    if (header->points_offset > head->file_size) {
        return FAIL(why, "the file is cut short: it ends before its points begin");
    }
    header->count = has_wide_count ? load_uint64(bytes + COUNT_AT) : 0;
    header->count = header->count ? header->count : load_uint32(bytes + LEGACY_COUNT_AT);
    uint64_t room = (head->file_size - header->points_offset) / header->record_size;
    if (header->count > room) {
        return FAIL(why, "header promises %ju points, file has room for %ju",
                    (uintmax_t)header->count, (uintmax_t)room);
    }
    return check_drawn_totals(1, (double)header->count, why);
}

static bool read_header(const file_head *head, las_header *header, failure *why) {
    const char *bytes = head->bytes.start;
    if (span_length(head->bytes) < 4 || memcmp(bytes, "LASF", 4) != 0) {
        return FAIL(why, "is not a LAS point cloud: it does not begin with \"LASF\"");
    }
    if (span_length(head->bytes) < LEAST_HEADER_SIZE) {
        return FAIL(why, "the file is cut short in the LAS header");
    }
    if (bytes[VERSION_AT] != 1) {
        return FAIL(why, "is LAS version %d.%d, and pivotry reads version 1",
                    (uint8_t)bytes[VERSION_AT], (uint8_t)bytes[VERSION_AT + 1]);
    }
    return read_point_format(bytes, header, why) && read_transform(bytes, header, why) &&
           read_extent(head, header, why);
}

static bool add_point(const las_header *header, const char *record, struct cloud *cloud,
                      failure *why) {
    double values[CLOUD_FIELD_COUNT] = {[CLOUD_INTENSITY] = load_uint16(record + INTENSITY_AT)};
    for (size_t i = 0; i < 3; i++) {
        int32_t steps = (int32_t)load_uint32(record + i * sizeof steps);
        values[CLOUD_X + i] = steps * header->scales[i] + header->offsets[i];
        if (cloud->has_colors) {
            values[CLOUD_RED + i] =
                load_uint16(record + header->format.color_at + i * sizeof(uint16_t));
        }
    }
    return cloud_add(cloud, values, why);
}

static bool read_points(reading *source, const las_header *header, struct cloud *cloud) {
    size_t withheld = 0;
    input_skip_to(&source->file, header->points_offset);
    for (uint64_t i = 0; i < header->count; i++) {
        const char *record = input_take(&source->file, header->record_size);
        if (!record) {
            return false;
        }
        if ((uint8_t)record[FLAGS_AT] & header->format.withheld_bit) {
            withheld++;
        } else if (!add_point(header, record, cloud, source->why)) {
            return false;
        }
    }
    if (withheld > 0) {
        asset_warn(source->asset, "left out %zu point%s marked as withheld", withheld,
                   withheld == 1 ? "" : "s");
    }
    return withheld == 0 || withheld < header->count ||
           FAIL(source->why, "all of its points are marked as withheld");
}

// Colours should have 16 bits, but many files have 8 in the same fields.
static bool read_las(reading *source) {
    las_header header = {0};
    if (!read_header(&source->head, &header, source->why)) {
        return false;
    }
    struct cloud cloud = {.has_colors = header.format.color_at != 0,
                          .has_intensities = true,
                          .builder.color_scale = 255};
    bool read = read_points(source, &header, &cloud) && cloud_finish(&cloud, source);
    cloud_free(&cloud);
    return read;
}

const model_format las_format = {"las",         "las",    {0, 0, 1}, UP_DECLARED,
                                 recognize_las, read_las, false,     NULL};
