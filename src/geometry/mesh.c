#include "geometry/mesh.h"

#include <stdlib.h>
#include <string.h>

// Before AVX2, x86 has no quick minimum of unsigned numbers.
#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
static index_range
scan_indices(const uint32_t *indices, size_t count) {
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

size_t mesh_corner_count(const mesh *shape) {
    if (shape->parts.count == 0) {
        return 0;
    }
    const mesh_part *last = &shape->parts.items[shape->parts.count - 1];
    return last->first_corner + last->count * last->kind;
}

bool mesh_extend(mesh *shape, primitive_kind kind, uint32_t material, size_t count) {
    if (shape->parts.count > 0) {
        mesh_part *last = &shape->parts.items[shape->parts.count - 1];
        if (last->kind == kind && last->material == material) {
            last->count += count;
            return true;
        }
    }
    mesh_part part = {kind, material, mesh_corner_count(shape), count};
    return count == 0 || ARRAY_PUSH(shape->parts, part);
}

static bool are_finite(const float3 *positions, size_t count) {
    const uint32_t exponent = 0x7f800000;
    uint32_t any_bad = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)positions + i * sizeof bits, sizeof bits);
        any_bad |= (bits & exponent) == exponent;
    }
    return !any_bad;
}

static bool spell_out_position_indices(mesh *shape) {
    index_array *indices = &shape->indices[POSITION];
    size_t missing = mesh_corner_count(shape) - indices->count;
    if (!ARRAY_RESERVE(*indices, missing)) {
        return false;
    }
    for (; missing > 0; missing--, indices->count++) {
        indices->items[indices->count] = (uint32_t)indices->count;
    }
    return true;
}

// Moves a primitive's corners down to `to`, unless one of them is not finite.
static bool keep_if_finite(mesh *shape, size_t from, size_t to, size_t corners) {
    for (size_t corner = from; corner < from + corners; corner++) {
        if (!are_finite(&shape->positions.items[mesh_index(shape, POSITION, corner)], 1)) {
            return false;
        }
    }
    for (index_array *list = shape->indices; list < shape->indices + ATTRIBUTE_COUNT; list++) {
        if (list->count) {
            memmove(&list->items[to], &list->items[from], corners * sizeof *list->items);
        }
    }
    return true;
}

static size_t drop_non_finite(mesh *shape) {
    size_t dropped = 0;
    size_t kept_corners = 0;
    for (size_t i = 0; i < shape->parts.count; i++) {
        mesh_part *part = &shape->parts.items[i];
        const mesh_part old = *part;
        part->first_corner = kept_corners;
        for (size_t primitive = 0; primitive < old.count; primitive++) {
            size_t from = old.first_corner + primitive * old.kind;
            kept_corners += keep_if_finite(shape, from, kept_corners, old.kind) ? old.kind : 0;
        }
        part->count = (kept_corners - part->first_corner) / old.kind;
        dropped += old.count - part->count;
    }
    for (index_array *list = shape->indices; list < shape->indices + ATTRIBUTE_COUNT; list++) {
        list->count = list->count ? kept_corners : 0;
    }
    return dropped;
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

static bool keep_vertices(mesh *shape, const bool *used) {
    size_t vertex_count = shape->positions.count;
    uint32_t *places = calloc(vertex_count, sizeof *places);
    if (!places) {
        return false;
    }
    for (uint32_t vertex = 0, kept = 0; vertex < vertex_count; vertex++) {
        places[vertex] = used[vertex] ? kept++ : NO_INDEX;
    }
    CLOSE_GAPS(shape->positions);
    if (shape->indices[COLOR].count == 0) {
        CLOSE_GAPS(shape->colors);
    }
    if (shape->indices[NORMAL].count == 0) {
        CLOSE_GAPS(shape->normals);
    }
    if (shape->indices[UV].count == 0) {
        CLOSE_GAPS(shape->uvs);
    }
    index_array *indices = &shape->indices[POSITION];
    for (size_t corner = 0; corner < indices->count; corner++) {
        indices->items[corner] = places[indices->items[corner]];
    }
    free(places);
    return true;
}

static bool drop_unused_vertices(mesh *shape) {
    const index_array *indices = &shape->indices[POSITION];
    if (indices->count == 0) {
        shape->positions.count = mesh_corner_count(shape);
        return true;
    }
    size_t vertex_count = shape->positions.count;
    bool *used = calloc(vertex_count, sizeof *used);
    if (!used) {
        return false;
    }
    for (const uint32_t *index = indices->items, *end = index + indices->count; index < end;
         index++) {
        used[*index] = true;
    }
    bool done = !memchr(used, false, vertex_count) || keep_vertices(shape, used);
    free(used);
    return done;
}

bool mesh_keep_drawn(mesh *shape, size_t *dropped) {
    if (!are_finite(shape->positions.items, shape->positions.count)) {
        if (!spell_out_position_indices(shape)) {
            return false;
        }
        *dropped += drop_non_finite(shape);
    }
    return drop_unused_vertices(shape);
}

void mesh_free(mesh *shape) {
    free(shape->positions.items);
    free(shape->colors.items);
    free(shape->normals.items);
    free(shape->uvs.items);
    for (int which = 0; which < ATTRIBUTE_COUNT; which++) {
        free(shape->indices[which].items);
    }
    free(shape->parts.items);
    *shape = (mesh){0};
}
