#include "render/matcap.h"

#include "render/light_map.h"
#include "render/surface.h"

#include <stdlib.h>

static fragment shade_normal(const look *style, const struct material *material, pvy_vec3 normal) {
    return shade_uniform(style, material, WITH_LIGHT, material->factors.base, to_vec3(normal));
}

int matcap_add(matcap_set *set, const look *style, const struct material *material) {
    linear_color *texels =
        reallocarray(set->texels, (size_t)set->count + 2, MATCAP_TEXELS * sizeof *texels);
    if (!texels) {
        return NO_MATCAP;
    }
    set->texels = texels;
    set->texels[NO_MATCAP] = (linear_color){0};
    set->materials[++set->count] = material;
    set->marks[set->count] = shade_normal(style, material, pvy_xyz(0, 0, 1)).surface & ~0xffffff;
    return set->count;
}

void matcap_fill_row(const matcap_set *set, const look *style, size_t number) {
    size_t matcap = 1 + number / MATCAP_SIDE;
    linear_color *texels = &set->texels[(number + MATCAP_SIDE) * MATCAP_SIDE];
    for (int column = 0; column < MATCAP_SIDE; column++) {
        pvy_vec3 normal = octahedral_direction(column, (int)(number % MATCAP_SIDE), MATCAP_SIDE);
        texels[column] = shade_normal(style, set->materials[matcap], normal).color;
    }
}
