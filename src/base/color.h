// Colours as files and pictures store them, and as light adds them.
#ifndef BASE_COLOR_H
#define BASE_COLOR_H

#include "pivotry/vector.h"

#include <stdbool.h>
#include <stdint.h>

// sRGB, with an alpha that is not multiplied in.
typedef struct rgba8 {
    uint8_t r, g, b, a;
} rgba8;

// Linear red, green, blue and alpha, from 0 to 1, with arithmetic on all four at once.
typedef float linear_color __attribute__((vector_size(16)));

enum { SRGB_STEPS = 4095 }; // Enough for every byte to come back from linear as itself.

// Filled before main starts.
extern float linear_from_srgb_byte[256];
extern uint8_t srgb_byte_from_linear[SRGB_STEPS + 1];

// NaN gives 0.
static inline float saturate(float value) {
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static inline uint8_t byte_from_fraction(double fraction) {
    return (uint8_t)(saturate((float)fraction) * 255 + 0.5F);
}

// From sRGB red, green and blue that run from 0 to `full`.
static inline rgba8 color_from_fractions(pvy_vec3 rgb, double full) {
    return (rgba8){byte_from_fraction(rgb.x / full), byte_from_fraction(rgb.y / full),
                   byte_from_fraction(rgb.z / full), 255};
}

static inline linear_color decode_color(rgba8 color) {
    return (linear_color){linear_from_srgb_byte[color.r], linear_from_srgb_byte[color.g],
                          linear_from_srgb_byte[color.b], (float)color.a * (1.0F / 255)};
}

// Each channel is clamped as by `saturate`, but with no branches.
static inline rgba8 encode_color(linear_color color) {
    typedef int32_t four_ints __attribute__((vector_size(16)));
    const linear_color ones = {1, 1, 1, 1};
    four_ints over = color > ones;
    color = (linear_color)(((four_ints)color & (color > 0) & ~over) | ((four_ints)ones & over));
    four_ints steps = __builtin_convertvector(
        color * (linear_color){SRGB_STEPS, SRGB_STEPS, SRGB_STEPS, 255} + 0.5F, four_ints);
    return (rgba8){srgb_byte_from_linear[steps[0]], srgb_byte_from_linear[steps[1]],
                   srgb_byte_from_linear[steps[2]], (uint8_t)steps[3]};
}

// Reads "#rrggbb" or "#rrggbbaa".
bool parse_hex_color(const char *text, rgba8 *color);

#endif
