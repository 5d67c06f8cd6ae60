#include "image/decoders.h"

#include "base/array.h"
#include "image/png_decoder.h"
#include "image/stb.h"

#include <limits.h>
#include <stdlib.h>
#include <turbojpeg.h>
#include <webp/decode.h>

enum { MOST_PICTURE_GIBIBYTES = 2 }; // The largest picture, at 8 bytes a pixel.

// Each reader is as decode_level. It gives a cause only for a whole picture that it does not read.
static bool read_png(const uint8_t *bytes, size_t size, image_level *level, failure *why) {
    span whole = {(const char *)bytes, (const char *)bytes + size};
    return level->pixels ? decode_png(whole, level->pixels, why) : measure_png(whole, level);
}

// A picture that is damaged toward its end is only a warning to the decoder, and is shown. The
// level may be half the size, rounded up.
static bool read_jpeg(const uint8_t *bytes, size_t size, image_level *level, failure *why) {
    tjhandle decoder = tjInitDecompress();
    int subsampling = 0;
    int color_space = 0;
    int width = 0;
    int height = 0;
    bool read = decoder && tjDecompressHeader3(decoder, bytes, size, &width, &height, &subsampling,
                                               &color_space) == 0;
    *level = level->pixels ? *level : (image_level){width, height, NULL};
    if (read && (color_space == TJCS_CMYK || color_space == TJCS_YCCK)) {
        read = FAIL(why, "is a CMYK JPEG, which is not read: save it as RGB");
    } else if (!read && decoder && strstr(tjGetErrorStr2(decoder), "Unsupported JPEG")) {
        record_failure(why, "is a 12-bit or lossless JPEG, which is not read: save it as PNG");
    }
    if (read && level->pixels &&
        tjDecompress2(decoder, bytes, size, &level->pixels->r, level->width, 0, level->height,
                      TJPF_RGBA, TJFLAG_LIMITSCANS) != 0) {
        read = tjGetErrorCode(decoder) == TJERR_WARNING;
    }
    tjDestroy(decoder);
    return read;
}

// The level may be smaller than the picture.
static bool read_webp(const uint8_t *bytes, size_t size, image_level *level, failure *why) {
    WebPDecoderConfig settings;
    if (!WebPInitDecoderConfig(&settings) ||
        WebPGetFeatures(bytes, size, &settings.input) != VP8_STATUS_OK) {
        return false;
    }
    if (settings.input.has_animation) {
        return FAIL(why, "is an animated WebP, which is not read: save one frame of it");
    }
    if (!level->pixels) {
        *level = (image_level){settings.input.width, settings.input.height, NULL};
        return true;
    }
    settings.options.use_scaling = level->width != settings.input.width;
    settings.options.scaled_width = level->width;
    settings.options.scaled_height = level->height;
    settings.output.colorspace = MODE_RGBA;
    settings.output.is_external_memory = 1;
    settings.output.u.RGBA =
        (WebPRGBABuffer){&level->pixels->r, 4 * level->width, level_bytes(level)};
    return WebPDecode(bytes, size, &settings) == VP8_STATUS_OK;
}

// Programs that know nothing of alpha fill that channel with zeros.
static void copy_pixels(const rgba8 *pixels, image_level *level) {
    size_t count = level_bytes(level) / sizeof *pixels;
    bool has_alpha = false;
    for (size_t i = 0; i < count; i++) {
        has_alpha |= pixels[i].a > 0;
    }
    for (size_t i = 0; i < count; i++) {
        level->pixels[i] = pixels[i];
        level->pixels[i].a = has_alpha ? pixels[i].a : 255;
    }
}

static bool read_with_stb(const uint8_t *bytes, size_t size, image_level *level) {
    span whole = {(const char *)bytes, (const char *)bytes + size};
    stb_source source = {whole, false};
    int width = 0;
    int height = 0;
    if (!level->pixels) {
        bool measured = stbi_info_from_callbacks(&stb_callbacks, &source, &width, &height, NULL) &&
                        !source.overrun && height != INT_MIN;
        *level = (image_level){width, measured ? abs(height) : 0, NULL};
        return measured;
    }
    stbi_uc *pixels = stbi_load_from_callbacks(&stb_callbacks, &source, &width, &height, NULL, 4);
    bool read = pixels && !source.overrun && width == level->width && height == level->height;
    if (read) {
        copy_pixels((const rgba8 *)pixels, level);
    }
    free(pixels);
    return read;
}

static bool read_bmp(const uint8_t *bytes, size_t size, image_level *level, failure *why) {
    enum { HEADER_SIZE_AT = 14, COMPRESSION_AT = 30, OLDEST_HEADER = 12, BIT_FIELDS = 3 };
    if (size >= COMPRESSION_AT + 4 && bytes[HEADER_SIZE_AT] != OLDEST_HEADER &&
        bytes[COMPRESSION_AT] != 0 && bytes[COMPRESSION_AT] != BIT_FIELDS) {
        return FAIL(why, "is a compressed BMP, which is not read: save it as PNG");
    }
    return read_with_stb(bytes, size, level);
}

