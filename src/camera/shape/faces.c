// The measures of one face's depth map.
#include "measures.h"

enum { PVY_OCTAGON_SIDES = 8 };

typedef struct pvy_face {
    const pvy_depth_maps *maps;
    int number;
    float scale;       // From a depth to a fraction of the box's longest side.
    pvy_vec2 sides;    // Of the face, in the same unit.
    pvy_vec2 centroid; // Of the volume, as pvy_ray_place counts.
    float per_hit;     // 1 over the number of rays that hit.
    float *measures;
} pvy_face;

static inline float depth_at(const pvy_face *face, int row, int column) {
    return face->maps->depths[face->number][row][column];
}

static void measure_depths(pvy_face *face, pvy_tiles heights) {
    float hits = 0;
    float backfaces = 0;
    float sums[2] = {0, 0};
    float rings[2][2] = {{0, 1e-3F}, {0, 1e-3F}}; // The middle's and the rim's sum and count.
    pvy_vec3 moments = {0, 0, 1e-9};
    for (int row = 0; row < PVY_MAP_SIDE; row++) {
        for (int column = 0; column < PVY_MAP_SIDE; column++) {
            float depth = depth_at(face, row, column);
            if (depth >= pvy_miss) {
                continue;
            }
            float x = pvy_ray_place(column);
            float y = pvy_ray_place(row);
            float mass = pvy_thickness_at(face->maps, face->number % 3, row, column) + 0.01F;
            moments = pvy_add_scaled(moments, pvy_xyz((double)x, (double)y, 1), (double)mass);
            hits++;
            backfaces += face->maps->backfaces[face->number][row][column] ? 1.0F : 0.0F;
            sums[0] += depth;
            sums[1] += depth * depth;
            float *ring = rings[x * x + y * y > 0.07F];
            ring[0] += depth;
            ring[1]++;
            pvy_add_to_tile(heights, row, column, 1 - depth);
        }
    }
    face->per_hit = 1 / pvy_max_float(hits, 1);
    face->centroid = pvy_xy(moments.x / moments.z, moments.y / moments.z);
    float mean = sums[0] * face->per_hit;
    face->measures[PVY_MEAN_DEPTH] = mean;
    face->measures[PVY_DEPTH_SPREAD] =
        sqrtf(pvy_max_float(sums[1] * face->per_hit - mean * mean, 0));
    face->measures[PVY_DOMING] = rings[1][0] / rings[1][1] - rings[0][0] / rings[0][1];
    face->measures[PVY_BACKFACES] = backfaces * face->per_hit;
}

typedef struct pvy_footprint {
    float contact, support, stability, feet;
} pvy_footprint;

// The support polygon is taken as an octagon: the contacts' reach in eight directions. Patches are
// counted by the Euler number, which takes one off for each hole.
static pvy_footprint find_footprint(const pvy_face *face, float tolerance) {
    static const double directions[PVY_OCTAGON_SIDES][2] = {
        {1, 0},  {0, 1},  {0.7071, 0.7071},   {0.7071, -0.7071},
        {-1, 0}, {0, -1}, {-0.7071, -0.7071}, {-0.7071, 0.7071}};
    double reach[PVY_OCTAGON_SIDES] = {-1, -1, -1, -1, -1, -1, -1, -1};
    bool above[PVY_MAP_SIDE + 1] = {false};
    int count = 0;
    int patches = 0;
    for (int row = 0; row < PVY_MAP_SIDE; row++) {
        int ends[2] = {-1, -1};
        bool left = false;
        bool above_left = false;
        for (int column = 0; column < PVY_MAP_SIDE; column++) {
            bool touches = depth_at(face, row, column) <= tolerance;
            count += touches;
            patches += touches * (1 - left - above[column] + (left & above[column] & above_left));
            ends[0] = touches && ends[0] < 0 ? column : ends[0];
            ends[1] = touches ? column : ends[1];
            above_left = above[column];
            above[column] = left = touches;
        }
        for (int side = 0; ends[0] >= 0 && side < PVY_OCTAGON_SIDES; side++) {
            double x = (double)pvy_ray_place(ends[directions[side][0] > 0]) - face->centroid.x;
            double y = (double)pvy_ray_place(row) - face->centroid.y;
            reach[side] = pvy_max(x * directions[side][0] + y * directions[side][1], reach[side]);
        }
    }
    double least = 1;
    for (int side = 0; side < PVY_OCTAGON_SIDES; side++) {
        least = pvy_min(reach[side], least);
    }
    double area = pvy_min((reach[0] + reach[4]) * (reach[1] + reach[5]),
                          (reach[2] + reach[6]) * (reach[3] + reach[7]));
    pvy_footprint found = {sqrtf((float)count * face->per_hit),
                           count > 0 ? (float)sqrt(pvy_max(area, 0)) : 0,
                           (float)pvy_clamp(least, -0.2, 0.3), (float)pvy_clamp(patches, -1, 5)};
    return found;
}

