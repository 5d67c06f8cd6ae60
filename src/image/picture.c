#include "image/picture.h"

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

static bool add_png(output_set *outputs, const picture *image, const char *path, failure *why) {
    size_t size = 0;
    void *bytes = encode_png(image, &size);
    bool written = bytes ? outputs_add(outputs, path, bytes, size, why) : out_of_memory(why);
    free(bytes);
    return written;
}

static bool add_jpeg(output_set *outputs, const picture *image, const char *path, failure *why) {
    tjhandle encoder = tjInitCompress();
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    bool encoded =
        encoder && tjCompress2(encoder, &image->pixels->r, image->width, 0, image->height,
                               TJPF_RGBX, &bytes, &size, TJSAMP_444, LOSSY_QUALITY, 0) == 0;
    bool written = encoded ? outputs_add(outputs, path, bytes, size, why)
                           : FAIL(why, "cannot encode the picture: %s", tjGetErrorStr2(encoder));
    tjFree(bytes);
    tjDestroy(encoder);
    return written;
}

static bool add_webp(output_set *outputs, const picture *image, const char *path, failure *why) {
    uint8_t *bytes = NULL;
    size_t size = WebPEncodeRGBA(&image->pixels->r, image->width, image->height, 4 * image->width,
                                 LOSSY_QUALITY, &bytes);
    bool written =
        size > 0
            ? outputs_add(outputs, path, bytes, size, why)
            : FAIL(why, "cannot encode the picture as WebP: out of memory, or too much detail");
    WebPFree(bytes);
    return written;
}

bool check_picture_size(picture_format format, int width, int height, failure *why) {
    return format != PICTURE_WEBP ||
           (width <= WEBP_MAX_DIMENSION && height <= WEBP_MAX_DIMENSION) ||
           FAIL(why, "%dx%d is too large for WebP, whose limit is %d pixels a side", width, height,
                WEBP_MAX_DIMENSION);
}

bool add_picture(output_set *outputs, const picture *image, picture_format format, const char *path,
                 failure *why) {
    if (format == PICTURE_PNG) {
        return add_png(outputs, image, path, why);
    }
    return (format == PICTURE_JPEG ? add_jpeg : add_webp)(outputs, image, path, why);
}

bool write_picture(const picture *image, picture_format format, const char *path, failure *why) {
    output_set outputs = {0};
    bool written = add_picture(&outputs, image, format, path, why) && outputs_commit(&outputs, why);
    outputs_discard(&outputs);
    return written;
}
