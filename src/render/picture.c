#include "render/picture.h"

#include "base/output.h"
#include "base/span.h"

#include <spng.h>
#include <stdlib.h>
#include <turbojpeg.h>
#include <webp/encode.h>

bool find_picture_format(const char *name, picture_format *format) {
    int place = span_place_among(span_of(name), "png jpg webp");
    place = span_is(span_of(name), "jpeg") ? PICTURE_JPEG : place;
    *format = place < 0 ? *format : (picture_format)place;
    return place >= 0;
}

const char *picture_extension(picture_format format) {
    static const char *const extensions[] = {"png", "jpg", "webp"};
    return extensions[format];
}

// Returns libspng's error number. For a small model, encoding is most of the time there is; the
// lowest level with the Up filter is several times as quick as the default.
static int encode_png(spng_ctx *encoder, const picture *image) {
    struct spng_ihdr header = {.width = (uint32_t)image->width,
                               .height = (uint32_t)image->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    spng_set_ihdr(encoder, &header);
    spng_set_srgb(encoder, 0);
    size_t size = (size_t)image->width * (size_t)image->height * sizeof(rgba8);
    return spng_encode_image(encoder, image->pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
}

static bool write_png(const picture *image, const char *path, failure *why) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    int error = encoder ? encode_png(encoder, image) : SPNG_EMEM;
    size_t size = 0;
    void *bytes = error ? NULL : spng_get_png_buffer(encoder, &size, &error);
    spng_ctx_free(encoder);
    bool written = bytes ? write_whole_file(path, bytes, size, why)
                         : FAIL(why, "cannot encode the picture: %s", spng_strerror(error));
    free(bytes);
    return written;
}

static bool write_jpeg(const picture *image, const char *path, failure *why) {
    tjhandle encoder = tjInitCompress();
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    bool encoded =
        encoder && tjCompress2(encoder, &image->pixels->r, image->width, 0, image->height,
                               TJPF_RGBX, &bytes, &size, TJSAMP_444, LOSSY_QUALITY, 0) == 0;
    bool written = encoded ? write_whole_file(path, bytes, size, why)
                           : FAIL(why, "cannot encode the picture: %s", tjGetErrorStr2(encoder));
    tjFree(bytes);
    tjDestroy(encoder);
    return written;
}

static bool write_webp(const picture *image, const char *path, failure *why) {
    uint8_t *bytes = NULL;
    size_t size = WebPEncodeRGBA(&image->pixels->r, image->width, image->height, 4 * image->width,
                                 LOSSY_QUALITY, &bytes);
    bool written = size > 0 ? write_whole_file(path, bytes, size, why)
                            : FAIL(why, "cannot encode the picture: it is too large for WebP");
    WebPFree(bytes);
    return written;
}

bool write_picture(const picture *image, picture_format format, const char *path, failure *why) {
    if (format == PICTURE_PNG) {
        return write_png(image, path, why);
    }
    return format == PICTURE_JPEG ? write_jpeg(image, path, why) : write_webp(image, path, why);
}
