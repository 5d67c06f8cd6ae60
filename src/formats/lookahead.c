#include "formats/lookahead.h"

#include "base/pipeline.h"

#include <stdlib.h>

enum {
    PIECE_SIZE = 128 * 1024, // A worker's text stays in its core's own cache.
    OVERLAP = 1024,          // For the item that runs over a piece's end.
    TEXT_SIZE = 1 + PIECE_SIZE + OVERLAP,
    SLOTS_PER_THREAD = 16 // Workers keep going while the reader waits for memory to be paged in.
};

// The items that begin in one piece of the file.
typedef struct piece {
    ARRAY(stretch) stretches;
    ARRAY(item_value) columns[ITEM_COLUMNS];
} piece;

struct lookahead {
    line_reader *lines;
    item_parser *parse;
    int threads;
    pvy_vec3 origin;
    pipeline *parsing; // Null until the reader first asks.
    uint64_t start;    // Of the first piece.
    size_t piece_count, slot_count;
    size_t pieces_taken;
    // In the last piece taken, the first stretch that the reader has not passed.
    size_t next_stretch;
    piece slots[MOST_PIPELINE_SLOTS];
    char *texts[MOST_WORKERS];
};

lookahead *lookahead_create(line_reader *lines, item_parser *parse, int threads) {
    lookahead *ahead = calloc(1, sizeof *ahead);
    if (ahead) {
        ahead->lines = lines;
        ahead->parse = parse;
        ahead->threads = threads > 1 ? threads : 1;
    }
    return ahead;
}

void lookahead_free(lookahead *ahead) {
    if (!ahead) {
        return;
    }
    pipeline_free(ahead->parsing);
    for (size_t i = 0; i < ahead->slot_count; i++) {
        free(ahead->slots[i].stretches.items);
        for (int column = 0; column < ITEM_COLUMNS; column++) {
            free(ahead->slots[i].columns[column].items);
        }
    }
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        free(ahead->texts[i]);
    }
    free(ahead);
}

// Reserves room for one item, and points `columns` at it. False if memory ran out.
static bool reserve_item(piece *parsed, item_value *columns[ITEM_COLUMNS]) {
    for (int column = 0; column < ITEM_COLUMNS; column++) {
        if (!ARRAY_RESERVE(parsed->columns[column], MOST_ITEM_VALUES)) {
            return false;
        }
        columns[column] = parsed->columns[column].items + parsed->columns[column].count;
    }
    return ARRAY_RESERVE(parsed->stretches, 1);
}

static void keep_item(piece *parsed, item_form form, uint64_t start, uint64_t end) {
    stretch *last =
        &parsed->stretches.items[parsed->stretches.count ? parsed->stretches.count - 1 : 0];
    if (parsed->stretches.count == 0 || last->end != start ||
        memcmp(&last->form, &form, sizeof form) != 0) {
        last = &parsed->stretches.items[parsed->stretches.count++];
        *last = (stretch){.start = start,
                          .form = form,
                          .first = {parsed->columns[0].count, parsed->columns[1].count,
                                    parsed->columns[2].count}};
    }
    last->end = end;
    last->count++;
    for (int column = 0; column < ITEM_COLUMNS; column++) {
        parsed->columns[column].count += form.widths[column];
    }
}

static const char *after_line(span text) {
    const char *feed = memchr(text.start, '\n', span_length(text));
    return feed ? feed + 1 : text.end;
}

// The text starts a byte before the piece, at `offset`, to show whether the piece begins at the
// start of a line.
static void parse_piece(const lookahead *ahead, span text, uint64_t offset, piece *parsed) {
    item_value *columns[ITEM_COLUMNS];
    item_context context = {.origin = ahead->origin};
    for (const char *at = after_line(text);
         at < text.end && at - text.start <= PIECE_SIZE && reserve_item(parsed, columns);) {
        span rest = {at, text.end};
        item_form form;
        if (ahead->parse(&rest, &context, &form, columns)) {
            keep_item(parsed, form, offset + (uint64_t)(at - text.start),
                      offset + (uint64_t)(rest.start - text.start));
            at = rest.start;
        } else {
            at = after_line((span){at, text.end});
        }
    }
}

// A piece that cannot be read stays empty. The reader then gets the same error itself, and reports
// it.
static void read_piece(void *context, size_t task, int worker) {
    lookahead *ahead = context;
    const input *file = ahead->lines->file;
    piece *slot = &ahead->slots[task % ahead->slot_count];
    piece parsed = *slot; // A copy, to avoid false sharing with neighbouring slots.
    parsed.stretches.count = parsed.columns[0].count = parsed.columns[1].count =
        parsed.columns[2].count = 0;
    uint64_t offset = ahead->start + task * PIECE_SIZE - 1;
    size_t size = file->size - offset < TEXT_SIZE ? (size_t)(file->size - offset) : TEXT_SIZE;
    char *text = ahead->texts[worker] ? ahead->texts[worker] : malloc(TEXT_SIZE + ITEM_PADDING);
    ahead->texts[worker] = text;
    if (text && input_read_at(file, offset, text, size, &(failure){0})) {
        memset(text + size, 0, ITEM_PADDING);
        parse_piece(ahead, (span){text, text + size}, offset, &parsed);
    }
    *slot = parsed;
}

static void start_parsing(lookahead *ahead, uint64_t start, pvy_vec3 origin) {
    size_t wanted = (size_t)ahead->threads * SLOTS_PER_THREAD;
    ahead->slot_count = wanted < MOST_PIPELINE_SLOTS ? wanted : MOST_PIPELINE_SLOTS;
    ahead->piece_count = (size_t)((ahead->lines->file->size - start + PIECE_SIZE - 1) / PIECE_SIZE);
    ahead->start = start;
    ahead->origin = origin;
    ahead->parsing =
        pipeline_start(ahead->threads, ahead->piece_count, ahead->slot_count, read_piece, ahead);
}

// Null at the end of the file.
static piece *advance_to_piece(lookahead *ahead, uint64_t offset) {
    size_t number = (size_t)((offset - ahead->start) / PIECE_SIZE);
    if (number >= ahead->piece_count) {
        return NULL;
    }
    for (; ahead->pieces_taken <= number; ahead->next_stretch = 0) {
        pipeline_take(ahead->parsing, ahead->pieces_taken++);
    }
    return &ahead->slots[number % ahead->slot_count];
}

static stretch *advance_to_stretch(lookahead *ahead, piece *parsed, uint64_t offset) {
    for (; ahead->next_stretch < parsed->stretches.count; ahead->next_stretch++) {
        stretch *next = &parsed->stretches.items[ahead->next_stretch];
        if (next->start >= offset) {
            return next->start == offset ? next : NULL;
        }
    }
    return NULL;
}

const stretch *lookahead_find(lookahead *ahead, pvy_vec3 origin) {
    if (!ahead || !finish_line(ahead->lines)) {
        return NULL;
    }
    uint64_t offset = input_offset(ahead->lines->file);
    if (!ahead->parsing && offset > 0) {
        start_parsing(ahead, offset, origin);
    }
    piece *parsed = ahead->parsing ? advance_to_piece(ahead, offset) : NULL;
    stretch *found = parsed ? advance_to_stretch(ahead, parsed, offset) : NULL;
    for (int column = 0; found && column < ITEM_COLUMNS; column++) {
        found->columns[column] = parsed->columns[column].items + found->first[column];
    }
    return found;
}

void lookahead_take(lookahead *ahead, const stretch *used) {
    input_skip_to(ahead->lines->file, used->end);
    ahead->lines->number += used->count * used->form.lines;
}
