#include "app/option_table.h"

#include "app/framing.h"
#include "base/array.h"
#include "base/span.h"
#include "base/workers.h"

// Exactly `count` finite numbers, with `separator` between them.
static bool take_list(const char *text, char separator, double *values, int count) {
    span rest = span_of(text);
    for (int i = 0; i < count; i++) {
        skip_blanks(&rest);
        const char *after = parse_decimal(rest.start, rest.end, '.', &values[i]);
        if (!after || !isfinite(values[i]) || *after != (i + 1 < count ? separator : '\0')) {
            return false;
        }
        rest.start = after + 1;
    }
    return true;
}

static bool take_count(const char *text, int most, int *count) {
    double value = 0;
    bool valid =
        take_list(text, 0, &value, 1) && value >= 1 && value <= most && value == floor(value);
    *count = valid ? (int)value : *count;
    return valid;
}

static bool take_size(options *chosen, const char *text) {
    double sides[2];
    if (take_list(text, 0, sides, 1)) {
        return request_size(&chosen->camera, sides[0], sides[0]);
    }
    return (take_list(text, 'x', sides, 2) || take_list(text, 'X', sides, 2)) &&
           request_size(&chosen->camera, sides[0], sides[1]);
}

static bool take_view(options *chosen, const char *text) {
    double angles[2];
    if (take_list(text, ',', angles, 2)) {
        chosen->camera.view = pvy_xy(angles[0], angles[1]);
    } else if (!find_named_view(text, &chosen->camera.view)) {
        return false;
    }
    chosen->camera.has_view = true;
    chosen->pictures.views[chosen->pictures.view_count++ % MOST_VIEWS] = chosen->camera.view;
    return true;
}

static bool take_up(options *chosen, const char *text) {
    return find_named_axis(text, &chosen->camera.world_up);
}

static bool take_field_of_view(options *chosen, const char *text) {
    double degrees = 0;
    return take_list(text, 0, &degrees, 1) && request_field_of_view(&chosen->camera, degrees);
}

// The names are in the order of their enumeration.
#define DEFINE_CHOICE(function, field, names)                                                      \
    static bool function(options *chosen, const char *text) {                                      \
        int place = span_place_among(span_of(text), names);                                        \
        chosen->field = (__typeof__(chosen->field))place;                                          \
        return place >= 0;                                                                         \
    }
#define FIT_NAMES "tight sphere turntable"
#define CONTROL_NAMES "default blender maya cad 2d"
#define ORBIT_NAMES "turntable free"
DEFINE_CHOICE(take_fit, fit, FIT_NAMES)
DEFINE_CHOICE(take_controls, controls, CONTROL_NAMES)
DEFINE_CHOICE(take_orbit, orbit_style, ORBIT_NAMES)

static bool take_margin(options *chosen, const char *text) {
    double *margin = &chosen->fit_options.margin;
    return take_list(text, 0, margin, 1) && *margin >= 0 && *margin < 0.5;
}

static bool take_inset(options *chosen, const char *text) {
    double pixels[4];
    if (!take_list(text, ',', pixels, 4)) {
        return false;
    }
    chosen->fit_options.insets = (pvy_insets){pixels[0], pixels[1], pixels[2], pixels[3]};
    return fmin(fmin(pixels[0], pixels[1]), fmin(pixels[2], pixels[3])) >= 0;
}

static bool take_background(options *chosen, const char *text) {
    chosen->background = (rgba8){0};
    return span_is(span_of(text), "transparent") ||
           (strlen(text) == strlen("#rrggbb") && parse_hex_color(text, &chosen->background));
}

static bool take_color(options *chosen, const char *text) {
    return strlen(text) == strlen("#rrggbb") && parse_hex_color(text, &chosen->color);
}

static bool take_threads(options *chosen, const char *text) {
    bool valid = take_count(text, 1 << 20, &chosen->threads);
    chosen->threads = chosen->threads < MOST_WORKERS ? chosen->threads : MOST_WORKERS;
    chosen->threads_given = true;
    return valid;
}

static bool take_format(options *chosen, const char *text) {
    chosen->pictures.has_format = true;
    return find_picture_format(text, &chosen->pictures.format);
}

