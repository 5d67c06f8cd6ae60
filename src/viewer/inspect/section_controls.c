#include "viewer/inspect/section_controls.h"

#include "viewer/inspect/sectioning.h"
#include "viewer/numbers.h"

// In ordinary pixels.
enum {
    BAR_WIDTH = 560,
    BAR_HEIGHT = 30,
    BUTTON_WIDTH = 26,
    FLIP_WIDTH = 42,
    LABEL_WIDTH = 140,
    KNOB_REACH = 13
};

static const double frame_margin = 0.02; // Of the model's diagonal.
static const double least_sine = 0.2;    // Between the axis and a ray that can drag along it.

section_bar place_section_bar(const viewer *state) {
    area place = viewer_free_area(state);
    double gap = round(12 * state->scale);
    double width = fmax(fmin(BAR_WIDTH * state->scale, place.width - 2 * gap), 0);
    double unit = fmin(state->scale, width / (0.7 * BAR_WIDTH));
    section_bar bar = {.whole = {round(place.x + (place.width - width) / 2), gap, width,
                                 round(BAR_HEIGHT * state->scale)}};
    area next = {bar.whole.x + 8 * unit, gap, 0, bar.whole.height};
    for (int i = 0; i < SECTION_BUTTON_COUNT; i++) {
        next.width = (i == FLIP_BUTTON ? FLIP_WIDTH : BUTTON_WIDTH) * unit;
        bar.buttons[i] = next;
        next.x += next.width;
    }
    bar.label = (area){bar.whole.x + width - LABEL_WIDTH * unit, gap, (LABEL_WIDTH - 8) * unit,
                       next.height};
    bar.track = (area){next.x + 14 * unit, gap, bar.label.x - next.x - 30 * unit, next.height};
    return bar;
}

static pvy_vec3 onto_plane(struct section cut, pvy_vec3 point) {
    return pvy_add_scaled(point, section_axis(cut), cut.at - pvy_dot(point, section_axis(cut)));
}

// The knob is at the middle of the highest side that is in view, or else at such a corner.
static void place_knob(const viewer *state, section_frame *frame) {
    area clear = viewer_free_area(state);
    double top = 60 * state->scale;
    clear = (area){clear.x + top / 4, top, clear.width - top / 2, clear.height - 2 * top};
    double highest = HUGE_VAL;
    for (int i = 0; i < 8 && !(i == 4 && frame->has_knob); i++) {
        pvy_vec3 place =
            interpolate_points(frame->corners[i % 4], frame->corners[(i + 1) % 4], i < 4 ? 0.5 : 0);
        pvy_vec2 pixel;
        if (pvy_project(viewer_camera(state), place, &pixel) == PVY_OK &&
            area_holds(clear, pixel) && pixel.y < highest) {
            highest = pixel.y;
            frame->has_knob = true;
            frame->knob = place;
        }
    }
}

section_frame place_section_frame(const viewer *state) {
    struct section cut = viewer_scene(state)->section;
    pvy_box range = sectioning_range(state);
    pvy_vec3 axis = section_axis(cut);
    pvy_vec3 half = pvy_add_scaled(pvy_scale(pvy_subtract(range.max, range.min), 0.5),
                                   pvy_xyz(1, 1, 1), frame_margin * pvy_box_diagonal(range));
    pvy_vec3 across = {axis.z * half.x, axis.x * half.y, axis.y * half.z};
    pvy_vec3 up = {axis.y * half.x, axis.z * half.y, axis.x * half.z};
    section_frame frame = {0};
    for (int i = 0; i < 4; i++) {
        frame.corners[i] = pvy_add_scaled(pvy_add_scaled(onto_plane(cut, pvy_box_center(range)),
                                                         across, i == 1 || i == 2 ? 1 : -1),
                                          up, i < 2 ? -1 : 1);
    }
    if (state->cutting.drag == DRAGS_KNOB) {
        frame.has_knob = true;
        frame.knob = onto_plane(cut, state->cutting.knob);
    } else {
        place_knob(state, &frame);
    }
    return frame;
}

