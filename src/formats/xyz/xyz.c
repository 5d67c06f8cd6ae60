// Points as rows of text: XYZ, ASC, PTS, and CSV or TXT.
#include "base/lines.h"
#include "base/path.h"
#include "formats/xyz/cells.h"
#include "formats/xyz/layout.h"

static const char *const field_descriptions[CLOUD_FIELD_COUNT] = {
    "x",    "y",          "z",          "red",        "green",
    "blue", "the normal", "the normal", "the normal", "the intensity"};

typedef struct xyz_reader {
    line_reader lines;
    struct asset *asset;
    struct layout layout; // Its count follows the scan being read.
    size_t scan_start;    // The number of points before that scan.
    char decimal_mark;
    bool has_whole_point; // With numbers for all of x, y and z.
    struct row row;
    struct cloud cloud;
} xyz_reader;

static bool has_open_quote(span line) {
    bool open = false;
    for (const char *at = line.start; at < line.end; at++) {
        open ^= *at == '"';
    }
    return open;
}

static bool fail_on_cell(const xyz_reader *reader, cloud_field field) {
    const line_reader *lines = &reader->lines;
    int column = reader->layout.columns.of[field];
    const char *wanted = field_descriptions[field];
    if (has_open_quote(lines->rest)) {
        return FAIL_AT_LINE(lines, "a quote is not closed: a cell cannot run over several lines");
    }
    if (column >= reader->row.count) {
        return FAIL_AT_LINE(lines, "%sexpected %s in column %d, found the end of the line",
                            input_remaining(lines->file) == 0 ? "the file is cut short: " : "",
                            wanted, column + 1);
    }
    span cell = reader->row.cells[column];
    return FAIL_AT_LINE(
        lines, "expected a number for %s, found \"%.*s\"%s", wanted, SPAN_QUOTE(cell),
        is_numeric(cell) ? ": use one decimal mark, and no thousands separators" : "");
}

// Returns the first field that cannot be read, or CLOUD_FIELD_COUNT.
static cloud_field parse_row(xyz_reader *reader, double values[CLOUD_FIELD_COUNT]) {
    const struct row *row = &reader->row;
    for (cloud_field field = CLOUD_X; field < CLOUD_FIELD_COUNT; field++) {
        int column = reader->layout.columns.of[field];
        if (column >= row->count) {
            return field;
        }
        if (column != NO_COLUMN &&
            !parse_cell(row->cells[column], &reader->decimal_mark, &values[field])) {
            if (!is_missing(row->cells[column])) {
                return field;
            }
            values[field] = (double)NAN;
        }
    }
    return CLOUD_FIELD_COUNT;
}

static bool end_scan(xyz_reader *reader) {
    size_t held = reader->cloud.builder.mesh.positions.count - reader->scan_start;
    reader->scan_start += held;
    return held >= reader->layout.count ||
           FAIL(reader->lines.file->why, "line %zu promises %zu points, but only %zu follow",
                reader->layout.count_line, reader->layout.count, held);
}

// Joined files repeat the header, and a PTS has a count before each of its scans.
static bool read_other_line(xyz_reader *reader, cloud_field failed) {
    size_t count = 0;
    if (reader->layout.count_line > 0 && parse_count_line(reader->lines.rest, &count)) {
        bool whole = end_scan(reader);
        reader->layout.count = count;
        reader->layout.count_line = reader->lines.number;
        return whole;
    }
    return repeats_header(reader->lines.rest, &reader->layout) || fail_on_cell(reader, failed);
}

// A comma inside a number would silently shift the columns after it.
static bool check_width(const xyz_reader *reader) {
    const struct layout *layout = &reader->layout;
    return layout->separator != ',' || reader->row.count <= layout->width ||
           !is_numeric(reader->row.cells[layout->width]) ||
           FAIL_AT_LINE(&reader->lines, "has %d values, but the lines before it have %d",
                        reader->row.count, layout->width);
}

