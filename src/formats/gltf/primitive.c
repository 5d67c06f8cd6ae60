#include "formats/gltf/primitive.h"

#include "formats/gltf/streams.h"

#include <stdlib.h>

typedef enum draw_mode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_STRIP,
    MODE_FAN,
    MODE_COUNT
} draw_mode;

static size_t mode_of(const json_t *primitive) {
    return gltf_size(json_object_get(primitive, "mode"), MODE_TRIANGLES);
}

static primitive_kind kind_of(size_t mode) {
    if (mode == MODE_POINTS) {
        return POINTS;
    }
    return mode < MODE_TRIANGLES ? LINES : TRIANGLES;
}

static size_t primitives_from(size_t mode, size_t elements) {
    primitive_kind kind = kind_of(mode);
    if (elements < kind) {
        return 0;
    }
    if (mode == MODE_LINES || mode == MODE_TRIANGLES) {
        return elements / kind;
    }
    return mode == MODE_LOOP ? elements : elements - (kind - 1);
}

size_t gltf_claimed_primitives(const gltf *file, const json_t *primitive) {
    const json_t *positions = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    const json_t *indices = json_object_get(primitive, "indices");
    return positions ? primitives_from(mode_of(primitive),
                                       gltf_claimed_count(file, indices ? indices : positions))
                     : 0;
}

// Which element a corner of the unrolled primitives is. Every other triangle of a strip is
// reversed.
static size_t element_of(size_t mode, size_t corner, size_t elements) {
    size_t triangle = corner / 3;
    size_t within = corner % 3;
    switch (mode) {
    case MODE_LOOP:
    case MODE_LINE_STRIP:
        return (corner + 1) / 2 % elements;
    case MODE_STRIP:
        return triangle + (triangle % 2 && within ? 3 - within : within);
    case MODE_FAN:
        return within ? triangle + within : 0;
    default:
        return corner;
    }
}

// False unless they are a plain list, of vertices that exist.
static bool copy_indices(const streams *data, size_t mode, size_t corners, uint32_t *indices,
                         index_range *used) {
    if (mode != MODE_TRIANGLES || !data->indexed) {
        return false;
    }
    if (accessor_is_plain(&data->indices, NUMBER_UINT32, 1)) {
        memcpy(indices, data->indices.data, corners * sizeof *indices);
    } else if (accessor_is_plain(&data->indices, NUMBER_UINT16, 1)) {
        for (size_t i = 0; i < corners; i++) {
            indices[i] = load_uint16(data->indices.data + i * sizeof(uint16_t));
        }
    } else {
        return false;
    }
    *used = find_index_range(indices, corners);
    return used->end <= data->attributes[POSITION].count;
}

static bool read_indices(gltf *file, const streams *data, size_t mode, struct mesh *mesh,
                         index_range *used) {
    size_t vertex_count = data->attributes[POSITION].count;
    size_t elements = data->indexed ? data->indices.count : vertex_count;
    size_t corners = mesh_corner_count(mesh);
    index_array *indices = &mesh->indices[POSITION];
    if (!ARRAY_RESERVE(*indices, corners)) {
        return out_of_memory(file->why);
    }
    if (copy_indices(data, mode, corners, indices->items, used)) {
        indices->count = corners;
        return true;
    }
    *used = (index_range){vertex_count, 0};
    for (size_t corner = 0; corner < corners; corner++) {
        size_t element = element_of(mode, corner, elements);
        double index = (double)element;
        accessor_get(&data->indices, element, &index, 1);
        if (!(index >= 0 && index < (double)vertex_count)) {
            return FAIL(file->why, "a primitive uses vertex %.15g, but has %zu", index,
                        vertex_count);
        }
        uint32_t vertex = (uint32_t)index;
        used->first = vertex < used->first ? vertex : used->first;
        used->end = vertex >= used->end ? (size_t)vertex + 1 : used->end;
        indices->items[indices->count++] = vertex;
    }
    return true;
}

static bool add_deformer(gltf *file, const streams *data, const gltf_mesh_use *use, size_t vertices,
                         struct mesh *mesh) {
    size_t sets = use->skinned ? MOST_JOINT_SETS : 0;
    while (sets > 0 && data->weights[sets - 1].count == 0) {
        sets--;
    }
    size_t targets = use->morphs_vary ? data->morphs.count : 0;
    if (!use->skinned && targets == 0) {
        return true;
    }
    if (!gltf_may_store(file, vertices *
                                  (4 * sets * sizeof(influence) + targets * sizeof(morph_delta)))) {
        return false;
    }
    mesh->deformer = malloc(sizeof *mesh->deformer);
    if (!mesh->deformer) {
        return out_of_memory(file->why);
    }
    *mesh->deformer =
        (struct deformer){4 * sets, targets, calloc(vertices * 4 * sets + 1, sizeof(influence)),
                          calloc(vertices * targets + 1, sizeof(morph_delta))};
    return (mesh->deformer->influences && mesh->deformer->deltas) || out_of_memory(file->why);
}

