// What the keys do. The help panel is made from the same table.
#ifndef VIEWER_COMMANDS_H
#define VIEWER_COMMANDS_H

#include "viewer/state.h"

// A row with only `help` is a heading in the help panel, for the rows that follow it.
typedef struct key_binding {
    int key;
    bool with_control;
    void (*run)(viewer *state, int argument);
    int argument;
    const char *label, *help; // Null in a row that the one before it speaks for.
} key_binding;

extern const key_binding key_bindings[];
extern const size_t key_binding_count;

// False if the key is bound to nothing.
bool run_key(viewer *state, pvy_event key, bool repeated);

#endif
