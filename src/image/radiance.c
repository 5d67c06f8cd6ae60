#include "image/radiance.h"

#include "image/stb.h"

#include <stdlib.h>

bool decode_radiance(span bytes, radiance_picture *picture, failure *why) {
    enum { MOST_TEXELS_A_BYTE = 16 }; // By run lengths.
    if (!span_begins(bytes, "#?radiance") && !span_begins(bytes, "#?rgbe")) {
        return FAIL(why, "is not a Radiance HDR picture (.hdr)");
    }
    int width = 0;
    int height = 0;
    bool measured = stbi_info_from_callbacks(&stb_callbacks, &(stb_source){bytes, false}, &width,
                                             &height, NULL) &&
                    width > 0 && height > 0;
    double texels = (double)width * height;
    if (measured && texels > MOST_RADIANCE_TEXELS) {
        return FAIL(why, "is %dx%d pixels; the limit is 16384x8192", width, height);
    }
    stb_source source = {bytes, false};
    float *light =
        measured && texels <= MOST_TEXELS_A_BYTE * (double)span_length(bytes)
            ? stbi_loadf_from_callbacks(&stb_callbacks, &source, &width, &height, NULL, 4)
            : NULL;
    if (!light || source.overrun) {
        free(light);
        return FAIL(why, "is a damaged HDR picture, or is not RGBE with rows from the top left");
    }
    *picture = (radiance_picture){width, height, (linear_color *)light};
    return true;
}
