#include "image/animated_webp.h"

#include <stdlib.h>
#include <webp/encode.h>
#include <webp/mux.h>

struct animated_webp {
    WebPAnimEncoder *encoder;
    double frame_milliseconds;
    int added;
};

animated_webp *animated_webp_create(int width, int height, int frame_count, double seconds) {
    WebPAnimEncoderOptions settings;
    animated_webp *encoding =
        WebPAnimEncoderOptionsInit(&settings) ? malloc(sizeof *encoding) : NULL;
    if (!encoding) {
        return NULL;
    }
    // A rotating model changes everywhere, so make every frame a keyframe: trying delta frames
    // would only take time.
    settings.kmax = 1;
    settings.anim_params.bgcolor = 0;
    *encoding = (animated_webp){WebPAnimEncoderNew(width, height, &settings),
                                fmax(1000 * seconds / frame_count, 1), 0};
    if (!encoding->encoder) {
        free(encoding);
        return NULL;
    }
    return encoding;
}

void animated_webp_free(animated_webp *encoding) {
    if (encoding) {
        WebPAnimEncoderDelete(encoding->encoder);
        free(encoding);
    }
}

static int next_time(const animated_webp *encoding) {
    return (int)lround(encoding->added * encoding->frame_milliseconds);
}

static bool fail_encoding(const animated_webp *encoding, failure *why) {
    return FAIL(why, "cannot encode the animation: %s", WebPAnimEncoderGetError(encoding->encoder));
}

bool animated_webp_add(animated_webp *encoding, const picture *image, failure *why) {
    WebPConfig settings;
    WebPPicture frame;
    if (!WebPConfigPreset(&settings, WEBP_PRESET_DEFAULT, LOSSY_QUALITY) ||
        !WebPPictureInit(&frame)) {
        return fail_encoding(encoding, why);
    }
    frame.use_argb = 1;
    frame.width = image->width;
    frame.height = image->height;
    bool added = WebPPictureImportRGBA(&frame, &image->pixels->r, 4 * image->width) &&
                 WebPAnimEncoderAdd(encoding->encoder, &frame, next_time(encoding), &settings);
    WebPPictureFree(&frame);
    encoding->added++;
    return added || fail_encoding(encoding, why);
}

bool animated_webp_write(animated_webp *encoding, output_set *outputs, const char *path,
                         failure *why) {
    WebPData data = {0};
    bool assembled = WebPAnimEncoderAdd(encoding->encoder, NULL, next_time(encoding), NULL) &&
                     WebPAnimEncoderAssemble(encoding->encoder, &data);
    bool written = assembled ? outputs_add(outputs, path, data.bytes, data.size, why)
                             : fail_encoding(encoding, why);
    WebPDataClear(&data);
    return written;
}
