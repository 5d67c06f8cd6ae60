// Drawing a draw list on the CPU.
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "render/buffers.h"
#include "render/look.h"

// Neither `threads` nor `portable` changes a byte of the result.
typedef struct render_settings {
    look_settings look;
    rgba8 background; // Opaque, or all zero for none.
    int threads;
    const read_progress *progress; // Or null. It can cancel the picture.
    bool portable;                 // Use the portable kernels, even if the processor has AVX2.
} render_settings;

// The buffers must have the size of the camera's viewport. The camera's near and far planes are not
// used: they are placed around the draw list's box.
bool render_draw_list(const draw_list *list, const pvy_camera *camera,
                      const render_settings *options, const render_buffers *buffers, failure *why);

#endif
