#include "formats/detection.h"

#include "base/path.h"
#include "formats/foreign.h"

enum { HEAD_SIZE = 64 * 1024, TEXT_SAMPLE_SIZE = 512 };

// Formats with a signature come before those that are told by their looks.
static const model_format *const formats[] = {
    &gltf_format, &three_mf_format, &ply_format,  &off_format,    &las_format,
    &pcd_format,  &step_format,     &iges_format, &assimp_format, &stl_format,
    &obj_format,  &splat_format,    &xyz_format};

// Text may end in NUL padding, but has no other NUL.
static bool looks_like_text(span bytes) {
    size_t length = span_length(bytes) < TEXT_SAMPLE_SIZE ? span_length(bytes) : TEXT_SAMPLE_SIZE;
    span sample = span_trimmed((span){bytes.start, bytes.start + length});
    return !memchr(bytes.start, 0, (size_t)(sample.end - bytes.start));
}

static const model_format *format_by_extension(span extension) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (span_among(extension, formats[i]->extensions)) {
            return formats[i];
        }
    }
    return NULL;
}

bool has_model_extension(const char *path) {
    span extension = span_of(path_extension(path));
    if (span_is(extension, "gz")) {
        const char *dot =
            memrchr(path_name(path), '.', (size_t)(extension.start - 1 - path_name(path)));
        extension = dot ? (span){dot + 1, extension.start - 1} : span_of("");
    }
    return format_by_extension(extension) != NULL;
}

int rank_by_extension(const char *path) {
    int place = span_place_among(span_of(path_extension(path)), "glb gltf 3mf obj fbx dae ply stl");
    return place < 0 ? INT_MAX : place;
}

static const model_format *choose_format(const reading *source) {
    const model_format *by_name = format_by_extension(span_of(path_extension(source->path)));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        // Some of Assimp's formats, such as NFF, are little more than rows of numbers too.
        bool yields = formats[i] == &xyz_format && by_name == &assimp_format;
        if (!yields && formats[i]->recognize(&source->head)) {
            return formats[i];
        }
    }
    const char *foreign = describe_foreign_file(&source->head, by_name && by_name->may_be_packed);
    if (foreign || !by_name) {
        record_failure(source->why, "%s",
                       foreign ? foreign : "is not a model in a format that pivotry reads");
        return NULL;
    }
    return by_name;
}

const model_format *detect_format(reading *source) {
    input *file = &source->file;
    if (file->size == 0) {
        record_failure(source->why, "the file is empty");
    }
    if (file->size == 0 || !input_fill(file, HEAD_SIZE)) {
        return NULL;
    }
    span bytes = {file->at, file->end};
    source->head = (file_head){bytes, file->size, looks_like_text(bytes)};
    return choose_format(source);
}
