#include "formats/3mf/model_part.h"

#include "formats/3mf/properties.h"
#include "geometry/builder.h"

#include <stdio.h>

typedef struct part_reader {
    package_model *whole;
    zip_int64_t entry;
    property_table properties;
    uint32_t object; // The one being read, or NO_INDEX.
    property usual;  // What its triangles have unless they say otherwise.
    char usual_group[24];
    bool in_mesh;
    mesh_builder builder;
} part_reader;

bool list_model_part(package_model *whole, zip_int64_t entry) {
    bool listed = whole->listed[entry] || ARRAY_PUSH(whole->parts, entry);
    whole->listed[entry] = listed;
    return listed;
}

static bool is_root(const part_reader *reader) {
    return reader->entry == reader->whole->parts.items[0];
}

// The extensions are listed by prefix, and it is the namespace that says which is meant.
static void check_extensions(const char **attributes, failure *why) {
    const char *required = xml_attribute(attributes, "requiredextensions");
    for (const char **at = attributes; required && at[0]; at += 2) {
        span uri = span_of(at[1]);
        if (strncmp(at[0], "xmlns:", 6) == 0 && span_among(span_of(at[0] + 6), required) &&
            !span_has(uri, "/production/") && !span_has(uri, "/material/") &&
            !span_has(uri, "/slice/") && !span_has(uri, "/trianglesets/")) {
            record_failure(why, "needs the 3MF extension %.100s, which pivotry does not support",
                           at[1]);
        }
    }
}

static void read_model(part_reader *reader, const char **attributes, failure *why) {
    static const char *const units[] = {"micron", "millimeter", "centimeter",
                                        "inch",   "foot",       "meter"};
    const char *unit = xml_attribute(attributes, "unit");
    for (size_t i = 0; i < COUNT_OF(units) && is_root(reader); i++) {
        if (span_is(span_of(unit ? unit : "millimeter"), units[i])) {
            reader->whole->asset->unit = units[i];
        }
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
    const char *group = xml_attribute(attributes, "pid");
    const char *index = xml_attribute(attributes, "pindex");
    snprintf(reader->usual_group, sizeof reader->usual_group, "%s", group ? group : "");
    reader->usual =
        properties_get(&reader->properties, properties_find_group(&reader->properties, group),
                       index ? parse_xml_index(index) : 0);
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
    zip_int64_t part = path && path[0] ? package_find(reader->whole->archive, path) : reader->entry;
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
    component placed;
    if (!read_reference(reader, attributes, &placed, why)) {
        return;
    }
    if (!(in_build ? ARRAY_PUSH(table->items, placed) : ARRAY_PUSH(table->components, placed))) {
        out_of_memory(why);
    } else if (!in_build) {
        table->objects.items[reader->object].component_count++;
    }
}

static void read_vertex(part_reader *reader, const char **attributes, failure *why) {
    static const char *const names[] = {"x", "y", "z"};
    double xyz[3] = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const char *value = xml_attribute(attributes, names[axis]);
        span text = span_of(value ? value : "");
        if (!take_number(&text, &xyz[axis])) {
            record_failure(why, "a vertex's %s is missing or is not a number", names[axis]);
        }
    }
    builder_add_position(&reader->builder, pvy_xyz(xyz[0], xyz[1], xyz[2]));
}

// Corners in a row mostly have one colour, and then share its entry.
static corner paint_corner(part_reader *reader, uint32_t vertex, property paint) {
    mesh_builder *builder = &reader->builder;
    corner painted = {{vertex, NO_INDEX, NO_INDEX, NO_INDEX}};
    rgba8 color = is_color(paint.color) ? paint.color : reader->usual.color;
    if (is_color(color)) {
        size_t count = builder->mesh.colors.count;
        if (count == 0 ||
            memcmp(&builder->mesh.colors.items[count - 1], &color, sizeof color) != 0) {
            builder_add_color(builder, color);
        }
        painted.index[COLOR] = (uint32_t)builder->mesh.colors.count - 1;
    }
    if (paint.material != PLAIN_MATERIAL) {
        painted.index[UV] = (uint32_t)builder->mesh.uvs.count;
        builder_add_uv(builder, (double)paint.uv.x, (double)paint.uv.y);
    }
    return painted;
}

