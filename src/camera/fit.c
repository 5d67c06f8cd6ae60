// The one solver behind every fit; docs/geometry.md derives it. Coordinates are along the camera's
// right, up and forward, from the volume's centre.
#include "pivotry/fit.h"

#include "checks.h"
#include "edges.h"
#include "pivotry/moves.h"
#include "planes.h"
#include "volume.h"

#include <string.h>

enum { PVY_MOST_CENTERING_STEPS = 40, PVY_FEWEST_POINTS_TO_GUESS = 100000 };

static const double pvy_clearance = 1e-4;           // As a fraction of the volume's size.
static const double pvy_centering_tolerance = 1e-3; // Pixels.

// The picture's horizontal or vertical axis.
typedef struct pvy_fit_axis {
    pvy_vec3 along;
    double low, high; // The usable part of the picture, in the units of the lens's edges.
    double pixel;     // In the same units.
    double alignment; // From -1, against the low side, to 1, against the high one.
    // The volume's points that touch the low and the high side, as (offset along, depth).
    pvy_vec2 low_point, high_point;
} pvy_fit_axis;

typedef struct pvy_fitting {
    pvy_volume volume;
    pvy_vec3 forward;
    // 1 in perspective, where the frustum's sides slope outward, and 0 in orthographic.
    double perspective_factor;
    pvy_fit_axis axes[2];
    // Null, or the axis that has room, and a copy whose sides lie about where centring will end.
    const pvy_fit_axis *guessed;
    pvy_fit_axis guess;
    double nearest, farthest;
    bool covers; // The axis with more room sets the scale, and the other overflows.
} pvy_fitting;

pvy_fit_options pvy_default_fit_options(void) {
    pvy_fit_options options;
    memset(&options, 0, sizeof options);
    options.margin = 0.04;
    return options;
}

static bool set_up_axis(pvy_fit_axis *axis, pvy_vec3 along, pvy_vec2 edges, double pixels,
                        pvy_vec2 gaps) {
    axis->along = along;
    axis->pixel = (edges.y - edges.x) / pixels;
    axis->low = edges.x + gaps.x * axis->pixel;
    axis->high = edges.y - gaps.y * axis->pixel;
    return gaps.x + gaps.y < pixels && axis->low < axis->high;
}

static bool are_fit_options(const pvy_fit_options *options) {
    pvy_insets insets = options->insets;
    return options->margin >= 0 && insets.top >= 0 && insets.right >= 0 && insets.bottom >= 0 &&
           insets.left >= 0 && fabs(options->alignment.x) <= 1 && fabs(options->alignment.y) <= 1;
}

// False if the camera or the options are not valid, or leave no room.
static bool set_up(pvy_fitting *fit, const pvy_camera *camera, const pvy_fit_options *given) {
    pvy_fit_options options = given ? *given : pvy_default_fit_options();
    pvy_insets insets = options.insets;
    if (!pvy_is_camera(camera) || !are_fit_options(&options)) {
        return false;
    }
    fit->axes[0].alignment = options.alignment.x;
    fit->axes[1].alignment = -options.alignment.y;
    const pvy_lens *lens = &camera->lens;
    double gap = options.margin * fmin(camera->width, camera->height);
    fit->forward = pvy_forward(camera);
    fit->perspective_factor = lens->projection == PVY_PERSPECTIVE ? 1 : 0;
    return set_up_axis(&fit->axes[0], pvy_right(camera), pvy_xy(lens->left, lens->right),
                       camera->width, pvy_xy(gap + insets.left, gap + insets.right)) &&
           set_up_axis(&fit->axes[1], pvy_up(camera), pvy_xy(lens->bottom, lens->top),
                       camera->height, pvy_xy(gap + insets.bottom, gap + insets.top));
}

