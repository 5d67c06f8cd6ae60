#include "formats/3mf/xml.h"

#include "base/name_map.h"
#include "base/workers.h"

#include <expat.h>
#include <stdlib.h>

enum { BLOCK_SIZE = WORK_SIZE(1024 * 1024, 400), MOST_XML_DEPTH = 256, MOST_TAG_MEBIBYTES = 64 };
enum { LONG_TAG_SIZE = 1024 };

typedef struct xml_walk {
    XML_Parser parser;
    const char *name; // The part's.
    xml_handlers handlers;
    void *context;
    int depth;
    int foreign_depth;  // That of the foreign element that is being passed over, or 0.
    name_map prefixes;  // To 1 for one that stands for a foreign namespace, and 0 for any other.
    bool meets_foreign; // Some prefix does.
    char text[64];
    size_t text_length;
    size_t fed;         // Bytes that expat has been given,
    size_t pending;     // and those of them that are in an unfinished tag or comment.
    size_t lines_taken; // Line ends in the runs that it has not been given.
    XML_Index latest;   // Where in what was fed the handlers' latest element began.
    failure cause;
} xml_walk;

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *xml_attribute(const char **attributes, const char *name) {
    for (; attributes[0]; attributes += 2) {
        if (strcmp(without_prefix(attributes[0]), name) == 0 &&
            strncmp(attributes[0], "xmlns:", 6) != 0) {
            return attributes[1];
        }
    }
    return NULL;
}

span xml_attribute_text(const char **attributes, const char *name) {
    const char *value = xml_attribute(attributes, name);
    return span_of(value ? value : "");
}

size_t take_xml_index(span *text) {
    double value = -1;
    return take_number(text, &value) && value >= 0 && value < UINT32_MAX ? (size_t)value : SIZE_MAX;
}

size_t parse_xml_index(const char *text) {
    span rest = span_of(text ? text : "");
    return take_xml_index(&rest);
}

static void stop_if_failed(xml_walk *walk) {
    if (has_failed(&walk->cause)) {
        XML_StopParser(walk->parser, XML_FALSE);
    }
}

static void on_text(void *context, const char *text, int length) {
    xml_walk *walk = context;
    size_t room = sizeof walk->text - walk->text_length;
    size_t taken = (size_t)length < room ? (size_t)length : room;
    memcpy(walk->text + walk->text_length, text, taken);
    walk->text_length += taken;
}

// 3MF's own, and those in which slicers keep paint and settings.
static bool is_known_namespace(span uri) {
    return span_is_empty(uri) || span_has(uri, "/3dmanufacturing/") || span_has(uri, ".3mf.io/") ||
           span_has(uri, "slic3r") || span_has(uri, "ultimaker.com/");
}

static bool has_foreign_prefix(const xml_walk *walk, const char *name) {
    const char *colon = walk->meets_foreign ? strchr(name, ':') : NULL;
    return colon && name_map_find(&walk->prefixes, (span){name, colon}) == 1;
}

// Takes the names of foreign attributes away, and tells whether the element itself is foreign.
// Expat can follow namespaces too, but is then slower, and refuses a prefix that is not declared.
static bool screen_element(xml_walk *walk, const char *name, const char **attributes) {
    bool has_foreign_default = false;
    for (const char **at = attributes; at[0]; at += 2) {
        if (at[0][0] == 'x' && at[0][1] == 'm' && strncmp(at[0], "xmlns", 5) == 0) {
            bool foreign = !is_known_namespace(span_of(at[1]));
            uint32_t *entry = name_map_enter(&walk->prefixes, span_of(without_prefix(at[0])));
            *(entry ? entry : &(uint32_t){0}) = foreign;
            walk->meets_foreign |= foreign && at[0][5];
            has_foreign_default |= foreign && !at[0][5] && !strchr(name, ':');
        }
    }
    for (const char **at = attributes; walk->meets_foreign && at[0]; at += 2) {
        at[0] = has_foreign_prefix(walk, at[0]) ? "" : at[0];
    }
    return walk->depth > 1 && (has_foreign_default || has_foreign_prefix(walk, name));
}

static void on_begin(void *context, const char *name, const char **attributes) {
    xml_walk *walk = context;
    if (++walk->depth > MOST_XML_DEPTH) {
        record_failure(&walk->cause, "elements nest deeper than the limit of %d", MOST_XML_DEPTH);
    } else if (walk->foreign_depth || screen_element(walk, name, attributes)) {
        walk->foreign_depth = walk->foreign_depth ? walk->foreign_depth : walk->depth;
    } else {
        walk->latest = XML_GetCurrentByteIndex(walk->parser);
        if (walk->handlers.begin(walk->context, without_prefix(name), attributes, &walk->cause)) {
            XML_SetCharacterDataHandler(walk->parser, on_text);
        }
    }
    stop_if_failed(walk);
}

static void on_end(void *context, const char *name) {
    xml_walk *walk = context;
    walk->depth--;
    if (walk->foreign_depth) {
        walk->foreign_depth = walk->depth < walk->foreign_depth ? 0 : walk->foreign_depth;
        return;
    }
    if (walk->handlers.end && !has_failed(&walk->cause)) {
        walk->handlers.end(walk->context, without_prefix(name),
                           span_trimmed((span){walk->text, walk->text + walk->text_length}),
                           &walk->cause);
        stop_if_failed(walk);
    }
    walk->text_length = 0;
    XML_SetCharacterDataHandler(walk->parser, NULL);
}