// `vertex` is the number in the file, and `place` that in the mesh.
static void fill_deformer(const streams *data, size_t vertex, size_t place,
                          struct deformer *deformer) {
    influence *next = &deformer->influences[place * deformer->influence_count];
    for (size_t set = 0; set < deformer->influence_count / 4; set++) {
        double joints[4] = {0};
        double weights[4] = {0};
        accessor_get(&data->joints[set], vertex, joints, 4);
        accessor_get(&data->weights[set], vertex, weights, 4);
        for (int i = 0; i < 4; i++) {
            bool valid = joints[i] >= 0 && joints[i] < NO_INDEX;
            *next++ = (influence){valid ? (uint32_t)joints[i] : NO_INDEX, (float)weights[i]};
        }
    }
    for (size_t i = 0; i < deformer->target_count; i++) {
        const morph *target = &data->morphs.items[i];
        deformer->deltas[place * deformer->target_count + i] =
            (morph_delta){narrow(accessor_vector(&target->positions, vertex)),
                          narrow(accessor_vector(&target->normals, vertex))};
    }
}

// This function and the next add to arrays that have room.
static void add_vertex(const streams *data, size_t vertex, struct mesh *mesh) {
    pvy_vec3 position = accessor_vector(&data->attributes[POSITION], vertex);
    pvy_vec3 normal = accessor_vector(&data->attributes[NORMAL], vertex);
    bool bakes_morphs = !mesh->deformer || mesh->deformer->target_count == 0;
    for (size_t i = 0; bakes_morphs && i < data->morphs.count; i++) {
        const morph *target = &data->morphs.items[i];
        position =
            pvy_add_scaled(position, accessor_vector(&target->positions, vertex), target->weight);
        normal = pvy_add_scaled(normal, accessor_vector(&target->normals, vertex), target->weight);
    }
    if (mesh->deformer) {
        fill_deformer(data, vertex, mesh->positions.count, mesh->deformer);
    }
    mesh->positions.items[mesh->positions.count++] = narrow(position);
    if (mesh->normals.items) {
        mesh->normals.items[mesh->normals.count++] = narrow(normal);
    }
}

static void add_paint(const streams *data, size_t vertex, struct mesh *mesh) {
    if (mesh->uvs.items) {
        float3 uv = narrow(accessor_vector(&data->attributes[UV], vertex));
        mesh->uvs.items[mesh->uvs.count++] = (float2){uv.x, uv.y};
    }
    if (mesh->second_uvs.items) {
        float3 uv = narrow(accessor_vector(&data->second_uvs, vertex));
        mesh->second_uvs.items[mesh->second_uvs.count++] = (float2){uv.x, uv.y};
    }
    if (mesh->tangents.items) {
        double values[4] = {0, 0, 0, 1};
        accessor_get(&data->tangents, vertex, values, 4);
        mesh->tangents.items[mesh->tangents.count++] = (struct tangent){
            narrow(pvy_xyz(values[0], values[1], values[2])), values[3] < 0 ? -1 : 1};
    }
    if (mesh->colors.items) {
        double rgba[4] = {1, 1, 1, 1};
        accessor_get(&data->attributes[COLOR], vertex, rgba, 4);
        rgba8 color = data->screen_colors
                          ? color_from_fractions(pvy_xyz(rgba[0], rgba[1], rgba[2]), 1)
                          : encode_color((linear_color){(float)rgba[0], (float)rgba[1],
                                                        (float)rgba[2], (float)rgba[3]});
        color.b |= is_color(color) ? 0 : 1; // Clear black must not pass for no colour.
        mesh->colors.items[mesh->colors.count++] =
            data->screen_colors && rgba[3] == 0 ? NO_COLOR : color;
    }
}

// False unless the positions and normals are plain floats that nothing poses.
static bool copy_vertices(const streams *data, index_range used, struct mesh *mesh) {
    const accessor *positions = &data->attributes[POSITION];
    const accessor *normals = &data->attributes[NORMAL];
    size_t skipped = used.first * sizeof(float3);
    size_t count = used.end - used.first;
    return data->morphs.count == 0 && !mesh->deformer &&
           accessor_is_plain(positions, NUMBER_FLOAT, 3) &&
           (normals->count == 0 ||
            (accessor_is_plain(normals, NUMBER_FLOAT, 3) && normals->count >= used.end &&
             ARRAY_APPEND(mesh->normals, normals->data + skipped, count))) &&
           ARRAY_APPEND(mesh->positions, positions->data + skipped, count);
}

