#include "formats/3mf/mesh_reader.h"

#include "formats/3mf/paint.h"

#include <stdlib.h>

void read_vertex(mesh_reader *reader, const char **attributes, failure *why) {
    static const char *const names[] = {"x", "y", "z"};
    double xyz[3] = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        span text = xml_attribute_text(attributes, names[axis]);
        if (!take_number(&text, &xyz[axis])) {
            record_failure(why, "a vertex's %s is missing or is not a number", names[axis]);
        }
    }
    builder_add_position(&reader->builder, pvy_xyz(xyz[0], xyz[1], xyz[2]));
    reader->vertex_count++;
}

static corner make_corner(mesh_reader *reader, uint32_t vertex, property look) {
    mesh_builder *builder = &reader->builder;
    bool has_own = is_color(look.color) || look.hides_default;
    corner made = {{vertex, enter_color(builder, has_own ? look.color : reader->usual.color),
                    NO_INDEX, NO_INDEX}};
    if (look.material != PLAIN_MATERIAL) {
        made.index[UV] = (uint32_t)builder->mesh.uvs.count;
        builder_add_uv(builder, (double)look.uv.x, (double)look.uv.y);
    }
    return made;
}

static void add_triangle(mesh_reader *reader, const uint32_t vertices[3], const char **attributes) {
    static const char *const names[] = {"p1", "p2", "p3"};
    const char *first_index = xml_attribute(attributes, "p1");
    const char *id = first_index ? xml_attribute(attributes, "pid") : NULL;
    const property_group *group =
        first_index ? properties_find_group(reader->properties, id ? id : reader->usual_group)
                    : NULL;
    bool has_gradient = group && xml_attribute(attributes, "p2") && xml_attribute(attributes, "p3");
    for (int i = 0; i < 3; i++) {
        const char *index = has_gradient ? xml_attribute(attributes, names[i]) : first_index;
        property look = group ? properties_get(reader->properties, group, parse_xml_index(index))
                              : reader->usual;
        reader->builder.material = i == 0 ? look.material : reader->builder.material;
        builder_add_corner(&reader->builder, make_corner(reader, vertices[i], look));
    }
    builder_end_polygon(&reader->builder);
}

// False if the triangle has no paint, or none that can be read.
static bool add_painted(mesh_reader *reader, const uint32_t vertices[3], const char **attributes) {
    // Nearly all triangles have only their three vertices, each as a name and a value.
    if (!attributes[6]) {
        return false;
    }
    const char *code = xml_attribute(attributes, "paint_color");
    code = code ? code : xml_attribute(attributes, "mmu_segmentation");
    reader->builder.material = PLAIN_MATERIAL;
    return code && add_painted_triangle(&reader->builder, vertices, span_of(code),
                                        &reader->project->filaments);
}

// Finds the next triangle's volume, and makes that volume's range the last. False if it is not
// printed.
static bool enter_volume(mesh_reader *reader, failure *why) {
    size_t triangle = reader->triangle_count++;
    slice all = reader->settings ? reader->settings->volumes : (slice){0, 0};
    const slicer_volume *volumes = reader->project->volumes.items;
    while (reader->volume < all.count &&
           volumes[all.first + reader->volume].triangles.end <= triangle) {
        reader->volume++;
    }
    bool inside = reader->volume < all.count &&
                  volumes[all.first + reader->volume].triangles.first <= triangle;
    if (inside && !volumes[all.first + reader->volume].printed) {
        return false;
    }
    size_t first = reader->builder.corner_count;
    corner_range range = {
        .first = first, .end = first, .piece = inside ? reader->volume : all.count};
    size_t count = reader->ranges.count;
    return (count > 0 && reader->ranges.items[count - 1].piece == range.piece) ||
           ARRAY_PUSH(reader->ranges, range) || out_of_memory(why);
}

void read_triangle(mesh_reader *reader, const char **attributes, failure *why) {
    static const char *const names[] = {"v1", "v2", "v3"};
    uint32_t vertices[3];
    for (int i = 0; i < 3; i++) {
        const char *written = xml_attribute(attributes, names[i]);
        size_t vertex = parse_xml_index(written);
        if (vertex >= reader->vertex_count) {
            record_failure(why, "a triangle uses vertex \"%.20s\", but its mesh has %zu",
                           written ? written : "", reader->vertex_count);
            return;
        }
        vertices[i] = (uint32_t)vertex;
    }
    if (!reader->builder.stopped && enter_volume(reader, why)) {
        if (!add_painted(reader, vertices, attributes)) {
            add_triangle(reader, vertices, attributes);
        }
        corner_range *range = &reader->ranges.items[reader->ranges.count - 1];
        subdivided_triangle added = {
            range->end, reader->builder.corner_count, {vertices[0], vertices[1], vertices[2]}};
        range->subdivisions += (uint32_t)((added.end_corner - added.first_corner) / 3 - 1);
        range->end = added.end_corner;
        if (added.end_corner > added.first_corner + 3 && !ARRAY_PUSH(reader->subdivided, added)) {
            out_of_memory(why);
        }
    }
}

