// From a band's samples to pixels. Samples are averaged as light, not as sRGB numbers.
#include "render/kernels.h"
#include "render/kernels/lanes.h"

static const float sample_xs[SAMPLE_COUNT] = SAMPLE_XS;
static const float sample_ys[SAMPLE_COUNT] = SAMPLE_YS;

// The average of the pixel's samples, with alpha multiplied in.
static linear_color shade_pixel(surface_cache *surfaces, int_lanes ids, unsigned covered,
                                int column, int row) {
    linear_color sum = {0};
    while (covered) {
        int first = __builtin_ctz(covered);
        unsigned same = lanes_bits(ids == ids[first]);
        covered &= ~same;
        // The centre of a pixel that is only partly covered may be off the primitive.
        bool whole = same == (1U << SAMPLE_COUNT) - 1;
        pvy_vec2 spot = {column + (whole ? 0.5 : (double)sample_xs[first]),
                         row + (whole ? 0.5 : (double)sample_ys[first])};
        sum +=
            shade_primitive(surfaces, (uint32_t)ids[first], spot) * (float)__builtin_popcount(same);
    }
    return sum / SAMPLE_COUNT;
}

// An edge keeps its own colour and lets alpha say how much of the pixel it covers, so that it shows
// no fringe on any page.
static rgba8 finish_pixel(linear_color color, linear_color background) {
    color += background * (1 - color[3]);
    float alpha = color[3];
    color /= alpha;
    color[3] = alpha;
    return encode_color(color);
}

void KERNEL(resolve_band)(band *rows, surface_cache *surfaces, rgba8 background, rgba8 *pixels) {
    linear_color behind = decode_color(background);
    int width = rows->view->width;
    pixel_samples *samples = rows->pixels;
    pixels += (ptrdiff_t)rows->top * width;
    for (int row = rows->top; row < rows->bottom; row++) {
        for (int column = 0; column < width; column++, samples++, pixels++) {
            int_lanes ids = *(int_lanes *)samples->ids;
            unsigned covered = lanes_bits(ids != NO_PRIMITIVE);
            *pixels = background;
            if (covered) {
                *pixels = finish_pixel(shade_pixel(surfaces, ids, covered, column, row), behind);
                *samples = clear_samples;
            }
        }
    }
}