// The outward normals of an axis's two sides.
static void get_side_normals(const pvy_fitting *fit, const pvy_fit_axis *axis,
                             pvy_vec3 normals[2]) {
    normals[0] =
        pvy_subtract(pvy_scale(fit->forward, fit->perspective_factor * axis->low), axis->along);
    normals[1] =
        pvy_subtract(axis->along, pvy_scale(fit->forward, fit->perspective_factor * axis->high));
}

static void set_side_points(const pvy_fitting *fit, pvy_fit_axis *axis, const pvy_vec3 points[2]) {
    axis->low_point = pvy_xy(pvy_dot(points[0], axis->along), pvy_dot(points[0], fit->forward));
    axis->high_point = pvy_xy(pvy_dot(points[1], axis->along), pvy_dot(points[1], fit->forward));
}

static void measure(pvy_fitting *fit) {
    pvy_vec3 directions[PVY_MOST_DIRECTIONS];
    pvy_vec3 extremes[PVY_MOST_DIRECTIONS];
    get_side_normals(fit, &fit->axes[0], &directions[0]);
    get_side_normals(fit, &fit->axes[1], &directions[2]);
    directions[4] = pvy_scale(fit->forward, -1);
    directions[5] = fit->forward;
    if (fit->guessed) {
        get_side_normals(fit, &fit->guess, &directions[6]);
    }
    pvy_settle_volume(&fit->volume, directions, fit->guessed ? 8 : 6, extremes);
    if (fit->guessed) {
        set_side_points(fit, &fit->guess, &extremes[6]);
    }
    set_side_points(fit, &fit->axes[0], &extremes[0]);
    set_side_points(fit, &fit->axes[1], &extremes[2]);
    fit->nearest = pvy_dot(extremes[4], fit->forward);
    fit->farthest = pvy_dot(extremes[5], fit->forward);
}

// Covering the picture with a line, or a sheet seen edge on, would magnify it without end.
static bool has_width_and_height(const pvy_fitting *fit) {
    pvy_vec3 right = fit->axes[0].along;
    pvy_vec3 up = fit->axes[1].along;
    pvy_vec3 directions[4] = {right, pvy_scale(right, -1), up, pvy_scale(up, -1)};
    pvy_vec3 extremes[4];
    pvy_find_extremes(&fit->volume, directions, 4, extremes);
    double width = pvy_dot(pvy_subtract(extremes[0], extremes[1]), right);
    double height = pvy_dot(pvy_subtract(extremes[2], extremes[3]), up);
    return fmin(width, height) > pvy_clearance * fit->volume.size;
}

// The range of positions on the axis from which an eye at this depth sees everything.
static pvy_vec2 eye_range(const pvy_fit_axis *axis, double eye_depth) {
    return pvy_xy(axis->high_point.x - axis->high * (axis->high_point.y - eye_depth),
                  axis->low_point.x - axis->low * (axis->low_point.y - eye_depth));
}

// The eye depth at which eye_range shrinks to a single position.
static double closest_depth(const pvy_fit_axis *axis) {
    pvy_vec2 range = eye_range(axis, 0);
    return (range.y - range.x) / (axis->high - axis->low);
}

static double room_on_axis(const pvy_fit_axis *axis, double eye_depth) {
    pvy_vec2 range = eye_range(axis, eye_depth);
    return range.y - range.x;
}

// Moves the sides inward in the ratio that the alignment says, or outward where the model
// overflows, until the range is a single position. The range's length is concave in the amount
// moved, so Newton's method converges from any start, and each step is one pass over the points.
static pvy_fit_axis close_sides(const pvy_fitting *fit, pvy_fit_axis axis, double eye_depth) {
    double low_weight = 1 + axis.alignment;
    double high_weight = 1 - axis.alignment;
    double tolerance = pvy_centering_tolerance * axis.pixel * (fit->nearest - eye_depth);
    for (int step = 0; step < PVY_MOST_CENTERING_STEPS; step++) {
        double room = room_on_axis(&axis, eye_depth);
        if (fabs(room) <= tolerance) {
            break;
        }
        double rate =
            low_weight * axis.low_point.y + high_weight * axis.high_point.y - 2 * eye_depth;
        double inward = fmin(room / rate, (axis.high - axis.low) / 2);
        axis.low += low_weight * inward;
        axis.high -= high_weight * inward;

        pvy_vec3 normals[2];
        pvy_vec3 extremes[2];
        get_side_normals(fit, &axis, normals);
        pvy_find_extremes(&fit->volume, normals, 2, extremes);
        set_side_points(fit, &axis, extremes);
    }
    return axis;
}

