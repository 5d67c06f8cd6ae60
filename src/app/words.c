#include "app/words.h"

#include "base/span.h"
#include "formats/side_files.h"
#include "image/picture.h"
#include "pivotry/controller_options.h"
#include "render/buffers.h"

#include <stdio.h>

const option_word view_words[] = {[FRONT] = {"front", {0, 0, 0}},
                                  [BACK] = {"back", {180, 0, 0}},
                                  [LEFT] = {"left", {-90, 0, 0}},
                                  [RIGHT] = {"right", {90, 0, 0}},
                                  [TOP] = {"top", {0, 90, 0}},
                                  [BOTTOM] = {"bottom", {0, -90, 0}},
                                  [ISOMETRIC] = {"iso", {45, 35.264, 0}},
                                  [BEST] = {"best", {NAN, NAN, 0}},
                                  {0}};

const option_word axis_words[] = {
    {"x", {1, 0, 0}},   {"y", {0, 1, 0}},   {"z", {0, 0, 1}},    {"-x", {-1, 0, 0}},
    {"-y", {0, -1, 0}}, {"-z", {0, 0, -1}}, {"auto", {0, 0, 0}}, {0}};

const option_word section_words[] = {{"x", {1, 0, 0}},
                                     {"y", {0, 1, 0}},
                                     {"z", {0, 0, 1}},
                                     {"-x", {-1, 0, 0}},
                                     {"-y", {0, -1, 0}},
                                     {"-z", {0, 0, -1}},
                                     {0}};

const option_word fit_words[] = {[PVY_FIT_TIGHT] = {.text = "tight"},
                                 [PVY_FIT_SPHERE] = {.text = "sphere"},
                                 [PVY_FIT_TURNTABLE] = {.text = "turntable"},
                                 [PVY_FIT_COVER] = {.text = "cover"},
                                 {0}};

const option_word control_words[] = {
    [PVY_PRESET_DEFAULT] = {.text = "default"}, [PVY_PRESET_BLENDER] = {.text = "blender"},
    [PVY_PRESET_MAYA] = {.text = "maya"},       [PVY_PRESET_CAD] = {.text = "cad"},
    [PVY_PRESET_2D] = {.text = "2d"},           {0}};

const option_word orbit_words[] = {
    [PVY_ORBIT_TURNTABLE] = {.text = "turntable"}, [PVY_ORBIT_FREE] = {.text = "free"}, {0}};

const option_word format_words[] = {[PICTURE_PNG] = {.text = "png"},
                                    [PICTURE_JPEG] = {.text = "jpeg"},
                                    [PICTURE_WEBP] = {.text = "webp"},
                                    {0}};

const option_word side_file_words[] = {[SIDE_FILES_ANY] = {.text = "any"},
                                       [SIDE_FILES_FOLDER] = {.text = "folder"},
                                       [SIDE_FILES_NONE] = {.text = "none"},
                                       {0}};

const option_word output_words[] = {[OUTPUT_COLOR] = {.text = "color"},
                                    [OUTPUT_DEPTH] = {.text = "depth"},
                                    [OUTPUT_NORMAL] = {.text = "normal"},
                                    [OUTPUT_ID] = {.text = "id"},
                                    {0}};

const option_word background_words[] = {{.text = "transparent"}, {0}};

int find_word_in(const option_word *words, const char *text) {
    for (int i = 0; words[i].text; i++) {
        if (span_is(span_of(text), words[i].text)) {
            return i;
        }
    }
    return -1;
}

const option_word *nearest_axis(pvy_vec3 direction) {
    const option_word *nearest = axis_words;
    for (const option_word *axis = axis_words; axis->text; axis++) {
        nearest =
            pvy_dot(direction, axis->value) > pvy_dot(direction, nearest->value) ? axis : nearest;
    }
    return nearest;
}

word_text join_words(const option_word *words, bool as_prose) {
    word_text joined = {""};
    for (const option_word *next = words; next && next->text; next++) {
        const char *joint = next[1].text ? ", " : " or ";
        joint = as_prose ? joint : " ";
        size_t length = strlen(joined.text);
        snprintf(joined.text + length, sizeof joined.text - length, "%s%s", length > 0 ? joint : "",
                 next->text);
    }
    return joined;
}
