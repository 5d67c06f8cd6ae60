// The approximate hull of Bentley, Faust and Preparata (1982): lay a grid of columns over the
// points, and keep the two ends of each column.
#include "geometry/envelope.h"

#include <stdlib.h>

typedef struct column_ends {
    uint32_t low, high; // Point numbers plus 1, or 0 in an empty column.
} column_ends;

// The columns run along z. Their width is a power of two and they are aligned to it, so the grids
// of successive thinnings nest and their errors do not add up.
typedef struct column_grid {
    double width;
    pvy_vec2 first; // The corner column, in widths.
    size_t side;
    column_ends *columns;
} column_grid;

static column_ends *column_of(const column_grid *grid, float3 point) {
    size_t x = (size_t)(floor((double)point.x / grid->width) - grid->first.x);
    size_t y = (size_t)(floor((double)point.y / grid->width) - grid->first.y);
    return &grid->columns[y * grid->side + x];
}

static bool fill_grid(const envelope *hull, pvy_box box, column_grid *grid) {
    size_t side = (size_t)sqrt((double)hull->capacity / 4);
    double extent = fmax(fmax(box.max.x - box.min.x, box.max.y - box.min.y), 1e-30);
    double width = exp2(ceil(log2(extent / (double)(side - 2))));
    *grid = (column_grid){width,
                          {floor(box.min.x / width), floor(box.min.y / width)},
                          side,
                          calloc(side * side, sizeof(column_ends))};
    const float3 *points = hull->points.items;
    for (uint32_t i = 0; grid->columns && i < hull->points.count; i++) {
        column_ends *ends = column_of(grid, points[i]);
        ends->low = !ends->low || points[i].z < points[ends->low - 1].z ? i + 1 : ends->low;
        ends->high = !ends->high || points[i].z > points[ends->high - 1].z ? i + 1 : ends->high;
    }
    return grid->columns != NULL;
}

// Leaves little over half the capacity in use, at most.
static bool thin(envelope *hull) {
    pvy_point_set all = pvy_float_points(&hull->points.items->x, hull->points.count);
    pvy_box box = {0};
    pvy_bounding_box(&all, 1, &box);
    column_grid grid;
    if (!fill_grid(hull, box, &grid)) {
        return false;
    }
    // One point on each of the box's four other faces is kept too.
    double faces[4] = {box.min.x, box.max.x, box.min.y, box.max.y};
    size_t kept = 0;
    for (uint32_t i = 0; i < hull->points.count; i++) {
        float3 point = hull->points.items[i];
        const column_ends *ends = column_of(&grid, point);
        bool keep = ends->low == i + 1 || ends->high == i + 1;
        for (int face = 0; face < 4; face++) {
            if ((double)(face < 2 ? point.x : point.y) == faces[face]) {
                faces[face] = (double)NAN;
                keep = true;
            }
        }
        hull->points.items[kept] = point;
        kept += keep ? 1 : 0;
    }
    hull->points.count = kept;
    free(grid.columns);
    return true;
}

bool envelope_add(envelope *hull, const pvy_point_set *set) {
    const float3 *stored = set->data;
    for (size_t i = 0; i < set->count; i++) {
        pvy_vec3 point = pvy_transform(set->transform, widen(stored[i]));
        double *origin = &hull->to_world.m[12];
        if (hull->points.count == 0) {
            hull->to_world =
                (pvy_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, point.x, point.y, point.z, 1}};
        }
        point = pvy_subtract(point, pvy_xyz(origin[0], origin[1], origin[2]));
        bool fits_floats = pvy_dot(point, point) < 1e76;
        if ((hull->points.count == hull->capacity && !thin(hull)) ||
            (fits_floats && !ARRAY_PUSH(hull->points, narrow(point)))) {
            return false;
        }
    }
    return true;
}

pvy_point_set envelope_points(const envelope *hull) {
    pvy_point_set set = pvy_float_points((const float *)hull->points.items, hull->points.count);
    set.transform = &hull->to_world;
    return set;
}

void envelope_free(envelope *hull) {
    free(hull->points.items);
}
