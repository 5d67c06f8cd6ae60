#include "api/scene.h"

#include "base/unicode.h"
#include "scene/names.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static_assert(sizeof(name_text) <= PVY_TEXT_SIZE, "an item holds any name");

static pvy_scene *allocate_scene(pvy_error *error) {
    pvy_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        lack_memory(error);
    }
    return scene;
}

pvy_scene *adopt_model(struct model *model, pvy_error *error) {
    pvy_scene *scene = allocate_scene(error);
    if (!scene) {
        model_free(model);
        return NULL;
    }
    scene->model = *model;
    scene->owner = scene;
    scene->references = 1;
    for (uint32_t i = 0; i < model->scene.asset.variants.count; i++) {
        if (!repeats_variant(&model->scene.asset, i) && !ARRAY_PUSH(scene->variants, i)) {
            pvy_free_scene(scene);
            lack_memory(error);
            return NULL;
        }
    }
    return scene;
}

void pvy_free_scene(pvy_scene *scene) {
    pvy_scene *owner = scene ? scene->owner : NULL;
    if (scene != owner) {
        scene->model.scene.asset = (struct asset){0};
        model_free(&scene->model);
        free(scene);
    }
    if (owner && --owner->references == 0) {
        model_free(&owner->model);
        free(owner->variants.items);
        free(owner);
    }
}

// The list borrows the patterns.
static bool take_patterns(pvy_patterns given, pattern_list *list, pvy_error *error) {
    for (size_t i = 0; i < given.count; i++) {
        if (!given.items || !given.items[i]) {
            return REFUSE(error, "a pattern is null");
        }
    }
    return given.count == 0 || ARRAY_APPEND(*list, given.items, given.count) || lack_memory(error);
}

static bool is_axis_or_zero(pvy_vec3 vector) {
    double length = pvy_length(vector);
    return (length == 0 || length == 1) &&
           fabs(vector.x) + fabs(vector.y) + fabs(vector.z) == length;
}

static bool take_scene_options(const pvy_scene_options *given, scene_settings *settings,
                               pvy_error *error) {
    *settings = (scene_settings){.animation = given->animation,
                                 .variant = given->variant,
                                 .has_time = given->has_time,
                                 .time = given->has_time ? given->time : 0,
                                 .first_plate = given->first_plate,
                                 .section = {given->section, given->section_at}};
    return ((settings->time >= 0 && settings->time <= 1e9) ||
            REFUSE(error, "time must be from 0 to 1e9 seconds")) &&
           ((is_axis_or_zero(given->section) && !isinf(given->section_at)) ||
            REFUSE(error, "a section must lie across an axis, at a finite place")) &&
           take_color_option(given->color, "color", &settings->color, error) &&
           take_patterns(given->only, &settings->only, error) &&
           take_patterns(given->hide, &settings->hide, error) &&
           take_patterns(given->focus, &settings->focus, error);
}

static pvy_scene *derive(pvy_scene *owner, const scene_settings *settings, pvy_error *error) {
    pvy_scene *derived = allocate_scene(error);
    if (!derived) {
        return NULL;
    }
    derived->owner = owner;
    owner->references++;
    struct asset shared = owner->model.scene.asset;
    failure cause = {0};
    if (!model_create(&derived->model, &shared, settings, false, &cause)) {
        failure why = {0};
        record_failure(&why, "the scene %.490s", cause.message);
        pass_on(cause_is(&cause, OUT_OF_MEMORY) ? &cause : &why, PVY_ERROR_ARGUMENT, NULL, error);
        pvy_free_scene(derived);
        return NULL;
    }
    return derived;
}

pvy_scene *pvy_derive_scene(const pvy_scene *scene, const pvy_scene_options *options,
                            pvy_error *error) {
    scene_settings settings = {0};
    bool valid = (scene || REFUSE(error, "the scene is null")) &&
                 (!options || take_scene_options(options, &settings, error));
    pvy_scene *derived = valid ? derive(scene->owner, &settings, error) : NULL;
    free(settings.only.items);
    free(settings.hide.items);
    free(settings.focus.items);
    return derived;
}

pvy_scene_info pvy_describe_scene(const pvy_scene *scene) {
    const struct asset *asset = &scene->model.scene.asset;
    const draw_list *drawn = &scene->model.drawn;
    return (pvy_scene_info){.triangles = drawn->counts[TRIANGLES],
                            .lines = drawn->counts[LINES],
                            .points = drawn->counts[POINTS],
                            .parts = asset->parts.count,
                            .animations = asset->animations.count,
                            .variants = scene->owner->variants.count,
                            .warnings = asset->warnings.count + (drawn->lacks_caps ? 1 : 0),
                            .box = drawn->box,
                            .up = asset->up,
                            .format = asset->format,
                            .unit = asset->unit};
}

// Null if there is no such item.
static const char *find_item(const pvy_scene *scene, pvy_item_kind kind, size_t index,
                             pvy_item *item, name_text *name) {
    const struct asset *asset = &scene->model.scene.asset;
    if (kind == PVY_ITEM_PART && index < asset->parts.count) {
        item->parent = (int32_t)asset->parts.items[index].parent;
        return part_name(asset, (uint32_t)index, name);
    }
    if (kind == PVY_ITEM_ANIMATION && index < asset->animations.count) {
        item->seconds = asset->animations.items[index].seconds;
        return animation_name(asset, index, name);
    }
    if (kind == PVY_ITEM_VARIANT && index < scene->owner->variants.count) {
        return variant_name(asset, scene->owner->variants.items[index], name);
    }
    if (kind == PVY_ITEM_WARNING && index < asset->warnings.count) {
        return asset->warnings.items[index];
    }
    return kind == PVY_ITEM_WARNING && index == asset->warnings.count &&
                   scene->model.drawn.lacks_caps
               ? LACKS_CAPS
               : NULL;
}

bool pvy_get_item(const pvy_scene *scene, pvy_item_kind kind, size_t index, pvy_item *item) {
    pvy_item found = {.parent = -1};
    name_text name;
    const char *text = scene && item ? find_item(scene, kind, index, &found, &name) : NULL;
    if (text) {
        snprintf(found.text, sizeof found.text, "%s", text);
        make_printable(found.text);
        *item = found;
    }
    return text != NULL;
}