static bool take_shard(options *chosen, const char *text) {
    double numbers[2];
    if (!take_list(text, '/', numbers, 2) || numbers[0] < 1 || numbers[0] > numbers[1] ||
        numbers[1] > 1e9) {
        return false;
    }
    chosen->batch.shard = (int)numbers[0];
    chosen->batch.shard_count = (int)numbers[1];
    return chosen->batch.shard == numbers[0] && chosen->batch.shard_count == numbers[1];
}

#define DEFINE_COUNT(function, field, most)                                                        \
    static bool function(options *chosen, const char *text) {                                      \
        return take_count(text, most, &chosen->field);                                             \
    }
DEFINE_COUNT(take_turntable, pictures.turntable, MOST_FRAMES)
DEFINE_COUNT(take_around, pictures.around, MOST_FRAMES)
DEFINE_COUNT(take_jobs, batch.jobs, 1000)

#define DEFINE_SECONDS(function, field)                                                            \
    static bool function(options *chosen, const char *text) {                                      \
        return take_list(text, 0, &chosen->field, 1) && chosen->field > 0 && chosen->field <= 1e6; \
    }
DEFINE_SECONDS(take_duration, pictures.turn_seconds)
DEFINE_SECONDS(take_timeout, batch.timeout)

#define DEFINE_FLAG(function, field)                                                               \
    static bool function(options *chosen, const char *text) {                                      \
        (void)text;                                                                                \
        chosen->field = true;                                                                      \
        return true;                                                                               \
    }
DEFINE_FLAG(take_orthographic, camera.orthographic)
DEFINE_FLAG(take_json, json)
DEFINE_FLAG(take_edges, edges)
DEFINE_FLAG(take_full_detail, full_detail)
DEFINE_FLAG(take_no_external_files, no_external_files)
DEFINE_FLAG(take_embedded_picture, pictures.embedded_picture)
DEFINE_FLAG(take_null, batch.null_separated)
DEFINE_FLAG(take_skip_existing, batch.skip_existing)
DEFINE_FLAG(take_help, help)
DEFINE_FLAG(take_version, version)

#define DEFINE_TEXT(function, field)                                                               \
    static bool function(options *chosen, const char *text) {                                      \
        chosen->field = text;                                                                      \
        return text[0] != '\0';                                                                    \
    }
DEFINE_TEXT(take_output, output)
DEFINE_TEXT(take_files_from, batch.files_from)
DEFINE_TEXT(take_report, batch.report)
DEFINE_TEXT(take_camera, camera_source)
DEFINE_TEXT(take_save_camera, save_camera)

enum {
    WITH_PICTURE = COMMAND_VIEW | COMMAND_RENDER,
    WITH_CAMERA = WITH_PICTURE | COMMAND_FIT,
    EVERY_COMMAND = WITH_CAMERA | COMMAND_INFO
};

const command_entry command_table[] = {
    {COMMAND_VIEW, "view", "[view] [FILE...] [options]", "open a window on files or folders"},
    {COMMAND_RENDER, "render", "render FILE... -o OUT [options]",
     "write pictures, with no display"},
    {COMMAND_FIT, "fit", "fit FILE [--json] [options]", "print the camera that frames the model"},
    {COMMAND_INFO, "info", "info FILE [--json]", "print what the file holds"},
    {0},
};

