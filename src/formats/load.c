#include "formats/load.h"

#include "base/path.h"
#include "formats/foreign.h"
#include "formats/reader.h"
#include "formats/textures.h"
#include "scene/fit_points.h"
#include "scene/merge.h"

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

static bool read_asset(reading *source) {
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
    if (!asset_add_material(source->asset, plain_material(), &plain)) {
        return out_of_memory(source->why);
    }
    snprintf(source->asset->format, sizeof source->asset->format, "%s", format->name);
    source->asset->up = format->up;
    source->asset->up_source = format->up_source;
    // A text reader takes a failed read for the end of the file, and may be content with that.
    return format->read(source) && !has_failed(source->why);
}

// The asset starts zeroed, and must be freed either way.
static bool load_asset(const char *path, load_settings loading, struct asset *asset, failure *why) {
    folder_listings listings = {0};
    reading source = {
        .path = path,
        .side_files = {path, NULL, loading.no_side_files, loading.side_paths, &listings},
        .threads = loading.threads,
        .keyframes = loading.keyframes,
        .variants = loading.variants,
        .asset = asset,
        .why = why};
    if (!input_open(&source.file, path, why)) {
        return false;
    }
    source.file.progress = loading.progress;
    bool read = read_asset(&source);
    input_close(&source.file);
    folder_listings_free(&listings);
    if (!read || !asset_drop_undrawn(asset, why) || !asset_find_parts(asset, why)) {
        return false;
    }
    asset_decode_images(asset, loading.skip_textures ? 0 : loading.threads);
    return asset->parts.count > 0 || FAIL(why, "holds nothing to draw");
}

// A file's only part is named after the file, unless it has a name of its own. A lone STL solid's
// is mostly just its exporter's, so beside other files it gives way too. True if it was named.
static bool name_lone_part(struct asset *asset, const char *path, bool together) {
    struct node *node = &asset->nodes.items[asset->parts.items[0].node];
    bool named = asset->parts.count == 1 &&
                 (node->name == NO_NAME || (together && strcmp(asset->format, "stl") == 0));
    node->name = named ? asset_add_name(asset, span_of(path_name(path))) : node->name;
    return named;
}

static bool add_file(const char *path, load_settings loading, struct asset *whole, failure *why) {
    struct asset added = {0};
    failure cause = {0};
    bool loaded = load_asset(path, loading, &added, &cause);
    for (size_t i = 0; i < added.warnings.count; i++) {
        asset_warn(whole, "%s: %s", path_name(path), added.warnings.items[i]);
    }
    loaded =
        loaded && asset_merge(whole, &added,
                              name_lone_part(&added, path, true) ? "" : path_name(path), &cause);
    asset_free(&added);
    return loaded || FAIL(why, "%.250s: %.250s", path, cause.message);
}

static bool load_files(const char *const *paths, size_t path_count, load_settings loading,
                       struct asset *asset, failure *why) {
    if (!loading.together) {
        if (!load_asset(paths[0], loading, asset, why)) {
            return false;
        }
        name_lone_part(asset, paths[0], false);
        return true;
    }
    bool loaded = true;
    for (size_t i = 0; loaded && i < path_count; i++) {
        loaded = add_file(paths[i], loading, asset, why);
    }
    return loaded && asset_find_parts(asset, why);
}

static bool place_section(struct scene *scene, const scene_settings *settings, failure *why) {
    scene->section = settings->section;
    pvy_vec3 middle;
    if (isnan(scene->section.at)) {
        if (!find_model_middle(scene, settings->ignores_outliers, &middle, why)) {
            return false;
        }
        scene->section.at = pvy_dot(middle, section_axis(scene->section));
    }
    return true;
}

// An animation may well begin with nothing in sight.
static bool check_drawn(const struct model *model, failure *why) {
    if (model->drawn.instances.count > 0 || (model->scene.animation && model->scene.whole_clip)) {
        return true;
    }
    const size_t *counts = model->drawn.counts;
    if (counts[POINTS] + counts[LINES] + counts[TRIANGLES] > 0) {
        pvy_vec3 axis = section_axis(model->scene.section);
        return FAIL(
            why,
            "has nothing left to draw after --section: along that axis it runs from %.7g to %.7g",
            pvy_dot(model->drawn.uncut_box.min, axis), pvy_dot(model->drawn.uncut_box.max, axis));
    }
    return FAIL(why, "%s",
                model->scene.any_marks & (MARK_HIDDEN | MARK_ISOLATED)
                    ? "has nothing left to draw after --only and --hide"
                    : "holds nothing to draw");
}

bool load_model(const char *const *paths, size_t path_count, load_settings loading,
                const scene_settings *settings, struct model *model, failure *why) {
    *model = (struct model){0};
    struct asset asset = {0};
    loading.keyframes |= settings->animation || settings->has_time;
    loading.variants |= settings->variant != NULL;
    failure cause = {0};
    bool loaded = load_files(paths, path_count, loading, &asset, why) &&
                  ((scene_create(&model->scene, &asset, settings, &cause) &&
                    place_section(&model->scene, settings, &cause) &&
                    scene_evaluate(&model->scene, model->scene.time, NULL, &model->drawn, &cause) &&
                    check_drawn(model, &cause)) ||
                   FAIL(why, "%s%.490s", loading.together ? "the scene " : "", cause.message));
    asset_free(&asset);
    if (!loaded) {
        model_free(model);
    }
    return loaded;
}

void model_free(struct model *model) {
    draw_list_free(&model->drawn);
    scene_free(&model->scene);
}
