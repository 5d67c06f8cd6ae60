#include "formats/obj/mtl_file.h"

#include "formats/obj/statements.h"
#include "formats/textures.h"

#include <stdio.h>
#include <stdlib.h>

// A material while its statements are being read. They may come in any order.
typedef struct definition {
    struct material *material; // Null if the model does not use this material.
    double dissolve, transparency, shininess, roughness; // NaN where not given.
    bool matte;
} definition;

typedef struct library {
    mtl_set *set;
    side_file_rules rules;
    definition current;
    char opacity_name[PATH_MAX];
    texture opacity_map;
    image_channel opacity_channel;
} library;

static uint32_t find_image(library *file, span name, texture_slot use, image_channel channel) {
    struct asset *asset = file->set->source->asset;
    mtl_set *set = file->set;
    uint32_t *entry =
        name_map_enter(holds_data(use) ? &set->data_images[channel] : &set->color_images, name);
    asset_note_memory(asset, entry != NULL);
    if (entry && *entry == NOT_IN_MAP) {
        uint32_t image = load_side_image(asset, file->rules, name, use);
        if (image != NO_INDEX && holds_data(use)) {
            asset->images.items[image].channel = channel;
        }
        *entry = image + 1; // So that a failed load is remembered too, as 0.
    }
    return entry ? *entry - 1 : NO_INDEX;
}

// Takes the options off the front of a map statement. MTL's v runs up, and a texture's runs down.
static void take_map_options(span *rest, texture *map, double *bump_scale, image_channel *channel) {
    double scale[3] = {1, 1, 1};
    double offset[3] = {0, 0, 0};
    double unused[3];
    while (span_among(
        peek_word(*rest),
        "-o -s -t -mm -bm -boost -texres -clamp -blendu -blendv -cc -imfchan -type -colorspace")) {
        span option = take_word(rest);
        if (span_is(option, "-s") || span_is(option, "-o")) {
            take_numbers(rest, span_is(option, "-s") ? scale : offset, 3);
        } else if (span_is(option, "-bm")) {
            take_numbers(rest, bump_scale, 1);
        } else if (span_is(option, "-imfchan")) {
            int place = span_place_among(take_word(rest), "r g b m l");
            *channel = place < 0 ? *channel : (image_channel)(CHANNEL_RED + place);
        } else if (span_among(option, "-t -mm")) {
            take_numbers(rest, unused, 3);
        } else if (span_is(take_word(rest), "on") && span_is(option, "-clamp")) {
            map->wrap[0] = map->wrap[1] = WRAP_CLAMP;
        }
    }
    map->transform[0].x = (float)scale[0];
    map->transform[1].y = (float)scale[1];
    map->transform[2] = (float2){(float)offset[0], (float)(1 - scale[1] - offset[1])};
}

// A name may have a "#" in it, so only one that follows an extension begins a comment.
static span without_comment(span text) {
    span rest = text;
    for (span word = take_word(&rest); !span_is_empty(word); word = take_word(&rest)) {
        if (span_has(word, ".") && span_begins(peek_word(rest), "#")) {
            return (span){text.start, word.end};
        }
    }
    return text;
}

// Blender writes normal maps as bump maps, and older programs write height maps there.
static void read_map(library *file, span keyword, span rest, texture_slot use) {
    struct material *material = file->current.material;
    texture map = make_texture(NO_INDEX);
    double bump_scale = 1;
    image_channel channel = use == OPACITY_TEXTURE ? CHANNEL_COVERAGE : ALL_CHANNELS;
    take_map_options(&rest, &map, &bump_scale, &channel);
    span name = span_unquoted(span_trimmed(without_comment(rest)));
    if (use == OPACITY_TEXTURE) {
        // Loaded in finish_opacity, unless it turns out to be the base colour texture.
        snprintf(file->opacity_name, PATH_MAX, "%.*s", (int)(span_length(name) % PATH_MAX),
                 name.start);
        file->opacity_map = map;
        file->opacity_channel = channel;
    } else if (!span_is_empty(name)) {
        map.image = find_image(file, name, use, use == NORMAL_TEXTURE ? ALL_CHANNELS : channel);
        map.may_be_height = use == NORMAL_TEXTURE && !span_is(keyword, "norm");
        asset_set_texture(file->set->source->asset, material, use, map);
    }
    if (use == NORMAL_TEXTURE) {
        material->factors.normal_scale = (float)fmin(fmax(bump_scale, -100), 100);
    }
}

// Colours are read as sRGB. A single number is a grey.
static bool read_color(span rest, linear_color *color) {
    double rgb[3];
    int count = take_numbers(&rest, rgb, 3);
    if (count > 0) {
        *color = decode_color(color_from_fractions(
            count == 3 ? pvy_xyz(rgb[0], rgb[1], rgb[2]) : pvy_xyz(rgb[0], rgb[0], rgb[0]), 1));
    }
    return count > 0;
}

