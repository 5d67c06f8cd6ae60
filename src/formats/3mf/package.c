#include "formats/3mf/package.h"

#include "base/escapes.h"
#include "base/path.h"

#include <stdio.h>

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
        relationships < 0 || parse_xml_part(archive, relationships,
                                            (xml_handlers){.begin = on_relationship}, &search, why);
    *entry = search.entry < 0 ? *entry : search.entry;
    return parsed;
}
