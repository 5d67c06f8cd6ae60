#include "cli/pictures/destination.h"

#include "base/output.h"
#include "base/path.h"
#include "formats/detection.h"

#include <stdio.h>
#include <unistd.h>

// A name that is not there yet is a folder unless it has an extension.
static bool names_folder(const char *path, bool several) {
    picture_format unused = PICTURE_PNG;
    if (strcmp(path, "-") == 0 || access(path, F_OK) == 0) {
        return is_folder(path) && strcmp(path, "-") != 0;
    }
    const char *extension = path_extension(path);
    return !extension[0] ||
           (several && !find_picture_format(extension, &unused) && !has_model_extension(path));
}

static bool is_only_color(destination place) {
    return place.outputs == 1 << OUTPUT_COLOR && !place.colmap;
}

static bool check_colmap(const options *chosen, destination place, failure *why) {
    if (!place.series->turntable && !place.series->around) {
        return FAIL(why, "--colmap needs --around or --turntable");
    }
    return (has_output(place, OUTPUT_COLOR) || FAIL(why, "--colmap needs color among --outputs")) &&
           (!chosen->framing.camera.orthographic ||
            FAIL(why, "--colmap needs a perspective camera"));
}

// These also keep a slip such as "-o part.stl" from writing over a model.
static bool check_single_file(const options *chosen, destination place, failure *why) {
    const char *extension = path_extension(chosen->output);
    picture_format unused = PICTURE_PNG;
    bool known = !extension[0] || find_picture_format(extension, &unused);
    if (span_is(span_of(extension), "npy") && !chosen->pictures.has_format) {
        return FAIL(why,
                    "%.200s: name the picture, even if it is not written: with -o a.png, "
                    "--outputs depth writes a.depth.npy",
                    chosen->output);
    }
    if (!known && (!chosen->pictures.has_format || has_model_extension(chosen->output))) {
        return FAIL(
            why, "%.200s: the picture's name must end in .png, .jpg or .webp, or a folder's in /",
            chosen->output);
    }
    struct stat old;
    if (stat_output(chosen->output, &old) && S_ISREG(old.st_mode) &&
        file_set_has(chosen->loading.files_read, identify_file(&old))) {
        return FAIL(
            why,
            "%.200s is the model itself or another input, and the picture would take its place",
            chosen->output);
    }
    if (chosen->pictures.series.around) {
        return FAIL(why, "--around needs a folder for -o");
    }
    if (chosen->pictures.series.turntable && !is_only_color(place)) {
        return FAIL(why, "with --outputs or --colmap, --turntable needs a folder for -o");
    }
    if (strcmp(chosen->output, "-") == 0 && count_output_files(place) > 1) {
        return FAIL(why, "standard output can take only one of --outputs");
    }
    return !chosen->pictures.series.turntable || place.format == PICTURE_WEBP ||
           FAIL(why, "--turntable needs a .webp file or a folder for -o");
}

static bool check_report(const options *chosen, failure *why) {
    const char *path = chosen->batch.report;
    if (path && has_model_extension(path)) {
        return FAIL(why, "--report would write over %.200s, which has a model's name", path);
    }
    return !path || strcmp(path, chosen->output) != 0 ||
           FAIL(why, "--report and -o name the same place");
}

bool choose_destination(const options *chosen, destination *result, failure *why) {
    const picture_request *pictures = &chosen->pictures;
    bool several =
        chosen->batch.files_from || chosen->file_count > 1 || is_folder(chosen->files[0]);
    bool folder = names_folder(chosen->output, several);
    bool series = pictures->series.turntable || pictures->series.around;
    *result = (destination){.format = pictures->format,
                            .per_model = folder && (several || !series),
                            .outputs = pictures->outputs,
                            .colmap = pictures->colmap,
                            .series = &pictures->series};
    if (!folder && !pictures->has_format) {
        find_picture_format(path_extension(chosen->output), &result->format);
    }
    result->frames = folder && series &&
                     !(several && pictures->series.turntable && result->format == PICTURE_WEBP &&
                       is_only_color(*result));
    if (several && !folder) {
        return FAIL(why, "several models need a folder for -o, not \"%.200s\"", chosen->output);
    }
    if (!check_picture_size(result->format, chosen->framing.camera.width,
                            chosen->framing.camera.height, why)) {
        return false;
    }
    sheet_layout layout = lay_out_sheet(pictures->series.view_count, chosen->framing.camera.width,
                                        chosen->framing.camera.height);
    return (folder || check_single_file(chosen, *result, why)) && check_report(chosen, why) &&
           (!result->colmap || check_colmap(chosen, *result, why)) &&
           (pictures->series.view_count <= 1 ||
            check_room_to_fit(&chosen->framing.fit_options, layout.width, layout.height, why));
}

static const char *slash_after(const char *folder) {
    return path_name(folder)[0] ? "/" : "";
}

bool name_output(const options *chosen, destination place, const char *name, char path[PATH_MAX]) {
    if (!place.per_model) {
        return snprintf(path, PATH_MAX, "%s", chosen->output) < PATH_MAX;
    }
    return snprintf(path, PATH_MAX, "%s%s%s%s%s", chosen->output, slash_after(chosen->output), name,
                    place.frames ? "" : ".",
                    place.frames ? "" : picture_extension(place.format)) < PATH_MAX;
}

bool name_plane(destination place, const char *output, int frame, output_kind kind,
                char path[PATH_MAX]) {
    static const char *const endings[] = {
        [OUTPUT_DEPTH] = "depth.npy", [OUTPUT_NORMAL] = "normal.png", [OUTPUT_ID] = "id.npy"};
    const char *ending = kind == OUTPUT_COLOR ? picture_extension(place.format) : endings[kind];
    if (place.frames) {
        return snprintf(path, PATH_MAX, "%s%s%0*d.%s", output, slash_after(output),
                        camera_count(place.series) > 10000 ? 5 : 4, frame, ending) < PATH_MAX;
    }
    if (kind == OUTPUT_COLOR || strcmp(output, "-") == 0) {
        return snprintf(path, PATH_MAX, "%s", output) < PATH_MAX;
    }
    const char *extension = path_extension(output);
    bool known = find_picture_format(extension, &(picture_format){0});
    size_t stem = known ? (size_t)(extension - 1 - output) : strlen(output);
    return snprintf(path, PATH_MAX, "%.*s.%s", (int)stem, output, ending) < PATH_MAX;
}

const char *const series_file_names[] = {"cameras.txt", "images.txt", "points3D.txt",
                                         "transforms.json"};

bool name_series_file(const char *output, series_file file, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s%s%s", output, slash_after(output),
                    series_file_names[file]) < PATH_MAX;
}

int count_output_files(destination place) {
    int planes = __builtin_popcount(place.outputs);
    return place.frames ? planes * camera_count(place.series) + (place.colmap ? SERIES_FILES : 1)
                        : planes;
}

bool name_output_file(destination place, const char *output, int number, char path[PATH_MAX]) {
    int planes = __builtin_popcount(place.outputs);
    if (number / planes >= camera_count(place.series)) {
        return name_series_file(
            output, (series_file)(SERIES_FILES + number - count_output_files(place)), path);
    }
    unsigned rest = place.outputs;
    for (int passed = 0; passed < number % planes; passed++) {
        rest &= rest - 1;
    }
    return name_plane(place, output, number / planes, (output_kind)__builtin_ctz(rest), path);
}
