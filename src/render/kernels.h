// The renderer's inner loops. The files in kernels/ are compiled once for any processor and once
// for AVX2, and KERNEL gives each build's functions their own names.
#ifndef RENDER_KERNELS_H
#define RENDER_KERNELS_H

#include "render/band.h"
#include "render/batch.h"
#include "render/matcap.h"
#include "render/target.h"

// The bands that a primitive or a cluster overlaps. Empty if `first` is above `last`.
typedef struct band_range {
    int16_t first, last;
} band_range;

// A step of ambient occlusion, over rows of its grid or, for the last, of the picture.
typedef void occlusion_step(const frame *view, const frame_target *target, int first_row,
                            int end_row);

typedef struct kernels {
    // Fills in the batch's corners from its draw, placement and ids.
    void (*project_batch)(batch *work);
    // Writes one range for each primitive.
    void (*find_bands)(const frame *view, const batch *work, band_range *ranges);
    // Lists the primitives from `first_id` up to `end_id` that overlap the band, and returns their
    // count. May read and write up to eight entries past the end.
    size_t (*select_in_band)(const band_range *ranges, uint32_t first_id, uint32_t end_id,
                             int band_number, uint32_t *ids);
    // Call draw_batch first, for opaque surfaces in any order. Then call blend_batch, for
    // transparent ones from back to front.
    void (*draw_batch)(band *rows, const batch *work);
    void (*blend_batch)(band *rows, const batch *work);
    void (*draw_centers)(band *rows, const batch *work); // In any order.
    void (*shade_band)(band *rows);
    // Writes some of the band's rows, and leaves all its samples clear for the next.
    void (*resolve_band)(band *rows, int first_row, int end_row, rgba8 background,
                         const frame_target *target);
    occlusion_step *find_occlusion, *blur_occlusion, *apply_occlusion;
} kernels;

extern const kernels kernels_portable, kernels_avx2;

#ifdef KERNELS_FOR_AVX2
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_portable
#endif

void KERNEL(project_batch)(batch *work);
void KERNEL(find_bands)(const frame *view, const batch *work, band_range *ranges);
size_t KERNEL(select_in_band)(const band_range *ranges, uint32_t first_id, uint32_t end_id,
                              int band_number, uint32_t *ids);
void KERNEL(draw_batch)(band *rows, const batch *work);
void KERNEL(blend_batch)(band *rows, const batch *work);
void KERNEL(draw_centers)(band *rows, const batch *work);
void KERNEL(shade_band)(band *rows);
void KERNEL(resolve_band)(band *rows, int first_row, int end_row, rgba8 background,
                          const frame_target *target);
occlusion_step KERNEL(find_occlusion), KERNEL(blur_occlusion), KERNEL(apply_occlusion);

// The rest are called only by other kernels.

// Fills in the corners as the mesh stores them. Returns the count, rounded up to a multiple of
// eight.
size_t KERNEL(gather_corners)(batch *work);

// `large` is a bit mask, with eight triangles to a byte. A clear bit means a small triangle.
// Triangles whose signed area on the screen has the sign of `culled_winding` are culled.
void KERNEL(find_large_triangles)(const batch *work, uint8_t large[BATCH_SIZE / 8]);
void KERNEL(draw_small_triangles)(band *rows, const batch *work,
                                  const uint8_t large[BATCH_SIZE / 8], float culled_winding);

#endif
