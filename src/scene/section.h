// A section: the plane that cuts a scene, and the cutting of a draw list with it.
#ifndef SCENE_SECTION_H
#define SCENE_SECTION_H

#include "base/failure.h"
#include "scene/shell_cache.h"

// All zero for none.
struct section {
    pvy_vec3 direction; // Along an axis, toward what is cut away.
    double at;          // The plane's coordinate on that axis, whichever the direction.
};

static inline bool has_section(struct section cut) {
    return pvy_length(cut.direction) > 0;
}

// The positive direction of its axis.
static inline pvy_vec3 section_axis(struct section cut) {
    return pvy_xyz(fabs(cut.direction.x), fabs(cut.direction.y), fabs(cut.direction.z));
}

static inline bool keeps_lower_side(struct section cut) {
    return pvy_dot(cut.direction, section_axis(cut)) > 0;
}

// Each instance that the plane crosses gets a copy of its mesh. This bounds the primitives of the
// copies past the first of each mesh.
enum { MOST_RECUT_PRIMITIVES = 50000000 };

// The steps of a cut, as bits. Instances that are wholly cut away always go.
enum { SECTION_CAPS = 1, SECTION_TRIMS = 2 };

// Changes the instances and the meshes of an uncut list. Its point sets go, and its box stays as
// it was.
bool cut_draw_list(draw_list *list, struct section cut, unsigned steps, shell_cache *cache,
                   failure *why);

#endif