static void read_statement(library *file, span keyword, span rest) {
    static const texture_slot slots[] = {BASE_TEXTURE,      EMISSION_TEXTURE,  OPACITY_TEXTURE,
                                         ROUGHNESS_TEXTURE, METALNESS_TEXTURE, NORMAL_TEXTURE,
                                         NORMAL_TEXTURE,    NORMAL_TEXTURE};
    definition *current = &file->current;
    surface_parameters *factors = &current->material->factors;
    double *numbers[] = {&current->dissolve, &current->transparency, &current->shininess,
                         &current->roughness};
    float *fractions[] = {&factors->metalness, &factors->clearcoat, &factors->clearcoat_roughness};
    int number = span_place_among(keyword, "d tr ns pr");
    int fraction = span_place_among(keyword, "pm pc pcr");
    int map = span_place_among(keyword, "map_kd map_ke map_d map_pr map_pm norm bump map_bump");
    double value = 0;
    linear_color specular;
    if (number >= 0) {
        take_number(&rest, numbers[number]);
    } else if (fraction >= 0 && take_number(&rest, &value)) {
        *fractions[fraction] = saturate((float)value);
    } else if (map >= 0) {
        read_map(file, keyword, rest, slots[map]);
    } else if (span_is(keyword, "kd") && read_color(rest, &factors->base)) {
        current->material->plain = false;
    } else if (span_is(keyword, "ke")) {
        read_color(rest, &factors->emission);
    } else if (span_is(keyword, "ps") && read_color(rest, &factors->sheen_color)) {
        factors->sheen_roughness = 0.5F;
    } else if (span_is(keyword, "ks") && read_color(rest, &specular)) {
        current->matte = specular[0] + specular[1] + specular[2] == 0;
    } else if (span_among(keyword, "disp map_disp decal map_ks map_ns map_ps") &&
               !span_is_empty(peek_word(rest))) {
        asset_warn(file->set->source->asset, "%.*s textures are not drawn", SPAN_QUOTE(keyword));
    }
}

// "d" takes precedence over "Tr". Exporters disagree on whether 0 or 1 is opaque, so a surface that
// would be invisible is made opaque.
static void finish_opacity(library *file) {
    const definition *current = &file->current;
    struct material *material = current->material;
    double opacity = isnan(current->dissolve) ? 1 - current->transparency : current->dissolve;
    material->factors.base[3] = opacity > 0 && opacity < 1 ? (float)opacity : 1;
    span name = span_of(file->opacity_name);
    struct asset *asset = file->set->source->asset;
    uint32_t as_color = name_map_find(&file->set->color_images, name);
    bool is_base_alpha =
        as_color != NOT_IN_MAP && as_color - 1 == asset_image_in(asset, material, BASE_TEXTURE) &&
        (file->opacity_channel == CHANNEL_COVERAGE || file->opacity_channel == CHANNEL_ALPHA);
    if (!span_is_empty(name) && !is_base_alpha) {
        file->opacity_map.image = find_image(file, name, OPACITY_TEXTURE, file->opacity_channel);
        asset_set_texture(asset, material, OPACITY_TEXTURE, file->opacity_map);
    }
    material->alpha =
        material->factors.base[3] < 1 || !span_is_empty(name) ? ALPHA_BLEND : ALPHA_OPAQUE;
}

// A texture map replaces its factor, which exporters set to black or grey, or omit.
static void finish_definition(library *file) {
    const definition *current = &file->current;
    struct material *material = current->material;
    if (!material) {
        return;
    }
    if (has_texture(material, BASE_TEXTURE)) {
        material->factors.base = (linear_color){1, 1, 1, 1};
        material->plain = false;
    }
    if (has_texture(material, EMISSION_TEXTURE)) {
        material->factors.emission = (linear_color){1, 1, 1, 1};
    }
    if (has_texture(material, METALNESS_TEXTURE)) {
        material->factors.metalness = 1;
    }
    if (has_texture(material, ROUGHNESS_TEXTURE)) {
        material->factors.roughness = 1;
    } else if (!isnan(current->roughness)) {
        material->factors.roughness = saturate((float)current->roughness);
    } else if (current->matte || !isnan(current->shininess)) {
        material->factors.roughness =
            current->matte ? 1 : roughness_from_shininess(current->shininess);
    }
    finish_opacity(file);
}

static void begin_definition(library *file, span name) {
    mtl_set *set = file->set;
    if (set->definition_count++ == 0) {
        snprintf(set->first_defined, sizeof set->first_defined, "%.*s",
                 (int)(span_length(name) % PATH_MAX), name.start);
    }
    uint32_t number = name_map_find(&set->materials, span_trimmed(name));
    uint32_t *owner = number == NOT_IN_MAP ? NULL : &set->libraries.items[number - 1];
    struct material *material = NULL;
    if (owner && (*owner == NO_INDEX || *owner == set->library_count)) {
        *owner = set->library_count;
        material = &set->source->asset->materials.items[number];
    }
    file->current =
        (definition){material, (double)NAN, (double)NAN, (double)NAN, (double)NAN, false};
    file->opacity_name[0] = '\0';
}

bool read_library(mtl_set *set, span name, failure *why) {
    input opened;
    char path[PATH_MAX];
    if (!open_side_file(set->source->side_files, span_unquoted(span_trimmed(name)), &opened, path,
                        why)) {
        return false;
    }
    library file = {.set = set, .rules = set->source->side_files};
    file.rules.named_by = path;
    line_reader lines = {.file = &opened};
    joined_lines joined = {0};
    while (next_statement(&lines, &joined)) {
        span keyword = take_word(&lines.rest);
        if (lines.number == 1 &&
            (span_begins(keyword, "\xff\xfe") || span_begins(keyword, "\xfe\xff"))) {
            record_failure(why, "is UTF-16 text: save it as UTF-8 or ASCII");
        } else if (span_is(keyword, "newmtl")) {
            finish_definition(&file);
            begin_definition(&file, lines.rest);
        } else if (file.current.material) {
            read_statement(&file, keyword, lines.rest);
        }
    }
    finish_definition(&file);
    free(joined.items);
    input_close(&opened);
    set->library_count++;
    return !has_failed(why);
}