// The eye's position on an axis that divides the spare pixels as the alignment says.
static double align_on_axis(const pvy_fitting *fit, const pvy_fit_axis *axis, double eye_depth) {
    bool guess_is_nearer = axis == fit->guessed && fabs(room_on_axis(&fit->guess, eye_depth)) <
                                                       fabs(room_on_axis(axis, eye_depth));
    pvy_fit_axis closed = close_sides(fit, guess_is_nearer ? fit->guess : *axis, eye_depth);
    pvy_vec2 allowed = eye_range(axis, eye_depth);
    pvy_vec2 range = eye_range(&closed, eye_depth);
    double position = (range.x + range.y) / 2;
    return fit->covers ? position : pvy_clamp(position, allowed.x, allowed.y);
}

static double find_eye_depth(const pvy_fitting *fit) {
    pvy_vec2 depths = pvy_xy(closest_depth(&fit->axes[0]), closest_depth(&fit->axes[1]));
    double depth = fit->covers ? fmax(depths.x, depths.y) : fmin(depths.x, depths.y);
    return fmin(depth, fit->nearest - pvy_clearance * fit->volume.size);
}

static pvy_vec3 place_perspective_eye(const pvy_fitting *fit) {
    double depth = find_eye_depth(fit);
    return pvy_xyz(align_on_axis(fit, &fit->axes[0], depth),
                   align_on_axis(fit, &fit->axes[1], depth), depth);
}

// Centres a sample of a large cloud. The first pass then measures those sides too, which saves the
// steps that would have led there.
static void guess_centering(pvy_fitting *fit) {
    if (!fit->volume.is_rough || fit->perspective_factor == 0 ||
        pvy_cloud_size(&fit->volume.cloud) < PVY_FEWEST_POINTS_TO_GUESS ||
        pvy_volume_or_fallback(fit->volume).size > fit->volume.size) {
        return;
    }
    pvy_fitting trial = *fit;
    trial.volume.is_rough = false;
    trial.volume.reads_sample = true;
    measure(&trial);
    double depth = find_eye_depth(&trial);
    int roomier =
        fabs(room_on_axis(&trial.axes[1], depth)) > fabs(room_on_axis(&trial.axes[0], depth));
    fit->guess = close_sides(&trial, trial.axes[roomier], depth);
    fit->guessed = &fit->axes[roomier];
}

// The factor on an orthographic lens at which the volume touches both sides of the axis.
static double touching_scale(const pvy_fit_axis *axis) {
    return (axis->high_point.x - axis->low_point.x) / (axis->high - axis->low);
}

static pvy_vec3 place_orthographic_eye(const pvy_fitting *fit, pvy_lens *lens) {
    pvy_vec2 scales = pvy_xy(touching_scale(&fit->axes[0]), touching_scale(&fit->axes[1]));
    double scale = fit->covers ? fmin(scales.x, scales.y) : fmax(scales.x, scales.y);
    // The minimum scale is for a line seen end on, which has no width or height.
    scale = fmax(scale, pvy_clearance * fit->volume.size / (lens->top - lens->bottom));
    double places[2];
    for (int i = 0; i < 2; i++) {
        const pvy_fit_axis *axis = &fit->axes[i];
        places[i] = (axis->high_point.x + axis->low_point.x - scale * (axis->high + axis->low)) / 2;
        double spare = (scale - touching_scale(axis)) * (axis->high - axis->low);
        places[i] -= axis->alignment * spare / 2;
    }
    pvy_scale_edges(lens, scale);
    // Any depth gives the same picture. This one keeps the eye outside the volume from every
    // direction.
    return pvy_xyz(places[0], places[1], -2 * fit->volume.size);
}

