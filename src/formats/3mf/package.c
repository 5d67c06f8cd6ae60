#include "formats/3mf/package.h"

#include "base/array.h"
#include "base/escapes.h"
#include "base/path.h"

#include <expat.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    CHUNK_SIZE = 64 * 1024,
    TRUSTED_MEBIBYTES = 256,
    MOST_INFLATION = 200,
    MOST_XML_DEPTH = 256
};

zip_t *package_open(const input *file, failure *why) {
    int descriptor = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    int code = ZIP_ER_OPEN;
    zip_t *archive = descriptor < 0 ? NULL : zip_fdopen(descriptor, 0, &code);
    if (!archive) {
        close(descriptor);
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        record_failure(why, "is not a whole ZIP archive, as 3MF is: it may be cut short (%s)",
                       zip_error_strerror(&error));
        zip_error_fini(&error);
    }
    return archive;
}

zip_int64_t package_find(zip_t *archive, const char *name) {
    name += name[0] == '/' ? 1 : 0;
    char decoded[PATH_MAX] = "";
    if (strlen(name) < PATH_MAX) {
        decode_percents(span_of(name), decoded);
    }
    // Ignoring case means going through every entry, so it comes last.
    zip_int64_t entry = -1;
    for (int i = 0; i < 4 && entry < 0; i++) {
        entry = zip_name_locate(archive, i % 2 ? decoded : name, i < 2 ? 0 : ZIP_FL_NOCASE);
    }
    return entry;
}

// An entry that is being inflated. It may not give more than its header says.
typedef struct entry_reader {
    zip_file_t *file;
    const char *name;
    size_t left;
} entry_reader;

static bool open_entry(zip_t *archive, zip_int64_t entry, entry_reader *reader, failure *why) {
    zip_stat_t status;
    *reader = (entry_reader){0};
    if (zip_stat_index(archive, (zip_uint64_t)entry, 0, &status) != 0) {
        return FAIL(why, "%s", zip_strerror(archive));
    }
    if (status.size > (zip_uint64_t)TRUSTED_MEBIBYTES << 20 &&
        status.size / MOST_INFLATION > status.comp_size) {
        return FAIL(why,
                    "%.60s: passes the limit for an entry: over %d MiB, and inflated over %d times",
                    status.name, TRUSTED_MEBIBYTES, MOST_INFLATION);
    }
    *reader = (entry_reader){zip_fopen_index(archive, (zip_uint64_t)entry, 0), status.name,
                             (size_t)status.size};
    return reader->file || FAIL(why, "%.60s: %s", status.name, zip_strerror(archive));
}

// Returns how many bytes came: 0 at the end, and on failure. The end is where the checksum is
// tested.
static size_t read_entry(entry_reader *reader, void *bytes, size_t room, failure *why) {
    zip_int64_t count = zip_fread(reader->file, bytes, room);
    if (count < 0 || (size_t)count > reader->left) {
        record_failure(why, "%.60s: %s", reader->name,
                       count < 0 ? zip_file_strerror(reader->file)
                                 : "is longer than its header says");
        return 0;
    }
    reader->left -= (size_t)count;
    return (size_t)count;
}

char *package_read(zip_t *archive, zip_int64_t entry, size_t *size, failure *why) {
    entry_reader reader;
    if (!open_entry(archive, entry, &reader, why)) {
        return NULL;
    }
    // It grows as the bytes come, since the header may lie.
    ARRAY(char) bytes = {0};
    for (size_t count = 1; count > 0; bytes.count += count) {
        bool roomy = ARRAY_RESERVE(bytes, CHUNK_SIZE) || out_of_memory(why);
        count = roomy ? read_entry(&reader, bytes.items + bytes.count, CHUNK_SIZE, why) : 0;
    }
    zip_fclose(reader.file);
    if (has_failed(why)) {
        free(bytes.items);
        return NULL;
    }
    *size = bytes.count;
    return bytes.items;
}

typedef struct xml_walk {
    XML_Parser parser;
    xml_handlers handlers;
    void *context;
    int depth;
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

static void on_begin(void *context, const char *name, const char **attributes) {
    xml_walk *walk = context;
    if (++walk->depth > MOST_XML_DEPTH) {
        record_failure(&walk->cause, "elements nest deeper than the limit of %d", MOST_XML_DEPTH);
    } else if (walk->handlers.begin(walk->context, without_prefix(name), attributes,
                                    &walk->cause)) {
        XML_SetCharacterDataHandler(walk->parser, on_text);
    }
    stop_if_failed(walk);
}

static void on_end(void *context, const char *name) {
    xml_walk *walk = context;
    walk->depth--;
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

static bool feed(xml_walk *walk, entry_reader *reader, failure *why) {
    XML_SetUserData(walk->parser, walk);
    XML_SetElementHandler(walk->parser, on_begin, on_end);
    XML_SetStartDoctypeDeclHandler(walk->parser, on_doctype);
    for (size_t count = 1; count > 0 && !has_failed(why);) {
        void *chunk = XML_GetBuffer(walk->parser, CHUNK_SIZE);
        if (!chunk) {
            return out_of_memory(why);
        }
        count = read_entry(reader, chunk, CHUNK_SIZE, why);
        if (XML_ParseBuffer(walk->parser, (int)count, count == 0) != XML_STATUS_OK) {
            record_failure(&walk->cause, "bad XML: %s",
                           XML_ErrorString(XML_GetErrorCode(walk->parser)));
            record_failure(why, "%.60s: line %lu: %s", reader->name,
                           XML_GetCurrentLineNumber(walk->parser), walk->cause.message);
        }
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
