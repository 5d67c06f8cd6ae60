#include "formats/textures.h"

#include "base/workers.h"

#include <stdio.h>
#include <stdlib.h>

static bool admit(struct asset *asset, bitmap *image, span encoded, failure *why) {
    image->encoded = malloc(span_length(encoded) + 1);
    if (!image->encoded) {
        return out_of_memory(why);
    }
    image->encoded_size = span_length(encoded);
    memcpy(image->encoded, encoded.start, image->encoded_size);
    if (!image_measure(image, why)) {
        return false;
    }
    // The encoded size counts too, to limit a model that repeats an image with few pixels and many
    // bytes.
    size_t texels =
        (size_t)image->levels[0].width * (size_t)image->levels[0].height + image->encoded_size / 4;
    if (asset->texel_count + texels > MOST_TEXELS) {
        return FAIL(why, "would pass the limit of %d pixels in all textures", MOST_TEXELS);
    }
    asset->texel_count += texels;
    return ARRAY_PUSH(asset->images, *image) || out_of_memory(why);
}

uint32_t asset_add_image(struct asset *asset, span name, span encoded, texture_slot use) {
    bitmap image = {.is_data = holds_data(use)};
    snprintf(image.name, sizeof image.name, "%.*s", SPAN_QUOTE(name));
    failure why = {0};
    if (admit(asset, &image, encoded, &why)) {
        return (uint32_t)asset->images.count - 1;
    }
    asset_warn(asset, "texture %s: %s", image.name, why.message);
    image_free(&image);
    return NO_INDEX;
}

uint32_t load_side_image(struct asset *asset, side_file_rules rules, span name, texture_slot use) {
    failure why = {0};
    input file;
    char path[PATH_MAX];
    uint32_t number = NO_INDEX;
    if (open_side_file(rules, name, &file, path, &why)) {
        const char *bytes = input_take(&file, (size_t)file.size);
        number =
            bytes ? asset_add_image(asset, name, (span){bytes, bytes + file.size}, use) : NO_INDEX;
        input_close(&file);
    }
    if (has_failed(&why)) {
        asset_warn(asset, "texture %.*s: %s", SPAN_QUOTE(name), why.message);
    }
    return number;
}

typedef struct decoding {
    bitmap *images;
    failure *causes;
} decoding;

static void decode_one(void *context, size_t task, int worker) {
    (void)worker;
    decoding *job = context;
    image_decode(&job->images[task], &job->causes[task]);
}

static void note_image_uses(struct asset *asset, const struct material *material) {
    for (texture_slot slot = 0; material->texture_bits >> slot; slot++) {
        if (has_texture(material, slot)) {
            asset->images.items[asset_image_in(asset, material, slot)].cutout &=
                slot == BASE_TEXTURE &&
                (material->alpha != ALPHA_OPAQUE || material->base_blend == BLEND_DECAL);
        }
    }
}

// An image is a cutout if all that is drawn with it takes its alpha for coverage.
static void find_cutouts(struct asset *asset) {
    for (size_t i = 0; i < asset->images.count; i++) {
        asset->images.items[i].cutout = true;
    }
    for (size_t i = 0; i < asset->meshes.count; i++) {
        const struct mesh *mesh = &asset->meshes.items[i];
        for (size_t j = 0; j < mesh->submeshes.count; j++) {
            note_image_uses(asset, &asset->materials.items[mesh->submeshes.items[j].material]);
        }
    }
    for (size_t i = 0; i < asset->variant_mappings.count; i++) {
        note_image_uses(asset, &asset->materials.items[asset->variant_mappings.items[i].material]);
    }
}

// On average a normal map points straight out, which is light blue. A height map is grey.
static bool is_usable(const struct asset *asset, const texture *map) {
    const bitmap *image = &asset->images.items[map->image];
    if (image->level_count == 0 || !map->may_be_height) {
        return image->level_count > 0;
    }
    rgba8 mean = image->levels[image->level_count - 1].pixels[0];
    return mean.b > mean.r + 40 && mean.b > mean.g + 40;
}

static void drop_unusable_textures(struct asset *asset) {
    for (size_t i = 0; i < asset->materials.count; i++) {
        struct material *material = &asset->materials.items[i];
        for (texture_slot slot = 0; material->texture_bits >> slot; slot++) {
            if (has_texture(material, slot) &&
                !is_usable(asset, &asset->textures.items[material->textures[slot]])) {
                const bitmap *image = &asset->images.items[asset_image_in(asset, material, slot)];
                if (image->level_count > 0) {
                    asset_warn(asset, "texture %s: is a height map, which is not drawn",
                               image->name);
                }
                material->texture_bits &= ~(1 << slot);
            }
        }
    }
}

void asset_decode_images(struct asset *asset, int threads) {
    decoding job = {asset->images.items, calloc(asset->images.count + 1, sizeof(failure))};
    size_t count = job.causes && threads > 0 ? asset->images.count : 0;
    find_cutouts(asset);
    run_tasks(threads, count, decode_one, &job);
    for (size_t i = 0; i < count; i++) {
        if (has_failed(&job.causes[i])) {
            asset_warn(asset, "texture %s: %s", job.images[i].name, job.causes[i].message);
        }
    }
    free(job.causes);
    drop_unusable_textures(asset);
}
