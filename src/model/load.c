#include "model/load.h"

#include "base/path.h"
#include "model/foreign.h"
#include "model/reader.h"

enum { HEAD_SIZE = 64 * 1024, TEXT_SAMPLE_SIZE = 512 };

// Formats with a signature come before those that are told by their looks.
static const model_format *const formats[] = {&ply_format, &stl_format, &obj_format};

// Text may end in NUL padding, but has no other NUL.
static bool looks_like_text(span bytes) {
    size_t length = span_length(bytes) < TEXT_SAMPLE_SIZE ? span_length(bytes) : TEXT_SAMPLE_SIZE;
    span sample = span_trimmed((span){bytes.start, bytes.start + length});
    return !memchr(bytes.start, 0, (size_t)(sample.end - bytes.start));
}

static const model_format *choose_format(const reading *source) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognize(&source->head)) {
            return formats[i];
        }
    }
    const char *foreign = describe_foreign_file(&source->head);
    if (foreign) {
        record_failure(source->why, "%s", foreign);
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (span_among(span_of(path_extension(source->path)), formats[i]->extensions)) {
            return formats[i];
        }
    }
    record_failure(source->why, "is not a model in a format that pivotry reads");
    return NULL;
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
    source->model->format = format->name;
    source->model->up = format->up;
    // A text reader takes a failed read for the end of the file, and may be content with that.
    return format->read(source) && !has_failed(source->why);
}

bool load_scene(const char *path, scene *model, failure *why) {
    *model = (scene){0};
    reading source = {.path = path, .model = model, .why = why};
    if (!input_open(&source.file, path, why)) {
        return false;
    }
    bool read = read_scene(&source);
    input_close(&source.file);
    if (read && scene_finish(model, why)) {
        return true;
    }
    scene_free(model);
    return false;
}