static pvy_status fit_volume(pvy_camera *camera, pvy_volume volume, bool covers,
                             const pvy_fit_options *options) {
    pvy_fitting fit;
    if (!set_up(&fit, camera, options)) {
        return PVY_INVALID;
    }
    fit.volume = volume;
    fit.covers = covers;
    fit.guessed = NULL;
    guess_centering(&fit);
    measure(&fit);
    volume = fit.volume;
    fit.volume = pvy_volume_or_fallback(volume);
    if (fit.volume.size > volume.size) {
        measure(&fit);
    }
    // The fallback sphere stands for a single point, which a cover could push out of view.
    fit.covers = covers && fit.volume.kind == volume.kind && has_width_and_height(&fit);

    pvy_camera changed = *camera;
    pvy_vec3 eye = camera->lens.projection == PVY_PERSPECTIVE
                       ? place_perspective_eye(&fit)
                       : place_orthographic_eye(&fit, &changed.lens);
    changed.eye =
        pvy_add(volume.center, pvy_rotate(camera->orientation, pvy_xyz(eye.x, eye.y, -eye.z)));
    // A box's centre can lie outside its points, and a wide lens can bring the eye past it.
    bool center_ahead = -eye.z >= pvy_clearance * fit.volume.size / 2;
    changed.distance = center_ahead ? -eye.z : fit.nearest - eye.z;
    pvy_place_planes(&changed, fit.nearest - eye.z, fit.farthest - eye.z, fit.volume.size);
    return pvy_commit(camera, &changed);
}

pvy_status pvy_fit_sphere(pvy_camera *camera, pvy_sphere sphere, const pvy_fit_options *options) {
    return pvy_is_sphere(sphere) ? fit_volume(camera, pvy_sphere_volume(sphere), false, options)
                                 : PVY_INVALID;
}

pvy_status pvy_fit_box(pvy_camera *camera, pvy_box box, const pvy_fit_options *options) {
    return pvy_is_box(box) ? fit_volume(camera, pvy_box_volume(box), false, options) : PVY_INVALID;
}

static pvy_status fit_sets(pvy_camera *camera, const pvy_point_set *sets, size_t set_count,
                           bool covers, const pvy_fit_options *options) {
    if (!pvy_are_point_sets(sets, set_count)) {
        return PVY_INVALID;
    }
    pvy_cloud world = pvy_world_cloud(sets, set_count);
    pvy_box box;
    if (!pvy_rough_box(&world, &box)) {
        return PVY_EMPTY;
    }
    pvy_volume volume = pvy_points_volume(sets, set_count, box);
    volume.is_rough = pvy_scan_sample(&world).step > 1;
    return fit_volume(camera, volume, covers, options);
}

pvy_status pvy_fit_points(pvy_camera *camera, const pvy_point_set *sets, size_t set_count,
                          const pvy_fit_options *options) {
    return fit_sets(camera, sets, set_count, false, options);
}

pvy_status pvy_fit_turntable(pvy_camera *camera, const pvy_point_set *sets, size_t set_count,
                             const pvy_fit_options *options, pvy_vec3 *pivot) {
    pvy_box box;
    pvy_status status = camera ? pvy_bounding_box(sets, set_count, &box) : PVY_INVALID;
    if (status != PVY_OK) {
        return status;
    }
    pvy_volume volume = pvy_swept_volume(sets, set_count, box, camera->world_up);
    status = fit_volume(camera, volume, false, options);
    if (status == PVY_OK && pivot) {
        *pivot = volume.center;
    }
    return status;
}

