// What moves a section by pointer: a bar at the top of the window, and a knob on the plane's frame.
#ifndef VIEWER_INSPECT_SECTION_CONTROLS_H
#define VIEWER_INSPECT_SECTION_CONTROLS_H

#include "viewer/state.h"

enum { FLIP_BUTTON = 3, SECTION_BUTTON_COUNT }; // After one for each axis.

typedef struct section_bar {
    area whole, buttons[SECTION_BUTTON_COUNT], track, label;
} section_bar;

typedef struct section_frame {
    pvy_vec3 corners[4];
    bool has_knob; // Unless all its places are out of view.
    pvy_vec3 knob;
} section_frame;

// There must be a section.
section_bar place_section_bar(const viewer *state);
section_frame place_section_frame(const viewer *state);

// Sees every input before the controller does. True if it took it.
bool section_controls_take_input(viewer *state, const pvy_event *event);

#endif
