// STL, binary and ASCII. The stored normals are often zero or garbage, so they are never read.
#include "base/bytes.h"
#include "base/lines.h"
#include "model/builder.h"
#include "model/reader.h"

#include <inttypes.h>

enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50, CORNERS_AT = 12, COLOR_AT = 48 };

// Two customs put a 15-bit colour in a facet's spare bytes. Materialise's, marked by "COLOR=" in
// the title, has red lowest and clears the top bit. VisCAM's has blue lowest and sets it.
typedef struct color_custom {
    bool materialise;
    rgba8 usual; // For a facet with no colour of its own.
} color_custom;

static color_custom find_color_custom(const char *title) {
    const char *mark = memmem(title, TITLE_SIZE - 4, "COLOR=", 6);
    color_custom custom = {mark != NULL, NO_COLOR};
    if (mark && mark[9] != 0) {
        custom.usual = (rgba8){(uint8_t)mark[6], (uint8_t)mark[7], (uint8_t)mark[8], 255};
    }
    return custom;
}

static rgba8 facet_color(color_custom custom, unsigned bits) {
    // Programs that know nothing of colour write zero, whatever title they copied.
    if (bits == 0 || (bits >> 15 == 1) == custom.materialise) {
        return custom.usual;
    }
    uint8_t low = byte_from_share((bits & 31) / 31.0);
    uint8_t middle = byte_from_share((bits >> 5 & 31) / 31.0);
    uint8_t high = byte_from_share((bits >> 10 & 31) / 31.0);
    return custom.materialise ? (rgba8){low, middle, high, 255} : (rgba8){high, middle, low, 255};
}

// Colours take memory only from the first facet that has one.
static bool color_last_facet(mesh *shape, rgba8 color) {
    if (!is_color(color)) {
        return true;
    }
    size_t missing = shape->positions.count - shape->colors.count;
    if (!ARRAY_RESERVE(shape->colors, missing)) {
        return false;
    }
    for (; missing > 0; missing--) {
        shape->colors.items[shape->colors.count++] = missing > 3 ? NO_COLOR : color;
    }
    return true;
}

static bool read_facets(reading *source, mesh *shape, size_t count, color_custom custom) {
    if (!ARRAY_RESERVE(shape->positions, 3 * count) || !mesh_extend(shape, TRIANGLES, 0, count)) {
        return out_of_memory(source->why);
    }
    for (size_t i = 0; i < count; i++) {
        const char *facet = input_take(&source->file, FACET_SIZE);
        if (!facet) {
            return false;
        }
        memcpy(&shape->positions.items[3 * i], facet + CORNERS_AT, 3 * sizeof(float3));
        shape->positions.count += 3;
        if (!color_last_facet(shape, facet_color(custom, load_uint16(facet + COLOR_AT)))) {
            return out_of_memory(source->why);
        }
    }
    return true;
}

static bool read_binary(reading *source) {
    const char *header = input_take(&source->file, HEADER_SIZE);
    if (!header) {
        return FAIL(source->why, "is too short for an STL file: %" PRIu64 " bytes",
                    source->file.size);
    }
    size_t promised = load_uint32(header + TITLE_SIZE);
    size_t held = (size_t)(input_remaining(&source->file) / FACET_SIZE);
    if (promised > held) {
        return FAIL(source->why, "header promises %zu triangles, file holds %zu", promised, held);
    }
    // A program that writes to a pipe cannot go back to fill in the count.
    bool whole_facets = input_remaining(&source->file) % FACET_SIZE == 0;
    size_t count = promised == 0 && whole_facets ? held : promised;
    if (count < held) {
        scene_warn(source->model, "header promises %zu triangles, file has room for %zu", count,
                   held);
    }
    mesh shape = {0};
    bool read = read_facets(source, &shape, count, find_color_custom(header)) &&
                scene_add_placed_mesh(source->model, &shape, source->why);
    mesh_free(&shape);
    return read;
}

// A solid's name is the rest of its line, unless the whole file is on that line.
static void skip_name(line_reader *lines) {
    while (!span_is_empty(lines->rest)) {
        span after = lines->rest;
        if (span_is(take_word(&after), "facet") && span_is(peek_word(after), "normal")) {
            return;
        }
        lines->rest = after;
    }
}