static void read_triangle(part_reader *reader, const char **attributes, failure *why) {
    static const char *const names[3][2] = {{"v1", "p1"}, {"v2", "p2"}, {"v3", "p3"}};
    const char *first_index = xml_attribute(attributes, "p1");
    const char *id = xml_attribute(attributes, "pid");
    const property_group *group =
        first_index ? properties_find_group(&reader->properties, id ? id : reader->usual_group)
                    : NULL;
    for (int i = 0; i < 3; i++) {
        const char *written = xml_attribute(attributes, names[i][0]);
        size_t vertex = parse_xml_index(written);
        if (vertex >= reader->builder.mesh.positions.count) {
            record_failure(why, "a triangle uses vertex \"%.20s\", but its mesh has %zu",
                           written ? written : "", reader->builder.mesh.positions.count);
            return;
        }
        const char *index = group ? xml_attribute(attributes, names[i][1]) : NULL;
        property paint = group ? properties_get(&reader->properties, group,
                                                parse_xml_index(index ? index : first_index))
                               : reader->usual;
        reader->builder.material = i == 0 ? paint.material : reader->builder.material;
        builder_add_corner(&reader->builder, paint_corner(reader, (uint32_t)vertex, paint));
    }
    builder_end_polygon(&reader->builder);
}

static void on_begin(void *context, const char *name, const char **attributes, failure *why) {
    part_reader *reader = context;
    bool in_object = reader->object != NO_INDEX;
    if (reader->in_mesh) {
        if (strcmp(name, "vertex") == 0) {
            read_vertex(reader, attributes, why);
        } else if (strcmp(name, "triangle") == 0) {
            read_triangle(reader, attributes, why);
        } else if (strcmp(name, "beamlattice") == 0) {
            asset_warn(reader->whole->asset, "beam lattices are not drawn");
        }
    } else if (strcmp(name, in_object ? "component" : "item") == 0 &&
               (in_object || is_root(reader))) {
        read_placement(reader, attributes, !in_object, why);
    } else if (in_object) {
        reader->in_mesh = strcmp(name, "mesh") == 0;
    } else if (strcmp(name, "object") == 0) {
        begin_object(reader, attributes, why);
    } else if (strcmp(name, "model") == 0) {
        read_model(reader, attributes, why);
    } else {
        properties_read_element(&reader->properties, name, attributes, why);
    }
}

static void on_end(void *context, const char *name, failure *why) {
    part_reader *reader = context;
    struct asset *asset = reader->whole->asset;
    if (reader->in_mesh && strcmp(name, "mesh") == 0) {
        if (builder_finish(&reader->builder, why) &&
            asset_add_mesh(asset, &reader->builder.mesh, why)) {
            reader->whole->objects.objects.items[reader->object].mesh =
                (uint32_t)asset->meshes.count - 1;
        }
        builder_free(&reader->builder);
        reader->in_mesh = false;
    } else if (!reader->in_mesh && strcmp(name, "object") == 0) {
        reader->object = NO_INDEX;
    }
}

bool read_model_part(package_model *whole, zip_int64_t entry, failure *why) {
    part_reader reader = {
        .whole = whole,
        .entry = entry,
        .properties = {.archive = whole->archive, .asset = whole->asset, .images = whole->images},
        .object = NO_INDEX};
    bool read =
        package_parse(whole->archive, entry, (xml_handlers){on_begin, on_end}, &reader, why);
    properties_free(&reader.properties);
    builder_free(&reader.builder);
    return read;
}
