#include "viewer/appearance.h"

#include "render/shadow.h"
#include "scene/names.h"
#include "viewer/navigation.h"

look_settings appearance_settings(viewer *state) {
    loaded_model *shown = state->shown;
    if (shown->whole.has_ground && !shown->shadow && shown->model.drawn.instances.count > 0) {
        shown->shadow = cast_shadow(&shown->model.drawn, &shown->whole.ground,
                                    state->chosen->loading.threads, NULL);
    }
    look_settings settings = state->look;
    settings.cue_box = trimmed_box(&shown->whole);
    settings.shadow = shown->shadow;
    return settings;
}

static void toggle_effect(viewer *state, effect_choice *choice, bool is_on, const char *name) {
    *choice = is_on ? EFFECT_OFF : EFFECT_ON;
    viewer_notify(state, "%s: %s", name, is_on ? "off" : "on");
}

void appearance_toggle_edges(viewer *state) {
    state->look.edges = !state->look.edges;
}

void appearance_toggle_outlines(viewer *state) {
    if (state->shown) {
        toggle_effect(state, &state->look.outlines,
                      wants_outlines(&state->shown->model.drawn, &state->look), "Outlines");
    }
}

void appearance_toggle_occlusion(viewer *state) {
    if (state->look.unlit) {
        viewer_notify(state, "There is no ambient occlusion with --unlit");
        return;
    }
    toggle_effect(state, &state->look.occlusion, wants_occlusion(&state->look),
                  "Ambient occlusion");
}

void appearance_toggle_shadow(viewer *state) {
    bool was_fitted = pvy_controller_is_fitted(&state->controller);
    state->switches[SHOW_SHADOW] = !state->switches[SHOW_SHADOW];
    navigation_update_points(state);
    if (was_fitted) {
        navigation_fit(state);
    }
    viewer_notify(state, "Ground shadow: %s", state->switches[SHOW_SHADOW] ? "on" : "off");
}

// After the last come the model's own materials.
void appearance_next_variant(viewer *state) {
    if (!state->shown) {
        return;
    }
    struct scene *scene = viewer_scene(state);
    const struct asset *asset = &scene->asset;
    uint32_t next = scene->variant + 1;
    while (next < asset->variants.count && repeats_variant(asset, next)) {
        next++;
    }
    scene_choose_variant(scene, next < asset->variants.count ? next : NO_INDEX);
    if (asset->variant_mappings.count > 0) {
        viewer_evaluate(state, true);
        navigation_update_points(state);
    }
    name_text name;
    if (asset->variants.count == 0) {
        viewer_notify(state, "This model has no variants");
    } else {
        viewer_notify(state, "Variant: %s",
                      scene->variant == NO_INDEX ? "none" : variant_name(asset, next, &name));
    }
}

void appearance_carry_over(viewer *state, const struct scene *old) {
    struct scene *scene = viewer_scene(state);
    name_text name;
    scene_choose_variant(scene, old->variant == NO_INDEX
                                    ? NO_INDEX
                                    : find_variant(&scene->asset,
                                                   variant_name(&old->asset, old->variant, &name),
                                                   &(failure){0}));
}
