// The viewer's state. It knows nothing of SDL or OpenGL: events change it, and the overlay and the
// window read it.
#ifndef VIEWER_STATE_H
#define VIEWER_STATE_H

#include "app/options.h"
#include "pivotry/controller.h"
#include "scene/measurement.h"
#include "viewer/area.h"
#include "viewer/events.h"
#include "viewer/files/chooser.h"
#include "viewer/files/playlist.h"
#include "viewer/files/watcher.h"

typedef enum viewer_switch {
    SHOW_GRID,
    SHOW_AXES,
    SHOW_SHADOW,
    SHOW_BOUNDS,
    SHOW_INFO,
    SHOW_PARTS,
    SHOW_HELP,
    LOCK_CAMERA,
    MEASURE,
    SHOW_FAULTS,
    IGNORE_OUTLIERS,
    SWITCH_COUNT
} viewer_switch;

typedef struct frame_pacing {
    double seconds[2];  // What the last two whole frames took.
    pvy_camera camera;  // Of the last frame.
    bool owes_draft;    // The last frame was held by a drag or a load, or did not show the model.
    double refine_time; // When a draft is to give way to a whole frame; infinite for not yet.
} frame_pacing;

// The parts panel.
typedef struct part_tree {
    bool *folded;     // For each part, or null if there is no model.
    index_array rows; // The parts that no folded one holds.
    double scroll;    // The first row in view. Its fraction is what a trackpad has left over.
    uint32_t cursor;  // The part that was selected last, or NO_INDEX.
    bool drags_scrollbar;
} part_tree;

typedef enum section_drag { DRAGS_NOTHING, DRAGS_KNOB, DRAGS_SLIDER } section_drag;

// The section itself is the scene's.
typedef struct section_tool {
    double settle_time; // When to cut the model where the plane now is; infinite if that is done.
    bool needs_preview, previews;
    pvy_camera fitted; // The camera, if it was fitted when the model was last cut.
    section_drag drag;
    // As they were when that began.
    pvy_vec2 pressed_at;
    pvy_vec3 knob;
    double at_before;
} section_tool;

typedef struct measure_tool {
    snap_target targets[2];
    int count;
    snap_target hovered;
    pvy_vec2 pointer;
    bool pointer_moved; // Since `hovered` was found.
} measure_tool;

// The controller points to it, so it stays where it was started.
typedef struct viewer {
    const options *chosen;
    wake_function *wake;
    double time, scale;

    playlist files;
    file_set files_read; // By every load so far.
    watcher *watch;
    chooser *choosing; // Or null.
    load_job *loading; // Or null.
    double loading_since;
    bool reloading;      // What is loading is the file that is shown.
    double reload_time;  // When to load it again; infinite for never.
    loaded_model *shown; // Or null.
    pvy_sphere sphere;   // Of that. Its radius is negative until it is needed.
    failure error;       // Why nothing is shown, or why what is shown is out of date.

    pvy_controller controller;
    bool has_camera;    // False until the first model.
    pvy_vec3 picked_up; // The axis that the user picked for this model with a key, or zero.
    size_t pick_work;   // For the controller, in this event or frame.
    key_names flight_keys;
    gamepad_axes gamepad;
    frame_pacing pacing;

    part_tree tree;
    double clip_start; // While playing: when the clip was at its time 0.
    bool playing;

    bool switches[SWITCH_COUNT];
    look_settings look; // The options', as keys have changed them. appearance.h adds the rest.
    section_tool cutting;
    measure_tool measuring;
    char notice[512]; // A line that shows for a moment.
    double notice_until;
    failure bad_default; // The first thing wrong with the options file.

    // For the window to act on, and to clear.
    bool needs_drawing, model_changed, pose_changed, wants_full_screen_toggled, wants_screenshot,
        quitting;
    char *wants_copied; // Released with free.
} viewer;

// In pixels of an ordinary display.
enum { LEFT_PANEL_WIDTH = 270, HELP_PANEL_WIDTH = 560, LEAST_VIEW_WIDTH = 240 };

static inline const pvy_camera *viewer_camera(const viewer *state) {
    return pvy_controller_camera(&state->controller);
}

// There must be a model.
static inline struct scene *viewer_scene(const viewer *state) {
    return &state->shown->model.scene;
}

// What is on the screen: the model's draw list, or the preview of a section that is moving.
static inline const draw_list *viewer_drawn(const viewer *state) {
    return state->cutting.previews ? &state->shown->preview : &state->shown->model.drawn;
}

// Whether the help leaves room for the model, with or without a panel on the left. Where it does
// not, it is drawn over the whole window.
bool viewer_has_room_for_help(const viewer *state, bool with_left_panel);

// What the open panels take from the sides.
pvy_insets viewer_panels(const viewer *state);

// What they leave, and the pixel in the middle of that.
area viewer_free_area(const viewer *state);
pvy_vec2 viewer_middle(const viewer *state);

rgba8 viewer_background(const viewer *state);

// Finds the sphere if a switch shows it and that has not been done.
void viewer_need_sphere(viewer *state);

// There must be a model.
bool viewer_pick(const viewer *state, const pvy_camera *camera, pvy_vec2 pixel, pick_hit *hit);

// What the fit points need when no new view is to be chosen.
static inline fit_wishes viewer_wishes(const viewer *state, bool focus_only) {
    return (fit_wishes){.focus_only = focus_only,
                        .ignores_outliers = state->switches[IGNORE_OUTLIERS]};
}

// Makes the draw list again after the scene has changed. With `regather` it also gathers the fit
// points, and navigation_update_points must follow. Without, only the time in a whole clip may have
// changed.
void viewer_evaluate(viewer *state, bool regather);

// The same after only the section has changed.
void viewer_cut_again(viewer *state, bool regather);

// Forgets what was known of the previous draw list.
void viewer_note_new_pose(viewer *state);

// The options file's warning, if it has one, and then the model's.
size_t viewer_warning_count(const viewer *state);
const char *viewer_warning(const viewer *state, size_t index);

void viewer_notify(viewer *state, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