// How far along the axis from the knob the pixel's ray passes it. Where the axis points at the
// viewer, up the picture stands for away.
static double travel_to(const viewer *state, pvy_vec2 pixel) {
    const pvy_camera *camera = viewer_camera(state);
    pvy_vec3 knob = state->cutting.knob;
    pvy_vec3 axis = section_axis(viewer_scene(state)->section);
    pvy_vec3 first_ray = pvy_pixel_ray(camera, state->cutting.pressed_at).direction;
    pvy_vec3 sideways = pvy_cross(axis, first_ray);
    if (pvy_length(sideways) < least_sine || fabs(pvy_dot(axis, pvy_forward(camera))) > 0.99) {
        return -pixel.y * copysign(pvy_pixel_size(camera, pvy_depth_of(camera, knob)),
                                   pvy_dot(axis, first_ray));
    }
    pvy_ray ray = pvy_pixel_ray(camera, pixel);
    pvy_vec3 normal = pvy_cross(ray.direction, sideways);
    // Past the axis's vanishing point there is no crossing, and the plane goes as far as it can.
    return pvy_dot(pvy_subtract(ray.origin, knob), normal) / fmax(pvy_dot(axis, normal), 1e-9);
}

// The position is rounded to less than a pixel, so that it reads and copies as a short number.
static void drag_to(viewer *state, pvy_vec2 pixel) {
    const section_tool *tool = &state->cutting;
    pvy_box range = sectioning_range(state);
    pvy_vec3 axis = section_axis(viewer_scene(state)->section);
    area track = place_section_bar(state).track;
    double extent = pvy_dot(pvy_subtract(range.max, range.min), axis);
    double at = pvy_dot(range.min, axis) + extent * (pixel.x - track.x) / track.width;
    double pixel_size = extent / track.width;
    if (tool->drag == DRAGS_KNOB) {
        at = tool->at_before + travel_to(state, pixel) - travel_to(state, tool->pressed_at);
        pixel_size =
            pvy_pixel_size(viewer_camera(state), pvy_depth_of(viewer_camera(state), tool->knob));
    }
    if (pixel_size > 0) {
        double quantum = round_length_below(pixel_size);
        sectioning_move(state, quantum * round(at / quantum));
    }
}

static bool take_bar_press(viewer *state, pvy_vec2 pixel) {
    section_bar bar = place_section_bar(state);
    for (int i = 0; i < FLIP_BUTTON; i++) {
        if (area_holds(bar.buttons[i], pixel)) {
            sectioning_choose_axis(state, i);
        }
    }
    const area *flip = &bar.buttons[FLIP_BUTTON];
    if (area_holds(*flip, pixel)) {
        sectioning_flip(state);
    } else if (area_holds(bar.whole, pixel) && pixel.x >= flip->x + flip->width &&
               pixel.x < bar.label.x) {
        state->cutting.drag = DRAGS_SLIDER;
        drag_to(state, pixel);
    }
    return area_holds(bar.whole, pixel);
}

// While measuring there is no knob, so that it takes no click from the model.
static bool take_press(viewer *state, pvy_vec2 pixel) {
    section_tool *tool = &state->cutting;
    section_frame frame = place_section_frame(state);
    tool->pressed_at = pixel;
    tool->at_before = viewer_scene(state)->section.at;
    tool->knob = frame.knob;
    pvy_vec2 knob;
    if (frame.has_knob && !state->switches[MEASURE] &&
        pvy_project(viewer_camera(state), frame.knob, &knob) == PVY_OK &&
        hypot(pixel.x - knob.x, pixel.y - knob.y) <= KNOB_REACH * state->scale) {
        tool->drag = DRAGS_KNOB;
        return true;
    }
    return take_bar_press(state, pixel);
}

static bool is_press(const pvy_event *event, bool down) {
    return event->kind == (down ? PVY_EVENT_TOUCH_DOWN : PVY_EVENT_TOUCH_UP) ||
           (event->kind == (down ? PVY_EVENT_PRESS : PVY_EVENT_RELEASE) &&
            event->source == PVY_LEFT_BUTTON);
}

// A drag keeps the camera and the scene as they are, so it takes all but what lets go of a key.
bool section_controls_take_input(viewer *state, const pvy_event *event) {
    section_tool *tool = &state->cutting;
    if (tool->drag == DRAGS_NOTHING) {
        return is_sectioned(state) && is_press(event, true) &&
               pvy_controller_action(&state->controller, NULL) == PVY_ACTION_NONE &&
               take_press(state, event->pixel);
    }
    bool cancels = event->kind == PVY_EVENT_KEY_DOWN && event->id == KEY_ESCAPE;
    if (cancels) {
        sectioning_move(state, tool->at_before);
    } else if (event->kind == PVY_EVENT_MOVE || event->kind == PVY_EVENT_TOUCH_MOVE) {
        drag_to(state, event->pixel);
    }
    if (cancels || is_press(event, false) || event->kind == PVY_EVENT_FOCUS_LOST) {
        tool->drag = DRAGS_NOTHING;
        sectioning_settle(state);
    }
    return event->kind != PVY_EVENT_KEY_UP && event->kind != PVY_EVENT_FOCUS_LOST;
}
