// Selecting parts, and hiding, isolating and framing them.
#ifndef VIEWER_SELECTION_H
#define VIEWER_SELECTION_H

#include "viewer/state.h"

// Selects only this part, or none for NO_INDEX. With `toggles` the others stay as they are. This
// and selection_toggle_part need a model.
void selection_choose(viewer *state, uint32_t part, bool toggles);

// False if nothing was selected.
bool selection_clear(viewer *state);

// Whether the marks let anything at or below the part show.
bool is_part_visible(const struct scene *scene, uint32_t part);

// Marks alone do not tell: isolating a group that holds every mesh hides none.
bool hides_any_mesh(const struct scene *scene);

// Each hides what is visible, and shows what is not.
void selection_toggle_part(viewer *state, uint32_t part);
void selection_toggle_hidden(viewer *state);

// Shows only the selection. If that is so already, shows the rest again.
void selection_isolate(viewer *state);

void selection_show_all(viewer *state);

// Fits the selection, or all if there is none, and orbits about it from then on.
void selection_frame(viewer *state);

// Puts the selection in focus, and nothing else. There must be a model. True if that changed the
// marks: the fit points must then be gathered again.
bool selection_mark_focus(viewer *state);

bool have_same_parts(const struct scene *a, const struct scene *b);

// After a reload: gives the parts the marks that they had, by name if the parts have changed.
void selection_carry_over(viewer *state, const struct scene *old);

#endif