pvy_status pvy_fit(pvy_camera *camera, pvy_fit_kind kind, const pvy_point_set *sets,
                   size_t set_count, const pvy_fit_options *options) {
    if (kind == PVY_FIT_TIGHT || kind == PVY_FIT_COVER) {
        return fit_sets(camera, sets, set_count, kind == PVY_FIT_COVER, options);
    }
    if (kind == PVY_FIT_TURNTABLE) {
        return pvy_fit_turntable(camera, sets, set_count, options, NULL);
    }
    pvy_sphere sphere;
    pvy_status status =
        kind == PVY_FIT_SPHERE ? pvy_bounding_sphere(sets, set_count, &sphere) : PVY_INVALID;
    return status == PVY_OK ? pvy_fit_sphere(camera, sphere, options) : status;
}

// A zoom about this pixel keeps a fit's alignment.
static pvy_vec2 aligned_pixel(const pvy_camera *camera, const pvy_fit_options *options) {
    pvy_insets insets = options->insets;
    double margins = 2 * options->margin * fmin(camera->width, camera->height);
    double width = camera->width - margins - insets.left - insets.right;
    double height = camera->height - margins - insets.top - insets.bottom;
    pvy_vec2 middle = pvy_usable_center(camera, insets);
    return pvy_xy(middle.x + options->alignment.x * width / 2,
                  middle.y + options->alignment.y * height / 2);
}

static pvy_status back_away(pvy_camera *camera, double pixel_size, const pvy_fit_options *options) {
    pvy_vec3 anchor = pvy_unproject(camera, aligned_pixel(camera, options), camera->distance);
    return pvy_zoom_toward(camera, anchor, pixel_size / pvy_pixel_size(camera, camera->distance), 0,
                           HUGE_VAL);
}

pvy_status pvy_match_scales(pvy_camera *cameras, size_t count, const pvy_fit_options *options) {
    const pvy_fit_options chosen = options ? *options : pvy_default_fit_options();
    double common = 0;
    for (size_t i = 0; i < count; i++) {
        if (!cameras || !pvy_is_camera(&cameras[i])) {
            return PVY_INVALID;
        }
        common = fmax(common, pvy_pixel_size(&cameras[i], cameras[i].distance));
    }
    for (size_t i = 0; i < count; i++) { // A dry run, so that no camera changes unless all can.
        pvy_camera trial = cameras[i];
        if (back_away(&trial, common, &chosen) != PVY_OK) {
            return PVY_INVALID;
        }
    }
    for (size_t i = 0; i < count; i++) {
        back_away(&cameras[i], common, &chosen);
    }
    return PVY_OK;
}

pvy_status pvy_fit_orthographic_volume(pvy_camera *camera, const pvy_point_set *sets,
                                       size_t set_count, double padding) {
    pvy_box box;
    bool valid = pvy_is_camera(camera) && padding >= 0;
    pvy_status status = valid ? pvy_bounding_box(sets, set_count, &box) : PVY_INVALID;
    if (status != PVY_OK) {
        return status;
    }
    pvy_volume volume = pvy_volume_or_fallback(pvy_box_volume(box));
    pvy_cloud seen = pvy_make_cloud(sets, set_count, volume.center, camera->orientation);
    if (!pvy_cloud_box(&seen, &box)) {
        return PVY_INVALID;
    }
    double least = pvy_clearance * volume.size / 2;
    pvy_vec3 half = pvy_scale(pvy_subtract(box.max, box.min), 0.5);
    half = pvy_xyz(fmax(half.x + padding, least), fmax(half.y + padding, least),
                   fmax(half.z + padding, least));
    pvy_lens lens = {PVY_ORTHOGRAPHIC, -half.x, half.x, -half.y, half.y, half.z, 3 * half.z};
    pvy_camera changed = *camera;
    changed.lens = lens;
    changed.distance = 2 * half.z;
    pvy_vec3 eye = pvy_add(pvy_box_center(box), pvy_xyz(0, 0, changed.distance));
    changed.eye = pvy_add(volume.center, pvy_rotate(camera->orientation, eye));
    return pvy_commit(camera, &changed);
}
