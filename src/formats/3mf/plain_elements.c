#include "formats/3mf/plain_elements.h"

#include <stdlib.h>

enum { SHORTEST_RUN = 3 }; // Stopping the XML parser costs as much as a few elements.

static inline bool take_literal(const char **at, const char *literal) {
    bool matches = memcmp(*at, literal, strlen(literal)) == 0;
    *at += matches ? strlen(literal) : 0;
    return matches;
}

static inline bool take_coordinate(const char **at, const char *end, double *value) {
    *at = parse_decimal(*at, end, '.', value);
    return *at != NULL;
}

static inline bool take_closing(const char **at) {
    return take_literal(at, "\"/>") || take_literal(at, "\" />");
}

// Each of these two writes past the end of its array's items, and returns the element's end or
// null.
static const char *parse_vertex(const char *at, const char *end, plain_elements *found) {
    if (!take_literal(&at, "<vertex x=\"") || !ARRAY_RESERVE(found->vertices, 1)) {
        return NULL;
    }
    double *xyz = found->vertices.items[found->vertices.count];
    bool plain = take_coordinate(&at, end, &xyz[0]) && take_literal(&at, "\" y=\"") &&
                 take_coordinate(&at, end, &xyz[1]) && take_literal(&at, "\" z=\"") &&
                 take_coordinate(&at, end, &xyz[2]) && take_closing(&at);
    return plain ? at : NULL;
}

static const char *parse_triangle(const char *at, plain_elements *found) {
    if (!take_literal(&at, "<triangle v1=\"") || !ARRAY_RESERVE(found->triangles, 1)) {
        return NULL;
    }
    uint32_t *corners = found->triangles.items[found->triangles.count];
    bool plain = take_short_index(&at, &corners[0]) && take_literal(&at, "\" v2=\"") &&
                 take_short_index(&at, &corners[1]) && take_literal(&at, "\" v3=\"") &&
                 take_short_index(&at, &corners[2]) && take_closing(&at);
    return plain ? at : NULL;
}

static const char *parse_element(const char *at, const char *end, plain_kind kind,
                                 plain_elements *found) {
    return kind == PLAIN_VERTICES ? parse_vertex(at, end, found) : parse_triangle(at, found);
}

// A line end is LF or CRLF. A CR alone is left to the XML parser.
static const char *skip_white_space(const char *at, size_t *line_ends) {
    for (; *at == ' ' || *at == '\n' || *at == '\t' || (*at == '\r' && at[1] == '\n'); at++) {
        *line_ends += *at == '\n' ? 1 : 0;
    }
    return at;
}

// Keeps the run that this tag leads, if there is one. Returns where to look next.
static const char *follow_leader(const char *leader, const char *end, plain_elements *found) {
    plain_kind kind = leader[1] == 'v' ? PLAIN_VERTICES : PLAIN_TRIANGLES;
    size_t *kept = kind == PLAIN_VERTICES ? &found->vertices.count : &found->triangles.count;
    const char *after = parse_element(leader, end, kind, found);
    plain_run run = {leader, {after, after}, 0, kind, *kept, 0};
    for (size_t line_ends = 0; after;) {
        after = parse_element(skip_white_space(after, &line_ends), end, kind, found);
        if (after) {
            run.text.end = after;
            run.line_ends = line_ends;
            ++*kept;
        }
    }
    run.count = *kept - run.first;
    if (run.count < SHORTEST_RUN || !ARRAY_PUSH(found->runs, run)) {
        *kept = run.first;
    }
    return run.text.end ? run.text.end : leader + 1;
}

void find_plain_elements(span text, plain_elements *found) {
    found->runs.count = found->vertices.count = found->triangles.count = 0;
    for (const char *tag; (tag = memchr(text.start, '<', span_length(text)));) {
        text.start = follow_leader(tag, text.end, found);
    }
}

void plain_elements_free(plain_elements *found) {
    free(found->runs.items);
    free(found->vertices.items);
    free(found->triangles.items);
}
