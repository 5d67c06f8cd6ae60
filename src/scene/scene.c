#include "scene/scene.h"

#include "scene/names.h"

#include <stdlib.h>

static bool recolor(struct scene *scene, rgba8 color) {
    const struct asset *asset = &scene->asset;
    scene->materials = calloc(asset->materials.count, sizeof *scene->materials);
    for (size_t i = 0; scene->materials && i < asset->materials.count; i++) {
        struct material *material = &scene->materials[i];
        *material = asset->materials.items[i];
        if (material->plain) {
            material->base = decode_color(color) * (linear_color){1, 1, 1, material->base[3]};
            material->plain = false;
        }
    }
    return scene->materials != NULL;
}

static bool mark_all(struct scene *scene, pattern_list patterns, part_mark mark, failure *why) {
    bool marked = true;
    for (size_t i = 0; marked && i < patterns.count; i++) {
        marked = mark_matching_parts(&scene->asset, patterns.items[i], mark, scene->marks, why);
    }
    return marked;
}

bool scene_create(struct scene *scene, struct asset *asset, const scene_settings *settings,
                  failure *why) {
    *scene = (struct scene){.asset = *asset,
                            .marks = calloc(asset->parts.count + 1, 1),
                            .inherited = calloc(asset->parts.count + 1, 1),
                            .time = settings->time,
                            .whole_clip = !settings->has_time};
    *asset = (struct asset){0};
    if (!scene->marks || !scene->inherited ||
        (is_color(settings->color) && !recolor(scene, settings->color))) {
        return out_of_memory(why);
    }
    if (!mark_all(scene, settings->only, MARK_ISOLATED, why) ||
        !mark_all(scene, settings->hide, MARK_HIDDEN, why) ||
        !mark_all(scene, settings->focus, MARK_FOCUSED, why)) {
        return false;
    }
    scene_inherit_marks(scene);
    if (settings->first_plate) {
        scene_isolate_first_plate(scene);
    }
    if (settings->animation || settings->has_time) {
        scene->animation = find_animation(&scene->asset, settings->animation, why);
        return scene->animation != NULL;
    }
    return true;
}

void scene_inherit_marks(struct scene *scene) {
    scene->any_marks = 0;
    for (size_t id = 0; id < scene->asset.parts.count; id++) {
        uint32_t parent = scene->asset.parts.items[id].parent;
        scene->inherited[id] =
            scene->marks[id] | (parent == NO_INDEX ? 0 : scene->inherited[parent]);
        scene->any_marks |= scene->marks[id];
    }
}

static bool shows_any_mesh(const struct scene *scene, uint32_t part) {
    const struct asset *asset = &scene->asset;
    bool shows = false;
    for (uint32_t id = part; !shows && id < asset->parts.items[part].end; id++) {
        shows = scene_shows(scene, id) &&
                asset->nodes.items[asset->parts.items[id].node].meshes.count > 0;
    }
    return shows;
}

bool scene_isolate_first_plate(struct scene *scene) {
    const struct asset *asset = &scene->asset;
    if (asset->plate_count < 2 || scene->any_marks & (MARK_ISOLATED | MARK_FOCUSED)) {
        return false;
    }
    for (uint32_t id = 0; id < asset->parts.count; id = asset->parts.items[id].end) {
        if (shows_any_mesh(scene, id)) {
            scene->marks[id] |= MARK_ISOLATED;
            scene_inherit_marks(scene);
            return true;
        }
    }
    return false;
}

void scene_clear_marks(struct scene *scene, unsigned marks) {
    for (size_t id = 0; id < scene->asset.parts.count; id++) {
        scene->marks[id] &= (uint8_t)~marks;
    }
    scene_inherit_marks(scene);
}

void scene_free(struct scene *scene) {
    asset_free(&scene->asset);
    free(scene->materials);
    free(scene->marks);
    free(scene->inherited);
    *scene = (struct scene){0};
}
