#include "geometry/mesh.h"

#include <stdlib.h>
#include <string.h>

// For the loops that read a whole model. Before AVX2, x86 has no quick unsigned minimum.
#if defined __x86_64__ && !defined __SANITIZE_THREAD__ // It cannot start with such a choice.
#define ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define ALSO_FOR_AVX2
#endif

ALSO_FOR_AVX2 static index_range scan_indices(const uint32_t *indices, size_t count) {
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t i = 0; i < count; i++) {
        least = indices[i] < least ? indices[i] : least;
        most = indices[i] > most ? indices[i] : most;
    }
    return (index_range){least, (size_t)most + 1};
}

index_range find_index_range(const uint32_t *indices, size_t count) {
    return scan_indices(indices, count);
}

size_t mesh_corner_count(const struct mesh *mesh) {
    if (mesh->submeshes.count == 0) {
        return 0;
    }
    const struct submesh *last = &mesh->submeshes.items[mesh->submeshes.count - 1];
    return last->first_corner + last->count * last->kind;
}

const struct submesh *mesh_find_submesh(const struct mesh *mesh, size_t corner) {
    const struct submesh *submesh = mesh->submeshes.items;
    for (size_t count = mesh->submeshes.count; count > 1; count -= count / 2) {
        submesh += submesh[count / 2].first_corner <= corner ? count / 2 : 0;
    }
    return submesh;
}

bool mesh_extend(struct mesh *mesh, primitive_kind kind, uint32_t material, size_t count) {
    if (mesh->submeshes.count > 0) {
        struct submesh *last = &mesh->submeshes.items[mesh->submeshes.count - 1];
        if (last->kind == kind && last->material == material) {
            last->count += count;
            return true;
        }
    }
    struct submesh submesh = {kind, material, mesh_corner_count(mesh), count};
    return count == 0 || ARRAY_PUSH(mesh->submeshes, submesh);
}

void mesh_count_primitives(const struct mesh *mesh, size_t counts[TRIANGLES + 1]) {
    size_t before = counts[TRIANGLES];
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        counts[mesh->submeshes.items[i].kind] += mesh->submeshes.items[i].count;
    }
    // Subdivided triangles may have been dropped since.
    size_t triangles = counts[TRIANGLES] - before;
    counts[TRIANGLES] -= mesh->subdivisions < triangles ? mesh->subdivisions : 0;
}

#define ARRAY_BYTES(field) (mesh->field.count * sizeof *mesh->field.items)

size_t mesh_bytes(const struct mesh *mesh) {
    size_t bytes = sizeof *mesh + ARRAY_BYTES(positions) + ARRAY_BYTES(colors) +
                   ARRAY_BYTES(normals) + ARRAY_BYTES(uvs) + ARRAY_BYTES(second_uvs) +
                   ARRAY_BYTES(tangents) + ARRAY_BYTES(submeshes) + ARRAY_BYTES(whole_triangles);
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
        bytes += ARRAY_BYTES(indices[which]);
    }
    return bytes;
}

#define COPY_ARRAY(field)                                                                          \
    (mesh->field.count == 0 || ARRAY_APPEND(copy->field, mesh->field.items, mesh->field.count))

static bool copy_indices(const struct mesh *mesh, struct mesh *copy) {
    bool copied = true;
    for (attribute which = POSITION; copied && which < ATTRIBUTE_COUNT; which++) {
        copied = COPY_ARRAY(indices[which]);
    }
    return copied;
}

bool mesh_copy(const struct mesh *mesh, struct mesh *copy) {
    *copy = (struct mesh){
        .origin = mesh->origin, .subdivisions = mesh->subdivisions, .smoothed = mesh->smoothed};
    return COPY_ARRAY(positions) && COPY_ARRAY(colors) && COPY_ARRAY(normals) && COPY_ARRAY(uvs) &&
           COPY_ARRAY(second_uvs) && COPY_ARRAY(tangents) && COPY_ARRAY(submeshes) &&
           COPY_ARRAY(whole_triangles) && copy_indices(mesh, copy);
}

ALSO_FOR_AVX2 static bool are_finite(const float3 *positions, size_t count) {
    const uint32_t exponent = 0x7f800000;
    uint32_t any_bad = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)positions + i * sizeof bits, sizeof bits);
        any_bad |= (bits & exponent) == exponent;
    }
    return !any_bad;
}

static bool spell_out_position_indices(struct mesh *mesh) {
    index_array *indices = &mesh->indices[POSITION];
    size_t missing = mesh_corner_count(mesh) - indices->count;
    if (!ARRAY_RESERVE(*indices, missing)) {
        return false;
    }
    for (; missing > 0; missing--, indices->count++) {
        indices->items[indices->count] = (uint32_t)indices->count;
    }
    return true;
}

static void move_corners(struct mesh *mesh, size_t from, size_t to, size_t count) {
    for (index_array *list = mesh->indices; list < mesh->indices + ATTRIBUTE_COUNT; list++) {
        if (list->count) {
            memmove(&list->items[to], &list->items[from], count * sizeof *list->items);
        }
    }
}

