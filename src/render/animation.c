#include "render/animation.h"

#include "base/output.h"

#include <stdlib.h>
#include <webp/encode.h>
#include <webp/mux.h>

struct animation {
    WebPAnimEncoder *encoder;
    double frame_milliseconds;
    int added;
};

animation *animation_create(int width, int height, int frame_count, double seconds) {
    WebPAnimEncoderOptions settings;
    animation *film = WebPAnimEncoderOptionsInit(&settings) ? malloc(sizeof *film) : NULL;
    if (!film) {
        return NULL;
    }
    // All of a turning model changes, so trying each frame as a difference would only take time.
    settings.kmax = 1;
    settings.anim_params.bgcolor = 0;
    *film = (animation){WebPAnimEncoderNew(width, height, &settings),
                        fmax(1000 * seconds / frame_count, 1), 0};
    if (!film->encoder) {
        free(film);
        return NULL;
    }
    return film;
}

void animation_free(animation *film) {
    if (film) {
        WebPAnimEncoderDelete(film->encoder);
        free(film);
    }
}

static int next_time(const animation *film) {
    return (int)lround(film->added * film->frame_milliseconds);
}

static bool fail_encoding(const animation *film, failure *why) {
    return FAIL(why, "cannot encode the animation: %s", WebPAnimEncoderGetError(film->encoder));
}

bool animation_add(animation *film, const picture *image, failure *why) {
    WebPConfig settings;
    WebPPicture frame;
    if (!WebPConfigPreset(&settings, WEBP_PRESET_DEFAULT, LOSSY_QUALITY) ||
        !WebPPictureInit(&frame)) {
        return fail_encoding(film, why);
    }
    frame.use_argb = 1;
    frame.width = image->width;
    frame.height = image->height;
    bool added = WebPPictureImportRGBA(&frame, &image->pixels->r, 4 * image->width) &&
                 WebPAnimEncoderAdd(film->encoder, &frame, next_time(film), &settings);
    WebPPictureFree(&frame);
    film->added++;
    return added || fail_encoding(film, why);
}

bool animation_write(animation *film, const char *path, failure *why) {
    WebPData data = {0};
    bool assembled = WebPAnimEncoderAdd(film->encoder, NULL, next_time(film), NULL) &&
                     WebPAnimEncoderAssemble(film->encoder, &data);
    bool written =
        assembled ? write_whole_file(path, data.bytes, data.size, why) : fail_encoding(film, why);
    WebPDataClear(&data);
    return written;
}
