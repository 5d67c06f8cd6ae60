#include "formats/assimp/xml_text.h"

#include "base/array.h"
#include "base/lines.h"

#include <iconv.h>
#include <stdint.h>

// By a byte-order mark or the first bracket, as in appendix F of the XML specification.
const char *wide_xml_encoding(span bytes) {
    static const struct {
        const char *start;
        size_t length;
        const char *encoding;
    } marks[] = {{"\xff\xfe\0\0", 4, "UTF-32LE"}, {"\0\0\xfe\xff", 4, "UTF-32BE"},
                 {"<\0\0\0", 4, "UTF-32LE"},      {"\0\0\0<", 4, "UTF-32BE"},
                 {"\xff\xfe", 2, "UTF-16LE"},     {"\xfe\xff", 2, "UTF-16BE"},
                 {"<\0", 2, "UTF-16LE"},          {"\0<", 2, "UTF-16BE"}};
    for (size_t i = 0; span_length(bytes) >= 4 && i < COUNT_OF(marks); i++) {
        if (memcmp(bytes.start, marks[i].start, marks[i].length) == 0) {
            return marks[i].encoding;
        }
    }
    return NULL;
}

size_t convert_to_utf8(span bytes, const char *encoding, char *utf8, size_t room) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return 0;
    }
    union {
        const char *given;
        char *writable; // iconv only reads through it.
    } from = {bytes.start};
    size_t left = span_length(bytes);
    char *end = utf8;
    iconv(converter, &from.writable, &left, &end, &room);
    iconv_close(converter);
    return (size_t)(end - utf8);
}

// Takes the text up to `mark` and the mark too, or all of it if there is no mark.
static span take_until(span *text, const char *mark) {
    const char *found = memmem(text->start, span_length(*text), mark, strlen(mark));
    span taken = {text->start, found ? found : text->end};
    text->start = found ? found + strlen(mark) : text->end;
    return taken;
}

span xml_root_tag(span text) {
    text = span_trimmed(without_byte_order_mark(text));
    while (span_begins(text, "<?") || span_begins(text, "<!")) {
        take_until(&text, span_begins(text, "<!--") ? "-->" : ">");
        skip_blanks(&text);
    }
    if (!span_begins(text, "<")) {
        return span_of("");
    }
    text.start++;
    return take_until(&text, ">");
}

span xml_tag_attribute(span tag, const char *name) {
    take_word(&tag);
    while (!span_is_empty(tag)) {
        span key = span_trimmed(take_until(&tag, "="));
        skip_blanks(&tag);
        const char *quote = span_begins(tag, "'") ? "'" : "\"";
        take_until(&tag, quote);
        span value = take_until(&tag, quote);
        if (span_is(key, name)) {
            return value;
        }
    }
    return span_of("");
}