// The guess saw only the start of the file, where a flat floor's normals can pass for colours.
static void check_guessed_colors(xyz_reader *reader, const double values[CLOUD_FIELD_COUNT]) {
    if (!reader->layout.is_named &&
        (values[CLOUD_RED] < 0 || values[CLOUD_GREEN] < 0 || values[CLOUD_BLUE] < 0)) {
        cloud_drop_colors(&reader->cloud);
    }
}

// A spreadsheet's row of totals would be a stray point, far from the rest.
static bool is_summary(const struct row *row) {
    span label = row->cells[0];
    return !span_is_empty(label) && *label.start > '9' &&
           span_among(label, "total totals sum average mean");
}

static bool add_point(xyz_reader *reader, const double values[CLOUD_FIELD_COUNT]) {
    check_guessed_colors(reader, values);
    reader->has_whole_point |= !isnan(values[CLOUD_X] + values[CLOUD_Y] + values[CLOUD_Z]);
    return cloud_add(&reader->cloud, values, reader->lines.file->why);
}

static bool parse_plain_point(const xyz_reader *reader, double values[CLOUD_FIELD_COUNT]) {
    const struct layout *layout = &reader->layout;
    double numbers[MOST_COLUMNS];
    if (reader->decimal_mark == '\0' ||
        parse_plain_row(reader->lines.rest, layout->separator, reader->decimal_mark, numbers) !=
            layout->width) {
        return false;
    }
    return pick_cloud_values(&layout->columns, numbers, layout->width, values);
}

static bool read_row(xyz_reader *reader) {
    double values[CLOUD_FIELD_COUNT] = {0};
    if (parse_plain_point(reader, values)) {
        return add_point(reader, values);
    }
    if (is_filler(reader->lines.rest)) {
        return true;
    }
    split_row(reader->lines.rest, reader->layout.separator, &reader->row);
    if (is_summary(&reader->row)) {
        asset_warn(reader->asset, "left out line %zu, which is a summary and not a point",
                   reader->lines.number);
        return true;
    }
    cloud_field failed = parse_row(reader, values);
    if (failed != CLOUD_FIELD_COUNT) {
        return read_other_line(reader, failed);
    }
    return check_width(reader) && add_point(reader, values);
}

static bool read_rows(xyz_reader *reader) {
    line_reader *lines = &reader->lines;
    while (next_line(lines)) {
        if (lines->number >= reader->layout.first_line && !read_row(reader)) {
            return false;
        }
    }
    return end_scan(reader) &&
           (reader->has_whole_point ||
            FAIL(lines->file->why, "holds no points: no line has numbers for x, y and z"));
}

static bool read_xyz(reading *source) {
    xyz_reader reader = {.lines = {.file = &source->file}, .asset = source->asset};
    if (!find_layout(&source->head, &reader.layout, source->why)) {
        return false;
    }
    if (reader.layout.width == 9 && span_is(span_of(path_extension(source->path)), "raw")) {
        return FAIL(source->why, "holds RAW triangles, which are not read: save it as STL");
    }
    // Surveyors write the northing first as often as the easting.
    int x = reader.layout.columns.of[CLOUD_X];
    if (!reader.layout.is_named && x > 0) {
        asset_warn(source->asset,
                   "has no header, so columns %d to %d are taken for x, y and z: if that is wrong, "
                   "name the columns in a first line",
                   x + 1, x + 3);
    }
    reader.cloud = cloud_with_columns(&reader.layout.columns);
    bool read = read_rows(&reader) && cloud_finish(&reader.cloud, source);
    cloud_free(&reader.cloud);
    return read;
}

// CSV and TXT are known by their content alone, since most files of those names are not models.
const model_format xyz_format = {"xyz",    "xyz asc pts", {0, 0, 1}, UP_USUAL, looks_like_table,
                                 read_xyz, false,         NULL};
