#include "formats/cad/answer.h"

#include "formats/cad/patches.h"
#include "geometry/builder.h"

#include <stdlib.h>

#define DAMAGED "the answer of pivotry-cad is damaged"

typedef struct cad_reader {
    reading *source;
    name_map materials; // By colour and patch.
    uint32_t ancestors[MOST_NODE_DEPTH];
    uint32_t depth; // How many of those there are.
} cad_reader;

typedef struct shape_arrays {
    cad_shape counts;
    cad_face *faces;
    cad_boundary *boundaries;
    uint32_t *corners;
} shape_arrays;

typedef struct face_run {
    uint32_t material;
    size_t first, count; // Triangles.
} face_run;

static bool take_record(reading *source, void *record, size_t size) {
    const char *bytes = input_take(&source->file, size);
    if (bytes) {
        memcpy(record, bytes, size);
    }
    return bytes || FAIL(source->why, DAMAGED);
}

// Released with free. Null on failure.
static void *take_array(reading *source, size_t count, size_t item_size) {
    if (count > input_remaining(&source->file) / item_size) {
        record_failure(source->why, DAMAGED);
        return NULL;
    }
    void *items = malloc(count * item_size + 1);
    if (!(items ? take_record(source, items, count * item_size) : out_of_memory(source->why))) {
        free(items);
        return NULL;
    }
    return items;
}

static bool take_vertices(reading *source, size_t count, mesh_builder *builder) {
    for (size_t i = 0; i < count; i++) {
        cad_vertex vertex;
        if (!take_record(source, &vertex, sizeof vertex)) {
            return false;
        }
        builder_add_position(builder,
                             pvy_xyz(vertex.position[0], vertex.position[1], vertex.position[2]));
        builder_add_normal(builder, pvy_xyz(vertex.normal[0], vertex.normal[1], vertex.normal[2]));
    }
    return true;
}

static size_t count_corners(cad_shape counts) {
    return 3 * (size_t)counts.triangle_count + 2 * (size_t)counts.line_count;
}

static bool is_consistent(const shape_arrays *shape) {
    cad_shape counts = shape->counts;
    size_t triangles = 0;
    for (size_t i = 0; i < counts.face_count; i++) {
        triangles += shape->faces[i].triangle_count;
    }
    bool consistent = triangles == counts.triangle_count;
    for (size_t i = 0; i < counts.boundary_count; i++) {
        consistent &= find_index_range(shape->boundaries[i].faces, 2).end <= counts.face_count;
    }
    for (size_t i = 0; i < count_corners(counts); i++) {
        consistent &= shape->corners[i] < counts.vertex_count;
    }
    return consistent;
}

static bool take_shape(reading *source, shape_arrays *shape, mesh_builder *builder) {
    const cad_shape *counts = &shape->counts;
    if (!take_record(source, &shape->counts, sizeof shape->counts)) {
        return false;
    }
    shape->faces = take_array(source, counts->face_count, sizeof *shape->faces);
    shape->boundaries = take_array(source, counts->boundary_count, sizeof *shape->boundaries);
    if (!shape->faces || !shape->boundaries ||
        !take_vertices(source, counts->vertex_count, builder)) {
        return false;
    }
    shape->corners = take_array(source, count_corners(*counts), sizeof *shape->corners);
    return shape->corners && (is_consistent(shape) || FAIL(source->why, DAMAGED));
}

static bool find_material(cad_reader *reader, const cad_face *face, uint8_t patch,
                          uint32_t *number) {
    const float *light = face->color;
    rgba8 color = encode_color((linear_color){light[0], light[1], light[2], light[3]});
    const uint8_t key[] = {color.r, color.g, color.b, color.a, patch};
    uint32_t *entry = name_map_enter(&reader->materials, SPAN_OF_VALUE(key));
    struct material material = plain_material();
    material.factors.patch_id = patch;
    if (color.a > 0) {
        material.factors.base = decode_color(color);
        material.alpha = color.a < 255 ? ALPHA_BLEND : ALPHA_OPAQUE;
        material.plain = false;
    }
    if (!entry ||
        (*entry == NOT_IN_MAP && !asset_add_material(reader->source->asset, material, entry))) {
        return false;
    }
    *number = *entry;
    return true;
}

static int compare_runs(const void *first, const void *second) {
    const face_run *a = first;
    const face_run *b = second;
    return a->material == b->material ? (a->first > b->first) - (a->first < b->first)
                                      : (a->material > b->material) - (a->material < b->material);
}

