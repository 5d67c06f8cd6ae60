#include "viewer/viewer.h"

#include "app/framing.h"
#include "pivotry/pivotry.h"

static void drag(viewer *state, pvy_vec2 to) {
    pvy_camera *camera = &state->camera;
    pvy_vec2 moved = {to.x - state->pointer.x, to.y - state->pointer.y};
    if (state->dragging == BUTTON_LEFT) {
        double per_pixel = PVY_PI / camera->height;
        pvy_orbit(camera, NULL, -moved.x * per_pixel, moved.y * per_pixel, PVY_ORBIT_TURNTABLE);
    } else {
        double per_pixel = pvy_pixel_size(camera, camera->distance);
        pvy_pan(camera, -moved.x * per_pixel, moved.y * per_pixel);
    }
}

// True if the camera moved.
static bool navigate(viewer *state, const window_event *event) {
    double size = fmax(pvy_box_diagonal(state->model.box), state->camera.distance * 1e-4);
    if (event->kind == EVENT_PRESS || event->kind == EVENT_RELEASE) {
        state->dragging = event->kind == EVENT_PRESS ? event->button : BUTTON_NONE;
    } else if (event->kind == EVENT_MOTION && state->dragging) {
        drag(state, event->pixel);
        return true;
    } else if (event->kind == EVENT_WHEEL) {
        return pvy_zoom(&state->camera, pow(0.9, event->notches), 1e-4 * size, 1e4 * size) ==
               PVY_OK;
    } else if (event->kind == EVENT_KEY && event->key == 'f') {
        const options *chosen = state->chosen;
        return fit_scene(&state->camera, &state->model, chosen->fit, &chosen->fit_options) ==
               PVY_OK;
    }
    return false;
}

void viewer_handle(viewer *state, const window_event *event) {
    state->quitting |= event->kind == EVENT_QUIT;
    state->needs_drawing |= event->kind == EVENT_EXPOSE || event->kind == EVENT_RESIZE;
    if (event->kind == EVENT_RESIZE) {
        pvy_set_viewport(&state->camera, event->pixel.x, event->pixel.y);
    } else if (navigate(state, event)) {
        pvy_fit_planes_to_box(&state->camera, state->model.box);
        state->needs_drawing = true;
    }
    state->pointer = event->pixel;
}
