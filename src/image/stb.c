// Compiled in, since one more shared library would slow every start.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_HDR
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#include "image/stb.h"

// At the end of a cut HDR file stb_image would wait for ever, so it is fed line ends from there on.
static int read_bytes(void *context, char *bytes, int wanted) {
    enum { BUFFER_BYTES = 128 }; // It asks for these to fill its buffer, and may not need them all.
    stb_source *source = context;
    size_t left = span_length(source->rest);
    size_t given = left < (size_t)wanted ? left : (size_t)wanted;
    memset(bytes, '\n', (size_t)wanted);
    memcpy(bytes, source->rest.start, given);
    source->rest.start += given;
    source->overrun |= given == 0 || (wanted != BUFFER_BYTES && given < (size_t)wanted);
    return given > 0 ? (int)given : wanted;
}

static void skip_bytes(void *context, int count) {
    span *rest = &((stb_source *)context)->rest;
    rest->start += (size_t)count < span_length(*rest) ? (size_t)count : span_length(*rest);
}

static int never_ends(void *context) {
    (void)context;
    return 0;
}

const stbi_io_callbacks stb_callbacks = {read_bytes, skip_bytes, never_ends};
