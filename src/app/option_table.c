#include "app/option_table.h"

#include "app/option_values.h"
#include "app/suggestions.h"

#include <assert.h>
#include <stdio.h>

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
    {COMMAND_INFO, "info", "info FILE [--json] [--parts] [--check]", "print what the file holds"},
    {0},
};

#define FIELD(name) offsetof(options, name)

// clang-format off
const option_entry option_table[] = {
    {"output", COMMAND_RENDER, take_text, FIELD(output),
     "a .png, .jpg or .webp file, a folder, or - for standard output",
     .value = "OUT", .expected = "a file name", .letter = 'o'},
    {"json", COMMAND_FIT | COMMAND_INFO, take_flag, FIELD(json), .help = "print JSON"},
    {"parts", COMMAND_INFO, take_flag, FIELD(parts), .help = "list the parts too"},
    {"check", COMMAND_INFO, take_flag, FIELD(check),
     .help = "check that the mesh is closed, and give its area and volume"},
    {"size", WITH_CAMERA, take_size, FIELD(framing.camera),
     "in pixels, or N for a square (512; window 1280x800)",
     .value = "WxH", .expected = "WxH or N, from 1 to 16384 pixels"},
    {"auto", WITH_CAMERA, take_flag, FIELD(automatic),
     .help = "--up auto, --view best, --ignore-outliers, and a project's first plate"},
    {"view", WITH_CAMERA, take_view, 0, "{}, or degrees (30,25)",
     .value = "NAME|AZ,EL", .expected = "{}, or AZ,EL in degrees", .words = view_words},
    {"up", WITH_CAMERA, take_axis, FIELD(framing.camera),
     "{} (what is usual for the format)", .value = "AXIS", .expected = "{}", .words = axis_words},
    {"ignore-outliers", WITH_CAMERA, take_flag, FIELD(framing.ignores_outliers),
     .help = "fit to the model, and not to strays or a wide ground plane"},
    {"fov", WITH_CAMERA, take_field_of_view, FIELD(framing.camera), "vertical field of view (30)",
     .value = "DEGREES", .expected = "an angle between 0 and 180 degrees"},
    {"ortho", WITH_CAMERA, take_flag, FIELD(framing.camera.orthographic),
     .help = "orthographic projection"},
    {"fit", WITH_CAMERA, take_fit, FIELD(framing), "{} (tight)",
     .value = "KIND", .expected = "{}", .words = fit_words},
    {"align", WITH_CAMERA, take_alignment, FIELD(framing.fit_options),
     "where the model sits: 0 is left or top, 1 right or bottom (0.5,0.5)",
     .value = "X,Y", .expected = "two fractions from 0 to 1, X,Y"},
    {"margin", WITH_CAMERA, take_margin, FIELD(framing.fit_options),
     "gap on every edge, as a fraction of the shorter side (0.04)",
     .value = "FRACTION", .expected = "a fraction from 0 to below 0.5"},
    {"inset", WITH_CAMERA, take_inset, FIELD(framing.fit_options),
     "more pixels to keep clear on each edge (0,0,0,0)",
     .value = "T,R,B,L", .expected = "four numbers of pixels, T,R,B,L"},
    {"camera", WITH_CAMERA, take_text, FIELD(camera_source),
     "use this camera, or this JSON, and make no fit",
     .value = "FILE", .expected = "a file name or JSON"},
    {"only", EVERY_COMMAND, take_pattern, FIELD(scene.only),
     "draw only the parts of this name, or #ID; repeatable",
     .value = "GLOB", .expected = "a part's name"},
    {"hide", EVERY_COMMAND, take_pattern, FIELD(scene.hide), "leave those parts out; repeatable",
     .value = "GLOB", .expected = "a part's name"},
    {"focus", WITH_CAMERA, take_pattern, FIELD(scene.focus),
     "fit to those parts, and still draw the rest; repeatable",
     .value = "GLOB", .expected = "a part's name"},
    {"section", WITH_CAMERA, take_section, FIELD(scene.section),
     "cut away all above AT: z=2 keeps z <= 2, -y=0 keeps y >= 0 (the middle)",
     .value = "AXIS[=AT]", .expected = "{}, with or without =AT", .words = section_words},
    {"together", EVERY_COMMAND, take_flag, FIELD(loading.together),
     .help = "make one scene of all the files, each a part"},
    {"animation", EVERY_COMMAND, take_text, FIELD(scene.animation),
     "pose by this animation; a .webp file plays it (the rest pose)",
     .value = "NAME|N", .expected = "a name, or a number from 0"},
    {"time", EVERY_COMMAND, take_time, FIELD(scene),
     "the moment in it (0, and a fit holds the whole clip)",
     .value = "SECONDS", .expected = "a time from 0"},
    {"background", WITH_CAMERA, take_color, FIELD(rendering.background),
     "{} or #rrggbb (transparent in pictures)",
     .value = "COLOUR", .expected = "{} or #rrggbb", .words = background_words},
    {"color", WITH_PICTURE, take_color, FIELD(scene.color),
     "#rrggbb, for what has no colour of its own (light grey)",
     .value = "COLOUR", .expected = "#rrggbb"},
    {"variant", EVERY_COMMAND, take_text, FIELD(scene.variant), "use this variant's materials",
     .value = "NAME", .expected = "a variant's name"},
    {"environment", WITH_PICTURE, take_text, FIELD(environment_path),
     "light by this .hdr panorama alone (a studio that follows the camera)",
     .value = "FILE", .expected = "a file name"},
    {"exposure", WITH_PICTURE, take_exposure, FIELD(rendering.look.exposure),
     "brighten or darken the model (0)", .value = "STOPS", .expected = "a number from -20 to 20"},
    {"unlit", WITH_PICTURE, take_flag, FIELD(rendering.look.unlit),
     .help = "show the colours as they are, with no light or shade"},
    {"outlines", WITH_PICTURE, take_effect, FIELD(rendering.look.outlines),
     .help = "draw silhouettes, creases and steps (on for CAD and bare meshes)"},
    {"no-outlines", WITH_PICTURE, take_effect, FIELD(rendering.look.outlines),
     .help = "draw none of those"},
    {"ambient-occlusion", WITH_PICTURE, take_effect, FIELD(rendering.look.occlusion),
     .help = "darken hollows and corners (on)"},
    {"no-ambient-occlusion", WITH_PICTURE, take_effect, FIELD(rendering.look.occlusion),
     .help = "leave them as bright as the rest"},
    {"shadow", WITH_CAMERA, take_flag, FIELD(framing.has_shadow),
     .help = "a soft shadow on the ground, which the fit leaves room for"},
    {"point-size", WITH_PICTURE, take_point_size, FIELD(rendering.look.point_size),
     "the diameter of points (by their density)",
     .value = "PIXELS", .expected = "a number from 0.5 to 100"},
    {"edges", WITH_PICTURE, take_flag, FIELD(rendering.look.edges),
     .help = "draw the edges of every triangle"},
    {"side-files", EVERY_COMMAND, take_choice, FIELD(loading.side_files),
     "where a model's materials, textures and buffers may lie: {} (any)",
     .value = "WHERE", .expected = "{}", .words = side_file_words},
    {"no-external-files", EVERY_COMMAND, take_no_side_files, FIELD(loading.side_files),
     .help = "the same as --side-files none"},
    {"format", COMMAND_RENDER, take_format, FIELD(pictures), "{} (by the extension, else png)",
     .value = "KIND", .expected = "{}", .words = format_words},
    {"outputs", COMMAND_RENDER, take_choices, FIELD(pictures.outputs),
     "what to write, with commas between: {} (color)",
     .value = "LIST", .expected = "{}, with commas between", .words = output_words},
    {"turntable", COMMAND_RENDER, take_count, FIELD(pictures.series.turntable),
     "a full turn in N frames: a .webp animation, or a folder",
     .value = "N", .expected = "a number of frames", .most = MOST_FRAMES},
    {"duration", COMMAND_RENDER, take_seconds, FIELD(pictures.seconds),
     "the length of a .webp animation (the clip's, or 4 for a turn)",
     .value = "SECONDS", .expected = "a time above 0"},
    {"around", COMMAND_RENDER, take_count, FIELD(pictures.series.around),
     "N views from all round and a transforms.json, in a folder",
     .value = "N", .expected = "a number of frames", .most = MOST_FRAMES},
    {"elevation", COMMAND_RENDER, take_elevations, FIELD(pictures.series.elevations),
     "keep those views between two elevations, in degrees (-90,90)",
     .value = "MIN,MAX", .expected = "MIN,MAX in degrees from -90 to 90, the lower first"},
    {"seed", COMMAND_RENDER, take_seed, FIELD(pictures.series.seed),
     "another set of those views for each N (0)",
     .value = "N", .expected = "a whole number from 0 to 4294967295"},
    {"colmap", COMMAND_RENDER, take_flag, FIELD(pictures.colmap),
     .help = "add a COLMAP text model to a folder of frames"},
    {"embedded-picture", COMMAND_RENDER, take_flag, FIELD(pictures.embedded_picture),
     .help = "use a 3MF file's own picture if it has no mesh to draw"},
    {"files-from", COMMAND_RENDER, take_text, FIELD(batch.files_from),
     "more inputs, one a line; - for standard input", .value = "FILE", .expected = "a file name"},
    {"null", COMMAND_RENDER, take_flag, FIELD(batch.null_separated),
     "those inputs are separated by NUL bytes", .letter = '0'},
    {"jobs", COMMAND_RENDER, take_count, FIELD(batch.jobs), "files to work on at once (all cores)",
     .value = "N", .expected = "a whole number", .most = 1000, .letter = 'j'},
    {"timeout", COMMAND_RENDER, take_seconds, FIELD(batch.timeout),
     "give up on a file after this long", .value = "SECONDS", .expected = "a time above 0"},
    {"skip-existing", COMMAND_RENDER, take_flag, FIELD(batch.skip_existing),
     .help = "skip a file whose output is newer than it"},
    {"shard", COMMAND_RENDER, take_shard, FIELD(batch),
     "take only the Kth of N stable subsets of the files",
     .value = "K/N", .expected = "K/N, with K from 1 to N"},
    {"report", COMMAND_RENDER, take_text, FIELD(batch.report), "write a line of JSON for each file",
     .value = "FILE", .expected = "a file name"},
    {"threads", COMMAND_RENDER, take_threads, 0,
     "threads for each file (the cores, shared among the jobs)",
     .value = "N", .expected = "a whole number", .most = 1 << 20},
    {"controls", COMMAND_VIEW, take_choice, FIELD(controls), "mouse bindings: {}",
     .value = "NAME", .expected = "{}", .words = control_words},
    {"orbit", COMMAND_VIEW, take_choice, FIELD(orbit_style), "{} (turntable)",
     .value = "STYLE", .expected = "{}", .words = orbit_words},
    {"full-detail", COMMAND_VIEW, take_flag, FIELD(full_detail),
     .help = "draw every frame whole, however slow"},
    {"save-camera", COMMAND_VIEW, take_text, FIELD(save_camera),
     "write the window's camera on exit", .value = "FILE", .expected = "a file name"},
    {"help", EVERY_COMMAND, take_flag, FIELD(help), "print this help", .letter = 'h'},
    {"version", EVERY_COMMAND, take_flag, FIELD(version), .help = "print the version"},
    {0},
};
// clang-format on

