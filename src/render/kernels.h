// The renderer's inner loops. The files in kernels/ are compiled once for any processor and once
// for AVX2, and KERNEL gives each build's functions their own names.
#ifndef RENDER_KERNELS_H
#define RENDER_KERNELS_H

#include "render/band.h"
#include "render/batch.h"

// The bands that something reaches. It reaches none if `first` is above `last`.
typedef struct band_range {
    int16_t first, last;
} band_range;

typedef struct kernels {
    // Fills in the batch's corners from its draw, placement and ids.
    void (*project_batch)(batch *work);
    // Writes one range for each primitive.
    void (*find_bands)(const frame *view, const batch *work, band_range *ranges);
    // First whatever hides what is behind it, in any order. Then what is see-through, from the
    // back.
    void (*draw_batch)(band *rows, const batch *work);
    void (*blend_batch)(band *rows, const batch *work);
    // Shades the band into its rows of the picture, and leaves its samples clear for the next.
    void (*resolve_band)(band *rows, rgba8 background, rgba8 *pixels);
} kernels;

extern const kernels kernels_portable, kernels_avx2;

#ifdef KERNELS_FOR_AVX2
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_portable
#endif

void KERNEL(project_batch)(batch *work);
void KERNEL(find_bands)(const frame *view, const batch *work, band_range *ranges);
void KERNEL(draw_batch)(band *rows, const batch *work);
void KERNEL(blend_batch)(band *rows, const batch *work);
void KERNEL(resolve_band)(band *rows, rgba8 background, rgba8 *pixels);

#endif
