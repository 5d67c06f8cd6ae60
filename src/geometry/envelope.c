// The approximate hull of Bentley, Faust and Preparata (1982): lay a grid of columns over the
// points, and keep the two ends of each column.
#include "geometry/envelope.h"

#include <stdlib.h>

typedef struct column_ends {
    float low, high;
} column_ends;

// The columns run along z. Their width is a power of two and they are aligned to it, so the grids
// of successive thinnings nest and their errors do not add up.
typedef struct column_grid {
    double density; // Columns in one unit.
    pvy_vec2 first; // The corner column's number on each axis.
    size_t side;
    column_ends *columns;
} column_grid;

static column_ends *column_of(const column_grid *grid, float3 point) {
    size_t x = (uint32_t)((double)point.x * grid->density - grid->first.x);
    size_t y = (uint32_t)((double)point.y * grid->density - grid->first.y);
    return &grid->columns[y * grid->side + x];
}

static bool fill_grid(const envelope *hull, pvy_box box, column_grid *grid) {
    size_t side = (size_t)sqrt((double)hull->capacity / 4);
    double extent = fmax(fmax(box.max.x - box.min.x, box.max.y - box.min.y), 1e-30);
    double width = exp2(ceil(log2(extent / (double)(side - 2))));
    *grid = (column_grid){1 / width,
                          {floor(box.min.x / width), floor(box.min.y / width)},
                          side,
                          allocate_large(side * side * sizeof(column_ends))};
    for (size_t i = 0; grid->columns && i < side * side; i++) {
        grid->columns[i] = (column_ends){INFINITY, -INFINITY};
    }
    for (size_t i = 0; grid->columns && i < hull->points.count; i++) {
        float3 point = hull->points.items[i];
        column_ends *ends = column_of(grid, point);
        ends->low = point.z < ends->low ? point.z : ends->low;
        ends->high = point.z > ends->high ? point.z : ends->high;
    }
    return grid->columns != NULL;
}

// Whether the value is that extreme, and is the first to be so.
static bool claim(float *extreme, float value) {
    bool is_first = value == *extreme;
    *extreme = is_first ? NAN : *extreme;
    return is_first;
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
    float faces[4] = {(float)box.min.x, (float)box.max.x, (float)box.min.y, (float)box.max.y};
    size_t kept = 0;
    for (size_t i = 0; i < hull->points.count; i++) {
        float3 point = hull->points.items[i];
        column_ends *ends = column_of(&grid, point);
        bool keep = claim(&ends->low, point.z);
        keep |= claim(&ends->high, point.z);
        for (int face = 0; face < 4; face++) {
            keep |= claim(&faces[face], face < 2 ? point.x : point.y);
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
