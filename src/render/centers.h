// Depth, normals and part ids. Rasterization finds the primitive at each pixel's centre, and these
// values then come from that pixel's ray and the primitive alone, in double precision.
#ifndef RENDER_CENTERS_H
#define RENDER_CENTERS_H

#include "render/kernels.h"

// Writes some of the band's rows, and leaves all its centres clear for the next.
void resolve_centers(band *rows, const kernels *code, int first_row, int end_row,
                     const render_buffers *buffers);

#endif
