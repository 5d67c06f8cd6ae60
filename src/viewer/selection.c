#include "viewer/selection.h"

#include "base/name_map.h"
#include "scene/names.h"
#include "viewer/navigation.h"

void selection_choose(viewer *state, uint32_t part, bool toggles) {
    struct scene *scene = viewer_scene(state);
    if (!toggles) {
        scene_clear_marks(scene, MARK_SELECTED);
    }
    if (part != NO_INDEX) {
        scene->marks[part] ^= MARK_SELECTED;
        scene_inherit_marks(scene);
    }
    state->tree.cursor = part;
    state->needs_drawing = true;
}

static bool has_selection(const viewer *state) {
    return state->shown && (viewer_scene(state)->any_marks & MARK_SELECTED);
}

bool selection_clear(viewer *state) {
    bool had = has_selection(state);
    if (had) {
        selection_choose(state, NO_INDEX, false);
    }
    return had;
}

bool is_part_visible(const struct scene *scene, uint32_t part) {
    bool visible = scene_shows(scene, part);
    bool hidden = scene->inherited[part] & MARK_HIDDEN;
    for (uint32_t id = part; !visible && !hidden && id < scene->asset.parts.items[part].end; id++) {
        visible = scene_shows(scene, id);
    }
    return visible;
}

bool hides_any_mesh(const struct scene *scene) {
    const struct asset *asset = &scene->asset;
    bool marked = scene->any_marks & (MARK_HIDDEN | MARK_ISOLATED);
    for (uint32_t id = 0; marked && id < asset->parts.count; id++) {
        if (!scene_shows(scene, id) &&
            asset->nodes.items[asset->parts.items[id].node].meshes.count > 0) {
            return true;
        }
    }
    return false;
}

// Shows the part and all below it. A hidden ancestor passes its mark to its other children.
static void reveal(struct scene *scene, uint32_t part) {
    const struct part *parts = scene->asset.parts.items;
    uint32_t topmost = part;
    for (uint32_t id = part; id != NO_INDEX; id = parts[id].parent) {
        topmost = scene->marks[id] & MARK_HIDDEN ? id : topmost;
    }
    // Going in order, this steps into the part and its ancestors, and over everything else.
    for (uint32_t id = topmost; id < parts[topmost].end;) {
        bool shows = id < parts[part].end && parts[id].end > part;
        scene->marks[id] =
            (uint8_t)(shows ? scene->marks[id] & ~MARK_HIDDEN : scene->marks[id] | MARK_HIDDEN);
        id = shows ? id + 1 : parts[id].end;
    }
    scene->marks[part] |= scene_includes(scene, part, MARK_ISOLATED) ? 0 : MARK_ISOLATED;
}

static void apply_marks(viewer *state) {
    scene_inherit_marks(viewer_scene(state));
    viewer_evaluate(state, true);
    navigation_update_points(state);
}

void selection_toggle_part(viewer *state, uint32_t part) {
    struct scene *scene = viewer_scene(state);
    if (is_part_visible(scene, part)) {
        scene->marks[part] |= MARK_HIDDEN;
    } else {
        reveal(scene, part);
    }
    apply_marks(state);
}

static bool check_selection(viewer *state) {
    if (!has_selection(state)) {
        viewer_notify(state, "Select a part first: click on it, or press P for the list");
    }
    return has_selection(state);
}

static void reveal_selection(struct scene *scene) {
    for (uint32_t id = 0; id < scene->asset.parts.count; id++) {
        if (scene->marks[id] & MARK_SELECTED && !scene_shows(scene, id)) {
            reveal(scene, id);
        }
    }
}

// Gives this mark to the selected parts, and takes it from the others. False if nothing changed.
static bool mark_selection(struct scene *scene, part_mark mark) {
    bool changed = false;
    for (size_t id = 0; id < scene->asset.parts.count; id++) {
        uint8_t old = scene->marks[id];
        scene->marks[id] = (uint8_t)(old & MARK_SELECTED ? old | mark : old & ~mark);
        changed |= scene->marks[id] != old;
    }
    scene_inherit_marks(scene);
    return changed;
}

void selection_toggle_hidden(viewer *state) {
    if (!check_selection(state)) {
        return;
    }
    struct scene *scene = viewer_scene(state);
    bool any_visible = false;
    for (uint32_t id = 0; id < scene->asset.parts.count; id++) {
        any_visible |= scene->inherited[id] & MARK_SELECTED && scene_shows(scene, id);
    }
    for (uint32_t id = 0; any_visible && id < scene->asset.parts.count; id++) {
        scene->marks[id] |= scene->marks[id] & MARK_SELECTED ? MARK_HIDDEN : 0;
    }
    if (!any_visible) {
        reveal_selection(scene);
    }
    apply_marks(state);
}

void selection_isolate(viewer *state) {
    bool isolated = state->shown && viewer_scene(state)->any_marks & MARK_ISOLATED;
    if (!isolated && !check_selection(state)) {
        return;
    }
    struct scene *scene = viewer_scene(state);
    if (mark_selection(scene, MARK_ISOLATED)) {
        reveal_selection(scene);
    } else {
        scene_clear_marks(scene, MARK_ISOLATED);
    }
    apply_marks(state);
}

void selection_show_all(viewer *state) {
    if (state->shown) {
        scene_clear_marks(viewer_scene(state), MARK_HIDDEN | MARK_ISOLATED);
        apply_marks(state);
    }
}

bool selection_mark_focus(viewer *state) {
    return mark_selection(viewer_scene(state), MARK_FOCUSED);
}

void selection_frame(viewer *state) {
    failure why = {0};
    if (state->shown && selection_mark_focus(state)) {
        loaded_model_gather_points(state->shown, viewer_wishes(state, true), &why);
        navigation_update_points(state);
    }
    if (has_selection(state) && state->shown->focus.count == 0) {
        viewer_notify(state, "%s",
                      has_failed(&why) ? why.message
                                       : "None of the selection shows, so F fits all");
    }
    navigation_fit(state);
}

bool have_same_parts(const struct scene *a, const struct scene *b) {
    bool same = a->asset.parts.count == b->asset.parts.count;
    for (uint32_t id = 0; same && id < a->asset.parts.count; id++) {
        name_text names[2];
        same =
            strcmp(part_name(&a->asset, id, &names[0]), part_name(&b->asset, id, &names[1])) == 0;
    }
    return same;
}

// A part that is new keeps the marks that the command line gave it.
static void copy_marks_by_name(const struct scene *old, struct scene *scene) {
    name_map marks = {0};
    name_text name;
    for (uint32_t id = 0; id < old->asset.parts.count; id++) {
        uint32_t *shared = name_map_enter(&marks, span_of(part_name(&old->asset, id, &name)));
        if (shared) { // Of several parts with one name, only the marks that all have are kept.
            *shared &= old->marks[id];
        }
    }
    for (uint32_t id = 0; id < scene->asset.parts.count; id++) {
        uint32_t found = name_map_find(&marks, span_of(part_name(&scene->asset, id, &name)));
        scene->marks[id] = found == NOT_IN_MAP ? scene->marks[id] : (uint8_t)found;
    }
    name_map_free(&marks);
}

void selection_carry_over(viewer *state, const struct scene *old) {
    struct scene *scene = viewer_scene(state);
    if (have_same_parts(old, scene)) {
        memcpy(scene->marks, old->marks, scene->asset.parts.count);
    } else {
        copy_marks_by_name(old, scene);
    }
    scene_inherit_marks(scene);
}
