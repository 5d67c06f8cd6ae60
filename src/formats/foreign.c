#include "formats/foreign.h"

#include "base/lines.h"
#include "formats/archive.h"

#define WEB_PAGE "is a web page, not a model: download the raw file instead"
#define USD "is a USD scene, which is not read: export it as glTF, with Blender for one"
#define NOT_UTF8 "is UTF-16 or UTF-32 text: save it as UTF-8 or ASCII"

static const struct {
    const char *start; // In lower case.
    const char *description;
} signatures[] = {
    {"version https://git-lfs", "is a Git LFS pointer, not the model: run `git lfs pull`"},
    {"<!doctype html", WEB_PAGE},
    {"<html", WEB_PAGE},
    {"astm-e57",
     "is an E57 scan, which is not read: save it as LAS or PLY, with CloudCompare or PDAL"},
    {"#usda", USD},
    {"pxr-usdc", USD},
    {"\xff\xfe", NOT_UTF8},
    {"\xfe\xff", NOT_UTF8},
    {"\x89png", "is a PNG picture, not a model"},
    {"\xff\xd8\xff", "is a JPEG picture, not a model"},
    {"%pdf-", "is a PDF document, not a model"},
    {"rar!\x1a", "is a RAR archive: unpack it first"},
    {"7z\xbc\xaf", "is a 7-Zip archive: unpack it first"},
    {"\177elf", "is a program or an object file, not a model"},
};

const char *describe_foreign_file(const file_head *head, bool may_be_packed) {
    if (is_zip(head->bytes) || is_gzip(head->bytes)) {
        if (span_has(head->bytes, ".usd")) {
            return USD;
        }
        return may_be_packed
                   ? NULL
                   : "is an archive within an archive, or of another kind: unpack it first";
    }
    if (span_length(head->bytes) > 262 && memcmp(head->bytes.start + 257, "ustar", 5) == 0) {
        return "is a tar archive: unpack it first";
    }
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
    if (span_begins(bytes, "<") && (span_has(bytes, "<html") || span_has(bytes, "<HTML"))) {
        return WEB_PAGE;
    }
    return NULL;
}
