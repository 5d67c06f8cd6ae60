#include "scene/fit_points.h"

#include "scene/pose.h"

#include <stdlib.h>

enum {
    ENVELOPE_CAPACITY = 1 << 22,
    USUAL_SAMPLES = 120,
    FEWEST_SAMPLES = 24,
    MOST_SAMPLES = 20000,
    SAMPLING_BUDGET = 50000000 // Vertices that are posed, in all samples together.
};

typedef struct gathering {
    const struct scene *scene;
    bool *moving; // For each part, or null if no clip is held.
    fit_points *points;
    failure *why;
} gathering;

static bool is_held(const gathering *work, uint32_t part) {
    return !work->points->focused || scene_includes(work->scene, part, MARK_FOCUSED);
}

// Meshes are referred to, but a clip outlasts each draw list, so for one the list's own are copied.
static bool add_still_instances(const gathering *work, const draw_list *drawn) {
    fit_points *points = work->points;
    bool added = ARRAY_RESERVE(points->transforms, drawn->instances.count) &&
                 ARRAY_RESERVE(points->own_sets, drawn->instances.count + 1);
    for (size_t i = 0; added && i < drawn->instances.count; i++) {
        const instance *placed = &drawn->instances.items[i];
        pvy_point_set set = drawn->point_sets[i];
        if (!is_held(work, placed->part) || (work->moving && work->moving[placed->part])) {
            continue;
        }
        if (work->moving && placed->mesh >= drawn->mesh_count) {
            added = envelope_add(&points->posed, &set);
            continue;
        }
        points->transforms.items[points->transforms.count] = placed->transform;
        set.inliers = points->trimmed ? &points->inliers : NULL;
        set.transform = &points->transforms.items[points->transforms.count++];
        points->own_sets.items[points->own_sets.count++] = set;
    }
    return added || out_of_memory(work->why);
}

static bool add_sample(const gathering *work, double time) {
    draw_list sample;
    bool added = scene_evaluate(work->scene, time, work->moving, &sample, work->why);
    for (size_t i = 0; added && i < sample.instances.count; i++) {
        added = !is_held(work, sample.instances.items[i].part) ||
                envelope_add(&work->points->posed, &sample.point_sets[i]) ||
                out_of_memory(work->why);
    }
    if (sample.instances.count > 0) {
        work->points->extent = box_union(work->points->extent, sample.box);
    }
    draw_list_free(&sample);
    return added;
}

static size_t affordable_samples(const gathering *work) {
    enum { NODE_COST = 4 }; // In vertices.
    const struct asset *asset = &work->scene->asset;
    double cost = NODE_COST * (double)asset->nodes.count;
    for (uint32_t part = 0; part < asset->parts.count; part++) {
        const struct node *node = &asset->nodes.items[asset->parts.items[part].node];
        for (size_t i = 0; work->moving[part] && i < node->meshes.count; i++) {
            const struct mesh *mesh = &asset->meshes.items[node->meshes.first + i];
            double morphing = mesh->deformer ? (double)mesh->deformer->target_count / 16 : 0;
            cost += (double)mesh->positions.count * (fmax(node->copies.count, 1) + morphing) +
                    node->joints.count;
        }
    }
    return (size_t)fmin(fmax(SAMPLING_BUDGET / cost, FEWEST_SAMPLES), MOST_SAMPLES);
}

typedef ARRAY(float) time_list;

static void keep_distinct(time_list *times) {
    if (times->count > 1) {
        qsort(times->items, times->count, sizeof(float), compare_floats);
    }
    size_t kept = 0;
    for (size_t i = 0; i < times->count; i++) {
        if (kept == 0 || times->items[i] != times->items[kept - 1]) {
            times->items[kept++] = times->items[i];
        }
    }
    times->count = kept;
}

// The distinct times of all keyframes, or none if there are more than `most`.
static time_list list_key_times(const struct animation *clip, size_t most) {
    time_list times = {0};
    bool few = true;
    const float *previous = NULL;
    for (size_t i = 0; few && i < clip->tracks.count * (MORPH_WEIGHTS + 1); i++) {
        const struct channel *channel =
            &clip->tracks.items[i / (MORPH_WEIGHTS + 1)].channels[i % (MORPH_WEIGHTS + 1)];
        if (channel->key_count == 0 || channel->times == previous) {
            continue;
        }
        previous = channel->times;
        few = channel->key_count <= most && ARRAY_APPEND(times, channel->times, channel->key_count);
        if (times.count > 2 * most) {
            keep_distinct(&times);
            few &= times.count <= most;
        }
    }
    keep_distinct(&times);
    times.count = few && times.count <= most ? times.count : 0;
    return times;
}

// Samples every keyframe, where motion turns sharply, and evenly between the frames that are
// played.
static bool add_clip(const gathering *work) {
    const struct animation *clip = work->scene->animation;
    size_t affordable = affordable_samples(work);
    time_list keys = list_key_times(clip, affordable / 2);
    double frames = count_frames(clip->seconds);
    double steps = frames * fmax(ceil(USUAL_SAMPLES / frames), 2);
    steps = fmin(steps, (double)(affordable - keys.count));
    bool added = true;
    for (size_t i = 0; added && i < keys.count; i++) {
        added = add_sample(work, fmax((double)keys.items[i], 0));
    }
    for (size_t i = 0; added && i <= (size_t)steps; i++) {
        added = add_sample(work, clip->seconds * (double)i / steps);
    }
    free(keys.items);
    return added;
}

