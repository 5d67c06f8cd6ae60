#include "formats/3mf/slicer.h"

#include <stdlib.h>

// The two families of slicers write the same kind of XML, with `metadata` elements that describe
// whichever of these holds them.
typedef enum scope { IN_NOTHING, IN_OBJECT, IN_VOLUME, IN_PLATE } scope;

typedef struct settings_reader {
    slicer_project *project;
    struct asset *asset;
    scope within;
    size_t plate, placed_object, placed_nth;
} settings_reader;

typedef struct pair_key {
    size_t numbers[2];
} pair_key;

static uint32_t find_pair(const name_map *map, size_t first, size_t second) {
    pair_key key = {{first, second}};
    return name_map_find(map, SPAN_OF_VALUE(key));
}

// The first value for a pair stays.
static bool enter_pair(name_map *map, size_t first, size_t second, size_t value) {
    pair_key key = {{first, second}};
    uint32_t *entry = name_map_enter(map, SPAN_OF_VALUE(key));
    if (entry && *entry == NOT_IN_MAP) {
        *entry = (uint32_t)value;
    }
    return entry != NULL;
}

static size_t index_attribute(const char **attributes, const char *name) {
    return parse_xml_index(xml_attribute(attributes, name));
}

static bool begin_object(slicer_project *project, const char **attributes) {
    slicer_object object = {.volumes = {(uint32_t)project->volumes.count, 0}};
    return ARRAY_PUSH(project->objects, object) &&
           enter_pair(&project->object_numbers, index_attribute(attributes, "id"), 0,
                      project->objects.count - 1);
}

static bool is_printed_type(span type) {
    return !span_among(type, "negative_part modifier_part support_blocker support_enforcer "
                             "NegativeVolume ParameterModifier SupportBlocker SupportEnforcer");
}

static bool begin_volume(slicer_project *project, const char **attributes) {
    slicer_object *object = &project->objects.items[project->objects.count - 1];
    slicer_volume volume = {.printed = is_printed_type(xml_attribute_text(attributes, "subtype")),
                            .component = index_attribute(attributes, "id"),
                            .triangles = {index_attribute(attributes, "firstid"),
                                          index_attribute(attributes, "lastid") + 1}};
    if (!ARRAY_PUSH(project->volumes, volume)) {
        return false;
    }
    object->volumes.count++;
    object->by_triangles |= volume.triangles.first < volume.triangles.end;
    return enter_pair(&project->volume_numbers, project->objects.count - 1, volume.component,
                      project->volumes.count - 1);
}

static void read_common_key(settings_reader *reader, span key, span value, uint32_t *name,
                            uint32_t *filament) {
    if (span_is(key, "name")) {
        *name = asset_add_name(reader->asset, value);
    } else if (span_is(key, "extruder")) {
        size_t number = take_xml_index(&value);
        *filament = number <= MOST_FILAMENTS ? (uint32_t)number : 0;
    }
}

static void read_metadata(settings_reader *reader, span key, span value) {
    slicer_project *project = reader->project;
    if (reader->within == IN_OBJECT) {
        slicer_object *object = &project->objects.items[project->objects.count - 1];
        read_common_key(reader, key, value, &object->name, &object->filament);
    } else if (reader->within == IN_VOLUME) {
        slicer_volume *volume = &project->volumes.items[project->volumes.count - 1];
        read_common_key(reader, key, value, &volume->name, &volume->filament);
        // Early versions have only the second of these.
        volume->printed &= !span_is(key, "volume_type") || is_printed_type(value);
        volume->printed &= !span_is(key, "modifier") || !span_is(value, "1");
    } else if (reader->within == IN_PLATE) {
        size_t number = take_xml_index(&value);
        reader->plate = span_is(key, "plater_id") && number != SIZE_MAX ? number : reader->plate;
        reader->placed_object = span_is(key, "object_id") ? number : reader->placed_object;
        reader->placed_nth = span_is(key, "instance_id") ? number : reader->placed_nth;
    }
}

