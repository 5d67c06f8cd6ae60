#include "viewer/commands.h"

#include "app/words.h"
#include "viewer/appearance.h"
#include "viewer/auto_framing.h"
#include "viewer/events.h"
#include "viewer/inspect/measuring.h"
#include "viewer/inspect/sectioning.h"
#include "viewer/navigation.h"
#include "viewer/opening.h"
#include "viewer/part_tree.h"
#include "viewer/playback.h"
#include "viewer/selection.h"
#include "viewer/sharing.h"

#include <stdlib.h>

static const double spin_speed = 0.6; // Radians a second.

static void show_view(viewer *state, int view) {
    navigation_show_view(state, pvy_xy(view_words[view].value.x, view_words[view].value.y));
}

static void toggle_motion(viewer *state, int flying) {
    pvy_controller_options controls = pvy_controller_get_options(&state->controller);
    controls.fly = flying && !controls.fly;
    controls.spin_speed = !flying && controls.spin_speed == 0 ? spin_speed : 0;
    pvy_controller_set_options(&state->controller, state->time, &controls);
}

static void cycle_up(viewer *state, int unused) {
    (void)unused;
    pvy_vec3 up = viewer_camera(state)->world_up;
    // Y, Z, X, and then their opposites.
    up = nearest_axis(up)->value;
    up = pvy_xyz(up.z, -up.x, up.y);
    navigation_set_up(state, up);
    state->picked_up = up;
    viewer_notify(state, "Up is %s", nearest_axis(up)->text);
}

static void toggle(viewer *state, int which) {
    bool *switches = state->switches;
    switches[which] = !switches[which];
    if (which == MEASURE) {
        state->measuring = (measure_tool){0};
    }
    viewer_need_sphere(state);
    if (which == SHOW_INFO || which == SHOW_PARTS || which == SHOW_HELP) {
        // Information and parts share the left side, and a small window has room for one side only.
        bool room_for_both = viewer_has_room_for_help(state, true);
        switches[SHOW_INFO] &= which == SHOW_INFO || (which == SHOW_HELP && room_for_both);
        switches[SHOW_PARTS] &= which == SHOW_PARTS || (which == SHOW_HELP && room_for_both);
        switches[SHOW_HELP] &= which == SHOW_HELP || room_for_both;
        navigation_avoid_panels(state);
    }
}

// Ends the first of these that is going on.
static void escape(viewer *state, int unused) {
    (void)unused;
    static const viewer_switch closed[] = {MEASURE, SHOW_HELP, SHOW_INFO, SHOW_PARTS};
    if (pvy_controller_event(&state->controller, pvy_make_event(PVY_EVENT_CANCEL, state->time,
                                                                pvy_xy(0, 0))) == PVY_OK ||
        cancel_loading(state) || (!state->switches[MEASURE] && selection_clear(state))) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(closed); i++) {
        if (state->switches[closed[i]]) {
            toggle(state, (int)closed[i]);
            return;
        }
    }
}

static void copy(viewer *state, int unused) {
    (void)unused;
    if (measuring_copy(state)) {
        return;
    }
    free(state->wants_copied);
    state->wants_copied = state->shown ? render_command(state) : NULL;
    viewer_notify(state, state->wants_copied ? "Copied a pivotry render command for this view"
                                             : "There is no view to copy");
}

enum {
    FRAME,
    AUTO_FRAME,
    OUTLIERS,
    PROJECTION,
    HIDE,
    ISOLATE,
    SHOW_ALL,
    PLAY,
    NEXT_ANIMATION,
    EDGES,
    OUTLINES,
    OCCLUSION,
    SHADOW,
    NEXT_VARIANT,
    CHOOSE_FILES,
    SECTION,
    NEXT_AXIS,
    FLIP
};

// The commands that take no argument.
static void act(viewer *state, int action) {
    static void (*const actions[])(viewer *) = {[FRAME] = selection_frame,
                                                [AUTO_FRAME] = auto_framing_apply,
                                                [OUTLIERS] = auto_framing_toggle_outliers,
                                                [PROJECTION] = navigation_switch_projection,
                                                [HIDE] = selection_toggle_hidden,
                                                [ISOLATE] = selection_isolate,
                                                [SHOW_ALL] = selection_show_all,
                                                [PLAY] = playback_toggle,
                                                [NEXT_ANIMATION] = playback_next,
                                                [EDGES] = appearance_toggle_edges,
                                                [OUTLINES] = appearance_toggle_outlines,
                                                [OCCLUSION] = appearance_toggle_occlusion,
                                                [SHADOW] = appearance_toggle_shadow,
                                                [NEXT_VARIANT] = appearance_next_variant,
                                                [CHOOSE_FILES] = open_chooser,
                                                [SECTION] = sectioning_toggle,
                                                [NEXT_AXIS] = sectioning_next_axis,
                                                [FLIP] = sectioning_flip};
    actions[action](state);
}

enum { FULL_SCREEN, SCREENSHOT, QUIT };

static void ask_window(viewer *state, int request) {
    state->wants_full_screen_toggled ^= request == FULL_SCREEN;
    state->wants_screenshot |= request == SCREENSHOT;
    state->quitting |= request == QUIT;
}

