#include "image/radiance.h"

#include <stdlib.h>

// Compiled in, since one more shared library would slow every start.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#include <stb/stb_image.h>

typedef struct byte_source {
    span rest;
    bool overrun;
} byte_source;

// At the end of a cut file stb_image would wait for ever, so it is fed line ends from there on.
static int read_bytes(void *context, char *bytes, int wanted) {
    enum { TEXEL_BYTES = 4 }; // It asks for more only to fill its buffer.
    byte_source *source = context;
    size_t left = span_length(source->rest);
    size_t given = left < (size_t)wanted ? left : (size_t)wanted;
    memset(bytes, '\n', (size_t)wanted);
    memcpy(bytes, source->rest.start, given);
    source->rest.start += given;
    source->overrun |= given == 0 || (wanted <= TEXEL_BYTES && given < (size_t)wanted);
    return given > 0 ? (int)given : wanted;
}

static int never_ends(void *context) {
    (void)context;
    return 0;
}

bool decode_radiance(span bytes, radiance_picture *picture, failure *why) {
    enum { MOST_TEXELS_A_BYTE = 16 }; // By run lengths.
    static const stbi_io_callbacks callbacks = {read_bytes, NULL, never_ends};
    if (!span_begins(bytes, "#?radiance") && !span_begins(bytes, "#?rgbe")) {
        return FAIL(why, "is not a Radiance HDR picture (.hdr)");
    }
    int width = 0;
    int height = 0;
    bool measured =
        stbi_info_from_callbacks(&callbacks, &(byte_source){bytes, false}, &width, &height, NULL) &&
        width > 0 && height > 0;
    double texels = (double)width * height;
    if (measured && texels > MOST_RADIANCE_TEXELS) {
        return FAIL(why, "is %dx%d pixels; the limit is 16384x8192", width, height);
    }
    byte_source source = {bytes, false};
    float *light = measured && texels <= MOST_TEXELS_A_BYTE * (double)span_length(bytes)
                       ? stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, NULL, 4)
                       : NULL;
    if (!light || source.overrun) {
        free(light);
        return FAIL(why, "is a damaged HDR picture, or is not RGBE with rows from the top left");
    }
    *picture = (radiance_picture){width, height, (linear_color *)light};
    return true;
}
