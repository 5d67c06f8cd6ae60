// The parts panel's rows, their layout, and what the pointer and the arrow keys do there.
#ifndef VIEWER_PART_TREE_H
#define VIEWER_PART_TREE_H

#include "viewer/state.h"

// In the window's pixels.
typedef struct tree_layout {
    double width, top, row_height;
    double eye_x;        // The centre of the dots that show and hide parts.
    double scrollbar_x;  // Its left edge.
    size_t first, count; // The rows in view.
    size_t room;         // How many would fit.
} tree_layout;

enum { TREE_FOOTER_ROWS = 2 };

tree_layout lay_out_tree(const viewer *state);

// The centre of the part's folding arrow. Its name follows.
double tree_arrow_x(const viewer *state, const tree_layout *layout, uint32_t part);

// For the model that is now shown. Folds and scrolling stay if it has the same parts as the last.
void part_tree_reset(viewer *state, bool same_parts);
void part_tree_free(part_tree *tree);

// Unfolds and scrolls until the part's row is in view.
void part_tree_reveal(viewer *state, uint32_t part);

// Selects the next or the previous row.
void part_tree_step(viewer *state, int way);

// True if the input was for the panel.
bool part_tree_take_input(viewer *state, const window_event *event);

#endif
