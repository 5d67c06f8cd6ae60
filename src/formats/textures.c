#include "formats/textures.h"

#include "image/decoders.h"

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
    rules.check = check_picture_head;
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