const key_binding key_bindings[] = {
    {.help = "View"},
    {'f', false, act, FRAME, "F  Enter", "fit the selection, or all"},
    {KEY_ENTER, false, act, FRAME, NULL, NULL},
    {'0', false, act, AUTO_FRAME, "0", "best view, upright"},
    {'0', true, act, OUTLIERS, "Ctrl+0", "fit strays too, or not"},
    {'1', false, show_view, FRONT, "1  3  7", "front, right, top"},
    {'3', false, show_view, RIGHT, NULL, NULL},
    {'7', false, show_view, TOP, NULL, NULL},
    {'1', true, show_view, BACK, "Ctrl+1  3  7", "back, left, bottom"},
    {'3', true, show_view, LEFT, NULL, NULL},
    {'7', true, show_view, BOTTOM, NULL, NULL},
    {'9', false, show_view, ISOMETRIC, "9", "isometric"},
    {'5', false, act, PROJECTION, "5", "orthographic"},
    {'u', false, cycle_up, 0, "U", "next up axis"},
    {KEY_TAB, false, toggle_motion, true, "Tab", "fly, or stop flying"},
    {' ', false, toggle_motion, false, "Space", "spin"},

    {.help = "Files"},
    {'o', true, act, CHOOSE_FILES, "Ctrl+O", "open files"},
    {KEY_LEFT, false, open_next, -1, "Left  Right", "previous, next file"},
    {KEY_RIGHT, false, open_next, 1, NULL, NULL},
    {'l', false, toggle, LOCK_CAMERA, "L", "keep camera across files"},
    {KEY_F12, false, ask_window, SCREENSHOT, "F12", "screenshot"},
    {'c', true, copy, 0, "Ctrl+C", "copy command, or value"},

    {.help = "Animation"},
    {'k', false, act, PLAY, "K  N", "play or pause, next clip"},
    {'n', false, act, NEXT_ANIMATION, NULL, NULL},
    {',', false, playback_step, -1, ",  .", "a frame back, forward"},
    {'.', false, playback_step, 1, NULL, NULL},

    {.help = "Inspect"},
    {'c', false, act, SECTION, "C", "cut a section"},
    {'z', false, act, NEXT_AXIS, "Z  J", "its next axis, flip it"},
    {'j', false, act, FLIP, NULL, NULL},
    {'-', false, sectioning_step, -1, "-  +", "step it"},
    {'+', false, sectioning_step, 1, NULL, NULL},
    {'=', false, sectioning_step, 1, NULL, NULL},
    {KEY_PAGE_DOWN, false, sectioning_step, -1, NULL, NULL},
    {KEY_PAGE_UP, false, sectioning_step, 1, NULL, NULL},
    {'m', false, toggle, MEASURE, "M", "measure"},
    {'w', false, toggle, SHOW_FAULTS, "W", "open edges, back faces"},
    {'b', false, toggle, SHOW_BOUNDS, "B", "bounding box and sphere"},
    {'i', false, toggle, SHOW_INFO, "I", "information, mesh check"},

    {.help = "Parts"},
    {'p', false, toggle, SHOW_PARTS, "P", "parts"},
    {KEY_UP, false, part_tree_step, -1, "Up  Down", "previous, next part"},
    {KEY_DOWN, false, part_tree_step, 1, NULL, NULL},
    {'v', false, act, HIDE, "V  O  A", "hide, isolate, show all"},
    {'o', false, act, ISOLATE, NULL, NULL},
    {'a', false, act, SHOW_ALL, NULL, NULL},

    {.help = "Look"},
    {'g', false, toggle, SHOW_GRID, "G  X", "grid, axes"},
    {'x', false, toggle, SHOW_AXES, NULL, NULL},
    {'t', false, act, OUTLINES, "T  E", "outlines, edges"},
    {'e', false, act, EDGES, NULL, NULL},
    {'s', false, act, SHADOW, "S  D", "shadow, occlusion"},
    {'d', false, act, OCCLUSION, NULL, NULL},
    {'r', false, act, NEXT_VARIANT, "R", "next variant"},

    {.help = "Window"},
    {'h', false, toggle, SHOW_HELP, "H  ?", "help"},
    {'?', false, toggle, SHOW_HELP, NULL, NULL},
    {KEY_F11, false, ask_window, FULL_SCREEN, "F11", "full screen"},
    {KEY_ESCAPE, false, escape, 0, "Escape", "cancel, deselect, close"},
    {'q', true, ask_window, QUIT, "Ctrl+Q", "quit"},
};

const size_t key_binding_count = COUNT_OF(key_bindings);

bool run_key(viewer *state, pvy_event key, bool repeated) {
    bool with_control = (key.modifiers & PVY_CONTROL) != 0;
    for (const key_binding *row = key_bindings;
         row < key_bindings + key_binding_count && !(key.modifiers & (PVY_ALT | PVY_SUPER));
         row++) {
        if (row->run && row->key == key.id && row->with_control == with_control &&
            (!repeated || row->run == open_next || row->run == part_tree_step ||
             row->run == playback_step || row->run == sectioning_step)) {
            if (row->run != sectioning_step) {
                sectioning_settle(state);
            }
            row->run(state, row->argument);
            return true;
        }
    }
    return false;
}
