// 3MF: finding the root part, and reading every part that it leads to.
#include "base/path.h"
#include "formats/3mf/build.h"
#include "formats/3mf/model_part.h"
#include "formats/reader.h"

#include <stdlib.h>

static bool find_root(package_model *whole, failure *why) {
    zip_int64_t entry = -1;
    if (!package_find_related(whole->archive, "3dmodel", &entry, why)) {
        return false;
    }
    entry = entry < 0 ? package_find(whole->archive, "3D/3dmodel.model") : entry;
    if (entry < 0) {
        return FAIL(why, "is a ZIP archive with no 3MF model in it");
    }
    return list_model_part(whole, entry) || out_of_memory(why);
}

static bool holds_gcode(zip_t *archive) {
    for (zip_int64_t entry = 0; entry < zip_get_num_entries(archive, 0); entry++) {
        const char *name = zip_get_name(archive, (zip_uint64_t)entry, 0);
        if (name && span_is(span_of(path_extension(name)), "gcode")) {
            return true;
        }
    }
    return false;
}

static bool read_package(package_model *whole, failure *why) {
    size_t entries = (size_t)zip_get_num_entries(whole->archive, 0) + 1;
    whole->listed = calloc(entries, sizeof *whole->listed);
    whole->images = calloc(entries, sizeof *whole->images);
    bool read = whole->listed && whole->images ? find_root(whole, why) : out_of_memory(why);
    for (size_t i = 0; read && i < whole->parts.count; i++) {
        read = read_model_part(whole, whole->parts.items[i], why);
    }
    read = read && objects_count(&whole->objects, whole->asset, why) &&
           add_build(&whole->objects, &whole->project, whole->asset, why);
    if (whole->asset->nodes.count == 0 && !has_failed(why) && holds_gcode(whole->archive)) {
        return FAIL(
            why,
            "is a sliced file with G-code and no mesh: open the project that it was sliced from");
    }
    return read;
}

static bool read_3mf(reading *source) {
    package_model whole = {.archive = archive_open(&source->file, source->why),
                           .asset = source->asset,
                           .progress = source->file.progress,
                           .threads = source->threads};
    if (!whole.archive) {
        return false;
    }
    whole.project = read_slicer_project(whole.archive, whole.asset);
    bool read = read_package(&whole, source->why);
    slicer_project_free(&whole.project);
    objects_free(&whole.objects);
    free(whole.parts.items);
    free(whole.listed);
    free(whole.images);
    zip_discard(whole.archive);
    return read;
}

static bool recognize_3mf(const file_head *head) {
    return is_zip(head->bytes) &&
           (span_has(head->bytes, "3D/") || span_has(head->bytes, "_rels/.rels") ||
            span_has(head->bytes, "[Content_Types]") || span_has(head->bytes, "Metadata/"));
}

const model_format three_mf_format = {"3mf",         "3mf",    {0, 0, 1}, UP_DECLARED,
                                      recognize_3mf, read_3mf, true,      NULL};
