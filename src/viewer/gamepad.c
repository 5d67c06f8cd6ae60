#include "viewer/gamepad.h"

#include "pivotry/editing.h"
#include "viewer/detail.h"

static const double dead_zone = 0.2; // A stick at rest reads up to about this.

// Speeds per second, at full deflection.
static const double orbit_radians = 2.5, look_radians = 1.2, pan_heights = 0.8,
                    zoom_doublings = 1.5;

// A quadratic response curve from the edge of the dead zone, so that slow moves are easy.
static pvy_vec2 response(pvy_vec2 stick, double speed) {
    double tilt = hypot(stick.x, stick.y);
    double push = (fmin(tilt, 1) - dead_zone) / (1 - dead_zone);
    double gain = push > 0 ? speed * push * push / tilt : 0;
    return pvy_xy(stick.x * gain, stick.y * gain);
}

// Whether zooming in would leave a blank picture. The controller checks this for gestures, but not
// for the rates that a gamepad sets.
static bool nears_blank(const viewer *state) {
    const pvy_camera *camera = viewer_camera(state);
    const picker *finder = &state->shown->finder;
    pvy_vec2 middle = viewer_middle(state);
    pick_hit hit;
    double depth = viewer_pick(state, camera, middle, &hit) ? hit.depth : camera->distance;
    pvy_camera closer = *camera;
    pvy_zoom_toward(&closer, pvy_unproject(camera, middle, depth), 0.7, 0, HUGE_VAL);
    pvy_fit_planes_to_box(&closer, state->shown->model.drawn.box);
    return !shows_detail(finder, &closer, middle, &state->look);
}

// The model moves in the stick's direction, as with a mouse. In fly mode the camera does.
void gamepad_steer(viewer *state) {
    const gamepad_axes *pad = &state->gamepad;
    pvy_controller_options controls = pvy_controller_get_options(&state->controller);
    pvy_move rate = pvy_no_move();
    if (controls.fly) {
        pvy_vec2 walk = response(pad->left, controls.fly_speed);
        rate.travel =
            pvy_xyz(walk.x, response(pvy_xy(pad->triggers, 0), controls.fly_speed).x, -walk.y);
        rate.look = response(pad->right, look_radians);
    } else if (state->chosen->controls == PVY_PRESET_2D) {
        rate.pan =
            response(pvy_xy(pad->left.x + pad->right.x, pad->left.y + pad->right.y), -pan_heights);
    } else {
        rate.orbit = response(pad->left, -orbit_radians);
        rate.pan = response(pad->right, -pan_heights);
    }
    rate.zoom = controls.fly ? 0 : response(pvy_xy(pad->triggers, 0), zoom_doublings).x;
    if (rate.zoom > 0 && state->shown && nears_blank(state)) {
        rate.zoom = 0;
    }
    pvy_controller_set_rate(&state->controller, state->time, &rate);
}
