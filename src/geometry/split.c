#include "geometry/split.h"

#include <stdlib.h>

// Where one attribute's values have been copied to. Copies are numbered from 1 across all pieces,
// so a number that is not above `before_piece` is stale and the table never needs clearing.
typedef struct value_map {
    size_t value_count;
    uint32_t *copies; // For each value. Null if the attribute has no indices of its own.
    uint32_t copied, before_piece;
} value_map;

typedef struct splitting {
    const struct mesh *whole;
    value_map maps[ATTRIBUTE_COUNT];
} splitting;

// The position, and the attributes that follow it.
static bool copy_vertex(const splitting *work, size_t index, struct mesh *piece) {
    bool copied = mesh_copy_value(work->whole, POSITION, index, piece);
    for (attribute which = COLOR; copied && which < ATTRIBUTE_COUNT; which++) {
        const value_map *map = &work->maps[which];
        copied = map->copies || map->value_count == 0 ||
                 mesh_copy_value(work->whole, which, index, piece);
    }
    return copied;
}

static bool copy_indexed(splitting *work, attribute which, size_t corner, struct mesh *piece) {
    value_map *map = &work->maps[which];
    size_t index = mesh_index(work->whole, which, corner);
    if (index >= map->value_count) {
        return ARRAY_PUSH(piece->indices[which], NO_INDEX);
    }
    if (map->copies[index] <= map->before_piece) {
        map->copies[index] = ++map->copied;
        if (!(which == POSITION ? copy_vertex(work, index, piece)
                                : mesh_copy_value(work->whole, which, index, piece))) {
            return false;
        }
    }
    return ARRAY_PUSH(piece->indices[which], map->copies[index] - map->before_piece - 1);
}

static bool copy_corners(splitting *work, corner_range range, struct mesh *piece) {
    bool copied = true;
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
        bool indexed = work->maps[which].copies != NULL;
        size_t count = range.end - range.first;
        copied = copied && (indexed ? ARRAY_RESERVE(piece->indices[which], count)
                                    : which != POSITION || ARRAY_RESERVE(piece->positions, count));
        for (size_t corner = range.first;
             copied && corner < range.end && (indexed || which == POSITION); corner++) {
            copied = indexed ? copy_indexed(work, which, corner, piece)
                             : copy_vertex(work, corner, piece);
        }
    }
    return copied;
}

static bool copy_submeshes(const struct mesh *whole, corner_range range, struct mesh *piece) {
    const struct submesh *submesh = mesh_find_submesh(whole, range.first);
    bool copied = true;
    for (size_t corner = range.first; copied && corner < range.end; submesh++) {
        size_t end = submesh->first_corner + submesh->count * submesh->kind;
        end = end < range.end ? end : range.end;
        copied =
            mesh_extend(piece, submesh->kind, submesh->material, (end - corner) / submesh->kind);
        corner = end;
    }
    return copied;
}

static int compare_ranges(const void *a, const void *b) {
    const corner_range *first = a;
    const corner_range *second = b;
    if (first->piece != second->piece) {
        return first->piece < second->piece ? -1 : 1;
    }
    return (first->first > second->first) - (first->first < second->first);
}

void sort_ranges(corner_range *ranges, size_t count) {
    if (count > 1) {
        qsort(ranges, count, sizeof *ranges, compare_ranges);
    }
}

static bool copy_pieces(const struct mesh *whole, corner_range *ranges, size_t range_count,
                        struct mesh *pieces) {
    splitting work = {whole,
                      {[POSITION] = {.value_count = whole->positions.count},
                       [COLOR] = {.value_count = whole->colors.count},
                       [NORMAL] = {.value_count = whole->normals.count},
                       [UV] = {.value_count = whole->uvs.count}}};
    bool split = true;
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
        if (whole->indices[which].count > 0 && work.maps[which].value_count > 0) {
            work.maps[which].copies = calloc(work.maps[which].value_count, sizeof(uint32_t));
            split &= work.maps[which].copies != NULL;
        }
    }
    sort_ranges(ranges, range_count);
    for (size_t i = 0; split && i < range_count; i++) {
        struct mesh *piece = &pieces[ranges[i].piece];
        for (attribute which = POSITION; piece->submeshes.count == 0 && which < ATTRIBUTE_COUNT;
             which++) {
            work.maps[which].before_piece = work.maps[which].copied;
        }
        piece->origin = whole->origin;
        piece->smoothed = whole->smoothed;
        piece->subdivisions += ranges[i].subdivisions;
        split = copy_submeshes(whole, ranges[i], piece) && copy_corners(&work, ranges[i], piece);
    }
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
        free(work.maps[which].copies);
    }
    return split;
}

bool mesh_split(struct mesh *whole, corner_range *ranges, size_t range_count, struct mesh *pieces) {
    size_t subdivisions = 0;
    for (size_t i = 0; i < range_count; i++) {
        if (ranges[i].piece != ranges[0].piece) {
            return copy_pieces(whole, ranges, range_count, pieces);
        }
        subdivisions += ranges[i].subdivisions;
    }
    if (range_count > 0) {
        pieces[ranges[0].piece] = *whole;
        pieces[ranges[0].piece].subdivisions = subdivisions;
        *whole = (struct mesh){0};
    }
    return true;
}
