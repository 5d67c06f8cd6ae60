// Playing, pausing and stepping the model's animations.
#ifndef VIEWER_PLAYBACK_H
#define VIEWER_PLAYBACK_H

#include "viewer/state.h"

// For a model that has just been opened: plays the animation that the command line chose, unless it
// gave a time.
void playback_start(viewer *state);

// After a reload: keeps the animation, by its name, and the time.
void playback_carry_over(viewer *state, const struct scene *old);

// At rest, these two begin the first animation.
void playback_toggle(viewer *state);
void playback_step(viewer *state, int frames);

// Plays the next animation. After the last comes the rest pose.
void playback_next(viewer *state);

// While playing, poses the model for the state's time.
void playback_advance(viewer *state);

#endif
