#include "cli/pictures/transforms.h"

#include "app/json.h"
#include "pivotry/matrices.h"

#include <stdlib.h>

// Nerfstudio's cameras look down -Z with +Y up, as the library's do. Its matrices go row by row.
static json_t *describe_frame(const char *name, const pvy_camera *camera) {
    pvy_mat4 to_world = pvy_inverse_view_matrix(camera);
    json_t *rows = json_array();
    for (const double *row = to_world.m; row < to_world.m + 4; row++) {
        json_t *numbers = json_numbers((double[]){row[0], row[4], row[8], row[12]}, 4);
        if (json_array_append_new(rows, numbers) != 0) {
            json_decref(rows);
            return NULL;
        }
    }
    return json_pack("{ss so}", "file_path", name, "transform_matrix", rows);
}

static json_t *describe_lens(const pvy_camera *camera, json_t *frames) {
    const pvy_lens *lens = &camera->lens;
    // clang-format off
    return json_pack("{ss sf sf sf sf si si so}",
        "camera_model", "OPENCV",
        "fl_x", camera->width / (lens->right - lens->left),
        "fl_y", camera->height / (lens->top - lens->bottom),
        "cx", camera->width / 2,
        "cy", camera->height / 2,
        "w", (int)camera->width,
        "h", (int)camera->height,
        "frames", frames);
    // clang-format on
}

bool add_transforms(output_set *outputs, destination place, const char *output,
                    const pvy_camera *cameras, failure *why) {
    char path[PATH_MAX];
    json_t *frames = json_array();
    bool listed = true;
    for (int i = 0; listed && i < place.series->around; i++) {
        name_frame(place, "", i, path);
        listed = json_array_append_new(frames, describe_frame(path, &cameras[i])) == 0;
    }
    char *text = json_to_text(describe_lens(cameras, frames));
    bool written = (text && listed) || out_of_memory(why);
    written = written && (name_output_file(place, output, place.series->around, path)
                              ? outputs_add(outputs, path, text, strlen(text), why)
                              : FAIL(why, "the path is too long"));
    free(text);
    return written;
}
