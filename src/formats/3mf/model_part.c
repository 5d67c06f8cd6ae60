#include "formats/3mf/model_part.h"

#include "formats/3mf/mesh_reader.h"

#include <stdio.h>

typedef struct part_reader {
    package_model *whole;
    zip_int64_t entry;
    property_table properties;
    uint32_t object; // The one being read, or NO_INDEX.
    bool in_mesh;
    mesh_reader geometry;                                             // Of that object.
    enum { OTHER_SETTING, HELPER_SETTING, EXTRUDER_SETTING } setting; // The one of Cura's at hand.
} part_reader;

bool list_model_part(package_model *whole, zip_int64_t entry) {
    bool listed = whole->listed[entry] || ARRAY_PUSH(whole->parts, entry);
    whole->listed[entry] = listed;
    return listed;
}

static bool is_root(const part_reader *reader) {
    return reader->entry == reader->whole->parts.items[0];
}

// Without one of the last five, what is there can still be drawn; warn_of_shape says what is not.
static bool can_do_without(span uri) {
    static const char *const known[] = {"/production/",        "/material/",    "/slice/",
                                        "/trianglesets/",      "/beamlattice/", "/displacement/",
                                        "/booleanoperations/", "/volumetric/",  "/implicit/"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        found |= span_has(uri, known[i]);
    }
    return found;
}

static void warn_of_shape(const part_reader *reader, const char *name) {
    static const char *const lacks[] = {"beam lattices", "displacements", "boolean operations",
                                        "level sets", "volumetric properties"};
    int place =
        span_place_among(span_of(name), "beamlattice displacementmesh boolean levelset volumedata");
    if (place >= 0) {
        asset_warn(reader->whole->asset, "%s are not drawn", lacks[place]);
    }
}

// The extensions are listed by prefix, and it is the namespace that says which is meant.
static void check_extensions(const char **attributes, failure *why) {
    const char *required = xml_attribute(attributes, "requiredextensions");
    for (const char **at = attributes; required && at[0]; at += 2) {
        if (strncmp(at[0], "xmlns:", 6) == 0 && span_among(span_of(at[0] + 6), required) &&
            !can_do_without(span_of(at[1]))) {
            record_failure(why, "needs the 3MF extension %.100s, which pivotry does not support",
                           at[1]);
        }
    }
}

static void read_model(part_reader *reader, const char **attributes, failure *why) {
    struct asset *asset = reader->whole->asset;
    const char *unit = xml_attribute(attributes, "unit");
    if (is_root(reader)) {
        asset->unit = unit_by_name(span_of(unit ? unit : "millimeter"), asset->unit);
    }
    check_extensions(attributes, why);
}

static bool find_object(part_reader *reader, zip_int64_t part, const char *id, uint32_t *number,
                        failure *why) {
    if (parse_xml_index(id) == SIZE_MAX) {
        return FAIL(why, "an object's id is missing or is not a number");
    }
    *number = objects_enter(&reader->whole->objects, part, (uint32_t)parse_xml_index(id));
    return *number != NO_INDEX || out_of_memory(why);
}

static void begin_object(part_reader *reader, const char **attributes, failure *why) {
    if (!find_object(reader, reader->entry, xml_attribute(attributes, "id"), &reader->object,
                     why)) {
        return;
    }
    object_table *table = &reader->whole->objects;
    object *begun = &table->objects.items[reader->object];
    if (begun->defined) {
        record_failure(why, "two objects have the id %s", xml_attribute(attributes, "id"));
    }
    begun->defined = true;
    begun->first_component = table->components.count;
    begun->name = asset_add_name(reader->whole->asset, xml_attribute_text(attributes, "name"));
    begun->settings =
        is_root(reader) ? slicer_find_object(&reader->whole->project, begun->id) : NULL;
    const char *group = xml_attribute(attributes, "pid");
    const char *index = xml_attribute(attributes, "pindex");
    reader->geometry = (mesh_reader){
        .properties = &reader->properties,
        .project = &reader->whole->project,
        .settings = begun->settings && begun->settings->by_triangles ? begun->settings : NULL,
        .usual =
            properties_get(&reader->properties, properties_find_group(&reader->properties, group),
                           index ? parse_xml_index(index) : 0)};
    snprintf(reader->geometry.usual_group, sizeof reader->geometry.usual_group, "%s",
             group ? group : "");
}

// Twelve numbers, for row vectors, which is the columns of a matrix for column vectors.
static bool read_transform(const char *text, pvy_mat4 *transform, failure *why) {
    *transform = pvy_mat4_identity();
    span rest = span_trimmed(span_of(text ? text : ""));
    for (size_t column = 0; column < 4 && (column > 0 || !span_is_empty(rest)); column++) {
        if (take_numbers(&rest, &transform->m[4 * column], 3) != 3) {
            return FAIL(why, "a transform is not twelve numbers");
        }
    }
    return true;
}

