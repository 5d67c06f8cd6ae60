// A band is a few rows of the picture, with 8x MSAA. One worker draws a whole band.
//
// Rasterization fills a visibility buffer: the depth and id of the nearest primitive at each
// sample. Shading is deferred, and runs once for each primitive visible in a pixel, so overdraw
// costs little.
#ifndef RENDER_BAND_H
#define RENDER_BAND_H

#include "render/surface.h"

enum {
    BAND_HEIGHT = 16,
    SAMPLE_COUNT = 8,
    ALL_SAMPLES = (1 << SAMPLE_COUNT) - 1,
    NO_PRIMITIVE = -1
};

// Where the samples lie in a pixel: Direct3D's standard pattern, in which no two share a row or a
// column.
#define SAMPLE_XS                                                                                  \
    { 9 / 16.F, 7 / 16.F, 13 / 16.F, 5 / 16.F, 3 / 16.F, 1 / 16.F, 11 / 16.F, 15 / 16.F }
#define SAMPLE_YS                                                                                  \
    { 5 / 16.F, 11 / 16.F, 9 / 16.F, 3 / 16.F, 13 / 16.F, 7 / 16.F, 15 / 16.F, 1 / 16.F }

// The nearest primitive at a sample. Its upper half is the depth, as a float of which more is
// nearer, and its lower half is the complement of the id. So the greater of two keys is the nearer,
// or at equal depth the earlier, in whatever order they are drawn. As doubles they keep that order,
// and the depth test is one instruction.
typedef double depth_key;

enum { CLEAR_KEY = 0 }; // Its id is NO_PRIMITIVE.

static inline void keep_nearer_key(depth_key *kept, depth_key found) {
    *kept = found > *kept ? found : *kept;
}

static inline uint32_t id_of_key(depth_key key) {
    uint64_t bits = 0;
    memcpy(&bits, &key, sizeof bits);
    return ~(uint32_t)bits;
}

// Shading turns the keys into the other two. In either form, a clear pixel is all zero.
typedef union pixel_samples {
    _Alignas(64) depth_key keys[SAMPLE_COUNT];
    struct {
        float depths[SAMPLE_COUNT];
        packed_surface surfaces[SAMPLE_COUNT];
    };
} pixel_samples;

// The pixels that something may cover, within the picture, and its greatest depth.
typedef struct screen_extent {
    int16_t left, right, top, bottom;
    float nearest;
} screen_extent;

enum { CELL_SIDE = 2 }; // Pixels.

// With room for a vector to overrun.
static inline ptrdiff_t cells_across(int width) {
    return width / CELL_SIDE + 8;
}

// The transparent surfaces blended over a pixel's samples, with premultiplied alpha.
typedef struct blend_layer {
    linear_color samples[SAMPLE_COUNT];
} blend_layer;

// The shading position for a coverage mask. As in centroid sampling, a partly covered pixel uses a
// covered sample, since its centre may be outside the primitive.
static inline pvy_vec2 shading_position(int column, int row, unsigned samples) {
    static const float xs[SAMPLE_COUNT] = SAMPLE_XS;
    static const float ys[SAMPLE_COUNT] = SAMPLE_YS;
    int first = __builtin_ctz(samples);
    return samples == ALL_SAMPLES ? pvy_xy(column + 0.5, row + 0.5)
                                  : pvy_xy(column + (double)xs[first], row + (double)ys[first]);
}

typedef struct band {
    const frame *view;
    // The rows from `top` up to but not including `bottom`. They include the frame's overlap.
    int top, bottom;
    int left, right; // Likewise, the columns that anything may cover. Drawing the band sets them.
    pixel_samples *pixels; // Null unless colours are wanted.
    depth_key *centers;    // Null unless depth, normals or ids are. Eight more follow the last.
    // A coarse depth buffer: the least depth in each square of pixels, when it was last filled.
    float *cells;
    bool has_cells;
    bool needs_surfaces;       // Some effect reads them.
    blend_layer *blend_layers; // Null until something transparent is drawn.
    surface_cache *surfaces;
    // Shading fills in these: each pixel's sum over its opaque samples, and a list of the pixels
    // that show anything, with each row's start in that and then its end.
    linear_color *sums;
    int *drawn;
    int row_starts[BAND_HEIGHT + 2 * MOST_REACH + 1];
} band;

// These two are for the samples in a mask, which the primitive covers.
static inline fragment shade_samples(band *rows, int32_t id, int column, int row,
                                     unsigned samples) {
    const surface *entry = prepared_surface(rows->surfaces, (uint32_t)id);
    return entry->varies ? shade_surface(rows->view, entry, shading_position(column, row, samples))
                         : entry->uniform;
}

static inline float opacity_of_samples(band *rows, int32_t id, int column, int row,
                                       unsigned samples) {
    const surface *entry = prepared_surface(rows->surfaces, (uint32_t)id);
    return entry->varies
               ? surface_opacity(rows->view, entry, shading_position(column, row, samples))
               : entry->uniform.opacity;
}

#endif
