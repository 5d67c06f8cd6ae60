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
    return pvy_match_scales(cameras, (size_t)series->view_count, &framing->fit_options) == PVY_OK;
}

// A camera from a file turns about its own target.
static bool place_turntable(const framing_settings *framing, int count, const fit_points *points,
                            pvy_camera *cameras) {
    pvy_camera first;
    bool placed = aim_camera(&framing->camera, points->up, &first);
    pvy_vec3 pivot = pvy_target(&first);
    placed = placed && (framing->camera.has_pose ||
                        pvy_fit_turntable(&first, points->sets, points->count,
                                          &framing->fit_options, &pivot) == PVY_OK);
    for (int i = 0; placed && i < count; i++) {
        cameras[i] = first;
        placed = pvy_orbit(&cameras[i], &pivot, 2 * PVY_PI * i / count, 0, PVY_ORBIT_TURNTABLE) ==
                 PVY_OK;
    }
    return placed;
}

static bool place_around(const framing_settings *framing, int count, const fit_points *points,
                         pvy_camera *cameras) {
    pvy_sphere sphere;
    bool placed = pvy_bounding_sphere(points->sets, points->count, &sphere) == PVY_OK;
    for (int i = 0; placed && i < count; i++) {
        placed = aim_camera(&framing->camera, points->up, &cameras[i]) &&
                 pvy_set_view_around(&cameras[i], i, count) == PVY_OK &&
                 pvy_fit_sphere(&cameras[i], sphere, &framing->fit_options) == PVY_OK;
    }
    return placed;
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
            : (series->around ? place_around : place_turntable)(framing, count, points, cameras);
    for (int i = 0; placed && i < count; i++) {
        pvy_fit_planes_to_box(&cameras[i], points->extent);
    }
    return check_camera_made(placed, why);
}