static bool on_begin(void *context, const char *name, const char **attributes, failure *why) {
    settings_reader *reader = context;
    span element = span_of(name);
    bool stored = true;
    if (span_is(element, "metadata")) {
        read_metadata(reader, xml_attribute_text(attributes, "key"),
                      xml_attribute_text(attributes, "value"));
    } else if (reader->within == IN_NOTHING && span_is(element, "object")) {
        stored = begin_object(reader->project, attributes);
        reader->within = IN_OBJECT;
    } else if (reader->within == IN_OBJECT && span_among(element, "part volume")) {
        stored = begin_volume(reader->project, attributes);
        reader->within = IN_VOLUME;
    } else if (reader->within == IN_NOTHING && span_is(element, "plate")) {
        reader->plate++;
        reader->within = IN_PLATE;
    }
    if (!stored) {
        reader->within = IN_NOTHING;
        out_of_memory(why);
    }
    return false;
}

static void on_end(void *context, const char *name, span text, failure *why) {
    (void)text;
    settings_reader *reader = context;
    span element = span_of(name);
    if (reader->within == IN_VOLUME && span_among(element, "part volume")) {
        reader->within = IN_OBJECT;
    } else if (span_among(element, "object plate")) {
        reader->within = IN_NOTHING;
    } else if (reader->within == IN_PLATE && span_is(element, "model_instance") &&
               !enter_pair(&reader->project->plates, reader->placed_object, reader->placed_nth,
                           reader->plate)) {
        out_of_memory(why);
    }
}

static int compare_volumes(const void *a, const void *b) {
    size_t first = ((const slicer_volume *)a)->triangles.first;
    size_t second = ((const slicer_volume *)b)->triangles.first;
    return (first > second) - (first < second);
}

slicer_project read_slicer_project(zip_t *archive, struct asset *asset) {
    failure unread = {0};
    slicer_project project = {.filaments = read_filament_colors(archive, &unread)};
    if (has_failed(&unread)) {
        asset_warn(asset, "the filaments' colours cannot be read: %s", unread.message);
    }
    zip_int64_t entry = package_find(archive, "Metadata/model_settings.config");
    entry = entry < 0 ? package_find(archive, "Metadata/Slic3r_PE_model.config") : entry;
    settings_reader reader = {.project = &project, .asset = asset};
    failure why = {0};
    if (entry >= 0 &&
        !parse_xml_part(archive, entry, (xml_handlers){.begin = on_begin, .end = on_end}, &reader,
                        &why)) {
        asset_warn(
            asset,
            "modifiers and blockers may show, since the slicer's settings cannot be read: %s",
            why.message);
    }
    for (size_t i = 0; i < project.objects.count; i++) {
        const slicer_object *object = &project.objects.items[i];
        if (object->by_triangles) {
            qsort(&project.volumes.items[object->volumes.first], object->volumes.count,
                  sizeof(slicer_volume), compare_volumes);
        }
    }
    return project;
}

void slicer_project_free(slicer_project *project) {
    free(project->objects.items);
    free(project->volumes.items);
    name_map_free(&project->object_numbers);
    name_map_free(&project->volume_numbers);
    name_map_free(&project->plates);
}

const slicer_object *slicer_find_object(const slicer_project *project, uint32_t id) {
    uint32_t number = find_pair(&project->object_numbers, id, 0);
    return number == NOT_IN_MAP ? NULL : &project->objects.items[number];
}

// One mesh may serve twice in an object, as a part and as a modifier, so the order counts first.
const slicer_volume *slicer_find_volume(const slicer_project *project, const slicer_object *object,
                                        size_t index, uint32_t id) {
    if (index < object->volumes.count &&
        project->volumes.items[object->volumes.first + index].component == id) {
        return &project->volumes.items[object->volumes.first + index];
    }
    uint32_t number =
        find_pair(&project->volume_numbers, (size_t)(object - project->objects.items), id);
    return number == NOT_IN_MAP ? NULL : &project->volumes.items[number];
}

uint32_t slicer_find_plate(const slicer_project *project, uint32_t id, uint32_t nth) {
    uint32_t plate = find_pair(&project->plates, id, nth);
    return plate == NOT_IN_MAP ? 0 : plate;
}
