#include "image/picture.h"

#include "base/output.h"
#include "base/span.h"
#include "image/png.h"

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

static bool write_png(const picture *image, const char *path, failure *why) {
    size_t size = 0;
    void *bytes = encode_png(image, &size);
    bool written = bytes ? write_whole_file(path, bytes, size, why) : out_of_memory(why);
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