static bool survey_uncut(const gathering *work, const draw_list *drawn, fit_wishes wishes) {
    fit_points *points = work->points;
    pvy_shape *shape = wishes.surveys ? &points->shape : NULL;
    bool surveyed = true;
    if (wishes.surveys) {
        surveyed = survey_draw_list(work->scene, drawn, false, &points->inliers, shape, work->why);
        points->likely_up = choose_up_axis(&work->scene->asset, drawn, shape);
    }
    if (surveyed && (wishes.surveys ? points->focused : wishes.ignores_outliers)) {
        surveyed = survey_draw_list(work->scene, drawn, points->focused, &points->inliers, shape,
                                    work->why);
    }
    points->trimmed = wishes.ignores_outliers && points->inliers.has_outliers;
    return surveyed;
}

// Half a model has another shape, and would get another up axis and other outliers.
static bool survey(const gathering *work, const draw_list *drawn, fit_wishes wishes) {
    if (!has_section(work->scene->section) || !(wishes.surveys || wishes.ignores_outliers)) {
        return survey_uncut(work, drawn, wishes);
    }
    fit_points *points = work->points;
    draw_list uncut;
    bool surveyed =
        scene_evaluate_uncut(work->scene, &uncut, work->why) && survey_uncut(work, &uncut, wishes);
    draw_list_free(&uncut);
    // If only strays are left, they are what there is to fit.
    pvy_box box = points->inliers.box;
    points->trimmed &=
        fmin(height_above(&drawn->plane, box.min), height_above(&drawn->plane, box.max)) < 0;
    return surveyed;
}

bool gather_fit_points(const struct scene *scene, const draw_list *drawn, fit_wishes wishes,
                       fit_points *points, failure *why) {
    *points = (fit_points){.sets = drawn->point_sets,
                           .count = drawn->instances.count,
                           .extent = drawn->instances.count > 0 ? drawn->box : EMPTY_BOX,
                           .focused = wishes.focus_only && (scene->any_marks & MARK_FOCUSED),
                           .up = scene->asset.up,
                           .is_declared = scene->asset.up_source == UP_DECLARED,
                           .likely_up = scene->asset.up,
                           .cut_side = scene->section.direction,
                           .posed = {.capacity = ENVELOPE_CAPACITY}};
    gathering work = {scene, NULL, points, why};
    bool plays = scene->animation && scene->whole_clip;
    if (!survey(&work, drawn, wishes)) {
        return false;
    }
    if (!plays && !points->focused && !points->trimmed) {
        return true;
    }
    points->count = 0;
    work.moving = plays ? find_moving_parts(&scene->asset, scene->animation) : NULL;
    bool gathered = (!plays || work.moving || out_of_memory(why)) &&
                    add_still_instances(&work, drawn) && (!plays || add_clip(&work));
    free(work.moving);
    if (gathered && points->posed.points.count > 0) {
        // The outliers are those of one pose, so what moves is held whole.
        points->own_sets.items[points->own_sets.count++] = envelope_points(&points->posed);
    }
    points->sets = points->own_sets.items;
    points->count = gathered ? points->own_sets.count : 0;
    return gathered;
}

bool find_model_middle(const struct scene *scene, bool ignores_outliers, pvy_vec3 *middle,
                       failure *why) {
    struct scene still = *scene;
    still.section = (struct section){0};
    still.whole_clip = false;
    draw_list uncut;
    fit_points points = {0};
    fit_wishes wishes = {.focus_only = true, .ignores_outliers = ignores_outliers};
    bool found = scene_evaluate_uncut(&still, &uncut, why) &&
                 gather_fit_points(&still, &uncut, wishes, &points, why);
    pvy_box box = uncut.box;
    if (found && points.count > 0) {
        pvy_bounding_box(points.sets, points.count, &box);
    }
    *middle = pvy_box_center(box);
    fit_points_free(&points);
    draw_list_free(&uncut);
    return found;
}

bool set_ground(fit_points *points, pvy_vec3 up, pvy_fit_kind fit) {
    if (points->holds_ground) {
        points->count = --points->own_sets.count;
        points->holds_ground = false;
    }
    points->has_ground = find_ground(points->sets, points->count, up, &points->ground);
    if (!points->has_ground || fit == PVY_FIT_COVER) {
        return true;
    }
    points->holds_ground =
        (points->own_sets.count > 0 ||
         ARRAY_APPEND(points->own_sets, points->sets, points->count)) &&
        ARRAY_PUSH(points->own_sets, pvy_double_points(&points->ground.corners[0].x, GROUND_SIDES));
    if (points->holds_ground) {
        points->sets = points->own_sets.items;
        points->count = points->own_sets.count;
    }
    return points->holds_ground;
}

void fit_points_free(fit_points *points) {
    free(points->own_sets.items);
    free(points->transforms.items);
    envelope_free(&points->posed);
    *points = (fit_points){0};
}
