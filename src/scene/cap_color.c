#include "scene/cap_color.h"

enum { SAMPLES = 64, TOLERATED_CLASHES = 3, MOST_SAMPLED_INSTANCES = 16 };
static const double least_difference = 0.45;

// None is near the window's amber for a selection, or its magenta for a fault.
static const rgba8 palette[] = {{214, 78, 58, 255},  {40, 128, 214, 255}, {70, 168, 74, 255},
                                {134, 84, 204, 255}, {196, 190, 40, 255}, {20, 168, 164, 255},
                                {150, 88, 40, 255}};

static const instance *first_instance_from(const draw_list *list, uint32_t part) {
    const instance *first = list->instances.items;
    for (size_t count = list->instances.count; count > 1; count -= count / 2) {
        first += first[count / 2 - 1].part < part ? count / 2 : 0;
    }
    return first;
}

// A texture is sampled all over, in a small mipmap, wherever the mesh lies on it.
static linear_color sample_color(const draw_list *list, const struct mesh *mesh, size_t sample) {
    size_t corner = sample * mesh_corner_count(mesh) / SAMPLES;
    const struct material *material = &list->materials[mesh_find_submesh(mesh, corner)->material];
    linear_color color = material->factors.base;
    size_t index = mesh_index(mesh, COLOR, corner);
    if (index < mesh->colors.count && is_color(mesh->colors.items[index])) {
        linear_color own = decode_color(mesh->colors.items[index]);
        color = material->tinted ? color * own : own;
    }
    if (has_texture(material, BASE_TEXTURE)) {
        const bitmap *image = &list->images[list->textures[material->textures[BASE_TEXTURE]].image];
        if (image->level_count > 0) {
            const image_level *small =
                &image->levels[image->level_count > 4 ? image->level_count - 4 : 0];
            color *= decode_color(small->pixels[sample % (size_t)(small->width * small->height)]);
        }
    }
    // Velvet and lamps are often black but for these.
    color += material->factors.sheen_color;
    return has_texture(material, EMISSION_TEXTURE) ? color : color + material->factors.emission;
}

// Shading changes a colour's brightness, so that is taken out. What is nearly black stays dark.
static pvy_vec3 chromaticity(rgba8 color) {
    return pvy_scale(pvy_xyz(color.r, color.g, color.b),
                     1 / fmax(fmax(color.r, color.g), fmax(color.b, 50)));
}

// Adds to each colour of the palette the samples of the mesh that are near it.
static void count_clashes(const draw_list *list, const struct mesh *mesh, int *clashes) {
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        pvy_vec3 own = chromaticity(encode_color(sample_color(list, mesh, sample)));
        for (size_t i = 0; i < COUNT_OF(palette); i++) {
            clashes[i] +=
                pvy_length(pvy_subtract(own, chromaticity(palette[i]))) < least_difference ? 1 : 0;
        }
    }
}

// Stepping by three passes over the colours of the neighbouring parts.
rgba8 cap_color(const draw_list *list, uint32_t part) {
    int clashes[COUNT_OF(palette)] = {0};
    const instance *first = first_instance_from(list, part);
    for (const instance *placed = first;
         placed < list->instances.items + list->instances.count &&
         placed < first + MOST_SAMPLED_INSTANCES && placed->part == first->part;
         placed++) {
        count_clashes(list, draw_list_mesh(list, placed->mesh), clashes);
    }
    size_t best = part % COUNT_OF(palette);
    for (size_t i = 1; i < COUNT_OF(palette) && clashes[best] > TOLERATED_CLASHES; i++) {
        size_t choice = (part + 3 * i) % COUNT_OF(palette);
        best = clashes[choice] < clashes[best] ? choice : best;
    }
    return palette[best];
}
