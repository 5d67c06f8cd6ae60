// What the depth maps say of each face and each axis of the box, before any way up is assumed.
#ifndef PIVOTRY_SHAPE_MEASURES_H
#define PIVOTRY_SHAPE_MEASURES_H

#include "depth_maps.h"

// None changes when a map is turned or mirrored. Fractions are of the rays that hit.
typedef enum pvy_face_measure {
    PVY_CONTACT,       // The fraction that would touch a floor at this face,
    PVY_NEAR_CONTACT,  // and that would nearly.
    PVY_SUPPORT,       // The size of the polygon around the contacts.
    PVY_NEAR_SUPPORT,  // The same, for near contacts.
    PVY_STABILITY,     // How far inside that polygon the centre of mass is.
    PVY_FEET,          // How many separate patches nearly touch.
    PVY_MEAN_DEPTH,    //
    PVY_DEPTH_SPREAD,  // The standard deviation.
    PVY_DOMING,        // How much nearer the middle is than the rim.
    PVY_LEVEL,         // The fraction that is parallel to the face,
    PVY_SLANTED,       // that is flat but at an angle to it,
    PVY_CURVED,        // that bends gently,
    PVY_DETAILED,      // that has small steps,
    PVY_STEPPED,       // and that has large ones.
    PVY_PLATEAU,       // The largest fraction that is level at one depth,
    PVY_PLATEAU_DEPTH, // and that depth.
    PVY_BASINS,        // The water that it would hold, facing up,
    PVY_GROOVES,       // and what more it would with two ends dammed.
    PVY_BACKFACES,     // The fraction that is seen from behind.
    PVY_FACE_MEASURES
} pvy_face_measure;

typedef enum pvy_axis_measure {
    PVY_COVERAGE,       // The fraction of all the rays that hit.
    PVY_THICKNESS,      // The mean distance from a ray's first hit to its last.
    PVY_LAYERS,         // The logarithm of the mean number of hits.
    PVY_ASYMMETRY,      // How much a mirror across the axis changes the maps,
    PVY_MISMATCH,       // and the fraction of rays that it changes noticeably.
    PVY_TURN_ASYMMETRY, // How much a quarter turn about the axis changes them.
    PVY_OUT_OF_ROUND,   // How far the silhouette is from an ellipse.
    PVY_AXIS_MEASURES
} pvy_axis_measure;

// Along an axis, from its low end to its high one.
typedef enum pvy_profile {
    PVY_VOLUME,     // Between first and last hits.
    PVY_WALLS,      // Surfaces that rays across the axis meet,
    PVY_FLOORS,     // and those that rays along it meet.
    PVY_NEXT_WIDTH, // From end to end of the silhouette, along the next axis,
    PVY_LAST_WIDTH, // and along the one after.
    PVY_PROFILES
} pvy_profile;

enum { PVY_TILES = 6 };

// A map's means over square tiles.
typedef float pvy_tiles[PVY_TILES][PVY_TILES];

typedef struct pvy_measures {
    double sides[3];
    bool of_points;
    float faces[6][PVY_FACE_MEASURES];
    float axes[3][PVY_AXIS_MEASURES];
    float profiles[3][PVY_PROFILES][PVY_MAP_SIDE];
    pvy_tiles silhouettes[3];
    pvy_tiles heights[6]; // 1 less the depth, and 0 for a miss.
    pvy_tiles details[6]; // Steps of any size.
} pvy_measures;

// The first fills in the faces, their heights and their details, and the second all the rest.
void pvy_measure_faces(const pvy_depth_maps *maps, pvy_measures *measures);
void pvy_measure_axes(const pvy_depth_maps *maps, pvy_measures *measures);

// A ray's place across the box, from -0.5 to 0.5.
static inline float pvy_ray_place(int index) {
    return ((float)index + 0.5F) / PVY_MAP_SIDE - 0.5F;
}

static inline float pvy_min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float pvy_height_at(const pvy_depth_maps *maps, int face, int row, int column) {
    return pvy_max_float(1 - maps->depths[face][row][column], 0);
}

static inline float pvy_thickness_at(const pvy_depth_maps *maps, int axis, int row, int column) {
    return pvy_max_float(1 - maps->depths[axis][row][column] - maps->depths[axis + 3][row][column],
                         0);
}

static inline void pvy_add_to_tile(pvy_tiles tiles, int row, int column, float value) {
    enum { SIDE = PVY_MAP_SIDE / PVY_TILES };
    tiles[row / SIDE][column / SIDE] += value * (1.0F / (SIDE * SIDE));
}

#endif