static bool read_vertex(line_reader *lines, builder *maker) {
    double xyz[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!find_word(lines) || !take_number(&lines->rest, &xyz[axis])) {
            return fail_expecting(lines, "a coordinate");
        }
    }
    builder_add_corner(maker, vertex_corner((uint32_t)maker->shape.positions.count));
    builder_add_position(maker, pvy_xyz(xyz[0], xyz[1], xyz[2]));
    return true;
}

// Takes "endloop" and "end loop" alike, and returns "loop". Empty if the next word is no ending.
static span take_ending(line_reader *lines) {
    span rest = lines->rest;
    span word = take_word(&rest);
    if (!span_begins(word, "end")) {
        return span_of("");
    }
    word = span_length(word) > 3 ? (span){word.start + 3, word.end} : take_word(&rest);
    lines->rest = span_is_empty(word) ? lines->rest : rest;
    return word;
}

// From after "facet" to after "endfacet".
static bool read_facet(line_reader *lines, builder *maker) {
    while (find_word(lines)) {
        span before = lines->rest;
        span word = take_word(&lines->rest);
        if (span_is(word, "vertex")) {
            if (!read_vertex(lines, maker)) {
                return false;
            }
        } else if (maker->pending.count > 0 || span_begins(word, "end")) {
            lines->rest = before;
            span ending = take_ending(lines);
            if (span_is(ending, "facet") && maker->pending.count >= 3) {
                builder_end_polygon(maker);
                return true;
            }
            if (!span_is(ending, "loop") || maker->pending.count < 3) {
                lines->rest = before;
                break;
            }
        }
    }
    return fail_expecting(lines, maker->pending.count < 3 ? "\"vertex\"" : "\"endfacet\"");
}

// From after "solid" to after "endsolid" and its name.
static bool read_solid(line_reader *lines, builder *maker) {
    skip_name(lines);
    while (find_word(lines) && !maker->stopped) {
        span before = lines->rest;
        span word = take_word(&lines->rest);
        if (span_is(word, "facet")) {
            if (!read_facet(lines, maker)) {
                return false;
            }
        } else if (span_is(word, "color") || span_is(word, "solid")) {
            skip_name(lines);
        } else {
            lines->rest = before;
            if (span_begins(take_ending(lines), "solid")) {
                skip_name(lines);
                return true;
            }
            lines->rest = before;
            break;
        }
    }
    return maker->stopped || fail_expecting(lines, "\"facet\" or \"endsolid\"");
}

static bool read_ascii(reading *source) {
    line_reader lines = {.file = &source->file};
    builder maker = {0};
    bool read = true;
    for (bool first = true; read && !maker.stopped && find_word(&lines); first = false) {
        span word = peek_word(lines.rest);
        if (span_begins(word, "solid") || span_is(word, "facet")) {
            read = read_solid(&lines, &maker);
        } else if (first) {
            read = FAIL(source->why, "is text, but not STL: it does not begin with \"solid\"");
        } else {
            read = fail_expecting(&lines, "\"solid\" or the end of the file");
        }
    }
    read = read && builder_finish(&maker, source->why) &&
           scene_add_placed_mesh(source->model, &maker.shape, source->why);
    builder_free(&maker);
    return read;
}

enum { MOST_SPARE_FACETS = 21 }; // Room for padding to a whole KiB.

// Binary files may begin with "solid" too, and may have bytes after their last facet.
static bool has_binary_size(const file_head *head) {
    if (head->file_size < HEADER_SIZE + FACET_SIZE) {
        return false;
    }
    uint64_t promised = load_uint32(head->bytes.start + TITLE_SIZE);
    uint64_t held = (head->file_size - HEADER_SIZE) / FACET_SIZE;
    bool padded = promised > 0 && promised < held && !head->is_text &&
                  (span_begins(head->bytes, "solid") ||
                   (held - promised < MOST_SPARE_FACETS && held - promised < promised));
    return promised == held || padded;
}

static bool recognize_stl(const file_head *head) {
    if (!head->is_text) {
        return has_binary_size(head);
    }
    return span_begins(peek_word(without_byte_order_mark(head->bytes)), "solid");
}

static bool read_stl(reading *source) {
    const file_head *head = &source->head;
    // A binary file of only zeros after its title passes for padded text.
    bool ascii =
        head->is_text && !(has_binary_size(head) && head->bytes.start[HEADER_SIZE - 1] == 0);
    return ascii ? read_ascii(source) : read_binary(source);
}

const model_format stl_format = {"stl", "stl stla stlb", {0, 0, 1}, recognize_stl, read_stl, false};
