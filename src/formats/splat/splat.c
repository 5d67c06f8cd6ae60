// A .splat file has no header. Each record is a centre and three scales as floats, and then a
// colour with alpha and a rotation as four bytes each.
#include "formats/splat/splat.h"

#include "base/bytes.h"
#include "formats/cloud.h"

enum { RECORD_SIZE = 32, SCALES_AT = 12, COLOR_AT = 24 };

rgba8 splat_color(pvy_vec3 coefficients) {
    const double basis = 0.28209479177387814; // 1 / (2 sqrt(pi))
    return color_from_fractions(pvy_add(pvy_scale(coefficients, basis), pvy_xyz(0.5, 0.5, 0.5)), 1);
}

void warn_of_splats(struct asset *asset) {
    asset_warn(asset, "Gaussian splats are drawn as points, without their sizes and opacities");
}

static bool read_splats(input *file, struct cloud *cloud) {
    double values[CLOUD_FIELD_COUNT] = {0};
    for (const char *record = NULL; (record = input_take(file, RECORD_SIZE));) {
        for (size_t axis = 0; axis < 3; axis++) {
            if (load_float(record + SCALES_AT + axis * sizeof(float)) < 0) {
                return FAIL(file->why, "is not a .splat file: record %zu has a negative scale",
                            cloud->builder.mesh.positions.count);
            }
            values[CLOUD_X + axis] = (double)load_float(record + axis * sizeof(float));
            values[CLOUD_RED + axis] = (uint8_t)record[COLOR_AT + axis];
        }
        if (!cloud_add(cloud, values, file->why)) {
            return false;
        }
    }
    return !has_failed(file->why);
}

static bool is_all_printable(span bytes) {
    for (const char *at = bytes.start; at < bytes.end; at++) {
        if ((*at < ' ' || *at > '~') && *at != '\t' && *at != '\n' && *at != '\r') {
            return false;
        }
    }
    return true;
}

static bool read_splat(reading *source) {
    if (is_all_printable(source->head.bytes)) {
        return FAIL(source->why, "is text, not a .splat file");
    }
    if (source->file.size % RECORD_SIZE != 0) {
        return FAIL(source->why,
                    "is cut short, or is not a .splat file: its size is not a multiple of %d bytes",
                    RECORD_SIZE);
    }
    warn_of_splats(source->asset);
    struct cloud cloud = {.has_colors = true, .is_colored = true, .builder.color_scale = 255};
    bool read = check_drawn_totals(1, (double)source->file.size / RECORD_SIZE, source->why) &&
                read_splats(&source->file, &cloud) && cloud_finish(&cloud, source);
    cloud_free(&cloud);
    return read;
}

// Only its name tells a .splat file from other bytes.
static bool recognize_splat(const file_head *head) {
    (void)head;
    return false;
}

// Splats are trained in the frame of COLMAP's cameras, whose Y runs down the picture.
const model_format splat_format = {"splat",         "splat",    {0, -1, 0}, UP_USUAL,
                                   recognize_splat, read_splat, false,      NULL};
