#include "formats/load.h"

#include "base/path.h"
#include "formats/container.h"
#include "formats/detection.h"
#include "formats/texture_decoding.h"
#include "scene/fit_points.h"
#include "scene/merge.h"
#include "scene/texture_demand.h"

#include <stdio.h>
#include <stdlib.h>

static bool read_asset(reading *source, bool side_files_only) {
    const model_format *format = detect_format(source);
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
    if (side_files_only) {
        return !format->open_side_files || format->open_side_files(source);
    }
    // A text reader takes a failed read for the end of the file, and may be content with that.
    return format->read(source) && !has_failed(source->why);
}

// The asset starts zeroed, and must be freed either way.
static bool read_file(const char *path, load_settings loading, bool side_files_only,
                      struct asset *asset, failure *why) {
    folder_listings listings = {0};
    container holder;
    reading source = {.path = holder.path,
                      .side_files = {.model_path = holder.path,
                                     .scope = loading.side_files,
                                     .opened = loading.files_read,
                                     .sought = loading.side_paths,
                                     .listings = &listings,
                                     .holder = &holder},
                      .importer_folder = loading.importer_folder,
                      .threads = loading.threads,
                      .keyframes = loading.keyframes,
                      .variants = loading.variants,
                      .recolored = loading.recolored,
                      .asset = asset,
                      .why = why};
    bool read =
        container_open(&holder, path, loading.contents, loading.progress, &source.file, why);
    if (read) {
        read = (file_set_add(loading.files_read, holder.identity) || out_of_memory(why)) &&
               read_asset(&source, side_files_only) && may_go_on(loading.progress, why);
        input_close(&source.file);
    }
    container_close(&holder);
    folder_listings_free(&listings);
    return read;
}

void open_all_side_files(const char *path, load_settings loading) {
    struct asset asset = {0};
    read_file(path, loading, true, &asset, &(failure){0});
    asset_free(&asset);
}

static bool load_asset(const char *path, load_settings loading, struct asset *asset, failure *why) {
    if (!read_file(path, loading, false, asset, why) || !asset_drop_undrawn(asset, why) ||
        !asset_find_parts(asset, why)) {
        return false;
    }
    if (asset->lacks_memory) {
        return out_of_memory(why);
    }
    bool has_cause = asset->warnings.count > 0;
    return asset->parts.count > 0 ||
           FAIL(why, "holds nothing to draw%s%.400s", has_cause ? ": " : "",
                has_cause ? asset->warnings.items[0] : "");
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
    for (size_t i = 0; i < added.images.count; i++) { // For the warnings of decoding.
        char *name = added.images.items[i].name;
        snprintf(name + strlen(name), sizeof added.images.items[i].name - strlen(name), " of %s",
                 path_name(path));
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

static bool settle_textures(struct asset *asset, load_settings loading, failure *why) {
    bool settled = loading.textures != TEXTURES_DECODED ||
                   asset_decode_images(asset, NULL, loading.threads, loading.progress, why);
    if (loading.textures != TEXTURES_DEFERRED) {
        asset_drop_unusable_textures(asset);
    }
    return settled;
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

static bool evaluate(struct model *model, bool drops_empty_section, failure *why) {
    struct scene *scene = &model->scene;
    bool evaluated = scene_evaluate(scene, scene->time, NULL, &model->drawn, why);
    if (evaluated && drops_empty_section && has_section(scene->section) &&
        model->drawn.instances.count == 0) {
        asset_warn(&scene->asset, "--section would leave nothing of it, so it is shown whole");
        scene->section = (struct section){0};
        draw_list_free(&model->drawn);
        return scene_evaluate(scene, scene->time, NULL, &model->drawn, why);
    }
    return evaluated;
}

// An animation may well begin with nothing in sight.
static bool check_drawn(const struct model *model, failure *why) {
    if (model->drawn.instances.count > 0 || (model->scene.animation && model->scene.whole_clip)) {
        return true;
    }
    if (draw_list_primitives(&model->drawn) > 0) {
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

bool model_create(struct model *model, struct asset *asset, const scene_settings *settings,
                  bool drops_empty_section, failure *why) {
    *model = (struct model){0};
    return scene_create(&model->scene, asset, settings, why) &&
           place_section(&model->scene, settings, why) &&
           evaluate(model, drops_empty_section, why) && check_drawn(model, why);
}

bool load_model(const char *const *paths, size_t path_count, load_settings loading,
                const scene_settings *settings, struct model *model, failure *why) {
    *model = (struct model){0};
    struct asset asset = {0};
    loading.keyframes |= settings->animation || settings->has_time;
    loading.variants |= settings->variant != NULL;
    loading.recolored = is_color(settings->color);
    failure cause = {0};
    bool loaded = load_files(paths, path_count, loading, &asset, why) &&
                  settle_textures(&asset, loading, why) &&
                  (model_create(model, &asset, settings, loading.drops_empty_section, &cause) ||
                   FAIL(why, "%s%.490s", loading.together ? "the scene " : "", cause.message)) &&
                  (!model->scene.asset.lacks_memory || out_of_memory(why));
    asset_free(&asset);
    if (!loaded) {
        model_free(model);
    }
    return loaded;
}

bool model_decode_textures(struct model *model, double pixel_area, int threads, failure *why) {
    struct scene *scene = &model->scene;
    if (scene->asset.images.count == 0) {
        return true;
    }
    double *footprints = pixel_area > 0 ? find_pixel_footprints(&model->drawn, pixel_area) : NULL;
    bool decoded = (footprints || !(pixel_area > 0) || out_of_memory(why)) &&
                   asset_decode_images(&scene->asset, footprints, threads, NULL, why);
    free(footprints);
    asset_drop_unusable_textures(&scene->asset);
    scene_choose_variant(scene, scene->variant);
    decoded = decoded && (!scene->asset.lacks_memory || out_of_memory(why));
    if (decoded && has_section(scene->section)) { // A cap takes its colour from the texture.
        draw_list_free(&model->drawn);
        return scene_evaluate(scene, scene->time, NULL, &model->drawn, why);
    }
    return decoded;
}

void model_free(struct model *model) {
    draw_list_free(&model->drawn);
    scene_free(&model->scene);
}
