#include "base/color.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

float linear_from_srgb_byte[256];
uint8_t srgb_byte_from_linear[SRGB_STEPS + 1];

static double linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

__attribute__((constructor)) static void fill_tables(void) {
    int step = 0;
    for (int byte = 0; byte < 256; byte++) {
        linear_from_srgb_byte[byte] = (float)linear_from_srgb(byte / 255.0);
        double next_byte_from = linear_from_srgb((byte + 0.5) / 255) * SRGB_STEPS;
        for (; step <= SRGB_STEPS && step < next_byte_from; step++) {
            srgb_byte_from_linear[step] = (uint8_t)byte;
        }
    }
}

bool parse_hex_color(const char *text, rgba8 *color) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits] != '\0') {
        return false;
    }
    unsigned long value = strtoul(text + 1, NULL, 16);
    value = digits == 6 ? value << 8 | 0xff : value;
    *color = (rgba8){(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                     (uint8_t)value};
    return true;
}
