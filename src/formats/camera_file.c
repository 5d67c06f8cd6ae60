#include "formats/camera_file.h"

#include "base/lines.h"
#include "base/output.h"
#include "formats/json_document.h"
#include "formats/json_output.h"
#include "pivotry/lens.h"
#include "pivotry/matrices.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { FORMAT_VERSION = 1, MOST_BYTES = 1 << 20 };

bool is_inline_camera(const char *source) {
    return source[0] == '{';
}

static json_t *parse(span text, json_document *document, failure *why) {
    text = without_byte_order_mark(text);
    json_document_parse(document, text, JSON_DECODE_INT_AS_REAL, why);
    json_t *root = document->root;
    if (!root && memchr(text.start, 0, span_length(text))) {
        record_failure(why, "is not UTF-8 text: a camera file is JSON, saved as UTF-8");
    } else if (!root) {
        record_failure(why, "line %d: is not JSON: %s", document->error.line, document->error.text);
    }
    return root;
}

// A null counts as a missing key.
static json_t *value_of(json_t *root, const char *key) {
    json_t *value = json_object_get(root, key);
    return json_is_null(value) ? NULL : value;
}

static bool read_point(json_t *root, const char *key, pvy_vec3 *point, failure *why) {
    return json_unpack(value_of(root, key), "[FFF!]", &point->x, &point->y, &point->z) == 0 ||
           FAIL(why, "\"%s\" must be three numbers", key);
}

static bool read_direction(json_t *root, const char *key, pvy_vec3 *direction, failure *why) {
    return !value_of(root, key) ||
           (read_point(root, key, direction, why) &&
            (isnormal(pvy_length(*direction)) || FAIL(why, "\"%s\" must be a direction", key)));
}

static bool read_pose(json_t *root, camera_request *stored, failure *why) {
    stored->has_pose = true;
    return read_point(root, "eye", &stored->eye, why) &&
           read_point(root, "target", &stored->target, why) &&
           (isnormal(pvy_length(pvy_subtract(stored->eye, stored->target))) ||
            FAIL(why, "\"eye\" and \"target\" must be two different points")) &&
           read_direction(root, "up", &stored->up, why) &&
           read_direction(root, "world_up", &stored->world_up, why);
}

static bool read_lens(json_t *root, camera_request *stored, failure *why) {
    json_t *projection = value_of(root, "projection");
    const char *name = json_is_string(projection) ? json_string_value(projection) : "";
    stored->orthographic = strcmp(name, "orthographic") == 0;
    if (projection && !stored->orthographic && strcmp(name, "perspective") != 0) {
        return FAIL(why, "\"projection\" must be \"perspective\" or \"orthographic\"");
    }
    json_t *degrees = value_of(root, "fov");
    if (degrees && !request_field_of_view(stored, json_number_value(degrees))) {
        return FAIL(why, "\"fov\" must be an angle between 0 and 180 degrees");
    }
    stored->orthographic_height = json_number_value(value_of(root, "height"));
    if (value_of(root, "height") && stored->orthographic_height <= 0) {
        return FAIL(why, "\"height\" must be a number above 0");
    }
    json_t *size = value_of(root, "size");
    pvy_vec2 sides;
    if (size && (json_unpack(size, "[FF!]", &sides.x, &sides.y) != 0 ||
                 !request_size(stored, sides.x, sides.y))) {
        return FAIL(why, "\"size\" must be a width and a height, from 1 to 16384 pixels");
    }
    return true;
}

static bool read_lens_shape(json_t *root, camera_request *stored, failure *why) {
    json_t *shift = value_of(root, "lens_shift");
    if (shift && json_unpack(shift, "[FF!]", &stored->lens_shift.x, &stored->lens_shift.y) != 0) {
        return FAIL(why, "\"lens_shift\" must be two numbers");
    }
    json_t *aspect = value_of(root, "pixel_aspect");
    stored->pixel_aspect = json_number_value(aspect);
    return !aspect || stored->pixel_aspect > 0 ||
           FAIL(why, "\"pixel_aspect\" must be a number above 0");
}

static bool check_version(json_t *root, failure *why) {
    json_t *version = value_of(root, "version");
    if (!json_is_object(root)) {
        return FAIL(why, "a camera is a JSON object with \"eye\" and \"target\"");
    }
    return !version || json_number_value(version) == FORMAT_VERSION ||
           FAIL(why, "\"version\" is not %d, the one that this pivotry reads", FORMAT_VERSION);
}

// An option on the command line overrides its key.
static void override(camera_request *stored, const camera_request *given) {
    request_size(stored, given->width, given->height);
    request_field_of_view(stored, given->field_of_view);
    stored->world_up = pvy_length(given->world_up) > 0 ? given->world_up : stored->world_up;
    stored->chooses_up = given->chooses_up;
    stored->orthographic |= given->orthographic;
    stored->has_view = given->has_view;
    stored->view = given->view;
}

