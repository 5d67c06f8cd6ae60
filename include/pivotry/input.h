/// The events and moves that a host gives the controller, and the bindings that give events
/// meaning.
#ifndef PIVOTRY_INPUT_H
#define PIVOTRY_INPUT_H

#include "pivotry/core.h"
#include "pivotry/vector.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum pvy_event_kind {
    PVY_EVENT_PRESS = 0,      ///< The button `source` went down at `pixel`.
    PVY_EVENT_MOVE = 1,       ///< The pointer is at `pixel`.
    PVY_EVENT_RELEASE = 2,    ///< The button `source` came up at `pixel`.
    PVY_EVENT_WHEEL = 3,      ///< `delta` notches, whole or not, at `pixel`. Forward is +y.
    PVY_EVENT_SCROLL = 4,     ///< `delta` pixels on a trackpad, at `pixel`, signed as for a wheel.
    PVY_EVENT_TOUCH_DOWN = 5, ///< The finger `id` landed at `pixel`.
    PVY_EVENT_TOUCH_MOVE = 6,
    PVY_EVENT_TOUCH_UP = 7,
    PVY_EVENT_KEY_DOWN = 8, ///< The key `id` went down. Send modifier keys too; repeats do no harm.
    PVY_EVENT_KEY_UP = 9,
    PVY_EVENT_CANCEL = 10,    ///< Undoes the drag in progress, as Escape does.
    PVY_EVENT_FOCUS_LOST = 11 ///< Releases every button, finger and key, with no inertia.
} pvy_event_kind;

typedef enum pvy_source {
    PVY_SOURCE_NONE = 0,
    PVY_LEFT_BUTTON = 1,
    PVY_MIDDLE_BUTTON = 2,
    PVY_RIGHT_BUTTON = 3,
    PVY_WHEEL = 4,
    PVY_TRACKPAD = 5,
    PVY_ONE_FINGER = 6 ///< Two fingers pan, pinch and twist, whatever the bindings say.
} pvy_source;

/// Bit flags, to be combined with |.
typedef enum pvy_modifier {
    PVY_SHIFT = 1,
    PVY_CONTROL = 2,
    PVY_ALT = 4,
    PVY_SUPER = 8
} pvy_modifier;

/// Start from pvy_make_event, and set the other fields that the kind names.
typedef struct pvy_event {
    pvy_event_kind kind;
    pvy_source source;
    double time;    ///< Seconds, on the clock that pvy_controller_update is given.
    pvy_vec2 pixel; ///< In the viewport's pixels. It may lie outside it.
    pvy_vec2 delta;
    int64_t id;
    uint32_t modifiers; ///< The pvy_modifier flags of the keys that are held.
    double reserved[3];
} pvy_event;

PVY_API pvy_event pvy_make_event(pvy_event_kind kind, double time, pvy_vec2 pixel);

/// A move of the camera, or its rate. Start from pvy_no_move.
typedef struct pvy_move {
    pvy_vec2 orbit; ///< Yaw and pitch in radians, as for pvy_orbit.
    double roll;    ///< Radians, as for pvy_roll. Only in the free style.
    pvy_vec2 pan;   ///< Right and up, in heights of the picture.
    double zoom;    ///< Doublings: 1 makes what is looked at twice as large, and -1 half.
    pvy_vec2 look;  ///< Radians about the eye, to the right and up.
    /// Right, up and back, in model sizes, as the keys fly. In orthographic, forward zooms in and
    /// sideways is in heights of the picture.
    pvy_vec3 travel;
    double reserved[5];
} pvy_move;

PVY_API pvy_move pvy_no_move(void);

typedef enum pvy_action {
    PVY_ACTION_NONE = 0,
    PVY_ACTION_ORBIT = 1, ///< Looks around when flying.
    PVY_ACTION_PAN = 2,
    PVY_ACTION_ZOOM = 3, ///< A drag up or right zooms in. Moves forward when flying.
    PVY_ACTION_ROLL = 4  ///< Only in the free style; otherwise it orbits.
} pvy_action;

typedef struct pvy_binding {
    pvy_source source;
    uint32_t modifiers;
    pvy_action action;
} pvy_binding;

/// The directions of flight, along the camera's own axes.
typedef enum pvy_fly_key {
    PVY_FLY_RIGHT = 0,
    PVY_FLY_LEFT = 1,
    PVY_FLY_UP = 2,
    PVY_FLY_DOWN = 3,
    PVY_FLY_BACK = 4,
    PVY_FLY_FORWARD = 5
} pvy_fly_key;

enum { PVY_MOST_BINDINGS = 24, PVY_FLY_KEY_COUNT = 6 };

typedef struct pvy_bindings {
    /// The first row with an event's source and modifiers applies. Failing that, the first row with
    /// the event's source and no modifiers applies. A row that is not in use has PVY_SOURCE_NONE.
    pvy_binding rows[PVY_MOST_BINDINGS];
    /// The host's code for each pvy_fly_key. The presets have 'd', 'a', 'e', 'q', 's' and 'w'.
    int64_t fly_keys[PVY_FLY_KEY_COUNT];
    bool no_twist; ///< Two fingers only pan and pinch.
    double reserved[7];
} pvy_bindings;

typedef enum pvy_preset {
    PVY_PRESET_DEFAULT = 0, ///< Left orbits; right and middle pan.
    PVY_PRESET_BLENDER = 1, ///< Middle orbits; with Shift it pans, and with Control it zooms.
    PVY_PRESET_MAYA = 2,    ///< With Alt: left orbits, middle pans, right zooms.
    PVY_PRESET_CAD = 3,     ///< Middle orbits; with Control it pans, and with Shift it zooms.
    PVY_PRESET_2D = 4       ///< No rotation. Every button, one finger and the trackpad pan.
} pvy_preset;

PVY_API pvy_bindings pvy_preset_bindings(pvy_preset preset);

/// What a source does with these modifiers held.
PVY_API pvy_action pvy_bound_action(const pvy_bindings *bindings, pvy_source source,
                                    uint32_t modifiers);

#endif
