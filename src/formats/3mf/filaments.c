#include "formats/3mf/filaments.h"

#include "formats/json_document.h"

#include <stdlib.h>

// Real settings are under a tenth of this.
enum { MOST_SETTINGS_BYTES = 4 << 20 };

static bool is_small(zip_t *archive, zip_int64_t entry) {
    zip_stat_t status;
    return entry >= 0 && zip_stat_index(archive, (zip_uint64_t)entry, 0, &status) == 0 &&
           status.size <= MOST_SETTINGS_BYTES;
}

// Released with free. Null if the entry is -1, too large or damaged.
static char *read_settings(zip_t *archive, zip_int64_t entry, span *text, failure *why) {
    size_t size = 0;
    char *bytes = is_small(archive, entry) ? archive_read(archive, entry, NULL, &size, why) : NULL;
    *text = bytes ? (span){bytes, bytes + size} : span_of("");
    return bytes;
}

// Takes the first "#rrggbb" in the text, if there is one. A clear filament is drawn opaque.
static void set_color(filament_colors *result, size_t number, span text) {
    const char *mark = memchr(text.start, '#', span_length(text));
    char code[sizeof "#rrggbb"] = "";
    rgba8 color;
    if (mark && text.end - mark >= (ptrdiff_t)strlen("#rrggbb")) {
        memcpy(code, mark, strlen("#rrggbb"));
    }
    if (number <= MOST_FILAMENTS && parse_hex_color(code, &color)) {
        result->colors[number] = color;
    }
}

static void read_bambu_colors(zip_t *archive, filament_colors *result, failure *why) {
    span text;
    char *bytes = read_settings(archive, package_find(archive, "Metadata/project_settings.config"),
                                &text, why);
    json_document settings = {0};
    if (bytes) {
        json_document_parse(&settings, text, 0, why);
    }
    const json_t *colors = json_object_get(settings.root, "filament_colour");
    for (size_t i = 0; i < json_array_size(colors); i++) {
        const char *color = json_string_value(json_array_get(colors, i));
        set_color(result, i + 1, span_of(color ? color : ""));
    }
    json_document_free(&settings);
    free(bytes);
}

// Takes the text up to the separator, and steps over that.
static span take_until(span *text, char separator) {
    const char *end = memchr(text->start, separator, span_length(*text));
    span taken = {text->start, end ? end : text->end};
    text->start = end ? end + 1 : text->end;
    return taken;
}

// The value of the first line that is "KEY = VALUE", perhaps after a semicolon. Or empty.
static span find_setting(span text, const char *key) {
    while (!span_is_empty(text)) {
        span line = take_until(&text, '\n');
        line.start += span_begins(line, ";") ? 1 : 0;
        if (span_is(span_trimmed(take_until(&line, '=')), key)) {
            return span_trimmed(line);
        }
    }
    return text;
}

// PrusaSlicer shows an extruder's own colour where it has one, and else its filament's.
static void read_prusa_colors(zip_t *archive, filament_colors *result, failure *why) {
    static const char *const keys[] = {"filament_colour", "extruder_colour"};
    span text;
    char *bytes =
        read_settings(archive, package_find(archive, "Metadata/Slic3r_PE.config"), &text, why);
    for (size_t i = 0; i < 2; i++) {
        span colors = find_setting(text, keys[i]);
        for (size_t number = 1; !span_is_empty(colors); number++) {
            set_color(result, number, take_until(&colors, ';'));
        }
    }
    free(bytes);
}

typedef struct color_search {
    filament_colors *result;
    size_t number;
} color_search;

static bool is_color_code(void *context, const char *name, const char **attributes, failure *why) {
    (void)context, (void)attributes, (void)why;
    return strcmp(name, "color_code") == 0;
}

static void take_color_code(void *context, const char *name, span text, failure *why) {
    (void)name, (void)why;
    color_search *search = context;
    set_color(search->result, search->number, text);
}

// An extruder lists its material among its "containers", whose keys are numbers. The material's
// file has the same name, less the printer and nozzle that may follow it.
static zip_int64_t find_cura_material(zip_t *archive, span extruder) {
    enum { MOST_CONTAINERS = 10, LONGEST_NAME = 200 };
    for (int i = 0; i < MOST_CONTAINERS; i++) {
        span name = find_setting(extruder, (char[]){(char)('0' + i), '\0'});
        while (name.end && !span_is_empty(name) && span_length(name) < LONGEST_NAME) {
            char path[LONGEST_NAME + 32];
            snprintf(path, sizeof path, "Cura/%.*s.xml.fdm_material", (int)span_length(name),
                     name.start);
            zip_int64_t entry = zip_name_locate(archive, path, 0);
            if (entry >= 0) {
                return entry;
            }
            name.end = memrchr(name.start, '_', span_length(name));
        }
    }
    return -1;
}

static void read_cura_colors(zip_t *archive, filament_colors *result, failure *why) {
    int extruders = 0;
    for (zip_int64_t entry = 0;
         entry < zip_get_num_entries(archive, 0) && extruders < MOST_FILAMENTS; entry++) {
        const char *name = zip_get_name(archive, (zip_uint64_t)entry, 0);
        if (!name || !span_begins(span_of(name), "cura/") || !strstr(name, ".extruder.cfg")) {
            continue;
        }
        extruders++;
        span text;
        char *bytes = read_settings(archive, entry, &text, why);
        span position = find_setting(text, "position");
        color_search search = {result, take_xml_index(&position) + 1};
        zip_int64_t material = find_cura_material(archive, text);
        if (search.number > 0 && is_small(archive, material)) {
            parse_xml_part(archive, material,
                           (xml_handlers){.begin = is_color_code, .end = take_color_code}, &search,
                           why);
        }
        free(bytes);
    }
}

filament_colors read_filament_colors(zip_t *archive, failure *why) {
    filament_colors result = {0};
    read_cura_colors(archive, &result, why);
    read_prusa_colors(archive, &result, why);
    read_bambu_colors(archive, &result, why);
    return result;
}
