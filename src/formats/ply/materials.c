#include "formats/ply/materials.h"

#include "formats/textures.h"

static uint32_t load_material(const reading *source, const char *name) {
    struct asset *asset = source->asset;
    uint32_t image = load_side_image(asset, source->side_files, span_of(name), BASE_TEXTURE);
    if (image == NO_INDEX) {
        return PLAIN_MATERIAL;
    }
    struct material material = plain_material();
    material.factors.base = (linear_color){1, 1, 1, 1};
    material.plain = false;
    asset_set_texture(asset, &material, BASE_TEXTURE, make_texture(image));
    uint32_t number = 0;
    bool added = asset_add_material(asset, material, &number) || out_of_memory(source->why);
    return added ? number : PLAIN_MATERIAL;
}

uint32_t ply_textured_material(ply_materials *materials, double texture_number) {
    materials->asked = true;
    if (!(texture_number >= 0)) {
        return PLAIN_MATERIAL;
    }
    if (texture_number >= (double)materials->textures->count) {
        asset_warn(materials->source->asset,
                   "some faces use a texture that no \"comment TextureFile\" line names");
        return PLAIN_MATERIAL;
    }
    size_t index = (size_t)texture_number;
    if (!materials->loaded[index]) {
        materials->loaded[index] = true;
        materials->numbers[index] =
            load_material(materials->source, materials->textures->items[index]);
    }
    return materials->numbers[index];
}