static size_t vertex_bytes(const streams *data) {
    return sizeof(float3) + (data->attributes[NORMAL].count ? sizeof(float3) : 0) +
           (data->attributes[COLOR].count ? sizeof(rgba8) : 0) +
           (data->attributes[UV].count ? sizeof(float2) : 0) +
           (data->second_uvs.count ? sizeof(float2) : 0) +
           (data->tangents.count ? sizeof(struct tangent) : 0);
}

// Primitives may share one huge accessor and each use a little of it, so only that is read: the
// range of vertices that is used, or one vertex for each corner if that is fewer.
static bool read_vertices(gltf *file, const streams *data, const gltf_mesh_use *use,
                          index_range used, struct mesh *mesh) {
    index_array *indices = &mesh->indices[POSITION];
    bool by_corner = used.end - used.first >= indices->count;
    size_t count = by_corner ? indices->count : used.end - used.first;
    // A morph target that is baked in counts as a byte, to bound the time too.
    size_t baked = use->morphs_vary ? 0 : data->morphs.count;
    if (!gltf_may_store(file, count * (vertex_bytes(data) + baked))) {
        return false;
    }
    if (!ARRAY_RESERVE(mesh->positions, count) ||
        (data->attributes[NORMAL].count && !ARRAY_RESERVE(mesh->normals, count)) ||
        (data->attributes[COLOR].count && !ARRAY_RESERVE(mesh->colors, count)) ||
        (data->attributes[UV].count && !ARRAY_RESERVE(mesh->uvs, count)) ||
        (data->second_uvs.count && !ARRAY_RESERVE(mesh->second_uvs, count)) ||
        (data->tangents.count && !ARRAY_RESERVE(mesh->tangents, count))) {
        return out_of_memory(file->why);
    }
    if (!add_deformer(file, data, use, count, mesh)) {
        return false;
    }
    bool copied = !by_corner && copy_vertices(data, used, mesh);
    bool painted =
        mesh->uvs.items || mesh->colors.items || mesh->second_uvs.items || mesh->tangents.items;
    for (size_t i = 0; i < count && (!copied || painted); i++) {
        size_t vertex = by_corner ? indices->items[i] : used.first + i;
        if (!copied) {
            add_vertex(data, vertex, mesh);
        }
        add_paint(data, vertex, mesh);
    }
    if (by_corner) {
        file->bytes_stored -= indices->count * sizeof *indices->items;
        free(indices->items);
        *indices = (index_array){0};
    }
    for (size_t corner = 0; used.first > 0 && corner < indices->count; corner++) {
        indices->items[corner] -= (uint32_t)used.first;
    }
    return true;
}

static bool make_mesh(gltf *file, const streams *data, size_t mode, const gltf_mesh_use *use,
                      uint32_t material_number, struct mesh *mesh) {
    mode = data->draco && mode == MODE_STRIP ? MODE_TRIANGLES : mode; // Draco always gives a list.
    size_t vertex_count = data->attributes[POSITION].count;
    size_t count = primitives_from(mode, data->indexed ? data->indices.count : vertex_count);
    if (count == 0 || vertex_count == 0) {
        return true;
    }
    index_range used;
    return gltf_may_store(file, count * kind_of(mode) * sizeof(uint32_t)) &&
           (mesh_extend(mesh, kind_of(mode), material_number, count) || out_of_memory(file->why)) &&
           read_indices(file, data, mode, mesh, &used) &&
           read_vertices(file, data, use, used, mesh);
}

bool gltf_add_primitive(gltf *file, const json_t *primitive, const gltf_mesh_use *use) {
    if (mode_of(primitive) >= MODE_COUNT) {
        return FAIL(file->why, "a primitive has an unknown mode");
    }
    gltf_surface surface;
    streams data = {0};
    struct mesh mesh = {0};
    bool added = gltf_read_surface(file, primitive, &surface) &&
                 gltf_open_streams(file, primitive, &surface, use, &data) &&
                 make_mesh(file, &data, mode_of(primitive), use, surface.material, &mesh) &&
                 asset_add_mesh(file->source->asset, &mesh, file->why);
    gltf_free_streams(&data);
    mesh_free(&mesh);
    return added;
}
