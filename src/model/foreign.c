#include "model/foreign.h"

#include "base/lines.h"

#define WEB_PAGE "is a web page, not a model: download the raw file instead"
#define NOT_UTF8 "is UTF-16 or UTF-32 text: save it as UTF-8 or ASCII"

static const struct {
    const char *start; // In lower case.
    const char *description;
} signatures[] = {
    {"version https://git-lfs", "is a Git LFS pointer, not the model: run `git lfs pull`"},
    {"<!doctype html", WEB_PAGE},
    {"<html", WEB_PAGE},
    {"iso-10303-21", "is a STEP file: export a mesh (STL, 3MF or glTF) from a CAD program"},
    {"\xff\xfe", NOT_UTF8},
    {"\xfe\xff", NOT_UTF8},
    {"\x89png", "is a PNG picture, not a model"},
    {"\xff\xd8\xff", "is a JPEG picture, not a model"},
    {"%pdf-", "is a PDF document, not a model"},
    {"\x1f\x8b\x08", "is compressed with gzip: unpack it first"},
    {"pk\x03\x04", "is a ZIP archive: unpack it first"},
    {"rar!\x1a", "is a RAR archive: unpack it first"},
    {"7z\xbc\xaf", "is a 7-Zip archive: unpack it first"},
    {"\177elf", "is a program or an object file, not a model"},
};

// The first line of an IGES file is numbered in its columns 73 to 80.
static bool is_iges(span bytes) {
    return span_length(bytes) > 80 && bytes.start[72] == 'S' && bytes.start[79] == '1' &&
           strspn(bytes.start + 73, " 0") == 6;
}

const char *describe_foreign_file(const file_head *head) {
    span bytes = without_byte_order_mark(head->bytes);
    if (head->is_text) {
        skip_blanks(&bytes);
    }
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        if (span_begins(bytes, signatures[i].start) ||
            span_begins(head->bytes, signatures[i].start)) {
            return signatures[i].description;
        }
    }
    if (is_iges(head->bytes)) {
        return "is an IGES file: export a mesh (STL, 3MF or glTF) from a CAD program";
    }
    return NULL;
}
