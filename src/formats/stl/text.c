#include "formats/stl/text.h"

#include "formats/groups.h"
#include "formats/lookahead.h"
#include "geometry/builder.h"

// Skips indentation, then matches the keyword exactly. ITEM_PADDING covers the longest keyword.
static inline bool take_keyword(span *text, const char *keyword) {
    const char *at = text->start;
    while (*at == ' ' || *at == '\t') {
        at++;
    }
    text->start = at + strlen(keyword);
    return memcmp(at, keyword, strlen(keyword)) == 0;
}

// A vertex is repeated for each of its facets, about six times and mostly close together. Looking
// its line up in a cache is much faster than parsing it.
static bool take_plain_vertex(span *text, item_context *context, item_value values[3]) {
    const char *newline = memchr(text->start, '\n', span_length(*text));
    if (!newline) {
        return false;
    }
    // The facet's text before the line, and the padding after it, make these loads safe.
    span line = {text->start, newline + 1};
    size_t length = span_length(line);
    uint64_t words[3];
    memcpy(&words[0], line.start + 4, sizeof *words);
    memcpy(&words[1], line.start + length / 2, sizeof *words);
    memcpy(&words[2], line.end - sizeof *words - 4, sizeof *words);
    uint64_t hash = (words[0] + 3 * words[1] + 5 * words[2]) * 0x9e3779b97f4a7c15U;
    cached_line *cached = &context->line_cache[hash >> (64 - LINE_CACHE_BITS)];
    if (span_length(cached->text) != length ||
        memcmp(cached->text.start, line.start, length) != 0) {
        double xyz[3];
        if (parse_spaced_decimals(&text->start, text->end, xyz, 3) != 3 || !take_line_end(text)) {
            return false;
        }
        cached->text = line;
        store_vector(cached->values,
                     pvy_subtract(pvy_xyz(xyz[0], xyz[1], xyz[2]), context->origin));
    }
    memcpy(values, cached->values, sizeof cached->values);
    text->start = line.end;
    return true;
}

// A facet as nearly every program writes it, on seven lines.
static bool parse_plain_facet(span *text, item_context *context, item_form *form,
                              item_value *const columns[ITEM_COLUMNS]) {
    if (!take_keyword(text, "facet normal ")) {
        return false;
    }
    // The normal is skipped, but the scan stops at anything that could be "vertex" or "end".
    text->start += strcspn(text->start, "\n\rvVnN");
    if (!take_line_end(text) || !take_keyword(text, "outer loop") || !take_line_end(text)) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        if (!take_keyword(text, "vertex") ||
            !take_plain_vertex(text, context, &columns[0][3 * i])) {
            return false;
        }
    }
    *form = (item_form){1, 7, {9, 0, 0}};
    return take_keyword(text, "endloop") && take_line_end(text) && take_keyword(text, "endfacet") &&
           take_line_end(text);
}

// Adds the facets that lookahead has parsed here. Call it only between two facets.
static void add_plain_facets(line_reader *lines, lookahead *ahead, mesh_builder *builder) {
    while (builder_has_origin(builder) && !builder->stopped &&
           span_is_empty(peek_word(lines->rest))) {
        const item_run *facets = lookahead_find(ahead, builder->mesh.origin);
        if (!facets) {
            return;
        }
        builder_add_loose_triangles(builder, facets->columns[0], facets->count);
        lookahead_take(ahead, facets);
    }
}

// A solid's name is the rest of its line, unless the whole file is on that line.
static span take_name(line_reader *lines) {
    span name = {lines->rest.start, lines->rest.start};
    while (!span_is_empty(lines->rest)) {
        span after = lines->rest;
        if (span_is(take_word(&after), "facet") && span_is(peek_word(after), "normal")) {
            break;
        }
        lines->rest = after;
        name.end = after.start;
    }
    return name;
}

static bool read_vertex(line_reader *lines, mesh_builder *builder) {
    double xyz[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!find_word(lines) || !take_number(&lines->rest, &xyz[axis])) {
            return fail_expecting(lines, "a coordinate");
        }
    }
    builder_add_corner(builder, vertex_corner((uint32_t)builder->mesh.positions.count));
    builder_add_position(builder, pvy_xyz(xyz[0], xyz[1], xyz[2]));
    return true;
}

// Accepts both "endloop" and "end loop", and returns "loop". Empty unless the next word begins with
// "end".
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
static bool read_facet(line_reader *lines, mesh_builder *builder) {
    while (find_word(lines)) {
        span before = lines->rest;
        span word = take_word(&lines->rest);
        if (span_is(word, "vertex")) {
            if (!read_vertex(lines, builder)) {
                return false;
            }
        } else if (builder->pending.count > 0 || span_begins(word, "end")) {
            lines->rest = before;
            span ending = take_ending(lines);
            if (span_is(ending, "facet") && builder->pending.count >= 3) {
                builder_end_polygon(builder);
                return true;
            }
            if (!span_is(ending, "loop") || builder->pending.count < 3) {
                lines->rest = before;
                break;
            }
        }
    }
    return fail_expecting(lines, builder->pending.count < 3 ? "\"vertex\"" : "\"endfacet\"");
}

// From after the solid's name to after "endsolid" and its name.
static bool read_solid(line_reader *lines, lookahead *ahead, mesh_builder *builder) {
    while (find_word(lines) && !builder->stopped) {
        span before = lines->rest;
        span word = take_word(&lines->rest);
        if (span_is(word, "facet")) {
            if (!read_facet(lines, builder)) {
                return false;
            }
            add_plain_facets(lines, ahead, builder);
        } else if (span_is(word, "color") || span_is(word, "solid")) {
            take_name(lines);
        } else {
            lines->rest = before;
            if (span_begins(take_ending(lines), "solid")) {
                take_name(lines);
                return true;
            }
            lines->rest = before;
            break;
        }
    }
    return builder->stopped || fail_expecting(lines, "\"facet\" or \"endsolid\"");
}

static bool begin_solid(reading *source, line_reader *lines, size_t first_corner,
                        mesh_groups *solids) {
    span name = span_trimmed(take_name(lines));
    name.start += span_begins(name, "solid") ? strlen("solid") : 0;
    uint32_t solid = groups_add(solids, NO_INDEX, asset_add_name(source->asset, name));
    return groups_enter(solids, solid, first_corner) || out_of_memory(source->why);
}

bool read_text_stl(reading *source) {
    line_reader lines = {.file = &source->file};
    lookahead *ahead = lookahead_create(&lines, parse_plain_facet, source->threads);
    mesh_builder builder = {0};
    mesh_groups solids = {0};
    bool read = true;
    for (bool first = true; read && !builder.stopped && find_word(&lines); first = false) {
        span word = peek_word(lines.rest);
        if (span_begins(word, "solid") || span_is(word, "facet")) {
            read = begin_solid(source, &lines, builder.corner_count, &solids) &&
                   read_solid(&lines, ahead, &builder);
        } else if (first) {
            read = FAIL(source->why, "is text, but not STL: it does not begin with \"solid\"");
        } else if (span_begins(word, "endsolid")) { // Doubled, as "solid" may be.
            take_name(&lines);
        } else {
            read = fail_expecting(&lines, "\"solid\" or the end of the file");
        }
    }
    read = read && builder_finish(&builder, source->why) &&
           groups_add_nodes(&solids, &builder.mesh, source->asset, source->why);
    groups_free(&solids);
    builder_free(&builder);
    lookahead_free(ahead);
    return read;
}
