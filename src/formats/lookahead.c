#include "formats/lookahead.h"

#include "base/pipeline.h"

#include <stdlib.h>

enum {
    CHUNK_SIZE = WORK_SIZE(128 * 1024, 300), // Small enough to stay in one core's cache.
    OVERLAP = WORK_SIZE(1024, 200),          // For the item that runs over a chunk's end.
    TEXT_SIZE = 1 + CHUNK_SIZE + OVERLAP,
    SLOTS_PER_THREAD =
        WORK_SIZE(16, 2) // Workers keep going while the reader waits for memory to be paged in.
};

// The items that begin in one chunk of the file.
typedef struct chunk {
    ARRAY(item_run) runs;
    ARRAY(item_value) columns[ITEM_COLUMNS];
} chunk;

struct lookahead {
    line_reader *lines;
    item_parser *parse;
    int threads;
    pvy_vec3 origin;
    pipeline *parsing; // Null until the reader first asks.
    uint64_t start;    // Of the first chunk.
    size_t chunk_count, slot_count;
    size_t chunks_taken;
    // In the last chunk taken, the first run that the reader has not passed.
    size_t next_run;
    chunk slots[MOST_PIPELINE_SLOTS];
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
        free(ahead->slots[i].runs.items);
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
static bool reserve_item(chunk *parsed, item_value *columns[ITEM_COLUMNS]) {
    for (int column = 0; column < ITEM_COLUMNS; column++) {
        if (!ARRAY_RESERVE(parsed->columns[column], MOST_ITEM_VALUES)) {
            return false;
        }
        columns[column] = parsed->columns[column].items + parsed->columns[column].count;
    }
    return ARRAY_RESERVE(parsed->runs, 1);
}

static void keep_item(chunk *parsed, item_form form, uint64_t start, uint64_t end) {
    item_run *last = &parsed->runs.items[parsed->runs.count ? parsed->runs.count - 1 : 0];
    if (parsed->runs.count == 0 || last->end != start ||
        memcmp(&last->form, &form, sizeof form) != 0) {
        last = &parsed->runs.items[parsed->runs.count++];
        *last = (item_run){.start = start,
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
    const char *newline = memchr(text.start, '\n', span_length(text));
    return newline ? newline + 1 : text.end;
}

// The text starts a byte before the chunk, at `offset`, to show whether the chunk begins at the
// start of a line.
static void parse_chunk(const lookahead *ahead, span text, uint64_t offset, chunk *parsed) {
    item_value *columns[ITEM_COLUMNS];
    item_context context = {.origin = ahead->origin};
    for (const char *at = after_line(text);
         at < text.end && at - text.start <= CHUNK_SIZE && reserve_item(parsed, columns);) {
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

// A chunk that cannot be read stays empty. The reader then gets the same error itself, and reports
// it.
static void read_chunk(void *context, size_t task, int worker) {
    lookahead *ahead = context;
    const input *file = ahead->lines->file;
    chunk *slot = &ahead->slots[task % ahead->slot_count];
    chunk parsed = *slot; // A copy, to avoid false sharing with neighbouring slots.
    parsed.runs.count = parsed.columns[0].count = parsed.columns[1].count =
        parsed.columns[2].count = 0;
    uint64_t offset = ahead->start + task * CHUNK_SIZE - 1;
    size_t size = file->size - offset < TEXT_SIZE ? (size_t)(file->size - offset) : TEXT_SIZE;
    char *text = ahead->texts[worker] ? ahead->texts[worker] : malloc(TEXT_SIZE + ITEM_PADDING);
    ahead->texts[worker] = text;
    if (text && input_read_at(file, offset, text, size, &(failure){0})) {
        memset(text + size, 0, ITEM_PADDING);
        parse_chunk(ahead, (span){text, text + size}, offset, &parsed);
    }
    *slot = parsed;
}

static void start_parsing(lookahead *ahead, uint64_t start, pvy_vec3 origin) {
    size_t wanted = (size_t)ahead->threads * SLOTS_PER_THREAD;
    ahead->slot_count = wanted < MOST_PIPELINE_SLOTS ? wanted : MOST_PIPELINE_SLOTS;
    ahead->chunk_count = (size_t)((ahead->lines->file->size - start + CHUNK_SIZE - 1) / CHUNK_SIZE);
    ahead->start = start;
    ahead->origin = origin;
    ahead->parsing =
        pipeline_start(ahead->threads, ahead->chunk_count, ahead->slot_count, read_chunk, ahead);
}

// Null at the end of the file.
static chunk *advance_to_chunk(lookahead *ahead, uint64_t offset) {
    size_t number = (size_t)((offset - ahead->start) / CHUNK_SIZE);
    if (number >= ahead->chunk_count) {
        return NULL;
    }
    for (; ahead->chunks_taken <= number; ahead->next_run = 0) {
        pipeline_take(ahead->parsing, ahead->chunks_taken++);
    }
    return &ahead->slots[number % ahead->slot_count];
}

static item_run *advance_to_run(lookahead *ahead, chunk *parsed, uint64_t offset) {
    for (; ahead->next_run < parsed->runs.count; ahead->next_run++) {
        item_run *next = &parsed->runs.items[ahead->next_run];
        if (next->start >= offset) {
            return next->start == offset ? next : NULL;
        }
    }
    return NULL;
}

const item_run *lookahead_find(lookahead *ahead, pvy_vec3 origin) {
    if (!ahead || !finish_line(ahead->lines)) {
        return NULL;
    }
    uint64_t offset = input_offset(ahead->lines->file);
    if (!ahead->parsing && offset > 0) {
        start_parsing(ahead, offset, origin);
    }
    chunk *parsed = ahead->parsing ? advance_to_chunk(ahead, offset) : NULL;
    item_run *found = parsed ? advance_to_run(ahead, parsed, offset) : NULL;
    for (int column = 0; found && column < ITEM_COLUMNS; column++) {
        found->columns[column] = parsed->columns[column].items + found->first[column];
    }
    return found;
}

void lookahead_take(lookahead *ahead, const item_run *used) {
    input_skip_to(ahead->lines->file, used->end);
    ahead->lines->number += used->count * used->form.lines;
}