const option_entry option_table[] = {
    {"output", 'o', COMMAND_RENDER, "OUT", take_output, "a file name",
     "a .png, .jpg or .webp file, a folder, or - for standard output", NULL},
    {"json", 0, COMMAND_FIT | COMMAND_INFO, NULL, take_json, NULL, "print JSON", NULL},
    {"size", 0, WITH_CAMERA, "WxH", take_size, "WxH or N, from 1 to 16384 pixels",
     "in pixels, or N for a square (512; window 1280x800)", NULL},
    {"view", 0, WITH_CAMERA, "NAME|AZ,EL", take_view,
     "front, back, left, right, top, bottom, iso, or AZ,EL in degrees",
     "front, back, left, right, top, bottom, iso, or degrees (30,25)",
     "front back left right top bottom iso"},
    {"up", 0, WITH_CAMERA, "AXIS", take_up, "x, y, z, -x, -y or -z",
     "x, y, z, -x, -y or -z (z for STL and 3MF, else y)", "x y z -x -y -z"},
    {"fov", 0, WITH_CAMERA, "DEGREES", take_field_of_view, "an angle between 0 and 180 degrees",
     "vertical field of view (30)", NULL},
    {"ortho", 0, WITH_CAMERA, NULL, take_orthographic, NULL, "orthographic projection", NULL},
    {"fit", 0, WITH_CAMERA, "KIND", take_fit, "tight, sphere or turntable",
     "tight, sphere or turntable (tight)", FIT_NAMES},
    {"margin", 0, WITH_CAMERA, "FRACTION", take_margin, "a fraction from 0 to below 0.5",
     "gap on every edge, as a fraction of the shorter side (0.04)", NULL},
    {"inset", 0, WITH_CAMERA, "T,R,B,L", take_inset, "four numbers of pixels, T,R,B,L",
     "more pixels to keep clear on each edge (0,0,0,0)", NULL},
    {"camera", 0, WITH_CAMERA, "FILE", take_camera, "a file name or JSON",
     "use this camera, or this JSON, and make no fit", NULL},
    {"background", 0, WITH_CAMERA, "COLOUR", take_background, "transparent or #rrggbb",
     "transparent or #rrggbb (transparent in pictures)", "transparent"},
    {"color", 0, WITH_PICTURE, "COLOUR", take_color, "#rrggbb",
     "#rrggbb, for what has no colour of its own (light grey)", NULL},
    {"edges", 0, WITH_PICTURE, NULL, take_edges, NULL, "outline every triangle", NULL},
    {"no-external-files", 0, EVERY_COMMAND, NULL, take_no_external_files, NULL,
     "read no material, texture or buffer from another file", NULL},
    {"format", 0, COMMAND_RENDER, "KIND", take_format, "png, jpeg or webp",
     "png, jpeg or webp (by the extension, else png)", "png jpeg webp"},
    {"turntable", 0, COMMAND_RENDER, "N", take_turntable, "a number of frames from 1 to 100000",
     "a full turn in N frames: a .webp animation, or a folder", NULL},
    {"duration", 0, COMMAND_RENDER, "SECONDS", take_duration, "a time above 0",
     "the time that an animation's turn takes (4)", NULL},
    {"around", 0, COMMAND_RENDER, "N", take_around, "a number of frames from 1 to 100000",
     "N views from all round and a transforms.json, in a folder", NULL},
    {"embedded-picture", 0, COMMAND_RENDER, NULL, take_embedded_picture, NULL,
     "use a 3MF file's own picture if it has no mesh to draw", NULL},
    {"files-from", 0, COMMAND_RENDER, "FILE", take_files_from, "a file name",
     "more inputs, one a line; - for standard input", NULL},
    {"null", '0', COMMAND_RENDER, NULL, take_null, NULL, "those inputs are separated by NUL bytes",
     NULL},
    {"jobs", 'j', COMMAND_RENDER, "N", take_jobs, "a whole number from 1 to 1000",
     "files to work on at once (all cores)", NULL},
    {"timeout", 0, COMMAND_RENDER, "SECONDS", take_timeout, "a time above 0",
     "give up on a file after this long", NULL},
    {"skip-existing", 0, COMMAND_RENDER, NULL, take_skip_existing, NULL,
     "skip a file whose output is newer than it", NULL},
    {"shard", 0, COMMAND_RENDER, "K/N", take_shard, "K/N, with K from 1 to N",
     "take only the Kth of N stable subsets of the files", NULL},
    {"report", 0, COMMAND_RENDER, "FILE", take_report, "a file name",
     "write a line of JSON for each file", NULL},
    {"threads", 0, COMMAND_RENDER, "N", take_threads, "a whole number from 1",
     "threads for each file (the cores, shared among the jobs)", NULL},
    {"controls", 0, COMMAND_VIEW, "NAME", take_controls, "default, blender, maya, cad or 2d",
     "mouse bindings: default, blender, maya, cad or 2d", CONTROL_NAMES},
    {"orbit", 0, COMMAND_VIEW, "STYLE", take_orbit, "turntable or free",
     "turntable or free (turntable)", ORBIT_NAMES},
    {"full-detail", 0, COMMAND_VIEW, NULL, take_full_detail, NULL,
     "draw every frame whole, however slow", NULL},
    {"save-camera", 0, COMMAND_VIEW, "FILE", take_save_camera, "a file name",
     "write the window's camera on exit", NULL},
    {"help", 'h', EVERY_COMMAND, NULL, take_help, NULL, "print this help", NULL},
    {"version", 0, EVERY_COMMAND, NULL, take_version, NULL, "print the version", NULL},
    {0},
};
