// What the user has made of an asset: which parts show, the animation, the variant, the colour and
// the section.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "scene/asset.h"
#include "scene/section.h"

// Each mark holds for all the parts below the marked one too.
typedef enum part_mark {
    MARK_HIDDEN = 1,
    MARK_ISOLATED = 2, // If any part has it, only those that do are drawn.
    MARK_FOCUSED = 4,  // If any part has it, a fit holds only those that do.
    MARK_SELECTED = 8
} part_mark;

typedef ARRAY(const char *) pattern_list;

// It may be all zero.
typedef struct scene_settings {
    pattern_list only, hide, focus; // As mark_matching_parts takes them.
    const char *animation;          // A name or a number. With only a time, it is the first.
    const char *variant;            // A name.
    bool has_time;
    double time;
    rgba8 color;            // For what the file gives none; all zero for the usual one.
    bool first_plate;       // As scene_isolate_first_plate.
    struct section section; // If its `at` is NaN, it goes through the middle.
    bool ignores_outliers;  // In finding that middle.
} scene_settings;

struct scene {
    struct asset asset;
    struct material
        *materials;   // The asset's with the variant and the colour, or null if as they are.
    uint32_t variant; // Or NO_INDEX.
    rgba8 color;
    uint8_t *marks;     // For each part. Call scene_inherit_marks after a change.
    uint8_t *inherited; // For each part: its own marks and its ancestors'.
    uint8_t any_marks;
    const struct animation *animation; // Null for the rest pose.
    double time;
    bool whole_clip; // A fit holds all of the animation, and not only the pose at `time`.
    struct section section;
    shell_cache *shells; // For the section's caps. An evaluation fills it, so it has one thread.
};

// Takes the asset over. Fails if a pattern, the animation or the variant matches nothing. The scene
// must be freed either way.
bool scene_create(struct scene *scene, struct asset *asset, const scene_settings *settings,
                  failure *why);
void scene_free(struct scene *scene);

// NO_INDEX is for none. A variant may hide a mesh, so the scene must then be evaluated again.
void scene_choose_variant(struct scene *scene, uint32_t variant);

void scene_inherit_marks(struct scene *scene);

// In a slicer's project with several plates, isolates the first that is not hidden. It leaves alone
// a scene in which parts are already isolated or in focus. True if it changed the marks.
bool scene_isolate_first_plate(struct scene *scene);

// Takes these marks off every part.
void scene_clear_marks(struct scene *scene, unsigned marks);

// There must be an animation.
static inline size_t scene_animation_number(const struct scene *scene) {
    return (size_t)(scene->animation - scene->asset.animations.items);
}

// Whether the part is under this mark, or no part is.
static inline bool scene_includes(const struct scene *scene, uint32_t part, part_mark mark) {
    return !(scene->any_marks & mark) || (scene->inherited[part] & mark);
}

// Whether the part's own meshes are drawn.
static inline bool scene_shows(const struct scene *scene, uint32_t part) {
    return !(scene->inherited[part] & MARK_HIDDEN) && scene_includes(scene, part, MARK_ISOLATED);
}

#endif
