// The measures that belong to an axis: its silhouette, its symmetries, and profiles along it.
#include "measures.h"

enum { PVY_LAST_RAY = PVY_MAP_SIDE - 1, PVY_MOST_LAYERS = 12 };

static inline bool is_hit(const pvy_depth_maps *maps, int axis, int row, int column) {
    return maps->depths[axis][row][column] < pvy_miss;
}

// The rays along one axis give the profiles of the other two.
static void measure_silhouette(const pvy_depth_maps *maps, int axis, pvy_measures *measures) {
    float(*by_column)[PVY_MAP_SIDE] = measures->profiles[(axis + 1) % 3];
    float(*by_row)[PVY_MAP_SIDE] = measures->profiles[(axis + 2) % 3];
    int first_rows[PVY_MAP_SIDE] = {0}; // From 1, and 0 for none yet.
    float hits = 0;
    float volume = 0;
    float layers = 0;
    int out_of_round = 0;
    for (int row = 0; row < PVY_MAP_SIDE; row++) {
        int first_column = 0;
        for (int column = 0; column < PVY_MAP_SIDE; column++) {
            float x = pvy_ray_place(column);
            float y = pvy_ray_place(row);
            out_of_round += is_hit(maps, axis, row, column) != (x * x + y * y < 0.25F);
            if (!is_hit(maps, axis, row, column)) {
                continue;
            }
            float thickness = pvy_thickness_at(maps, axis, row, column);
            float crossed = pvy_min_float(maps->layers[axis][row][column], PVY_MOST_LAYERS);
            hits++;
            volume += thickness;
            layers += crossed;
            by_column[PVY_VOLUME][column] += thickness / (2 * PVY_MAP_SIDE);
            by_row[PVY_VOLUME][row] += thickness / (2 * PVY_MAP_SIDE);
            by_column[PVY_WALLS][column] += crossed / (4 * PVY_MAP_SIDE);
            by_row[PVY_WALLS][row] += crossed / (4 * PVY_MAP_SIDE);
            first_column = first_column ? first_column : column + 1;
            first_rows[column] = first_rows[column] ? first_rows[column] : row + 1;
            by_column[PVY_NEXT_WIDTH][column] =
                (float)(row + 2 - first_rows[column]) / PVY_MAP_SIDE;
            by_row[PVY_LAST_WIDTH][row] = (float)(column + 2 - first_column) / PVY_MAP_SIDE;
            pvy_add_to_tile(measures->silhouettes[axis], row, column, 1);
        }
    }
    float *own = measures->axes[axis];
    own[PVY_COVERAGE] = hits / (PVY_MAP_SIDE * PVY_MAP_SIDE);
    own[PVY_THICKNESS] = volume / pvy_max_float(hits, 1);
    own[PVY_LAYERS] = (float)log(1 + (double)(layers / pvy_max_float(hits, 1)));
    own[PVY_OUT_OF_ROUND] = sqrtf((float)out_of_round / (PVY_MAP_SIDE * PVY_MAP_SIDE));
    for (int slice = 0; slice < PVY_MAP_SIDE; slice++) {
        measures->profiles[axis][PVY_FLOORS][slice] =
            maps->slices[axis][slice] / pvy_max_float(hits, 1);
    }
}

typedef struct pvy_difference {
    float sum, noticed, count;
} pvy_difference;

static inline void compare(pvy_difference *difference, float depth, float other) {
    float change = pvy_min_float(fabsf(depth - other), 0.3F);
    difference->sum += change;
    difference->noticed += change > 0.01F ? 1.0F : 0.0F;
    difference->count += pvy_min_float(depth, other) < pvy_miss ? 1.0F : 0.0F;
}

static void measure_symmetry(const pvy_depth_maps *maps, int axis, float *measures) {
    const pvy_map *depths = maps->depths;
    int next = (axis + 1) % 3;
    int last = (axis + 2) % 3;
    pvy_difference mirror = {0, 0, 1};
    pvy_difference turn = {0, 0, 1};
    for (int i = 0; i < PVY_MAP_SIDE; i++) {
        for (int j = 0; j < PVY_MAP_SIDE; j++) {
            compare(&mirror, depths[axis][i][j], depths[axis + 3][i][j]);
        }
    }
    for (int side = 0; side < 6; side += 3) {
        for (int i = 0; i < PVY_MAP_SIDE; i++) {
            for (int j = 0; j < PVY_MAP_SIDE / 2; j++) {
                compare(&mirror, depths[next + side][j][i],
                        depths[next + side][PVY_LAST_RAY - j][i]);
                compare(&mirror, depths[last + side][i][j],
                        depths[last + side][i][PVY_LAST_RAY - j]);
            }
            for (int j = 0; j < PVY_MAP_SIDE; j++) {
                compare(&turn, depths[axis + side][i][j], depths[axis + side][j][PVY_LAST_RAY - i]);
            }
        }
    }
    measures[PVY_ASYMMETRY] = sqrtf(mirror.sum / mirror.count);
    measures[PVY_MISMATCH] = sqrtf(mirror.noticed / mirror.count);
    measures[PVY_TURN_ASYMMETRY] =
        sqrtf(turn.sum / turn.count + 0.2F * (float)fabs(maps->sides[next] - maps->sides[last]));
}

void pvy_measure_axes(const pvy_depth_maps *maps, pvy_measures *measures) {
    memset(measures->profiles, 0, sizeof measures->profiles);
    memset(measures->silhouettes, 0, sizeof measures->silhouettes);
    measures->of_points = maps->of_points;
    for (int axis = 0; axis < 3; axis++) {
        measures->sides[axis] = maps->sides[axis];
        measure_silhouette(maps, axis, measures);
        measure_symmetry(maps, axis, measures->axes[axis]);
    }
}
