#include "pose_features.h"

typedef struct pvy_listing {
    const pvy_measures *measures;
    int up, front, side; // Directions.
    float *next;
} pvy_listing;

static void list_axes(pvy_listing *list) {
    const int axes[3] = {list->up % 3, list->front % 3, list->side};
    for (int i = 0; i < 3; i++) {
        double side = list->measures->sides[axes[i]];
        *list->next++ = (float)side;
        *list->next++ = (float)log(side + 0.03);
        for (int measure = 0; measure < PVY_AXIS_MEASURES; measure++) {
            *list->next++ = list->measures->axes[axes[i]][measure];
        }
    }
    *list->next++ = list->measures->of_points ? 1.0F : 0.0F;
}

static void list_faces(pvy_listing *list) {
    const float(*faces)[PVY_FACE_MEASURES] = list->measures->faces;
    for (int measure = 0; measure < PVY_FACE_MEASURES; measure++) {
        float top = faces[list->up][measure];
        float bottom = faces[pvy_opposite(list->up)][measure];
        float front = faces[list->front][measure];
        float back = faces[pvy_opposite(list->front)][measure];
        float sides = (faces[list->side][measure] + faces[list->side + 3][measure]) / 2;
        *list->next++ = top - bottom;
        *list->next++ = front - back;
        *list->next++ = (top + bottom) / 2 - sides;
        *list->next++ = (front + back) / 2 - sides;
        *list->next++ = (top + bottom + front + back + 2 * sides) / 6;
    }
}

// The bands are thinner at the ends, where feet, lids and noses are.
static void list_profile(pvy_listing *list, int direction, pvy_profile profile) {
    static const int edges[] = {0, 2, 7, 15, 24, 33, 41, 46, PVY_MAP_SIDE};
    const float *slices = list->measures->profiles[direction % 3][profile];
    for (size_t band = 0; band + 1 < sizeof edges / sizeof *edges; band++) {
        float sum = 0;
        for (int slice = edges[band]; slice < edges[band + 1]; slice++) {
            sum += slices[direction < 3 ? slice : PVY_MAP_SIDE - 1 - slice];
        }
        *list->next++ = sqrtf(sum / (float)(edges[band + 1] - edges[band]));
    }
}

static pvy_profile width_along(int direction, int across) {
    return (direction + 1) % 3 == across % 3 ? PVY_NEXT_WIDTH : PVY_LAST_WIDTH;
}

static void list_profiles(pvy_listing *list) {
    list_profile(list, list->up, PVY_VOLUME);
    list_profile(list, list->up, PVY_WALLS);
    list_profile(list, list->up, PVY_FLOORS);
    list_profile(list, list->up, width_along(list->up, list->side));
    list_profile(list, list->up, width_along(list->up, list->front));
    list_profile(list, list->front, PVY_VOLUME);
    list_profile(list, list->front, PVY_WALLS);
    list_profile(list, list->front, PVY_FLOORS);
    list_profile(list, list->front, width_along(list->front, list->side));
}

// The tile that is `i` steps in one direction of its map, and `j` in the other.
static float tile_at(const pvy_tiles tiles, int first, int i, int second, int j) {
    i = first < 3 ? i : PVY_TILES - 1 - i;
    j = second < 3 ? j : PVY_TILES - 1 - j;
    return (first + 1) % 3 == second % 3 ? tiles[j][i] : tiles[i][j];
}

// A map that spans the side axis: for each step along `direction`, its middle and its flanks.
static void list_folded(pvy_listing *list, const pvy_tiles tiles, int direction) {
    for (int i = 0; i < PVY_TILES; i++) {
        float sums[2] = {0, 0};
        for (int j = 0; j < PVY_TILES; j++) {
            sums[j == 2 || j == 3] += tile_at(tiles, direction, i, list->side, j);
        }
        *list->next++ = sums[0] / 4;
        *list->next++ = sums[1] / 2;
    }
}

// The mean of the two side faces' maps, over blocks of `block` by `block` tiles.
static void list_sides(pvy_listing *list, const pvy_tiles left, const pvy_tiles right, int block) {
    for (int first = 0; first < PVY_TILES * PVY_TILES / (block * block); first++) {
        float sum = 0;
        for (int within = 0; within < block * block; within++) {
            int i = first / (PVY_TILES / block) * block + within / block;
            int j = first % (PVY_TILES / block) * block + within % block;
            sum += tile_at(left, list->up, i, list->front, j) +
                   tile_at(right, list->up, i, list->front, j);
        }
        *list->next++ = sum / (float)(2 * block * block);
    }
}

static void list_tiles(pvy_listing *list) {
    const pvy_measures *measures = list->measures;
    const pvy_tiles *silhouettes = measures->silhouettes;
    list_sides(list, silhouettes[list->side], silhouettes[list->side], 1);
    list_sides(list, measures->details[list->side], measures->details[list->side + 3], 2);
    list_folded(list, silhouettes[list->front % 3], list->up);
    list_folded(list, measures->heights[list->up], list->front);
    list_folded(list, measures->heights[pvy_opposite(list->up)], list->front);
    list_folded(list, measures->heights[list->front], list->up);
    list_folded(list, measures->heights[pvy_opposite(list->front)], list->up);
    list_folded(list, measures->details[list->up], list->front);
    list_folded(list, measures->details[list->front], list->up);
    list_folded(list, measures->details[pvy_opposite(list->front)], list->up);
}

void pvy_list_features(const pvy_measures *measures, int pose, float features[PVY_FEATURES]) {
    int up = pvy_pose_up(pose);
    int front = pvy_pose_front(pose);
    pvy_listing list = {measures, up, front, 3 - up % 3 - front % 3, NULL};
    list.next = features;
    list_axes(&list);
    list_faces(&list);
    list_profiles(&list);
    list_tiles(&list);
}
