#include "geometry/trapezoids.h"

#include <stdlib.h>

// Row by row.
static int compare_points(const void *first, const void *second) {
    const pvy_vec2 *a = first;
    const pvy_vec2 *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

static bool list_corners(const struct trapezoid *trapezoids, size_t count, point_list *points) {
    if (!ARRAY_RESERVE(*points, 4 * count + 1)) {
        return false;
    }
    pvy_vec2 *corners = points->items;
    for (size_t i = 0; i < 2 * count; i++) {
        const struct trapezoid *shape = &trapezoids[i / 2];
        corners[2 * i] = pvy_xy(shape->left[i % 2], shape->y[i % 2]);
        corners[2 * i + 1] = pvy_xy(shape->right[i % 2], shape->y[i % 2]);
    }
    qsort(corners, 4 * count, sizeof *corners, compare_points);
    for (size_t i = 0; i < 4 * count; i++) {
        if (i == 0 || compare_points(&corners[i], &corners[points->count - 1]) != 0) {
            corners[points->count++] = corners[i];
        }
    }
    return true;
}

static uint32_t find_corner(const point_list *points, double x, double y) {
    const pvy_vec2 *found =
        bsearch(&(pvy_vec2){x, y}, points->items, points->count, sizeof *found, compare_points);
    return (uint32_t)(found - points->items);
}

// The corners along a bottom or a top are consecutive, so each side is a fan.
bool triangulate_trapezoids(const struct trapezoid *trapezoids, size_t count, point_list *points,
                            index_array *indices) {
    bool made = list_corners(trapezoids, count, points);
    for (const struct trapezoid *shape = trapezoids; made && shape < trapezoids + count; shape++) {
        uint32_t bottom = find_corner(points, shape->left[0], shape->y[0]);
        uint32_t top = find_corner(points, shape->left[1], shape->y[1]);
        for (uint32_t end = find_corner(points, shape->right[0], shape->y[0]); made && bottom < end;
             bottom++) {
            made = ARRAY_APPEND(*indices, ((uint32_t[]){bottom, bottom + 1, top}), 3);
        }
        for (uint32_t end = find_corner(points, shape->right[1], shape->y[1]); made && top < end;
             top++) {
            made = ARRAY_APPEND(*indices, ((uint32_t[]){bottom, top + 1, top}), 3);
        }
    }
    return made;
}
