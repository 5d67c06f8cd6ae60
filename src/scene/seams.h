// Where the open edges of one instance meet those of another. Formats split one closed surface into
// a mesh for each material, group or face, while parts that are each closed may touch and are still
// apart. So only open edges are joined from mesh to mesh.
#ifndef SCENE_SEAMS_H
#define SCENE_SEAMS_H

#include "scene/shell_cache.h"

// Past this many open edges and shells in all the open instances together, none is joined.
enum { MOST_SEAM_EDGES = 10000000 };

typedef struct border_edge {
    uint32_t instance, half_edge;
    uint32_t partner; // The border edge that runs the other way between the same ends, or NO_INDEX.
} border_edge;

// A body is a part, with all the parts that seams join it to. It goes by the lowest of their ids.
typedef struct seams {
    ARRAY(border_edge) edges; // Every instance's open edges, or none if there is nothing to join.
    size_t part_count;
    uint32_t *bodies; // For each part.
    bool *leaks;      // For each body: it has no inside, since an edge is open or unbalanced.
} seams;

// The cache must be up to date. False if memory ran out; they must be freed either way.
bool seams_create(seams *result, const draw_list *list, const shell_cache *cache);
void seams_free(seams *found);

#endif