// Whether this many more triangles are printed, and belong with the latest one.
static bool continues_range(const mesh_reader *reader, size_t count) {
    slice all = reader->settings ? reader->settings->volumes : (slice){0, 0};
    if (reader->volume == all.count) {
        return true;
    }
    const slicer_volume *volume = &reader->project->volumes.items[all.first + reader->volume];
    bool inside = volume->triangles.first < reader->triangle_count;
    size_t end = reader->triangle_count + count;
    return end <= volume->triangles.end &&
           (inside ? volume->printed : end <= volume->triangles.first);
}

static bool read_plain_triangles(mesh_reader *reader, const uint32_t *corners, size_t count) {
    enum { AT_ONCE = 512 };
    mesh_builder *builder = &reader->builder;
    if (builder->stopped || reader->usual.material != PLAIN_MATERIAL ||
        !continues_range(reader, count) ||
        find_index_range(corners, 3 * count).end > reader->vertex_count) {
        return false;
    }
    uint32_t color = enter_color(builder, reader->usual.color);
    uint32_t colors[3 * AT_ONCE];
    for (size_t i = 0; color != NO_INDEX && i < COUNT_OF(colors) && i < 3 * count; i++) {
        colors[i] = color;
    }
    for (size_t first = 0; first < count; first += AT_ONCE) {
        const uint32_t *const indices[ATTRIBUTE_COUNT] = {
            [POSITION] = corners + 3 * first, [COLOR] = color == NO_INDEX ? NULL : colors};
        builder_add_polygons(builder, indices, 3,
                             count - first < AT_ONCE ? count - first : AT_ONCE);
    }
    reader->triangle_count += count;
    reader->ranges.items[reader->ranges.count - 1].end = builder->corner_count;
    return true;
}

bool read_plain_run(mesh_reader *reader, const plain_elements *found, const plain_run *run) {
    if (run->kind == PLAIN_TRIANGLES) {
        return read_plain_triangles(reader, found->triangles.items[run->first], run->count);
    }
    for (size_t i = 0; i < run->count; i++) {
        const double *xyz = found->vertices.items[run->first + i];
        builder_add_position(&reader->builder, pvy_xyz(xyz[0], xyz[1], xyz[2]));
    }
    reader->vertex_count += run->count;
    return true;
}

// Appends the file's triangles in one range to the piece. `next` is the first subdivided one that
// has not been passed.
static bool add_whole_triangles(const mesh_reader *reader, corner_range range, size_t *next,
                                struct mesh *piece) {
    const struct mesh *mesh = &reader->builder.mesh;
    bool added = true;
    for (size_t first = range.first; added && first < range.end;) {
        const subdivided_triangle *split = &reader->subdivided.items[*next];
        bool is_split = *next < reader->subdivided.count && split->first_corner == first;
        float3 corners[3];
        bool finite = true;
        for (size_t i = 0; i < 3; i++) {
            corners[i] =
                mesh->positions
                    .items[is_split ? split->vertices[i] : mesh_index(mesh, POSITION, first + i)];
            finite &= isfinite(pvy_length(widen(corners[i]))) != 0;
        }
        added = !finite || ARRAY_APPEND(piece->whole_triangles, corners, 3);
        first = is_split ? split->end_corner : first + 3;
        *next += is_split ? 1 : 0;
    }
    return added;
}

// mesh_split takes the builder's mesh over if there is only one piece, so that one's go there.
static bool keep_whole_triangles(mesh_reader *reader, struct mesh *pieces) {
    const corner_range *ranges = reader->ranges.items;
    bool kept = true;
    size_t next = 0;
    for (size_t i = 0; kept && reader->subdivided.count > 0 && i < reader->ranges.count; i++) {
        kept = add_whole_triangles(reader, ranges[i], &next,
                                   reader->ranges.count == 1 ? &reader->builder.mesh
                                                             : &pieces[ranges[i].piece]);
    }
    return kept;
}

bool finish_mesh(mesh_reader *reader, struct asset *asset, slice *meshes, failure *why) {
    *meshes = (slice){(uint32_t)asset->meshes.count,
                      reader->settings ? reader->settings->volumes.count + 1 : 1};
    struct mesh *pieces =
        builder_finish(&reader->builder, why) ? calloc(meshes->count, sizeof *pieces) : NULL;
    if (!pieces) {
        return out_of_memory(why);
    }
    bool added =
        (keep_whole_triangles(reader, pieces) &&
         mesh_split(&reader->builder.mesh, reader->ranges.items, reader->ranges.count, pieces)) ||
        out_of_memory(why);
    for (size_t i = 0; i < meshes->count; i++) {
        added = added && asset_add_mesh(asset, &pieces[i], why);
        mesh_free(&pieces[i]);
    }
    free(pieces);
    return added;
}

void mesh_reader_clear(mesh_reader *reader) {
    builder_free(&reader->builder);
    free(reader->ranges.items);
    free(reader->subdivided.items);
    size_t kept = offsetof(mesh_reader, builder);
    memset((char *)reader + kept, 0, sizeof *reader - kept);
}