bool mesh_filter(struct mesh *mesh, primitive_filter *keep, const void *context, size_t *dropped) {
    if (!spell_out_position_indices(mesh)) {
        return false;
    }
    size_t kept_corners = 0;
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        struct submesh *submesh = &mesh->submeshes.items[i];
        const struct submesh old = *submesh;
        submesh->first_corner = kept_corners;
        for (size_t primitive = 0; primitive < old.count; primitive++) {
            size_t from = old.first_corner + primitive * old.kind;
            if (keep(mesh, &old, from, context)) {
                move_corners(mesh, from, kept_corners, old.kind);
                kept_corners += old.kind;
            }
        }
        submesh->count = (kept_corners - submesh->first_corner) / old.kind;
        *dropped += old.count - submesh->count;
    }
    for (index_array *list = mesh->indices; list < mesh->indices + ATTRIBUTE_COUNT; list++) {
        list->count = list->count ? kept_corners : 0;
    }
    return true;
}

static bool has_finite_corners(const struct mesh *mesh, const struct submesh *submesh,
                               size_t first_corner, const void *context) {
    (void)context;
    for (size_t corner = first_corner; corner < first_corner + submesh->kind; corner++) {
        if (!are_finite(&mesh->positions.items[mesh_index(mesh, POSITION, corner)], 1)) {
            return false;
        }
    }
    return true;
}

// Closes the gaps in one array of per-vertex values, and returns its new length.
static size_t close_gaps(void *values, size_t count, size_t size, const uint32_t *places,
                         size_t vertex_count) {
    size_t kept = 0;
    for (size_t vertex = 0; vertex < count && vertex < vertex_count; vertex++) {
        if (places[vertex] != NO_INDEX) {
            memmove((char *)values + kept++ * size, (char *)values + vertex * size, size);
        }
    }
    return kept;
}

#define CLOSE_GAPS(array)                                                                          \
    ((array).count =                                                                               \
         close_gaps((array).items, (array).count, sizeof *(array).items, places, vertex_count))

static bool keep_vertices(struct mesh *mesh, const bool *used) {
    size_t vertex_count = mesh->positions.count;
    uint32_t *places = calloc(vertex_count, sizeof *places);
    if (!places) {
        return false;
    }
    for (uint32_t vertex = 0, kept = 0; vertex < vertex_count; vertex++) {
        places[vertex] = used[vertex] ? kept++ : NO_INDEX;
    }
    CLOSE_GAPS(mesh->positions);
    CLOSE_GAPS(mesh->second_uvs);
    CLOSE_GAPS(mesh->tangents);
    const struct deformer *deformer = mesh->deformer;
    if (deformer) {
        close_gaps(deformer->influences, vertex_count,
                   deformer->influence_count * sizeof(influence), places, vertex_count);
        close_gaps(deformer->deltas, vertex_count, deformer->target_count * sizeof(morph_delta),
                   places, vertex_count);
    }
    if (mesh->indices[COLOR].count == 0) {
        CLOSE_GAPS(mesh->colors);
    }
    if (mesh->indices[NORMAL].count == 0) {
        CLOSE_GAPS(mesh->normals);
    }
    if (mesh->indices[UV].count == 0) {
        CLOSE_GAPS(mesh->uvs);
    }
    index_array *indices = &mesh->indices[POSITION];
    for (size_t corner = 0; corner < indices->count; corner++) {
        indices->items[corner] = places[indices->items[corner]];
    }
    free(places);
    return true;
}

static bool drop_unused_vertices(struct mesh *mesh) {
    const index_array *indices = &mesh->indices[POSITION];
    if (indices->count == 0) {
        mesh->positions.count = mesh_corner_count(mesh);
        return true;
    }
    size_t vertex_count = mesh->positions.count;
    bool *used = calloc(vertex_count, sizeof *used);
    if (!used) {
        return false;
    }
    for (const uint32_t *index = indices->items, *end = index + indices->count; index < end;
         index++) {
        used[*index] = true;
    }
    bool done = !memchr(used, false, vertex_count) || keep_vertices(mesh, used);
    free(used);
    return done;
}

bool mesh_keep_drawn(struct mesh *mesh, size_t *dropped) {
    return (are_finite(mesh->positions.items, mesh->positions.count) ||
            mesh_filter(mesh, has_finite_corners, NULL, dropped)) &&
           drop_unused_vertices(mesh);
}

void mesh_free(struct mesh *mesh) {
    if (mesh->deformer) {
        free(mesh->deformer->influences);
        free(mesh->deformer->deltas);
        free(mesh->deformer);
    }
    free(mesh->positions.items);
    free(mesh->colors.items);
    free(mesh->normals.items);
    free(mesh->uvs.items);
    free(mesh->second_uvs.items);
    free(mesh->tangents.items);
    for (int which = 0; which < ATTRIBUTE_COUNT; which++) {
        free(mesh->indices[which].items);
    }
    free(mesh->submeshes.items);
    free(mesh->whole_triangles.items);
    *mesh = (struct mesh){0};
}
