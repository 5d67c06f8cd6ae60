// STEP and IGES, which OpenCASCADE reads in a child, pivotry-cad. That is an optional package.
#include "base/lines.h"
#include "formats/cad/answer.h"
#include "formats/child.h"

static const child_program cad_program = {
    "pivotry-cad", "OpenCASCADE", read_cad_records,
    "install the pivotry-cad package, or run `make cad` in pivotry's source"};

enum { TAIL_SIZE = 4096 };

// The last bytes of the file, without trailing blanks. Empty if reading failed.
static span read_tail(const reading *source, char tail[TAIL_SIZE]) {
    size_t size = source->file.size < TAIL_SIZE ? (size_t)source->file.size : TAIL_SIZE;
    bool read = input_read_at(&source->file, source->file.size - size, tail, size, source->why);
    return span_trimmed((span){tail, tail + (read ? size : 0)});
}

static bool read_cad(reading *source) {
    source->asset->unit = "millimeter";
    return read_through_child(source, cad_program, source->asset->format);
}

static bool recognize_step(const file_head *head) {
    span text = span_trimmed(without_byte_order_mark(head->bytes));
    return span_begins(text, "iso-10303-21") ||
           (span_begins(text, "/*") && span_has(text, "ISO-10303-21;"));
}

// OpenCASCADE makes what it can of a file that is cut short, and does not say so.
static bool read_step(reading *source) {
    char tail[TAIL_SIZE];
    if (!recognize_step(&source->head)) {
        return FAIL(source->why, "is not a STEP file: it does not begin with \"ISO-10303-21\"");
    }
    if (span_has(source->head.bytes, "(('IFC")) {
        return FAIL(source->why,
                    "is an IFC building model, which is not read: convert it with IfcConvert");
    }
    return (span_has(read_tail(source, tail), "END-ISO-10303-21") ||
            FAIL(source->why, "the file is cut short: it has no \"END-ISO-10303-21\"")) &&
           read_cad(source);
}

// Each line of IGES ends in its section's letter and its number there, in columns 73 to 80.
static bool is_first_line_of(const char *column_73, char section) {
    return column_73[0] == section && column_73[7] == '1' &&
           (column_73[6] == ' ' || column_73[6] == '0');
}

// Some files have no line ends, and in UTF-8 a line may have more bytes than columns.
static bool recognize_iges(const file_head *head) {
    span text = without_byte_order_mark(head->bytes);
    span line = take_text_line(&text);
    return head->is_text && span_length(line) >= 80 &&
           (is_first_line_of(line.start + 72, 'S') || is_first_line_of(line.end - 8, 'S'));
}

static bool read_iges(reading *source) {
    char bytes[TAIL_SIZE];
    if (!recognize_iges(&source->head)) {
        return FAIL(source->why, "is not an IGES file in ASCII: its first line is not numbered S1");
    }
    if (!is_first_line_of(without_byte_order_mark(source->head.bytes).start + 72, 'S')) {
        return FAIL(
            source->why,
            "is IGES with a line of over 80 bytes: save it in ASCII or Latin-1, not in UTF-8");
    }
    span tail = read_tail(source, bytes);
    return ((span_length(tail) >= 8 && is_first_line_of(tail.end - 8, 'T')) ||
            FAIL(source->why, "the file is cut short: it has no terminate line")) &&
           read_cad(source);
}

const model_format step_format = {"step",         "step stp p21 stpz", {0, 0, 1}, UP_PRINTED,
                                  recognize_step, read_step,           false,     NULL};
const model_format iges_format = {"iges",         "iges igs", {0, 0, 1}, UP_PRINTED,
                                  recognize_iges, read_iges,  false,     NULL};