// They go in order of material, so that there are few submeshes. False if memory ran out.
static bool add_faces(cad_reader *reader, const shape_arrays *shape, mesh_builder *builder) {
    uint32_t count = shape->counts.face_count;
    uint8_t *patches = choose_patches(shape->boundaries, shape->counts.boundary_count, count,
                                      (uint32_t)reader->source->asset->meshes.count);
    face_run *runs = calloc((size_t)count + 1, sizeof *runs);
    bool added = patches && runs;
    for (size_t i = 0, first = 0; added && i < count; first += runs[i++].count) {
        runs[i] = (face_run){.first = first, .count = shape->faces[i].triangle_count};
        added = find_material(reader, &shape->faces[i], patches[i], &runs[i].material);
    }
    if (added) {
        qsort(runs, count, sizeof *runs, compare_runs);
    }
    for (size_t i = 0; added && i < count; i++) {
        builder->material = runs[i].material;
        for (size_t j = 0; j < 3 * runs[i].count; j++) {
            builder_add_corner(builder, vertex_corner(shape->corners[3 * runs[i].first + j]));
            if (j % 3 == 2) {
                builder_end_polygon(builder);
            }
        }
    }
    free(patches);
    free(runs);
    return added;
}

static void add_lines(const shape_arrays *shape, mesh_builder *builder) {
    const uint32_t *corners = &shape->corners[3 * (size_t)shape->counts.triangle_count];
    builder->material = PLAIN_MATERIAL;
    for (size_t i = 0; i < shape->counts.line_count; i++) {
        builder_add_corner(builder, vertex_corner(corners[2 * i]));
        builder_add_corner(builder, vertex_corner(corners[2 * i + 1]));
        builder_end_polyline(builder);
    }
}

static bool read_shape(cad_reader *reader) {
    reading *source = reader->source;
    shape_arrays shape = {0};
    mesh_builder builder = {0};
    bool read = take_shape(source, &shape, &builder) &&
                (add_faces(reader, &shape, &builder) || out_of_memory(source->why));
    if (read) {
        add_lines(&shape, &builder);
    }
    read = read && builder_finish(&builder, source->why) &&
           asset_add_mesh(source->asset, &builder.mesh, source->why);
    builder_free(&builder);
    free(shape.faces);
    free(shape.boundaries);
    free(shape.corners);
    return read;
}

static bool read_node(cad_reader *reader) {
    reading *source = reader->source;
    struct asset *asset = source->asset;
    cad_node record;
    if (!take_record(source, &record, sizeof record)) {
        return false;
    }
    const char *name = input_take(&source->file, record.name_size);
    bool is_new = record.first_shape == asset->meshes.count;
    if (!name || record.depth > reader->depth ||
        (!is_new && (size_t)record.first_shape + record.shape_count > asset->meshes.count)) {
        return FAIL(source->why, DAMAGED);
    }
    if (record.depth == MOST_NODE_DEPTH) {
        return FAIL(source->why, "assemblies nest deeper than the limit of %d", MOST_NODE_DEPTH);
    }
    struct node node = make_node(record.depth > 0 ? reader->ancestors[record.depth - 1] : NO_INDEX,
                                 asset_add_name(asset, (span){name, name + record.name_size}));
    for (size_t i = 0; i < 12; i++) {
        node.transform.m[4 * (i % 4) + i / 4] = record.rows[i / 4][i % 4];
    }
    node.meshes = (slice){record.first_shape, record.shape_count};
    reader->ancestors[record.depth] = (uint32_t)asset->nodes.count;
    reader->depth = record.depth + 1;
    bool read = true;
    for (uint32_t i = 0; read && is_new && i < record.shape_count; i++) {
        read = read_shape(reader);
    }
    return read && asset_add_node(asset, &node, source->why);
}

bool read_cad_records(reading *source) {
    cad_reader reader = {.source = source};
    bool read = true;
    while (read && input_remaining(&source->file) > 0) {
        read = read_node(&reader);
    }
    name_map_free(&reader.materials);
    const struct asset *asset = source->asset;
    double instances = 0;
    double corners = 0;
    for (size_t i = 0; read && i < asset->nodes.count; i++) {
        slice meshes = asset->nodes.items[i].meshes;
        instances += meshes.count;
        for (uint32_t j = 0; j < meshes.count; j++) {
            corners += (double)mesh_corner_count(&asset->meshes.items[meshes.first + j]);
        }
    }
    return read && check_drawn_totals(instances, corners / 3, source->why);
}