enum { TGA_HEADER_SIZE = 18 };

// TGA has no signature. Its second and third bytes say whether it has a palette, and its kind.
static bool is_tga(span bytes) {
    const uint8_t *header = (const uint8_t *)bytes.start;
    return span_length(bytes) >= TGA_HEADER_SIZE && header[1] <= 1 && (header[2] & ~8) >= 1 &&
           (header[2] & ~8) <= 3;
}

static bool read_tga(const uint8_t *bytes, size_t size, image_level *level, failure *why) {
    enum { FROM_THE_RIGHT = 16 };
    return bytes[TGA_HEADER_SIZE - 1] & FROM_THE_RIGHT
               ? FAIL(why,
                      "is a TGA whose rows run from the right, which is not read: save it as PNG")
               : read_with_stb(bytes, size, level);
}

typedef struct codec {
    const char *signature, *name; // The former is in lower case.
    bool (*read)(const uint8_t *bytes, size_t size, image_level *level, failure *why);
} codec;

// Null unless the format is one that is read.
static const codec *find_codec(span bytes, failure *why) {
    static const codec codecs[] = {
        {"\x89png", "PNG", read_png}, {"\xff\xd8", "JPEG", read_jpeg}, {"riff", "WebP", read_webp},
        {"bm", "BMP", read_bmp},      {"dds ", "DDS", NULL},           {"\xabktx", "KTX", NULL},
        {"gif8", "GIF", NULL},        {"ii*", "TIFF", NULL},           {"mm", "TIFF", NULL},
        {"8bps", "Photoshop", NULL},  {"v/1\x01", "OpenEXR", NULL},    {NULL, "TGA", read_tga}};
    for (const codec *format = codecs; format < codecs + COUNT_OF(codecs); format++) {
        if (format->signature ? !span_begins(bytes, format->signature) : !is_tga(bytes)) {
            continue;
        }
        if (!format->read) {
            record_failure(why, "is in the %s format, which is not read: save it as PNG",
                           format->name);
        }
        return format->read ? format : NULL;
    }
    record_failure(why, "is not a PNG, JPEG, WebP, TGA or BMP picture");
    return NULL;
}

static bool run_codec(const codec *format, span bytes, uint64_t file_size, image_level *level,
                      failure *why) {
    enum { MOST_TEXELS_A_BYTE = 64 }; // By the run lengths of TGA.
    bool is_plain = format->read == read_tga || format->read == read_bmp;
    return (format->read((const uint8_t *)bytes.start, span_length(bytes), level, why) &&
            (!is_plain ||
             (double)level->width * level->height <= MOST_TEXELS_A_BYTE * (double)file_size)) ||
           FAIL(why, "is a damaged %s picture", format->name);
}

// A JPEG's size may come after any amount of metadata.
bool check_picture_head(span head, uint64_t file_size, failure *why) {
    const codec *format = find_codec(head, why);
    return format &&
           (format->read == read_jpeg ||
            run_codec(format, head, file_size, &(image_level){0}, why)) &&
           (file_size <= (uint64_t)MOST_PICTURE_GIBIBYTES << 30 ||
            FAIL(why, "is larger than the limit of %d GiB", MOST_PICTURE_GIBIBYTES));
}

bool decode_level(span bytes, image_level *level, failure *why) {
    const codec *format = find_codec(bytes, why);
    return format && run_codec(format, bytes, span_length(bytes), level, why);
}

bool decodes_by_rows(span bytes) {
    enum { INTERLACE_AT = 28 };
    return span_begins(bytes, "\x89png") && span_length(bytes) > INTERLACE_AT &&
           bytes.start[INTERLACE_AT] == 0;
}

bool decode_rows(span bytes, image_level size, row_function *take, void *context, failure *why) {
    // Decoders average sRGB values, which darkens fine contrasts, so they halve only to save
    // memory.
    enum { MOST_BYTES_HELD = 256 << 20 };
    bool can_halve = span_begins(bytes, "\xff\xd8") || span_begins(bytes, "riff");
    if (span_begins(bytes, "\x89png")) {
        return decode_png_rows(bytes, take, context, why) || FAIL(why, "is a damaged PNG picture");
    }
    if (can_halve && level_bytes(&size) > MOST_BYTES_HELD) {
        size = (image_level){(size.width + 1) / 2, (size.height + 1) / 2, NULL};
    }
    size.pixels = calloc(level_bytes(&size), 1);
    bool read = size.pixels ? decode_level(bytes, &size, why) : out_of_memory(why);
    for (int y = 0; read && y < size.height; y++) {
        read = take(context, &size.pixels[(ptrdiff_t)y * size.width], y, size, why);
    }
    free(size.pixels);
    return read;
}
