#include "formats/gltf/textures.h"

#include "formats/gltf/buffers.h"
#include "formats/textures.h"
#include "image/decoders.h"

#include <stdio.h>
#include <stdlib.h>

enum { GL_NEAREST_FILTER = 9728, GL_CLAMP_WRAP = 33071, GL_MIRROR_WRAP = 33648 };

static void choose_channel(bitmap *image, const json_t *opacity) {
    span name = span_of(gltf_text(opacity, "channel"));
    image->channel = span_is(name, "alpha") ? CHANNEL_ALPHA : CHANNEL_COVERAGE;
    image->channel = span_is(name, "luminance") ? CHANNEL_LUMINANCE : image->channel;
    image->inverted = json_is_true(json_object_get(opacity, "inverted"));
}

static uint32_t load_image(gltf *file, const json_t *picture, size_t number, texture_slot use) {
    char label[32];
    snprintf(label, sizeof label, "%zu", number);
    span name = span_of(gltf_text(picture, "uri"));
    name = span_is_empty(name) || span_begins(name, "data:") ? span_of(label) : name;
    const json_t *in_view = json_object_get(picture, "bufferView");
    gltf_blob blob = {0};
    bool loaded = in_view ? gltf_view_bytes(file, in_view, &blob.bytes)
                          : gltf_load_uri(file, json_object_get(picture, "uri"), check_picture_head,
                                          &blob, file->why);
    if (!loaded) {
        asset_warn(file->source->asset, "texture %.*s: %s", SPAN_QUOTE(name), file->why->message);
    }
    uint32_t added =
        loaded ? asset_add_image(file->source->asset, name, blob.bytes, use) : NO_INDEX;
    const json_t *opacity = file->converted ? gltf_extension(picture, "PIVOTRY_opacity") : NULL;
    if (added != NO_INDEX && opacity) {
        choose_channel(&file->source->asset->images.items[added], opacity);
    }
    free(blob.owned);
    return added;
}

// What goes wrong with a texture is a warning, so it gets a failure of its own meanwhile.
static uint32_t find_image(gltf *file, const json_t *map, texture_slot use) {
    const json_t *reference = json_object_get(gltf_extension(map, "EXT_texture_webp"), "source");
    reference = reference ? reference : json_object_get(map, "source");
    failure *fatal = file->why;
    failure harmless = {0};
    file->why = &harmless;
    const json_t *picture = gltf_item(file, "images", reference);
    uint32_t *known = picture ? &file->images[2 * gltf_size(reference, 0) + holds_data(use)] : NULL;
    if (!known) {
        asset_warn(file->source->asset, "a texture has no PNG, JPEG or WebP picture");
    } else if (*known == 0) {
        *known = load_image(file, picture, gltf_size(reference, 0), use) + 2;
    }
    file->why = fatal;
    return known ? *known - 2 : NO_INDEX;
}

static const json_t *optional_item(const gltf *file, const char *array, const json_t *holder,
                                   const char *key) {
    return json_array_get(json_object_get(file->root, array),
                          gltf_size(json_object_get(holder, key), GLTF_BAD_SIZE));
}

static wrap_mode read_wrap(const json_t *sampler, const char *key) {
    double code = gltf_number(sampler, key, 0);
    if (code == GL_CLAMP_WRAP) {
        return WRAP_CLAMP;
    }
    return code == GL_MIRROR_WRAP ? WRAP_MIRROR : WRAP_REPEAT;
}

texture gltf_texture(gltf *file, const json_t *info, texture_slot use) {
    const json_t *map = optional_item(file, "textures", info, "index");
    const json_t *sampler = optional_item(file, "samplers", map, "sampler");
    const json_t *transform = gltf_extension(info, "KHR_texture_transform");
    double offset[2] = {0, 0};
    double scale[2] = {1, 1};
    double angle = gltf_number(transform, "rotation", 0);
    gltf_numbers(transform, "offset", offset, 2);
    gltf_numbers(transform, "scale", scale, 2);
    texture result = {
        .image = find_image(file, map, use),
        .wrap = {read_wrap(sampler, "wrapS"), read_wrap(sampler, "wrapT")},
        .nearest = gltf_number(sampler, "magFilter", 0) == GL_NEAREST_FILTER,
        .may_be_height = file->converted && use == NORMAL_TEXTURE,
        .transform = {{(float)(scale[0] * cos(angle)), (float)(-scale[0] * sin(angle))},
                      {(float)(scale[1] * sin(angle)), (float)(scale[1] * cos(angle))},
                      {(float)offset[0], (float)offset[1]}}};
    if (file->converted && json_object_get(info, "uvMatrix")) {
        double columns[6] = {1, 0, 0, 1, 0, 0};
        gltf_numbers(info, "uvMatrix", columns, COUNT_OF(columns));
        for (size_t i = 0; i < 3; i++) {
            result.transform[i] = (float2){(float)columns[2 * i], (float)columns[2 * i + 1]};
        }
    }
    return result;
}

size_t gltf_uv_set(const json_t *info) {
    size_t set = gltf_size(json_object_get(info, "texCoord"), 0);
    return gltf_size(json_object_get(gltf_extension(info, "KHR_texture_transform"), "texCoord"),
                     set);
}
