#include "summary.h"

#include "weights.h"

#include <assert.h>

static_assert(sizeof(pvy_survey) <= PVY_SCRATCH_BYTES, "the scratch memory is too small");
static_assert(sizeof(pvy_summary) <= sizeof(pvy_shape), "a summary must fit");

static const double pvy_ground_odds = 150; // For standing on a ground that was ignored.

static pvy_vec3 hit_point(const pvy_depth_maps *maps, int face, int row, int column) {
    int axis = face % 3;
    double height = 0.5 - (double)maps->depths[face][row][column];
    double place[3];
    place[axis] = face < 3 ? height : -height;
    place[(axis + 1) % 3] = (double)pvy_ray_place(column);
    place[(axis + 2) % 3] = (double)pvy_ray_place(row);
    return pvy_xyz(place[0], place[1], place[2]);
}

// Directions 0 to 12 are the axes and the diagonals, and 13 to 25 their opposites.
static void widen_hull(pvy_vec3 point, pvy_vec3 *hull, double *reaches) {
    enum { HALF = PVY_HULL_POINTS / 2 };
    double along[HALF] = {point.x, point.y, point.z};
    pvy_along_diagonals(point, along + 3);
    for (int i = 0; i < PVY_HULL_POINTS; i++) {
        double reach = i < HALF ? along[i] : -along[i - HALF];
        if (reach > reaches[i]) {
            reaches[i] = reach;
            hull[i] = point;
        }
    }
}

// It only has to give the model's rough outline, so every third ray will do.
static void find_hull(const pvy_depth_maps *maps, pvy_vec3 *hull) {
    double reaches[PVY_HULL_POINTS] = {0};
    for (int face = 0; face < 6; face++) {
        for (int row = 0; row < PVY_MAP_SIDE; row++) {
            for (int column = row % 3; column < PVY_MAP_SIDE; column += 3) {
                if (maps->depths[face][row][column] < pvy_miss) {
                    widen_hull(hit_point(maps, face, row, column), hull, reaches);
                }
            }
        }
    }
    for (pvy_vec3 *point = hull; point < hull + PVY_HULL_POINTS; point++) {
        *point = pvy_xyz(point->x * maps->sides[0], point->y * maps->sides[1],
                         point->z * maps->sides[2]);
    }
}

static void summarize(const pvy_survey *survey, pvy_summary *summary) {
    const pvy_measures *measures = &survey->measures;
    const double *sides = measures->sides;
    for (int axis = 0; axis < 3; axis++) {
        summary->sides[axis] = sides[axis];
        summary->areas[axis] = (double)measures->axes[axis][PVY_COVERAGE] * sides[(axis + 1) % 3] *
                               sides[(axis + 2) % 3];
        summary->solidity[axis] = (double)measures->axes[axis][PVY_THICKNESS];
    }
    for (int face = 0; face < 6; face++) {
        for (int kind = PVY_CURVED; kind <= PVY_STEPPED; kind++) {
            summary->relief[face] +=
                (double)(measures->faces[face][kind] * measures->faces[face][kind]);
        }
        summary->backfaces[face] = (double)measures->faces[face][PVY_BACKFACES];
    }
    find_hull(&survey->maps, summary->hull);
}

static double likelihood(float logit) {
    return exp(pvy_clamp((double)logit, -100, 100));
}

static void score_poses(const pvy_network *network, const pvy_measures *measures,
                        pvy_summary *summary) {
    for (int pose = 0; pose < PVY_POSES; pose++) {
        float features[PVY_FEATURES];
        pvy_list_features(measures, pose, features);
        pvy_pose_scores scores = pvy_score_pose(network, features);
        summary->ups[pvy_pose_up(pose)] += likelihood(scores.up);
        summary->fronts[pvy_pose_up(pose)][pvy_pose_front(pose)] = likelihood(scores.front);
    }
}

pvy_status pvy_measure_shape_with(const pvy_network *network, pvy_meshes meshes, void *scratch,
                                  size_t scratch_size, pvy_shape *shape) {
    pvy_box box;
    pvy_status status = shape ? pvy_begin_meshes(meshes, scratch, scratch_size, &box) : PVY_INVALID;
    if (status != PVY_OK) {
        return status;
    }
    pvy_survey *survey = (pvy_survey *)scratch;
    pvy_draw_depth_maps(meshes, box, &survey->maps);
    pvy_measure_faces(&survey->maps, &survey->measures);
    pvy_measure_axes(&survey->maps, &survey->measures);

    pvy_summary summary;
    memset(&summary, 0, sizeof summary);
    summarize(survey, &summary);
    score_poses(network, &survey->measures, &summary);
    const pvy_inliers *inliers = meshes.items[0].vertices.inliers;
    if (inliers && pvy_length(inliers->ground) > 0) {
        summary.ups[pvy_nearest_direction(inliers->ground)] *= pvy_ground_odds;
    }
    memset(shape, 0, sizeof *shape);
    memcpy(shape, &summary, sizeof summary);
    return PVY_OK;
}

pvy_status pvy_measure_shape(const pvy_mesh *meshes, size_t mesh_count, void *scratch,
                             size_t scratch_size, pvy_shape *shape) {
    pvy_meshes all = {meshes, mesh_count, false};
    return pvy_measure_shape_with(&pvy_trained_network, all, scratch, scratch_size, shape);
}

bool pvy_open_shape(const pvy_shape *shape, pvy_summary *summary) {
    if (!shape) {
        return false;
    }
    memcpy(summary, shape, sizeof *summary);
    return pvy_is_positive(summary->sides[0]);
}
