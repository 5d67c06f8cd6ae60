// A picture of unclamped linear light.
#ifndef RENDER_LIGHT_MAP_H
#define RENDER_LIGHT_MAP_H

#include "base/color.h"

#include <stddef.h>

typedef struct light_map {
    int width, height;
    const linear_color *texels; // Row by row from the top.
} light_map;

// Bilinear, with texels at whole coordinates. It is clamped to the edges, and NaN counts as 0.
static inline linear_color light_map_at(const light_map *map, float x, float y) {
    x = x > 0 ? x : 0;
    y = y > 0 ? y : 0;
    int column = x < (float)(map->width - 1) ? (int)x : map->width - 1;
    int row = y < (float)(map->height - 1) ? (int)y : map->height - 1;
    const linear_color *upper = &map->texels[(ptrdiff_t)row * map->width + column];
    const linear_color *lower = row + 1 < map->height ? upper + map->width : upper;
    int next = column + 1 < map->width;
    float right = saturate(x - (float)column);
    linear_color above = upper[0] + (upper[next] - upper[0]) * right;
    linear_color below = lower[0] + (lower[next] - lower[0]) * right;
    return above + (below - above) * saturate(y - (float)row);
}

// The same for a square table of at least 2 x 2, whose first texel is at 0 and last at 1.
static inline linear_color table_at(const light_map *table, float u, float v) {
    float last = (float)table->width - 1.001F;
    float x = saturate(u) * last;
    float y = saturate(v) * last;
    const linear_color *upper = &table->texels[(int)y * table->width + (int)x];
    const linear_color *lower = upper + table->width;
    float right = x - (float)(int)x;
    linear_color above = upper[0] + (upper[1] - upper[0]) * right;
    linear_color below = lower[0] + (lower[1] - lower[0]) * right;
    return above + (below - above) * (y - (float)(int)y);
}

// The direction that octahedral_coordinate maps to this texel of such a table.
static inline pvy_vec3 octahedral_direction(int column, int row, int side) {
    double x = 2.0 * column / (side - 1) - 1;
    double y = 2.0 * row / (side - 1) - 1;
    double z = 1 - fabs(x) - fabs(y);
    double fold = z < 0 ? -z : 0;
    return pvy_unit(pvy_xyz(x - copysign(fold, x), y - copysign(fold, y), z));
}

#endif
