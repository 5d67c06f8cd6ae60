// Shrinking a picture as its rows arrive, so that it is never held at its full size.
#ifndef IMAGE_REDUCER_H
#define IMAGE_REDUCER_H

#include "image/bitmap.h"

// A weighted sum of texels, in linear light.
typedef struct texel_sum {
    linear_color color;
    float weight, alpha, count;
} texel_sum;

// A cutout's texels are weighted by alpha, so that a clear one's colour does not bleed into an
// edge.
static inline void add_texel(texel_sum *sum, const bitmap *image, rgba8 pixel) {
    linear_color texel = image_texel(image, pixel);
    float weight = image->cutout ? texel[3] + 0.01F : 1;
    sum->color += texel * weight;
    sum->weight += weight;
    sum->alpha += texel[3];
    sum->count++;
}

static inline rgba8 mean_texel(const texel_sum *sum, const bitmap *image) {
    linear_color mean = sum->color / sum->weight;
    mean[3] = sum->alpha / sum->count;
    if (!image->is_data) {
        return encode_color(mean);
    }
    mean = mean * 255 + 0.5F;
    return (rgba8){(uint8_t)mean[0], (uint8_t)mean[1], (uint8_t)mean[2], (uint8_t)mean[3]};
}

// A box filter into the bitmap's first level.
typedef struct reducer {
    bitmap *image;
    texel_sum *sums; // Zeroed: one for each column of that level.
    bool has_alpha;  // Some texel so far is not opaque.
} reducer;

// Takes row `y` of a picture that is at least as large as the level. Rows come from the top.
void reduce_row(reducer *filter, const rgba8 *row, int y, int width, int height);

#endif