// A thin foot can slip between the rays, so the floor is at the nearest hit.
static void measure_support(const pvy_face *face) {
    float nearest = 1;
    for (int row = 0; row < PVY_MAP_SIDE; row++) {
        for (int column = 0; column < PVY_MAP_SIDE; column++) {
            nearest = pvy_min_float(depth_at(face, row, column), nearest);
        }
    }
    pvy_footprint close =
        find_footprint(face, nearest + pvy_min_float(0.003F / face->scale, 0.02F));
    pvy_footprint loose = find_footprint(face, nearest + pvy_min_float(0.025F / face->scale, 0.1F));
    face->measures[PVY_CONTACT] = close.contact;
    face->measures[PVY_SUPPORT] = close.support;
    face->measures[PVY_NEAR_CONTACT] = loose.contact;
    face->measures[PVY_NEAR_SUPPORT] = loose.support;
    face->measures[PVY_STABILITY] = loose.stability;
    face->measures[PVY_FEET] = loose.feet;
}

// Tells the kind of surface at a ray from its four neighbours. PVY_FACE_MEASURES is for the rim of
// the silhouette.
static inline pvy_face_measure classify(const pvy_face *face, int row, int column) {
    float depth = depth_at(face, row, column);
    float left = depth_at(face, row, column - 1);
    float right = depth_at(face, row, column + 1);
    float above = depth_at(face, row - 1, column);
    float below = depth_at(face, row + 1, column);
    if (pvy_max_float(pvy_max_float(pvy_max_float(left, right), pvy_max_float(above, below)),
                      depth) >= pvy_miss) {
        return PVY_FACE_MEASURES;
    }
    float bend = face->scale *
                 pvy_max_float(fabsf(left + right - 2 * depth), fabsf(above + below - 2 * depth));
    if (bend > 0.003F) {
        return bend > 0.06F ? PVY_STEPPED : PVY_DETAILED;
    }
    if (bend > 0.0002F) {
        return PVY_CURVED;
    }
    float rise =
        fabsf(left - right) / (float)face->sides.x + fabsf(above - below) / (float)face->sides.y;
    return rise * face->scale * PVY_MAP_SIDE > 0.04F ? PVY_SLANTED : PVY_LEVEL;
}

static void measure_surfaces(const pvy_face *face, pvy_tiles details) {
    int counts[PVY_FACE_MEASURES + 1] = {0};
    int plateaus[PVY_MAP_SIDE + 1] = {0};
    for (int row = 1; row + 1 < PVY_MAP_SIDE; row++) {
        for (int column = 1; column + 1 < PVY_MAP_SIDE; column++) {
            pvy_face_measure kind = classify(face, row, column);
            counts[kind]++;
            if (kind == PVY_LEVEL) {
                plateaus[(int)(depth_at(face, row, column) * PVY_MAP_SIDE + 0.37F)]++;
            } else if (kind == PVY_DETAILED || kind == PVY_STEPPED) {
                pvy_add_to_tile(details, row, column, 1);
            }
        }
    }
    for (int kind = PVY_LEVEL; kind <= PVY_STEPPED; kind++) {
        face->measures[kind] = sqrtf((float)counts[kind] * face->per_hit);
    }
    int largest = 0;
    for (int depth = 1; depth <= PVY_MAP_SIDE; depth++) {
        largest = plateaus[depth] > plateaus[largest] ? depth : largest;
    }
    face->measures[PVY_PLATEAU] = sqrtf((float)plateaus[largest] * face->per_hit);
    face->measures[PVY_PLATEAU_DEPTH] = face->measures[PVY_PLATEAU] * (float)largest / PVY_MAP_SIDE;
}

// Along each row, or each column: the depth of the lower of the highest points on either side.
static void find_dams(const pvy_face *face, bool along_rows, pvy_map dams) {
    for (int line = 0; line < PVY_MAP_SIDE; line++) {
        float before = pvy_miss;
        float after = pvy_miss;
        for (int i = 0; i < PVY_MAP_SIDE; i++) {
            before = pvy_min_float(along_rows ? depth_at(face, line, i) : depth_at(face, i, line),
                                   before);
            dams[line][i] = before;
        }
        for (int i = PVY_MAP_SIDE - 1; i >= 0; i--) {
            after = pvy_min_float(along_rows ? depth_at(face, line, i) : depth_at(face, i, line),
                                  after);
            dams[line][i] = pvy_max_float(dams[line][i], after);
        }
    }
}

static void measure_hollows(const pvy_face *face) {
    pvy_map across;
    pvy_map down;
    find_dams(face, true, across);
    find_dams(face, false, down);
    float basins = 0;
    float grooves = 0;
    for (int row = 0; row < PVY_MAP_SIDE; row++) {
        for (int column = 0; column < PVY_MAP_SIDE; column++) {
            float depth = depth_at(face, row, column);
            if (depth < pvy_miss) {
                basins += depth - pvy_max_float(across[row][column], down[column][row]);
                grooves += fabsf(across[row][column] - down[column][row]);
            }
        }
    }
    face->measures[PVY_BASINS] = sqrtf(basins * face->per_hit);
    face->measures[PVY_GROOVES] = sqrtf(grooves * face->per_hit);
}

void pvy_measure_faces(const pvy_depth_maps *maps, pvy_measures *measures) {
    memset(measures->heights, 0, sizeof measures->heights);
    memset(measures->details, 0, sizeof measures->details);
    for (int number = 0; number < 6; number++) {
        pvy_face face = {maps,
                         number,
                         (float)maps->sides[number % 3],
                         pvy_xy(maps->sides[(number + 1) % 3], maps->sides[(number + 2) % 3]),
                         pvy_xy(0, 0),
                         0,
                         measures->faces[number]};
        measure_depths(&face, measures->heights[number]);
        measure_support(&face);
        measure_surfaces(&face, measures->details[number]);
        measure_hollows(&face);
    }
}
