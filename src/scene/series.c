#include "scene/series.h"

#include "pivotry/moves.h"

// The division that gives the cells the longest short side.
sheet_layout lay_out_sheet(int view_count, int width, int height) {
    int count = view_count > 1 ? view_count : 1;
    sheet_layout best = {1, 1, 0, 0};
    for (int rows = 1; rows <= count; rows++) {
        int columns = (count + rows - 1) / rows;
        sheet_layout trial = {columns, rows, width / columns, height / rows};
        best = fmin(trial.width, trial.height) > fmin(best.width, best.height) ? trial : best;
    }
    return best;
}

int camera_count(const series_settings *series) {
    int frames = series->turntable + series->around;
    int views = series->view_count > 1 ? series->view_count : 1;
    return frames > 0 ? frames : views;
}

fit_wishes wishes_for(const framing_settings *framing, const series_settings *series) {
    fit_wishes wishes = {.focus_only = true,
                         .ignores_outliers = framing->ignores_outliers,
                         .surveys =
                             framing->camera.chooses_up || is_best_view(framing->camera.view)};
    for (int i = 0; i < series->view_count; i++) {
        wishes.surveys |= is_best_view(series->views[i]);
    }
    return wishes;
}

static bool place_sheet(const framing_settings *framing, const series_settings *series,
                        const fit_points *points, pvy_camera *cameras, failure *why) {
    framing_settings cell = *framing;
    sheet_layout layout = lay_out_sheet(series->view_count, cell.camera.width, cell.camera.height);
    request_size(&cell.camera, layout.width, layout.height);
    for (int i = 0; i < series->view_count; i++) {
        cell.camera.view = series->views[i];
        if (!choose_camera(&cell, points, &cameras[i], why)) {
            return false;
        }
    }
    // Zooming out to one scale would uncover all the cells but one.
    return (cell.fit == PVY_FIT_COVER && !cell.camera.has_pose) ||
           pvy_match_scales(cameras, (size_t)series->view_count, &framing->fit_options) == PVY_OK;
}

// Fits each camera from its own direction. The sphere is the same from all, so it is found once.
static bool fit_each(pvy_fit_kind kind, const pvy_fit_options *options, int count,
                     const fit_points *points, pvy_camera *cameras) {
    pvy_sphere sphere = {{0, 0, 0}, 0};
    pvy_status status =
        kind == PVY_FIT_SPHERE ? pvy_bounding_sphere(points->sets, points->count, &sphere) : PVY_OK;
    for (int i = 0; status == PVY_OK && i < count; i++) {
        status = kind == PVY_FIT_SPHERE
                     ? pvy_fit_sphere(&cameras[i], sphere, options)
                     : pvy_fit(&cameras[i], kind, points->sets, points->count, options);
    }
    return status == PVY_OK;
}

// One turntable fit holds for the whole turn, and any other kind is made for each frame. A camera
// from a file turns about its own target.
static bool place_turntable(const framing_settings *framing, const series_settings *series,
                            const fit_points *points, pvy_camera *cameras) {
    int count = series->turntable;
    bool fits = !framing->camera.has_pose;
    bool fits_each = fits && framing->has_fit && framing->fit != PVY_FIT_TURNTABLE;
    pvy_camera first;
    bool placed = aim_camera(framing, points, &first);
    pvy_vec3 pivot = pvy_target(&first);
    placed = placed && (!fits || fits_each ||
                        pvy_fit_turntable(&first, points->sets, points->count,
                                          &framing->fit_options, &pivot) == PVY_OK);
    for (int i = 0; placed && i < count; i++) {
        cameras[i] = first;
        placed = pvy_orbit(&cameras[i], &pivot, 2 * PVY_PI * i / count, 0, PVY_ORBIT_TURNTABLE) ==
                 PVY_OK;
    }
    return placed &&
           (!fits_each || fit_each(framing->fit, &framing->fit_options, count, points, cameras));
}

static bool place_around(const framing_settings *framing, const series_settings *series,
                         const fit_points *points, pvy_camera *cameras) {
    pvy_camera aimed;
    bool placed = aim_camera(framing, points, &aimed);
    for (int i = 0; placed && i < series->around; i++) {
        cameras[i] = aimed;
        placed =
            pvy_set_view_in_band(&cameras[i], i, series->around, pvy_radians(series->elevations.x),
                                 pvy_radians(series->elevations.y), series->seed) == PVY_OK;
    }
    pvy_fit_kind kind = framing->has_fit ? framing->fit : PVY_FIT_SPHERE;
    return placed && fit_each(kind, &framing->fit_options, series->around, points, cameras);
}

bool place_cameras(const framing_settings *framing, const series_settings *series,
                   const fit_points *points, pvy_camera *cameras, failure *why) {
    int count = camera_count(series);
    if (count == 1 && !series->turntable && !series->around) {
        return choose_camera(framing, points, cameras, why);
    }
    bool placed =
        series->view_count > 1
            ? place_sheet(framing, series, points, cameras, why)
            : (series->around ? place_around : place_turntable)(framing, series, points, cameras);
    for (int i = 0; placed && i < count; i++) {
        pvy_fit_planes_to_box(&cameras[i], points->extent);
    }
    return check_camera_made(placed, why);
}