static bool read_reference(part_reader *reader, const char **attributes, component *result,
                           failure *why) {
    const char *path = xml_attribute(attributes, "path");
    zip_int64_t part = path && path[0]
                           ? package_find_beside(reader->whole->archive, reader->entry, path)
                           : reader->entry;
    if (part < 0) {
        return FAIL(why, "refers to the part %.100s, which is not in the archive", path);
    }
    return (list_model_part(reader->whole, part) || out_of_memory(why)) &&
           find_object(reader, part, xml_attribute(attributes, "objectid"), &result->object, why) &&
           read_transform(xml_attribute(attributes, "transform"), &result->transform, why);
}

static void read_placement(part_reader *reader, const char **attributes, bool in_build,
                           failure *why) {
    object_table *table = &reader->whole->objects;
    component placed = {.printed =
                            !span_among(xml_attribute_text(attributes, "printable"), "0 false")};
    if (!read_reference(reader, attributes, &placed, why)) {
        return;
    }
    if (!(in_build ? ARRAY_PUSH(table->items, placed) : ARRAY_PUSH(table->components, placed))) {
        out_of_memory(why);
    } else if (!in_build) {
        table->objects.items[reader->object].component_count++;
    }
}

// Cura keeps an object's settings in the model itself: as `metadata`, or in early versions as
// `setting`.
static bool begin_setting(part_reader *reader, const char *name, const char **attributes) {
    span key = xml_attribute_text(attributes, strcmp(name, "setting") == 0 ? "key" : "name");
    key.start += span_begins(key, "cura:") ? strlen("cura:") : 0;
    reader->setting = span_is(key, "extruder_nr") ? EXTRUDER_SETTING : OTHER_SETTING;
    if (span_among(key, "anti_overhang_mesh cutting_mesh infill_mesh")) {
        reader->setting = HELPER_SETTING;
    }
    return reader->setting != OTHER_SETTING;
}

static void end_setting(part_reader *reader, span value) {
    object *owner = &reader->whole->objects.objects.items[reader->object];
    if (reader->setting == HELPER_SETTING) {
        owner->is_helper |= span_among(value, "true 1");
    } else {
        size_t position = take_xml_index(&value);
        owner->filament = position < MOST_FILAMENTS ? (uint32_t)position + 1 : 0;
    }
    reader->setting = OTHER_SETTING;
}

static bool is_mesh(const char *name) {
    return strcmp(name, "mesh") == 0 || strcmp(name, "displacementmesh") == 0;
}

static bool on_begin(void *context, const char *name, const char **attributes, failure *why) {
    part_reader *reader = context;
    bool in_object = reader->object != NO_INDEX;
    if (!may_go_on(reader->whole->progress, why)) {
        return false;
    }
    if (reader->in_mesh) {
        if (strcmp(name, "vertex") == 0) {
            read_vertex(&reader->geometry, attributes, why);
        } else if (strcmp(name, "triangle") == 0) {
            read_triangle(&reader->geometry, attributes, why);
        } else if (strcmp(name, "beam") != 0) { // There may be millions.
            warn_of_shape(reader, name);
        }
    } else if (in_object ? span_among(span_of(name), "component booleanshape")
                         : strcmp(name, "item") == 0 && is_root(reader)) {
        read_placement(reader, attributes, !in_object, why);
    } else if (in_object) {
        warn_of_shape(reader, name);
        reader->in_mesh = is_mesh(name);
        return span_among(span_of(name), "metadata setting") &&
               begin_setting(reader, name, attributes);
    } else if (strcmp(name, "object") == 0) {
        begin_object(reader, attributes, why);
    } else if (strcmp(name, "model") == 0) {
        read_model(reader, attributes, why);
    } else {
        warn_of_shape(reader, name);
        properties_read_element(&reader->properties, name, attributes, why);
    }
    return false;
}

static void on_end(void *context, const char *name, span text, failure *why) {
    part_reader *reader = context;
    if (reader->setting != OTHER_SETTING) {
        end_setting(reader, text);
    } else if (reader->in_mesh && is_mesh(name)) {
        finish_mesh(&reader->geometry, reader->whole->asset,
                    &reader->whole->objects.objects.items[reader->object].meshes, why);
        mesh_reader_clear(&reader->geometry);
        reader->geometry.settings =
            NULL; // The volumes are of the first mesh, should there be more.
        reader->in_mesh = false;
    } else if (!reader->in_mesh && strcmp(name, "object") == 0) {
        reader->object = NO_INDEX;
    }
}

static bool take_run(void *context, const plain_elements *found, const plain_run *run) {
    part_reader *reader = context;
    return reader->in_mesh && read_plain_run(&reader->geometry, found, run);
}

bool read_model_part(package_model *whole, zip_int64_t entry, failure *why) {
    part_reader reader = {.whole = whole,
                          .entry = entry,
                          .properties = {.archive = whole->archive,
                                         .part = entry,
                                         .asset = whole->asset,
                                         .images = whole->images},
                          .object = NO_INDEX};
    xml_handlers handlers = {on_begin, on_end, take_run, whole->threads};
    bool read = parse_xml_part(whole->archive, entry, handlers, &reader, why);
    properties_free(&reader.properties);
    mesh_reader_clear(&reader.geometry);
    return read;
}
