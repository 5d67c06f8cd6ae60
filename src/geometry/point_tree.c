#include "geometry/point_tree.h"

#include <stdlib.h>

static const rectangle empty_box = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};

static rectangle box_union(rectangle a, rectangle b) {
    return (rectangle){
        {a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
        {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
}

static rectangle bounding_box(const pvy_vec2 *points, size_t count) {
    rectangle bounds = empty_box;
    for (size_t i = 0; i < count; i++) {
        bounds = box_union((rectangle){points[i], points[i]}, bounds);
    }
    return bounds;
}

// The Morton code: a point's position along the Z-order curve, which tends to keep nearby points
// together.
static uint64_t morton_code(pvy_vec2 point, rectangle bounds) {
    double x = (point.x - bounds.min.x) / (bounds.max.x - bounds.min.x);
    double y = (point.y - bounds.min.y) / (bounds.max.y - bounds.min.y);
    uint64_t column = x > 0 && x <= 1 ? (uint64_t)(x * 0xffff) : 0;
    uint64_t row = y > 0 && y <= 1 ? (uint64_t)(y * 0xffff) : 0;
    uint64_t order = 0;
    for (int bit = 0; bit < 16; bit++) {
        order |= (column >> bit & 1) << (2 * bit) | (row >> bit & 1) << (2 * bit + 1);
    }
    return order;
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

bool point_tree_build(point_tree *tree, const pvy_vec2 *points, size_t count) {
    tree->first_leaf = 1;
    while (tree->first_leaf < count) {
        tree->first_leaf *= 2;
    }
    tree->nodes = calloc(2 * tree->first_leaf, sizeof *tree->nodes);
    tree->ranks = calloc(tree->first_leaf, sizeof *tree->ranks);
    uint64_t *keys = calloc(tree->first_leaf, sizeof *keys);
    if (!tree->nodes || !tree->ranks || !keys) {
        free(keys);
        return false;
    }
    rectangle bounds = bounding_box(points, count);
    for (size_t i = 0; i < count; i++) {
        keys[i] = morton_code(points[i], bounds) << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t rank = 0; rank < tree->first_leaf; rank++) {
        tree->nodes[tree->first_leaf + rank] = empty_box;
        if (rank < count) {
            tree->ranks[(uint32_t)keys[rank]] = (uint32_t)rank;
            tree->nodes[tree->first_leaf + rank] = bounding_box(&points[(uint32_t)keys[rank]], 1);
        }
    }
    for (size_t node = tree->first_leaf - 1; node > 0; node--) {
        tree->nodes[node] = box_union(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
    }
    free(keys);
    return true;
}

void point_tree_remove(point_tree *tree, size_t point) {
    size_t node = tree->first_leaf + tree->ranks[point];
    tree->nodes[node] = empty_box;
    for (node /= 2; node > 0; node /= 2) {
        tree->nodes[node] = box_union(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
    }
}

static bool overlaps(rectangle box, const pvy_vec2 triangle[3], rectangle triangle_box) {
    if (box.min.x > triangle_box.max.x || box.max.x < triangle_box.min.x ||
        box.min.y > triangle_box.max.y || box.max.y < triangle_box.min.y) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        pvy_vec2 from = triangle[i];
        pvy_vec2 to = triangle[(i + 1) % 3];
        pvy_vec2 innermost = {to.y > from.y ? box.min.x : box.max.x,
                              to.x > from.x ? box.max.y : box.min.y};
        bool is_corner = box.min.x == from.x && box.max.x == from.x && box.min.y == from.y &&
                         box.max.y == from.y;
        if (is_corner || orient2d(from, to, innermost) < 0) {
            return false;
        }
    }
    return true;
}

bool point_tree_touches(point_tree *tree, const pvy_vec2 triangle[3]) {
    rectangle triangle_box = bounding_box(triangle, 3);
    size_t stack[64] = {1};
    for (size_t count = 1; count > 0; tree->visits++) {
        size_t node = stack[--count];
        if (!overlaps(tree->nodes[node], triangle, triangle_box)) {
            continue;
        }
        if (node >= tree->first_leaf) {
            return true;
        }
        stack[count++] = 2 * node;
        stack[count++] = 2 * node + 1;
    }
    return false;
}

void point_tree_free(point_tree *tree) {
    free(tree->nodes);
    free(tree->ranks);
}