bool parse_camera(span text, camera_request *stored, failure *why) {
    *stored = (camera_request){0};
    json_document document = {0};
    json_t *root = span_length(text) < MOST_BYTES || FAIL(why, "is too large for a camera file")
                       ? parse(text, &document, why)
                       : NULL;
    bool read = root && check_version(root, why) && read_pose(root, stored, why) &&
                read_lens(root, stored, why) && read_lens_shape(root, stored, why);
    stored->planes =
        pvy_xy(json_number_value(value_of(root, "near")),
               value_of(root, "far") ? json_number_value(value_of(root, "far")) : HUGE_VAL);
    json_document_free(&document);
    return read;
}

// Through stdio, so that it may be a pipe: --camera <(pivotry fit --json ...).
static bool parse_file(const char *path, camera_request *stored, failure *why) {
    char *bytes = malloc(MOST_BYTES);
    FILE *stream = bytes ? fopen(path, "rbe") : NULL;
    size_t size = stream ? fread(bytes, 1, MOST_BYTES, stream) : 0;
    bool read = stream && !ferror(stream) ? parse_camera((span){bytes, bytes + size}, stored, why)
                                          : FAIL(why, "%s", strerror(errno));
    if (stream) {
        fclose(stream);
    }
    free(bytes);
    return read;
}

bool read_camera(const char *source, camera_request *request, failure *why) {
    camera_request stored;
    bool read = is_inline_camera(source) ? parse_camera(span_of(source), &stored, why)
                                         : parse_file(source, &stored, why);
    if (read) {
        override(&stored, request);
        *request = stored;
    }
    return read;
}

// It is that of the lens before its shift. 30 degrees comes back from a lens as 29.999999999999996,
// so prefer the round number where it makes the very same lens.
static double degrees_of_view(const pvy_camera *camera) {
    pvy_camera centered = *camera;
    pvy_set_lens_shift(&centered, pvy_xy(0, 0));
    double degrees = pvy_degrees(pvy_field_of_view(&centered));
    double rounded = round(degrees * 1e9) / 1e9;
    pvy_camera trial = *camera;
    bool same = pvy_set_perspective(&trial, pvy_radians(rounded)) == PVY_OK &&
                trial.lens.top == centered.lens.top;
    return same ? rounded : degrees;
}

// These two are null, and so leave their key out, for an ordinary lens.
static json_t *describe_shift(const pvy_camera *camera) {
    pvy_vec2 shift = pvy_lens_shift(camera);
    return hypot(shift.x, shift.y) > 1e-12 ? json_numbers((double[]){shift.x, shift.y}, 2) : NULL;
}

static json_t *describe_pixel_aspect(const pvy_camera *camera) {
    double aspect =
        (camera->lens.right - camera->lens.left) / camera->width / pvy_pixel_size(camera, 1);
    return fabs(aspect - 1) > 1e-9 ? json_real(aspect) : NULL;
}

json_t *camera_to_json(const pvy_camera *camera) {
    const pvy_lens *lens = &camera->lens;
    bool perspective = lens->projection == PVY_PERSPECTIVE;
    pvy_mat4 view = pvy_view_matrix(camera);
    pvy_mat4 projection = pvy_projection_matrix(camera, PVY_CLIP_OPENGL, PVY_DEPTH_STANDARD);
    // clang-format off
    return json_pack("{si so so so so ss sf so* so* sf so s[ii] so so}",
        "version", FORMAT_VERSION,
        "eye", json_vector(camera->eye),
        "target", json_vector(pvy_target(camera)),
        "up", json_vector(pvy_up(camera)),
        "world_up", json_vector(camera->world_up),
        "projection", perspective ? "perspective" : "orthographic",
        perspective ? "fov" : "height", perspective ? degrees_of_view(camera) : lens->top - lens->bottom,
        "lens_shift", describe_shift(camera),
        "pixel_aspect", describe_pixel_aspect(camera),
        "near", lens->near_plane,
        "far", isinf(lens->far_plane) ? json_null() : json_real(lens->far_plane),
        "size", (int)camera->width, (int)camera->height,
        "view_matrix", json_numbers(view.m, 16),
        "projection_matrix", json_numbers(projection.m, 16));
    // clang-format on
}

bool write_camera(const pvy_camera *camera, const char *path, const file_set *inputs,
                  failure *why) {
    char *text = json_to_text(camera_to_json(camera));
    output_set outputs = {.inputs = inputs};
    bool written =
        text ? outputs_add(&outputs, path, text, strlen(text), why) && outputs_commit(&outputs, why)
             : out_of_memory(why);
    outputs_discard(&outputs);
    free(text);
    return written;
}
