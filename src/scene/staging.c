#include "scene/staging.h"

// Everything casts a shadow, in focus or not.
static bool lay_ground(const struct scene *scene, const draw_list *drawn,
                       const framing_settings *framing, fit_points *fitted, staging *stage,
                       failure *why) {
    fit_points whole = {0};
    fit_points *casting = fitted->focused ? &whole : fitted;
    fit_wishes wishes = {.ignores_outliers = framing->ignores_outliers};
    bool laid = (!fitted->focused || gather_fit_points(scene, drawn, wishes, &whole, why)) &&
                (set_ground(casting, requested_up(&framing->camera, fitted), framing->fit) ||
                 out_of_memory(why));
    stage->has_ground = casting->has_ground;
    stage->ground = casting->ground;
    fit_points_free(&whole);
    return laid;
}

bool stage_scene(const struct scene *scene, const draw_list *drawn, const framing_settings *framing,
                 const series_settings *series, pvy_camera *cameras, staging *stage, failure *why) {
    fit_points points;
    *stage = (staging){0};
    bool framed =
        gather_fit_points(scene, drawn, wishes_for(framing, series), &points, why) &&
        (points.count > 0 || FAIL(why, "%s",
                                  points.focused ? "draws nothing of the parts that --focus names"
                                                 : "draws nothing in this animation")) &&
        (!framing->has_shadow || lay_ground(scene, drawn, framing, &points, stage, why)) &&
        (!cameras || place_cameras(framing, series, &points, cameras, why));
    stage->cue_box = trimmed_box(&points);
    fit_points_free(&points);
    return framed;
}
