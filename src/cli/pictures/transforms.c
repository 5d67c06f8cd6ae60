#include "cli/pictures/transforms.h"

#include "formats/json_output.h"
#include "pivotry/matrices.h"

#include <stdlib.h>

// Nerfstudio's cameras look down -Z with +Y up, as the library's do. Its matrices go row by row.
static json_t *describe_pose(const pvy_camera *camera) {
    pvy_mat4 to_world = pvy_inverse_view_matrix(camera);
    json_t *rows = json_array();
    for (const double *row = to_world.m; row < to_world.m + 4; row++) {
        json_t *numbers = json_numbers((double[]){row[0], row[4], row[8], row[12]}, 4);
        if (json_array_append_new(rows, numbers) != 0) {
            json_decref(rows);
            return NULL;
        }
    }
    return rows;
}

// An orthographic lens's "focal lengths" are pixels for each unit of the model.
static json_t *describe_lens(const pvy_camera *camera) {
    const pvy_lens *lens = &camera->lens;
    double width = lens->right - lens->left;
    double height = lens->top - lens->bottom;
    // clang-format off
    return json_pack("{sf sf sf sf si si}",
        "fl_x", camera->width / width,
        "fl_y", camera->height / height,
        "cx", -lens->left / width * camera->width,
        "cy", lens->top / height * camera->height,
        "w", (int)camera->width,
        "h", (int)camera->height);
    // clang-format on
}

static bool name_file(json_t *described, const char *key, destination place, int frame,
                      output_kind kind) {
    char name[PATH_MAX];
    name_plane(place, "", frame, kind, name);
    return !has_output(place, kind) || json_object_set_new(described, key, json_string(name)) == 0;
}

// A fit for each frame changes an orthographic lens.
static bool share_lens(const pvy_camera *cameras, int count) {
    bool shared = true;
    for (const pvy_camera *camera = cameras; camera < cameras + count; camera++) {
        shared &= camera->lens.top == cameras->lens.top && camera->lens.left == cameras->lens.left;
    }
    return shared;
}

static json_t *describe_series(destination place, const pvy_camera *cameras) {
    int count = camera_count(place.series);
    bool shared = share_lens(cameras, count);
    json_t *root = json_pack("{ss}", "camera_model",
                             cameras->lens.projection == PVY_PERSPECTIVE ? "OPENCV" : "ORTHOPHOTO");
    bool whole = (!shared || json_object_update_new(root, describe_lens(cameras)) == 0) &&
                 json_object_set_new(root, "frames", json_array()) == 0;
    for (int i = 0; whole && i < count; i++) {
        json_t *frame = json_object();
        whole = json_array_append_new(json_object_get(root, "frames"), frame) == 0 &&
                name_file(frame, "file_path", place, i, OUTPUT_COLOR) &&
                name_file(frame, "depth_file_path", place, i, OUTPUT_DEPTH) &&
                json_object_set_new(frame, "transform_matrix", describe_pose(&cameras[i])) == 0 &&
                (shared || json_object_update_new(frame, describe_lens(&cameras[i])) == 0);
    }
    if (!whole) {
        json_decref(root);
        return NULL;
    }
    return root;
}

bool add_transforms(output_set *outputs, destination place, const char *output,
                    const pvy_camera *cameras, failure *why) {
    char path[PATH_MAX];
    char *text = json_to_text(describe_series(place, cameras));
    bool written =
        (text || out_of_memory(why)) &&
        (name_series_file(output, TRANSFORMS, path) || FAIL(why, "the path is too long")) &&
        outputs_add(outputs, path, text, strlen(text), why);
    free(text);
    return written;
}
