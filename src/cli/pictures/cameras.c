#include "cli/pictures/cameras.h"

#include "app/framing.h"

// The division that gives the cells the longest short side.
sheet_layout lay_out_sheet(const options *chosen) {
    int count = chosen->pictures.view_count > 1 ? chosen->pictures.view_count : 1;
    sheet_layout best = {1, 1, 0, 0};
    for (int rows = 1; rows <= count; rows++) {
        int columns = (count + rows - 1) / rows;
        sheet_layout trial = {columns, rows, chosen->camera.width / columns,
                              chosen->camera.height / rows};
        best = fmin(trial.width, trial.height) > fmin(best.width, best.height) ? trial : best;
    }
    return best;
}

int camera_count(const options *chosen) {
    const picture_request *pictures = &chosen->pictures;
    int frames = pictures->turntable + pictures->around;
    int views = pictures->view_count > 1 ? pictures->view_count : 1;
    return frames > 0 ? frames : views;
}

static bool place_sheet(const options *chosen, const scene *model, pvy_camera *cameras,
                        failure *why) {
    sheet_layout layout = lay_out_sheet(chosen);
    options cell = *chosen;
    request_size(&cell.camera, layout.width, layout.height);
    for (int i = 0; i < chosen->pictures.view_count; i++) {
        cell.camera.view = chosen->pictures.views[i];
        if (!choose_camera(&cell, model, &cameras[i], why)) {
            return false;
        }
    }
    return pvy_match_scales(cameras, (size_t)chosen->pictures.view_count, &chosen->fit_options) ==
           PVY_OK;
}

// A camera from a file turns about its own target.
static bool place_turntable(const options *chosen, const scene *model, pvy_camera *cameras) {
    pvy_camera first;
    bool placed = aim_camera(&chosen->camera, model, &first);
    pvy_vec3 pivot = pvy_target(&first);
    placed = placed && (chosen->camera.has_pose ||
                        pvy_fit_turntable(&first, model->point_sets, model->instances.count,
                                          &chosen->fit_options, &pivot) == PVY_OK);
    for (int i = 0; placed && i < chosen->pictures.turntable; i++) {
        cameras[i] = first;
        placed = pvy_orbit(&cameras[i], &pivot, 2 * PVY_PI * i / chosen->pictures.turntable, 0,
                           PVY_ORBIT_TURNTABLE) == PVY_OK;
    }
    return placed;
}

// A Fibonacci spiral from the top down, on which each camera has the same share of the sphere.
static bool place_around(const options *chosen, const scene *model, pvy_camera *cameras) {
    double golden_angle = PVY_PI * (3 - sqrt(5));
    int count = chosen->pictures.around;
    pvy_sphere sphere;
    bool placed = pvy_bounding_sphere(model->point_sets, model->instances.count, &sphere) == PVY_OK;
    for (int i = 0; placed && i < count; i++) {
        placed = aim_camera(&chosen->camera, model, &cameras[i]) &&
                 pvy_set_view(&cameras[i], golden_angle * i, asin(1 - (2.0 * i + 1) / count)) ==
                     PVY_OK &&
                 pvy_fit_sphere(&cameras[i], sphere, &chosen->fit_options) == PVY_OK;
    }
    return placed;
}

bool place_cameras(const options *chosen, const scene *model, pvy_camera *cameras, failure *why) {
    const picture_request *pictures = &chosen->pictures;
    if (camera_count(chosen) == 1 && !pictures->turntable && !pictures->around) {
        return choose_camera(chosen, model, cameras, why);
    }
    bool placed = pictures->view_count > 1
                      ? place_sheet(chosen, model, cameras, why)
                      : (pictures->around ? place_around : place_turntable)(chosen, model, cameras);
    for (int i = 0; placed && i < camera_count(chosen); i++) {
        pvy_fit_planes_to_box(&cameras[i], model->box);
    }
    return check_camera_made(placed, why);
}
