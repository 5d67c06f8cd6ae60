#include "formats/3mf/package.h"

#include "base/escapes.h"
#include "base/name_map.h"
#include "base/path.h"

#include <expat.h>
#include <stdio.h>

enum { CHUNK_SIZE = 64 * 1024, MOST_XML_DEPTH = 256, MOST_TAG_MEBIBYTES = 64 };

zip_int64_t package_find(zip_t *archive, const char *written) {
    char name[PATH_MAX];
    char decoded[PATH_MAX] = "";
    normalize_entry_name(span_of(written), name);
    decode_percents(span_of(name), decoded);
    // Ignoring case means going through every entry, so it comes last.
    zip_int64_t entry = -1;
    for (int i = 0; i < 4 && entry < 0; i++) {
        entry = zip_name_locate(archive, i % 2 ? decoded : name, i < 2 ? 0 : ZIP_FL_NOCASE);
    }
    return entry;
}

zip_int64_t package_find_beside(zip_t *archive, zip_int64_t part, const char *written) {
    const char *holder = zip_get_name(archive, (zip_uint64_t)part, 0);
    char name[PATH_MAX];
    bool is_relative = holder && written[0] != '/' &&
                       snprintf(name, sizeof name, "%s/../%s", holder, written) < PATH_MAX;
    zip_int64_t entry = is_relative ? package_find(archive, name) : -1;
    return entry < 0 ? package_find(archive, written) : entry;
}

typedef struct xml_walk {
    XML_Parser parser;
    xml_handlers handlers;
    void *context;
    int depth;
    int foreign_depth;  // That of the foreign element that is being passed over, or 0.
    name_map prefixes;  // To 1 for one that stands for a foreign namespace, and 0 for any other.
    bool meets_foreign; // Some prefix does.
    char text[64];
    size_t text_length;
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
    } else if (walk->handlers.begin(walk->context, without_prefix(name), attributes,
                                    &walk->cause)) {
        XML_SetCharacterDataHandler(walk->parser, on_text);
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

// Expat parses an unfinished tag from its start with each chunk. So a chunk is at least as long as
// that tag is so far, which keeps the time linear.
static bool feed(xml_walk *walk, entry_reader *reader, failure *why) {
    XML_SetUserData(walk->parser, walk);
    XML_SetElementHandler(walk->parser, on_begin, on_end);
    XML_SetStartDoctypeDeclHandler(walk->parser, on_doctype);
    for (size_t count = 1, fed = 0, pending = 0; count > 0 && !has_failed(why);) {
        const size_t most = (size_t)MOST_TAG_MEBIBYTES << 20;
        if (pending >= most) {
            return FAIL(why, "%.60s: a tag or a comment passes the limit of %d MiB", reader->name,
                        MOST_TAG_MEBIBYTES);
        }
        size_t room = pending > CHUNK_SIZE ? pending : CHUNK_SIZE;
        room = room < most - pending ? room : most - pending;
        void *chunk = XML_GetBuffer(walk->parser, (int)room);
        if (!chunk) {
            return out_of_memory(why);
        }
        count = read_entry(reader, chunk, room, why);
        if (XML_ParseBuffer(walk->parser, (int)count, count == 0) != XML_STATUS_OK) {
            record_failure(&walk->cause, "bad XML: %s",
                           XML_ErrorString(XML_GetErrorCode(walk->parser)));
            record_failure(why, "%.60s: line %lu: %s", reader->name,
                           XML_GetCurrentLineNumber(walk->parser), walk->cause.message);
        }
        fed += count;
        XML_Index parsed = XML_GetCurrentByteIndex(walk->parser); // -1 if it has put parsing off.
        pending = parsed < 0 ? pending + count : fed - (size_t)parsed;
    }
    return !has_failed(why);
}

bool package_parse(zip_t *archive, zip_int64_t entry, xml_handlers handlers, void *context,
                   failure *why) {
    entry_reader reader;
    if (!open_entry(archive, entry, &reader, why)) {
        return false;
    }
    xml_walk walk = {.parser = XML_ParserCreate(NULL), .handlers = handlers, .context = context};
    bool parsed = walk.parser ? feed(&walk, &reader, why) : out_of_memory(why);
    XML_ParserFree(walk.parser);
    name_map_free(&walk.prefixes);
    zip_fclose(reader.file);
    return parsed;
}

typedef struct relationship_search {
    zip_t *archive;
    const char *type;
    zip_int64_t entry;
} relationship_search;

static bool on_relationship(void *context, const char *name, const char **attributes,
                            failure *why) {
    relationship_search *search = context;
    const char *type = xml_attribute(attributes, "Type");
    const char *target = xml_attribute(attributes, "Target");
    if (search->entry < 0 && strcmp(name, "Relationship") == 0 && type && target &&
        strcmp(path_name(type), search->type) == 0) {
        search->entry = package_find(search->archive, target);
        if (search->entry < 0) {
            record_failure(why, "names the part %.100s, which is not in the archive", target);
        }
    }
    return false;
}

bool package_find_related(zip_t *archive, const char *type, zip_int64_t *entry, failure *why) {
    relationship_search search = {archive, type, -1};
    zip_int64_t relationships = package_find(archive, "_rels/.rels");
    bool parsed =
        relationships < 0 ||
        package_parse(archive, relationships, (xml_handlers){on_relationship, NULL}, &search, why);
    *entry = search.entry < 0 ? *entry : search.entry;
    return parsed;
}
