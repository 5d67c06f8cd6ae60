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

// These also keep a slip such as "-o part.stl" from writing over a model.
static bool check_single_file(const options *chosen, destination place, failure *why) {
    const char *extension = path_extension(chosen->output);
    picture_format unused = PICTURE_PNG;
    bool known = !extension[0] || find_picture_format(extension, &unused);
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
                            .series = &pictures->series};
    if (!folder && !pictures->has_format) {
        find_picture_format(path_extension(chosen->output), &result->format);
    }
    result->frames = folder && series &&
                     !(several && pictures->series.turntable && result->format == PICTURE_WEBP);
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

bool name_frame(destination place, const char *output, int frame, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s%s%0*d.%s", output, slash_after(output),
                    camera_count(place.series) > 10000 ? 5 : 4, frame,
                    picture_extension(place.format)) < PATH_MAX;
}

int count_output_files(destination place) {
    return place.frames ? camera_count(place.series) + (place.series->around ? 1 : 0) : 1;
}

bool name_output_file(destination place, const char *output, int number, char path[PATH_MAX]) {
    if (!place.frames) {
        return snprintf(path, PATH_MAX, "%s", output) < PATH_MAX;
    }
    if (number == camera_count(place.series)) {
        return snprintf(path, PATH_MAX, "%s%stransforms.json", output, slash_after(output)) <
               PATH_MAX;
    }
    return name_frame(place, output, number, path);
}