// 3MF forbids one, and with it go entities that expand without end.
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int subset) {
    (void)name, (void)system, (void)public, (void)subset;
    xml_walk *walk = context;
    record_failure(&walk->cause, "has a document type declaration, which 3MF forbids");
    stop_if_failed(walk);
}

static bool feed(xml_walk *walk, span text, bool is_last, failure *why) {
    const size_t most = (size_t)MOST_TAG_MEBIBYTES << 20;
    do {
        if (walk->pending >= most) {
            return FAIL(why, "%.60s: a tag or a comment passes the limit of %d MiB", walk->name,
                        MOST_TAG_MEBIBYTES);
        }
        size_t room = most - walk->pending;
        size_t count = span_length(text) < room ? span_length(text) : room;
        if (XML_Parse(walk->parser, text.start, (int)count, is_last) != XML_STATUS_OK) {
            record_failure(&walk->cause, "bad XML: %s",
                           XML_ErrorString(XML_GetErrorCode(walk->parser)));
            return FAIL(why, "%.60s: line %lu: %s", walk->name,
                        XML_GetCurrentLineNumber(walk->parser) + walk->lines_taken,
                        walk->cause.message);
        }
        text.start += count;
        walk->fed += count;
        XML_Index parsed = XML_GetCurrentByteIndex(walk->parser); // -1 if it has put parsing off.
        walk->pending = parsed < 0 ? walk->pending + count : walk->fed - (size_t)parsed;
    } while (!span_is_empty(text));
    return true;
}

// Gives expat all but the runs that the handlers take. Each stop would make it parse a long comment
// again, so it is not stopped in one.
static bool feed_around_runs(xml_walk *walk, span text, const plain_elements *found, failure *why) {
    for (size_t i = 0; i < found->runs.count && (i == 0 || walk->pending < LONG_TAG_SIZE); i++) {
        const plain_run *run = &found->runs.items[i];
        size_t leader = walk->fed + (size_t)(run->leader - text.start);
        if (!feed(walk, (span){text.start, run->text.start}, false, why)) {
            return false;
        }
        bool taken = walk->latest == (XML_Index)leader && walk->handlers.take_run &&
                     walk->handlers.take_run(walk->context, found, run);
        text.start = taken ? run->text.end : run->text.start;
        walk->lines_taken += taken ? run->line_ends : 0;
    }
    return feed(walk, text, false, why);
}

typedef ARRAY(char) text_block;

// One block of a part is searched while the next is inflated. The handlers run between those
// steps, since they may use the archive, which serves one thread at a time.
typedef struct block_pair {
    entry_reader reader;
    text_block current, next;
    size_t next_size;
    plain_elements found; // In the current block.
    failure cause;        // Why the next could not be had.
} block_pair;

static span block_text(const text_block *block) {
    return (span){block->items, block->items + block->count};
}

// One byte more than the header promises shows whether it lies.
static void inflate_next(block_pair *blocks) {
    size_t left = blocks->reader.left;
    size_t room = left < blocks->next_size ? left + 1 : blocks->next_size;
    text_block *next = &blocks->next;
    next->count = 0;
    if (ARRAY_RESERVE(*next, room + PLAIN_PADDING) || out_of_memory(&blocks->cause)) {
        next->count = read_entry(&blocks->reader, next->items, room, &blocks->cause);
        memset(next->items + next->count, 0, PLAIN_PADDING);
    }
}

static void work_on_blocks(void *context, size_t task, int worker) {
    (void)worker;
    block_pair *blocks = context;
    if (task == 0) {
        inflate_next(blocks);
    } else {
        find_plain_elements(block_text(&blocks->current), &blocks->found);
    }
}

// Expat parses an unfinished tag from its start with each block. So blocks grow with that tag,
// which keeps the time linear.
static bool feed_blocks(xml_walk *walk, block_pair *blocks, failure *why) {
    for (inflate_next(blocks); blocks->next.count > 0;) {
        text_block spare = blocks->current;
        blocks->current = blocks->next;
        blocks->next = spare;
        blocks->next_size = walk->pending / 4 > BLOCK_SIZE ? walk->pending / 4 : BLOCK_SIZE;
        run_tasks(blocks->reader.left > 0 ? walk->handlers.threads : 1,
                  walk->handlers.take_run ? 2 : 1, work_on_blocks, blocks);
        if (!feed_around_runs(walk, block_text(&blocks->current), &blocks->found, why)) {
            return false;
        }
    }
    return has_failed(&blocks->cause) ? FAIL(why, "%s", blocks->cause.message)
                                      : feed(walk, span_of(""), true, why);
}

bool parse_xml_part(zip_t *archive, zip_int64_t entry, xml_handlers handlers, void *context,
                    failure *why) {
    block_pair blocks = {.next_size = BLOCK_SIZE};
    if (!open_entry(archive, entry, &blocks.reader, why)) {
        return false;
    }
    xml_walk walk = {.parser = XML_ParserCreate(NULL),
                     .name = blocks.reader.name,
                     .handlers = handlers,
                     .context = context,
                     .latest = -1};
    if (walk.parser) {
        XML_SetUserData(walk.parser, &walk);
        XML_SetElementHandler(walk.parser, on_begin, on_end);
        XML_SetStartDoctypeDeclHandler(walk.parser, on_doctype);
    }
    bool parsed = walk.parser ? feed_blocks(&walk, &blocks, why) : out_of_memory(why);
    XML_ParserFree(walk.parser);
    name_map_free(&walk.prefixes);
    plain_elements_free(&blocks.found);
    free(blocks.current.items);
    free(blocks.next.items);
    zip_fclose(blocks.reader.file);
    return parsed;
}
