// From a band's samples to pixels. Samples are averaged as light, not as sRGB numbers.
#include "render/kernels.h"
#include "render/kernels/lanes.h"

// How many samples' worth of light gets through a veil from these samples.
static float let_through(const veil *over, unsigned samples) {
    float sum = (float)__builtin_popcount(samples);
    for (int sample = 0; over && sample < SAMPLE_COUNT; sample++) {
        sum -= samples >> sample & 1 ? over->samples[sample][3] : 0;
    }
    return sum;
}

// The average of the pixel's samples, with alpha multiplied in.
static linear_color shade_pixel(band *rows, int_lanes ids, const veil *over, int column, int row) {
    linear_color sum = {0};
    for (int sample = 0; over && sample < SAMPLE_COUNT; sample++) {
        sum += over->samples[sample];
    }
    for (unsigned covered = lanes_bits(ids != NO_PRIMITIVE); covered;) {
        int32_t id = ids[__builtin_ctz(covered)];
        unsigned same = lanes_bits(ids == id);
        covered &= ~same;
        linear_color color =
            shade_primitive(rows->surfaces, (uint32_t)id, spot_for(column, row, same));
        color[3] = 1;
        sum += color * let_through(over, same);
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
    return alpha > 0.5F / 255 ? encode_color(color) : (rgba8){0};
}

void KERNEL(resolve_band)(band *rows, rgba8 background, rgba8 *pixels) {
    linear_color behind = decode_color(background);
    int width = rows->view->width;
    pixels += (ptrdiff_t)rows->top * width;
    for (int row = rows->top, at = 0; row < rows->bottom; row++) {
        for (int column = 0; column < width; column++, at++) {
            int_lanes ids = *(int_lanes *)rows->pixels[at].ids;
            veil *over = rows->veils ? &rows->veils[at] : NULL;
            pixels[at] = background;
            if (over || lanes_bits(ids != NO_PRIMITIVE)) {
                pixels[at] = finish_pixel(shade_pixel(rows, ids, over, column, row), behind);
                rows->pixels[at] = clear_samples;
            }
            if (over) {
                *over = (veil){0};
            }
        }
    }
}
