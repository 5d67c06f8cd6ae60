#include "scene/scene.h"

#include "scene/names.h"

#include <stdlib.h>

void scene_choose_variant(struct scene *scene, uint32_t variant) {
    const struct asset *asset = &scene->asset;
    scene->variant = variant;
    if (!scene->materials) {
        return;
    }
    memcpy(scene->materials, asset->materials.items,
           asset->materials.count * sizeof *scene->materials);
    for (size_t i = 0; variant != NO_INDEX && i < asset->variant_mappings.count; i++) {
        const variant_mapping *mapping = &asset->variant_mappings.items[i];
        if (are_one_variant(asset, mapping->variant, variant)) {
            scene->materials[mapping->replaced] = asset->materials.items[mapping->material];
        }
    }
    for (size_t i = 0; is_color(scene->color) && i < asset->materials.count; i++) {
        struct material *material = &scene->materials[i];
        if (material->plain) {
            material->factors.base =
                decode_color(scene->color) * (linear_color){1, 1, 1, material->factors.base[3]};
            material->recolored = true;
        }
    }
}

static bool choose_materials(struct scene *scene, const char *variant, failure *why) {
    const struct asset *asset = &scene->asset;
    uint32_t number = variant ? find_variant(asset, variant, why) : NO_INDEX;
    if (variant && number == NO_INDEX) {
        return false;
    }
    if (is_color(scene->color) || asset->variant_mappings.count > 0) {
        scene->materials = calloc(asset->materials.count, sizeof *scene->materials);
        if (!scene->materials) {
            return out_of_memory(why);
        }
    }
    scene_choose_variant(scene, number);
    return true;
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
                            .shells = calloc(1, sizeof(shell_cache)),
                            .color = settings->color,
                            .time = settings->time,
                            .whole_clip = !settings->has_time};
    *asset = (struct asset){0};
    if (!scene->marks || !scene->inherited || !scene->shells) {
        return out_of_memory(why);
    }
    if (!choose_materials(scene, settings->variant, why) ||
        !mark_all(scene, settings->only, MARK_ISOLATED, why) ||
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
    if (scene->shells) {
        shell_cache_free(scene->shells);
    }
    free(scene->shells);
    *scene = (struct scene){0};
}
