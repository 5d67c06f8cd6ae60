#include "pivotry/input.h"

#include <string.h>

pvy_event pvy_make_event(pvy_event_kind kind, double time, pvy_vec2 pixel) {
    pvy_event event;
    memset(&event, 0, sizeof event);
    event.kind = kind;
    event.time = time;
    event.pixel = pixel;
    return event;
}

pvy_move pvy_no_move(void) {
    pvy_move move;
    memset(&move, 0, sizeof move);
    return move;
}

#define PVY_IN(preset) (1U << PVY_PRESET_##preset)
#define PVY_IN_ALL (~0U)

static const struct {
    unsigned presets;
    pvy_binding binding;
} pvy_preset_rows[] = {
    {PVY_IN(DEFAULT), {PVY_LEFT_BUTTON, 0, PVY_ACTION_ORBIT}},
    {PVY_IN(DEFAULT), {PVY_LEFT_BUTTON, PVY_SHIFT, PVY_ACTION_PAN}},
    {PVY_IN(DEFAULT) | PVY_IN(2D), {PVY_LEFT_BUTTON, PVY_CONTROL, PVY_ACTION_ZOOM}},
    {PVY_IN(DEFAULT), {PVY_LEFT_BUTTON, PVY_ALT, PVY_ACTION_ROLL}},
    {PVY_IN(DEFAULT) | PVY_IN(2D), {PVY_MIDDLE_BUTTON, 0, PVY_ACTION_PAN}},
    {PVY_IN(DEFAULT) | PVY_IN(2D), {PVY_RIGHT_BUTTON, 0, PVY_ACTION_PAN}},

    {PVY_IN(BLENDER) | PVY_IN(CAD), {PVY_MIDDLE_BUTTON, 0, PVY_ACTION_ORBIT}},
    {PVY_IN(BLENDER), {PVY_MIDDLE_BUTTON, PVY_SHIFT, PVY_ACTION_PAN}},
    {PVY_IN(BLENDER), {PVY_MIDDLE_BUTTON, PVY_CONTROL, PVY_ACTION_ZOOM}},
    {PVY_IN(BLENDER), {PVY_TRACKPAD, 0, PVY_ACTION_ORBIT}},
    {PVY_IN(BLENDER) | PVY_IN(2D), {PVY_TRACKPAD, PVY_CONTROL, PVY_ACTION_ZOOM}},

    {PVY_IN(MAYA), {PVY_LEFT_BUTTON, PVY_ALT, PVY_ACTION_ORBIT}},
    {PVY_IN(MAYA), {PVY_MIDDLE_BUTTON, PVY_ALT, PVY_ACTION_PAN}},
    {PVY_IN(MAYA), {PVY_RIGHT_BUTTON, PVY_ALT, PVY_ACTION_ZOOM}},

    {PVY_IN(CAD), {PVY_MIDDLE_BUTTON, PVY_CONTROL, PVY_ACTION_PAN}},
    {PVY_IN(CAD), {PVY_MIDDLE_BUTTON, PVY_SHIFT, PVY_ACTION_ZOOM}},
    {PVY_IN(CAD), {PVY_MIDDLE_BUTTON, PVY_ALT, PVY_ACTION_ROLL}},

    {PVY_IN(2D), {PVY_LEFT_BUTTON, 0, PVY_ACTION_PAN}},
    {PVY_IN(2D), {PVY_TRACKPAD, 0, PVY_ACTION_PAN}},
    {PVY_IN(2D), {PVY_ONE_FINGER, 0, PVY_ACTION_PAN}},

    {~(PVY_IN(BLENDER) | PVY_IN(2D)), {PVY_TRACKPAD, 0, PVY_ACTION_ZOOM}},
    {PVY_IN_ALL, {PVY_TRACKPAD, PVY_SHIFT, PVY_ACTION_PAN}},
    {PVY_IN_ALL, {PVY_WHEEL, 0, PVY_ACTION_ZOOM}},
    {~PVY_IN(2D), {PVY_ONE_FINGER, 0, PVY_ACTION_ORBIT}},
};

pvy_bindings pvy_preset_bindings(pvy_preset preset) {
    unsigned wanted = (unsigned)preset <= PVY_PRESET_2D ? 1U << preset : PVY_IN(DEFAULT);
    pvy_bindings bindings;
    memset(&bindings, 0, sizeof bindings);
    size_t count = 0;
    for (size_t row = 0; row < sizeof pvy_preset_rows / sizeof *pvy_preset_rows; row++) {
        if (pvy_preset_rows[row].presets & wanted) {
            bindings.rows[count++] = pvy_preset_rows[row].binding;
        }
    }
    for (int key = 0; key < PVY_FLY_KEY_COUNT; key++) {
        bindings.fly_keys[key] = (unsigned char)"daeqsw"[key];
    }
    bindings.no_twist = preset == PVY_PRESET_2D;
    return bindings;
}

pvy_action pvy_bound_action(const pvy_bindings *bindings, pvy_source source, uint32_t modifiers) {
    const uint32_t tried[2] = {modifiers, 0};
    for (int i = 0; i < 2 * PVY_MOST_BINDINGS && source != PVY_SOURCE_NONE; i++) {
        pvy_binding row = bindings->rows[i % PVY_MOST_BINDINGS];
        if (row.source == source && row.modifiers == tried[i / PVY_MOST_BINDINGS]) {
            return row.action;
        }
    }
    return PVY_ACTION_NONE;
}
