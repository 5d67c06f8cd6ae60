// The renderer's inner loops. The files in kernels/ are compiled once for any processor and once
// for AVX2, and KERNEL gives each build's functions their own names.
#ifndef RENDER_KERNELS_H
#define RENDER_KERNELS_H

#include "render/band.h"
#include "render/batch.h"
#include "render/matcap.h"
#include "render/target.h"

typedef struct bins bins;

// Is told of each batch of a band once it has been drawn.
typedef void batch_observer(void *context, const batch *work);

// A step of ambient occlusion, over rows of its grid or, for the last, of the picture.
typedef void occlusion_step(const frame *view, const frame_target *target, int first_row,
                            int end_row);

typedef struct kernels {
    // `work` is scratch, whose placement lasts from call to call.
    void (*bin_cluster)(bins *sorted, uint32_t cluster, batch *work);
    // Draws all that is opaque. Then call blend_batch, for what is not, from back to front.
    void (*draw_band)(const bins *sorted, band *rows, int number, batch_observer *observe,
                      void *context);
    // Fills in the batch's corners from its draw and its ids.
    void (*project_batch)(const frame *view, batch *work);
    void (*blend_batch)(band *rows, const batch *work);
    // Writes the depth of each triangle at the centre of its own pixel, or NaN if that just misses
    // it.
    void (*find_depths)(const frame *view, batch *work, const double *ray_xs, double ray_y,
                        float *depths);
    void (*shade_band)(const bins *sorted, band *rows);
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

void KERNEL(bin_cluster)(bins *sorted, uint32_t cluster, batch *work);
void KERNEL(draw_band)(const bins *sorted, band *rows, int number, batch_observer *observe,
                       void *context);
void KERNEL(project_batch)(const frame *view, batch *work);
void KERNEL(blend_batch)(band *rows, const batch *work);
void KERNEL(find_depths)(const frame *view, batch *work, const double *ray_xs, double ray_y,
                         float *depths);
void KERNEL(shade_band)(const bins *sorted, band *rows);
void KERNEL(resolve_band)(band *rows, int first_row, int end_row, rgba8 background,
                          const frame_target *target);
occlusion_step KERNEL(find_occlusion), KERNEL(blur_occlusion), KERNEL(apply_occlusion);

// The rest are called only by other kernels.

// The first fills in the corners as the mesh stores them, and the second projects those.
void KERNEL(gather_corners)(batch *work);
void KERNEL(project_corners)(batch *work);

// Between those two. It may write up to eight past the end.
void KERNEL(find_matcap_places)(const frame *view, const batch *work, matcap_place *places);

void KERNEL(draw_batch)(band *rows, const batch *work);

// Triangles whose signed area on the screen has the sign of `culled_winding` are culled. `large`
// gets a bit for each that is left to be drawn, with eight to a byte.
void KERNEL(draw_small_triangles)(band *rows, const batch *work, float culled_winding,
                                  uint8_t large[BATCH_SIZE / 8]);

#endif
