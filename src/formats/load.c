#include "formats/load.h"

#include "base/path.h"
#include "formats/foreign.h"
#include "formats/reader.h"
#include "formats/textures.h"

#include <stdio.h>

enum { HEAD_SIZE = 64 * 1024, TEXT_SAMPLE_SIZE = 512 };

// Formats with a signature come before those that are told by their looks.
static const model_format *const formats[] = {&gltf_format,   &three_mf_format, &ply_format,
                                              &assimp_format, &stl_format,      &obj_format};

// Text may end in NUL padding, but has no other NUL.
static bool looks_like_text(span bytes) {
    size_t length = span_length(bytes) < TEXT_SAMPLE_SIZE ? span_length(bytes) : TEXT_SAMPLE_SIZE;
    span sample = span_trimmed((span){bytes.start, bytes.start + length});
    return !memchr(bytes.start, 0, (size_t)(sample.end - bytes.start));
}

static const model_format *format_by_name(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (span_among(span_of(path_extension(path)), formats[i]->extensions)) {
            return formats[i];
        }
    }
    return NULL;
}

bool has_model_extension(const char *path) {
    return format_by_name(path) != NULL;
}

static const model_format *choose_format(const reading *source) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognize(&source->head)) {
            return formats[i];
        }
    }
    const model_format *by_name = format_by_name(source->path);
    const char *foreign = describe_foreign_file(&source->head, by_name && by_name->may_be_packed);
    if (foreign || !by_name) {
        record_failure(source->why, "%s",
                       foreign ? foreign : "is not a model in a format that pivotry reads");
        return NULL;
    }
    return by_name;
}

static bool read_scene(reading *source) {
    input *file = &source->file;
    if (file->size == 0) {
        return FAIL(source->why, "the file is empty");
    }
    if (!input_fill(file, HEAD_SIZE)) {
        return false;
    }
    span bytes = {file->at, file->end};
    source->head = (file_head){bytes, file->size, looks_like_text(bytes)};
    const model_format *format = choose_format(source);
    if (!format) {
        return false;
    }
    uint32_t plain = 0;
    if (!scene_add_material(source->model, plain_material(), &plain)) {
        return out_of_memory(source->why);
    }
    snprintf(source->model->format, sizeof source->model->format, "%s", format->name);
    source->model->up = format->up;
    // A text reader takes a failed read for the end of the file, and may be content with that.
    return format->read(source) && !has_failed(source->why);
}

static void paint_plain_materials(scene *model, rgba8 color) {
    for (size_t i = 0; i < model->materials.count && is_color(color); i++) {
        struct material *material = &model->materials.items[i];
        if (material->plain) {
            material->base = decode_color(color) * (linear_color){1, 1, 1, material->base[3]};
            material->plain = false;
        }
    }
}

bool load_scene(const char *path, load_settings options, scene *model, failure *why) {
    *model = (scene){0};
    folder_listings listings = {0};
    reading source = {
        .path = path,
        .side_files = {path, NULL, options.no_side_files, options.side_paths, &listings},
        .threads = options.threads,
        .model = model,
        .why = why};
    if (!input_open(&source.file, path, why)) {
        return false;
    }
    source.file.progress = options.progress;
    bool read = read_scene(&source);
    input_close(&source.file);
    folder_listings_free(&listings);
    if (read && scene_finish(model, why)) {
        scene_decode_images(model, options.skip_textures ? 0 : options.threads);
        paint_plain_materials(model, options.plain_color);
        return true;
    }
    scene_free(model);
    return false;
}
