// Measuring in the window: the clicks, what the pointer is over, and the card of readings.
#ifndef VIEWER_INSPECT_MEASURING_H
#define VIEWER_INSPECT_MEASURING_H

#include "viewer/state.h"

// A third click begins a new measurement. There must be a model.
void measuring_click(viewer *state, pvy_vec2 pixel);

// Finds what a click would snap to. Call it when no event is waiting, since it may take longer than
// the gap between two moves of a mouse.
void measuring_hover(viewer *state);

// It has no readings before the first click.
measurement measuring_result(const viewer *state);

// Where a reading is on the card.
area measuring_row(const viewer *state, int row);

// Each copies a value, with no unit, and is false if there is none: the first, or the one at a
// pixel.
bool measuring_copy(viewer *state);
bool measuring_copy_at(viewer *state, pvy_vec2 pixel);

#endif
