#include "formats/3mf/properties.h"

#include "formats/textures.h"
#include "image/decoders.h"

#include <stdlib.h>

// An id is a number, however it is written.
static span key_of(span id) {
    id = span_trimmed(id);
    while (span_length(id) > 1 && (*id.start == '0' || *id.start == '+')) {
        id.start++;
    }
    return id;
}

static uint32_t find_group_number(const property_table *table, span id) {
    return name_map_find(&table->ids, key_of(id));
}

static const property_group *find_group(const property_table *table, span id) {
    uint32_t number = find_group_number(table, id);
    return number == NOT_IN_MAP ? NULL : &table->groups.items[number];
}

const property_group *properties_find_group(const property_table *table, const char *id) {
    return id ? find_group(table, span_of(id)) : NULL;
}

property properties_get(const property_table *table, const property_group *group, size_t index) {
    return group && index < group->count ? table->entries.items[group->first + index]
                                         : (property){0};
}

static bool begin_group(property_table *table, const char **attributes, uint32_t material_number,
                        bool holds_materials) {
    uint32_t *entry = name_map_enter(&table->ids, key_of(xml_attribute_text(attributes, "id")));
    property_group group = {table->entries.count, 0, material_number, holds_materials};
    if (!entry || !ARRAY_PUSH(table->groups, group)) {
        return false;
    }
    *entry = (uint32_t)table->groups.count - 1;
    table->sources.count = 0;
    table->mixes = false;
    return true;
}

static bool add_entry(property_table *table, property added) {
    if (table->groups.count == 0) {
        return true;
    }
    if (!ARRAY_PUSH(table->entries, added)) {
        return false;
    }
    table->groups.items[table->groups.count - 1].count++;
    return true;
}

static wrap_mode read_tile_style(const char **attributes, const char *name) {
    span style = xml_attribute_text(attributes, name);
    if (span_among(style, "clamp none")) {
        return span_is(style, "none") ? WRAP_NONE : WRAP_CLAMP;
    }
    return span_is(style, "mirror") ? WRAP_MIRROR : WRAP_REPEAT;
}

static uint32_t load_image(property_table *table, span path, zip_int64_t entry) {
    failure why = {0};
    size_t size = 0;
    char *bytes =
        entry < 0 ? NULL : archive_read(table->archive, entry, check_picture_head, &size, &why);
    if (!bytes) {
        asset_warn(table->asset, "texture %.*s: %s", SPAN_QUOTE(path),
                   entry < 0 ? "is missing" : why.message);
        return NO_INDEX;
    }
    uint32_t image = asset_add_image(table->asset, path, (span){bytes, bytes + size}, BASE_TEXTURE);
    free(bytes);
    return image;
}

// A texture has a material for each way of blending. With nothing under it its alpha is ignored, as
// the specification says, but the object's colour shows around one that is not tiled.
static bool read_texture(property_table *table, const char **attributes) {
    span path = xml_attribute_text(attributes, "path");
    zip_int64_t entry = package_find_beside(table->archive, table->part, path.start);
    uint32_t missing = 0;
    uint32_t *known = entry < 0 ? &missing : &table->images[entry];
    *known = *known ? *known : load_image(table, path, entry) + 2;
    struct material material = plain_material();
    texture map = make_texture(*known - 2);
    map.wrap[0] = read_tile_style(attributes, "tilestyleu");
    map.wrap[1] = read_tile_style(attributes, "tilestylev");
    map.nearest = span_is(xml_attribute_text(attributes, "filter"), "nearest");
    asset_set_texture(table->asset, &material, BASE_TEXTURE, map);
    bool is_tiled = map.wrap[0] != WRAP_NONE && map.wrap[1] != WRAP_NONE;
    uint32_t alone =
        (uint32_t)table->asset->materials.count + (is_tiled ? BLEND_MULTIPLY : BLEND_DECAL);
    bool added = true;
    for (texture_blend blend = BLEND_MULTIPLY; added && blend <= BLEND_UNDERLAY; blend++) {
        struct material made = material;
        made.base_blend = blend;
        if (blend == BLEND_MULTIPLY && has_texture(&material, BASE_TEXTURE)) {
            made.factors.base = (linear_color){1, 1, 1, 1};
            made.plain = false;
        }
        added = asset_add_material(table->asset, made, &(uint32_t){0});
    }
    return added && begin_group(table, attributes, alone, false);
}

static property read_coordinates(const property_table *table, const char **attributes) {
    double uv[2] = {0, 0};
    span texts[2] = {xml_attribute_text(attributes, "u"), xml_attribute_text(attributes, "v")};
    take_number(&texts[0], &uv[0]);
    take_number(&texts[1], &uv[1]);
    uint32_t number =
        table->groups.count ? table->groups.items[table->groups.count - 1].material : 0;
    return (property){.material = number,
                      .uv = {(float)uv[0], (float)(1 - uv[1])},
                      .hides_default = !table->asset->materials.items[number].plain};
}

static property read_color(span text) {
    property read = {0};
    // Clear black is a colour too.
    if (parse_hex_color(text.start, &read.color) && !is_color(read.color)) {
        read.color.b = 1;
    }
    return read;
}

// The specification has the first method passed over if the first layer is a material.
static bool begin_layers(property_table *table, const char **attributes) {
    bool begun = begin_group(table, attributes, 0, false);
    span ids = xml_attribute_text(attributes, "pids");
    span methods = xml_attribute_text(attributes, "blendmethods");
    const property_group *lowest = find_group(table, peek_word(ids));
    for (size_t i = 0; begun && !span_is_empty(peek_word(ids)) && i < MOST_LAYERS; i++) {
        table->multiplies[i] = i > 0 && span_is(take_word(&methods), "multiply") &&
                               !(i == 1 && lowest && lowest->holds_materials);
        begun = ARRAY_PUSH(table->sources, find_group_number(table, take_word(&ids)));
    }
    return begun;
}

