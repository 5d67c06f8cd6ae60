// Drawing all the bands of a frame, side by side.
#ifndef RENDER_BANDS_H
#define RENDER_BANDS_H

#include "render/kernels.h"
#include "render/render.h"

const kernels *choose_kernels(bool portable);

// The look is the frame's, and not that of the options. False if memory ran out.
bool draw_bands(const frame *view, const render_settings *options, const frame_target *target);

#endif
