#include "model/lookahead.h"

#include "base/workers.h"

#include <stdlib.h>

enum {
    PIECE_SIZE = 128 * 1024, // A worker's text stays in its core's own cache.
    OVERLAP = 1024,          // For the item that runs over a piece's end.
    TEXT_SIZE = 1 + PIECE_SIZE + OVERLAP,
    PIECES_PER_THREAD = 32, // In one round, after which the reader catches up.
    MOST_PIECES = 256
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
    uint64_t round_start, round_end;
    size_t piece_count;
    size_t next_piece, next_stretch; // The first that the reader has not passed.
    piece pieces[MOST_PIECES];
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
    for (size_t i = 0; ahead && i < MOST_PIECES; i++) {
        free(ahead->pieces[i].stretches.items);
        for (int column = 0; column < ITEM_COLUMNS; column++) {
            free(ahead->pieces[i].columns[column].items);
        }
    }
    for (size_t i = 0; ahead && i < MOST_WORKERS; i++) {
        free(ahead->texts[i]);
    }
    free(ahead);
}

// Says where the next item's values are to go. False if memory ran out.
static bool make_room(piece *part, item_value *columns[ITEM_COLUMNS]) {
    for (int column = 0; column < ITEM_COLUMNS; column++) {
        if (!ARRAY_RESERVE(part->columns[column], MOST_ITEM_VALUES)) {
            return false;
        }
        columns[column] = part->columns[column].items + part->columns[column].count;
    }
    return ARRAY_RESERVE(part->stretches, 1);
}

static void keep_item(piece *part, item_form form, uint64_t start, uint64_t end) {
    stretch *last = &part->stretches.items[part->stretches.count ? part->stretches.count - 1 : 0];
    if (part->stretches.count == 0 || last->end != start ||
        memcmp(&last->form, &form, sizeof form) != 0) {
        last = &part->stretches.items[part->stretches.count++];
        *last = (stretch){
            .start = start,
            .form = form,
            .first = {part->columns[0].count, part->columns[1].count, part->columns[2].count}};
    }
    last->end = end;
    last->count++;
    for (int column = 0; column < ITEM_COLUMNS; column++) {
        part->columns[column].count += form.widths[column];
    }
}

static const char *after_line(span text) {
    const char *feed = memchr(text.start, '\n', span_length(text));
    return feed ? feed + 1 : text.end;
}

// The text starts a byte before the piece, at `offset`, to show whether a line begins with it.
static void parse_piece(const lookahead *ahead, span text, uint64_t offset, piece *part) {
    item_value *columns[ITEM_COLUMNS];
    item_context context = {.origin = ahead->origin};
    for (const char *at = after_line(text);
         at < text.end && at - text.start <= PIECE_SIZE && make_room(part, columns);) {
        span rest = {at, text.end};
        item_form form;
        if (ahead->parse(&rest, &context, &form, columns)) {
            keep_item(part, form, offset + (uint64_t)(at - text.start),
                      offset + (uint64_t)(rest.start - text.start));
            at = rest.start;
        } else {
            at = after_line((span){at, text.end});
        }
    }
}

// A piece that cannot be read stays empty. The reader then meets the cause itself.
static void read_piece(void *context, size_t task, int worker) {
    lookahead *ahead = context;
    const input *file = ahead->lines->file;
    piece part = ahead->pieces[task]; // A copy, as neighbours share a cache line.
    part.stretches.count = part.columns[0].count = part.columns[1].count = part.columns[2].count =
        0;
    uint64_t offset = ahead->round_start + task * PIECE_SIZE - 1;
    size_t size = file->size - offset < TEXT_SIZE ? (size_t)(file->size - offset) : TEXT_SIZE;
    char *text = ahead->texts[worker] ? ahead->texts[worker] : malloc(TEXT_SIZE + ITEM_PADDING);
    ahead->texts[worker] = text;
    if (text && input_read_at(file, offset, text, size, &(failure){0})) {
        memset(text + size, 0, ITEM_PADDING);
        parse_piece(ahead, (span){text, text + size}, offset, &part);
    }
    ahead->pieces[task] = part;
}

static void read_round(lookahead *ahead, uint64_t start) {
    uint64_t left = (ahead->lines->file->size - start + PIECE_SIZE - 1) / PIECE_SIZE;
    size_t wanted = (size_t)ahead->threads * PIECES_PER_THREAD;
    wanted = wanted < MOST_PIECES ? wanted : MOST_PIECES;
    ahead->piece_count = left < wanted ? (size_t)left : wanted;
    ahead->round_start = start;
    ahead->round_end = start + ahead->piece_count * PIECE_SIZE;
    ahead->next_piece = ahead->next_stretch = 0;
    run_tasks(ahead->threads, ahead->piece_count, read_piece, ahead);
}

// The first stretch of the round that does not begin before the offset.
static stretch *pass_stretches_before(lookahead *ahead, uint64_t offset) {
    for (; ahead->next_piece < ahead->piece_count; ahead->next_piece++, ahead->next_stretch = 0) {
        piece *part = &ahead->pieces[ahead->next_piece];
        for (; ahead->next_stretch < part->stretches.count; ahead->next_stretch++) {
            if (part->stretches.items[ahead->next_stretch].start >= offset) {
                return &part->stretches.items[ahead->next_stretch];
            }
        }
    }
    return NULL;
}

const stretch *lookahead_find(lookahead *ahead, pvy_vec3 origin) {
    if (!ahead || !finish_line(ahead->lines)) {
        return NULL;
    }
    uint64_t offset = input_offset(ahead->lines->file);
    if (offset >= ahead->round_end && offset > 0) {
        ahead->origin = origin;
        read_round(ahead, offset);
    }
    stretch *found = pass_stretches_before(ahead, offset);
    if (!found || found->start != offset) {
        return NULL;
    }
    for (int column = 0; column < ITEM_COLUMNS; column++) {
        found->columns[column] =
            ahead->pieces[ahead->next_piece].columns[column].items + found->first[column];
    }
    return found;
}

void lookahead_take(lookahead *ahead, const stretch *used) {
    input_skip_to(ahead->lines->file, used->end);
    ahead->lines->number += used->count * used->form.lines;
}