static rgba8 lay_over(rgba8 below, rgba8 above, bool multiplies) {
    if (!is_color(below)) {
        return above;
    }
    linear_color under = decode_color(below);
    linear_color over = decode_color(above);
    linear_color mixed = multiplies ? under * over : under + (over - under) * over[3];
    mixed[3] = 1;
    return encode_color(mixed);
}

// The same texture's material for another way of blending.
static uint32_t blended(const property_table *table, uint32_t number, texture_blend blend) {
    return number - table->asset->materials.items[number].base_blend + blend;
}

// A corner has one colour and one set of texture coordinates. That is enough for any colours under
// a texture, or for one over it.
static property add_layer(const property_table *table, property below, property layer,
                          bool multiplies) {
    bool on_texture = below.material != PLAIN_MATERIAL;
    if (on_texture && layer.material != PLAIN_MATERIAL) {
        asset_warn(table->asset, "of several layers of texture, only the top one is drawn");
    } else if (on_texture && is_color(below.color)) {
        asset_warn(table->asset, "under a texture with a colour over it, no layer is drawn");
    }
    if (layer.material != PLAIN_MATERIAL) {
        layer.color = below.color;
        layer.material = blended(table, layer.material, multiplies ? BLEND_MULTIPLY : BLEND_DECAL);
        layer.hides_default = multiplies;
        return layer;
    }
    if (!is_color(layer.color)) {
        return below;
    }
    below.color = lay_over(on_texture ? NO_COLOR : below.color, layer.color, multiplies);
    if (on_texture) {
        below.material =
            blended(table, below.material, multiplies ? BLEND_MULTIPLY : BLEND_UNDERLAY);
    }
    return below;
}

static property read_layers(const property_table *table, span indices) {
    property result = {0};
    for (size_t i = 0; i < table->sources.count; i++) {
        uint32_t group = table->sources.items[i];
        size_t index = span_is_empty(peek_word(indices)) ? 0 : take_xml_index(&indices);
        property layer =
            properties_get(table, group == NOT_IN_MAP ? NULL : &table->groups.items[group], index);
        result = i == 0 ? layer : add_layer(table, result, layer, table->multiplies[i]);
    }
    return result;
}

static bool begin_mixtures(property_table *table, const char **attributes) {
    bool begun = begin_group(table, attributes, 0, true);
    const property_group *base = find_group(table, xml_attribute_text(attributes, "matid"));
    span indices = xml_attribute_text(attributes, "matindices");
    for (size_t index = take_xml_index(&indices); begun && base && index < base->count;
         index = take_xml_index(&indices)) {
        begun = ARRAY_PUSH(table->sources, (uint32_t)(base->first + index));
    }
    linear_color sum = {0};
    for (size_t i = 0; i < table->sources.count; i++) {
        sum += decode_color(table->entries.items[table->sources.items[i]].color) /
               (float)table->sources.count;
    }
    table->even_mixture = encode_color(sum);
    table->mixes = true;
    return begun;
}

// Values that are all zero stand for equal ones.
static property read_mixture(const property_table *table, span values) {
    linear_color sum = {0};
    float total = 0;
    double fraction = 0;
    for (size_t i = 0; i < table->sources.count && take_number(&values, &fraction); i++) {
        float weight = fmaxf((float)fmin(fraction, 1e30), 0);
        sum += decode_color(table->entries.items[table->sources.items[i]].color) * weight;
        total += weight;
    }
    return (property){.color = total > 0 ? encode_color(sum / total) : table->even_mixture};
}

static bool read_element(property_table *table, span name, const char **attributes) {
    if (span_among(name, "basematerials colorgroup")) {
        return begin_group(table, attributes, 0, span_is(name, "basematerials"));
    }
    if (span_is(name, "texture2dgroup")) {
        const property_group *picture = find_group(table, xml_attribute_text(attributes, "texid"));
        return begin_group(table, attributes, picture ? picture->material : 0, false);
    }
    if (span_among(name, "base color")) {
        return add_entry(table, read_color(xml_attribute_text(
                                    attributes, span_is(name, "base") ? "displaycolor" : "color")));
    }
    if (span_is(name, "tex2coord")) {
        return add_entry(table, read_coordinates(table, attributes));
    }
    if (span_is(name, "multi") && !table->mixes) {
        return add_entry(table, read_layers(table, xml_attribute_text(attributes, "pindices")));
    }
    if (span_is(name, "composite") && table->mixes) {
        return add_entry(table, read_mixture(table, xml_attribute_text(attributes, "values")));
    }
    if (span_is(name, "texture2d")) {
        return read_texture(table, attributes);
    }
    if (span_is(name, "multiproperties")) {
        return begin_layers(table, attributes);
    }
    return !span_is(name, "compositematerials") || begin_mixtures(table, attributes);
}

void properties_read_element(property_table *table, const char *name, const char **attributes,
                             failure *why) {
    if (span_has(span_of(name), "displayproperties")) {
        asset_warn(table->asset,
                   "display properties, such as gloss and translucency, are not drawn");
    }
    if (!read_element(table, span_of(name), attributes)) {
        out_of_memory(why);
    }
}

void properties_free(property_table *table) {
    name_map_free(&table->ids);
    free(table->groups.items);
    free(table->entries.items);
    free(table->sources.items);
}
