#include "viewer/playback.h"

#include "scene/names.h"
#include "viewer/navigation.h"

static void play(viewer *state, bool playing) {
    const struct scene *scene = viewer_scene(state);
    state->playing = playing && scene->animation && scene->animation->seconds > 0;
    state->clip_start = state->time - scene->time;
    state->needs_drawing = true;
}

void playback_start(viewer *state) {
    state->playing = false;
    if (state->shown) {
        play(state, viewer_scene(state)->whole_clip);
    }
}

void playback_carry_over(viewer *state, const struct scene *old) {
    struct scene *scene = viewer_scene(state);
    name_text name;
    scene->animation =
        old->animation
            ? find_animation(&scene->asset,
                             animation_name(&old->asset, scene_animation_number(old), &name),
                             &(failure){0})
            : NULL;
    scene->time = old->time;
    scene->whole_clip = old->whole_clip;
    play(state, state->playing);
}

// From now on a fit holds the whole of this clip, which may be null for the rest pose.
static void hold_clip(viewer *state, const struct animation *clip) {
    struct scene *scene = viewer_scene(state);
    if (clip == scene->animation && scene->whole_clip) {
        return;
    }
    scene->time = clip && clip == scene->animation ? fmin(scene->time, clip->seconds) : 0;
    scene->animation = clip;
    scene->whole_clip = true;
    bool was_fitted = pvy_controller_is_fitted(&state->controller);
    viewer_evaluate(state, true);
    navigation_update_points(state);
    if (was_fitted) {
        navigation_fit(state);
    }
}

static bool check_animations(viewer *state) {
    bool any = state->shown && viewer_scene(state)->asset.animations.count > 0;
    if (!any) {
        viewer_notify(state, "There is no animation");
    }
    return any;
}

static void hold_current_clip(viewer *state) {
    const struct scene *scene = viewer_scene(state);
    hold_clip(state, scene->animation ? scene->animation : scene->asset.animations.items);
}

void playback_toggle(viewer *state) {
    if (check_animations(state)) {
        hold_current_clip(state);
        play(state, !state->playing);
    }
}

// Steps land on the frames that `render` draws, and on the clip's very end.
void playback_step(viewer *state, int frames) {
    if (!check_animations(state)) {
        return;
    }
    hold_current_clip(state);
    struct scene *scene = viewer_scene(state);
    double seconds = scene->animation->seconds;
    double count = count_frames(seconds);
    double frame = seconds > 0 ? round(scene->time / seconds * count) : 0;
    scene->time = seconds * fmod(frame + frames + count + 1, count + 1) / count;
    play(state, false);
    viewer_evaluate(state, false);
}

void playback_next(viewer *state) {
    if (check_animations(state)) {
        const struct scene *scene = viewer_scene(state);
        size_t next = scene->animation ? scene_animation_number(scene) + 1 : 0;
        hold_clip(state, next < scene->asset.animations.count ? &scene->asset.animations.items[next]
                                                              : NULL);
        play(state, true);
    }
}

void playback_advance(viewer *state) {
    if (state->playing) {
        struct scene *scene = viewer_scene(state);
        scene->time = fmod(state->time - state->clip_start, scene->animation->seconds);
        viewer_evaluate(state, false);
    }
}
