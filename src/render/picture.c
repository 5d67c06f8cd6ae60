#include "render/picture.h"

#include "base/output.h"

#include <spng.h>
#include <stdlib.h>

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

bool write_picture(const picture *image, const char *path, failure *why) {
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
