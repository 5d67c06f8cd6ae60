// What a click means to someone who is measuring: a corner, a circle, an edge or a face.
#ifndef SCENE_SNAP_H
#define SCENE_SNAP_H

#include "geometry/features.h"
#include "scene/pick.h"

typedef enum snap_kind { SNAP_NONE, SNAP_POINT, SNAP_EDGE, SNAP_FACE, SNAP_CIRCLE } snap_kind;

// In the world.
typedef struct snap_target {
    snap_kind kind;
    pvy_vec3 point; // A circle's centre, and otherwise the point that is nearest the click.
    pvy_vec3
        direction; // Unit length: along an edge or a circle's axis, or out of a face's seen side.
    pvy_vec3 ends[2]; // Of an edge.
    struct circle circle;
    bool is_curved; // Of a face: its plane only touches the surface, so nothing is measured to it.
} snap_target;

// The features of a scene's meshes, each found when the pointer first comes near. Zero-initialise
// it.
typedef struct feature_cache {
    ARRAY(mesh_features *) meshes; // By their numbers in the list.
} feature_cache;

// For each new draw list of the same scene, pass its `mesh_count`.
void feature_cache_drop_from(feature_cache *cache, size_t first);
void feature_cache_free(feature_cache *cache);

typedef struct snap_query {
    const picker *finder;
    const pvy_camera *camera;
    pvy_vec2 pixel;
    double reach, point_size; // Pixels.
    bool hurries;             // Gives up, if it would have to find a large mesh's features.
} snap_query;

// Only what is in sight counts. If memory runs out, it finds only vertices and faces.
snap_target snap(const snap_query *query, feature_cache *cache);

#endif