static_assert(COUNT_OF(option_table) <= 64, "each option needs a bit of `given`");

const option_entry *find_option(span name) {
    for (const option_entry *entry = option_table; entry->name; entry++) {
        if (span_length(name) == strlen(entry->name) &&
            memcmp(name.start, entry->name, span_length(name)) == 0) {
            return entry;
        }
    }
    return NULL;
}

bool take_value(options *chosen, const option_entry *entry, const char *text, failure *why) {
    return entry->take((char *)chosen + entry->field, entry, text) ||
           FAIL(why, "--%s needs %s, not \"%s\"%s", entry->name, describe_value(entry).text, text,
                suggest_value(entry, text).text);
}

bool was_given(const options *chosen, const char *name) {
    return chosen->given >> (find_option(span_of(name)) - option_table) & 1;
}

static word_text fill_in_words(const char *pattern, const option_word *words) {
    word_text filled;
    const char *gap = strstr(pattern, "{}");
    snprintf(filled.text, sizeof filled.text, "%.*s%.160s%s",
             (int)(gap ? (size_t)(gap - pattern) : strlen(pattern)), pattern,
             gap ? join_words(words, true).text : "", gap ? gap + 2 : "");
    return filled;
}

word_text describe_value(const option_entry *entry) {
    word_text described = fill_in_words(entry->expected, entry->words);
    size_t length = strlen(described.text);
    if (entry->most > 0) {
        snprintf(described.text + length, sizeof described.text - length, " from 1 to %d",
                 entry->most);
    }
    return described;
}

word_text describe_option(const option_entry *entry) {
    return fill_in_words(entry->help, entry->words);
}
