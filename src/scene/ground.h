// The ground that a model stands on, and the patch of it that the model's shadow may cover.
#ifndef SCENE_GROUND_H
#define SCENE_GROUND_H

#include "scene/draw_list.h"

enum { GROUND_SIDES = 16 };

struct ground {
    pvy_vec3 center, up;
    pvy_vec3 across, along; // Unit vectors in the ground.
    double half_side;       // Of the square about the centre that holds the patch.
    double spread;          // How far the shadow reaches past the model's footprint.
    // The patch is a convex polygon. These are its sides' normals, which turn evenly from `across`
    // toward `along`, and their distances from the centre.
    pvy_vec2 directions[GROUND_SIDES];
    double reaches[GROUND_SIDES];
    pvy_vec3 corners[GROUND_SIDES];
};

// It lies at the lowest of the points, which must be aligned. False if they
// have no extent.
bool find_ground(const pvy_point_set *sets, size_t set_count, pvy_vec3 up, struct ground *floor);

// How far inside the patch a point is, by its offsets from the centre. It is negative outside.
double ground_room_at(const struct ground *floor, pvy_vec2 offset);

#endif
