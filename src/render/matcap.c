#include "render/matcap.h"

#include "render/surface.h"

#include <stdlib.h>

matcap *matcap_create(const look *style, const struct material *material) {
    matcap *made = malloc(sizeof *made);
    if (!made) {
        return NULL;
    }
    made->material = material;
    made->table = (light_map){MATCAP_SIDE, MATCAP_SIDE, made->texels};
    for (int i = 0; i < MATCAP_SIDE * MATCAP_SIDE; i++) {
        pvy_vec3 normal = octahedral_direction(i % MATCAP_SIDE, i / MATCAP_SIDE, MATCAP_SIDE);
        fragment shaded =
            shade_uniform(style, material, WITH_LIGHT, material->factors.base, to_vec3(normal));
        made->texels[i] = shaded.color;
        if (normal.z == 1) {
            made->occludable = occludable_of(shaded.surface);
        }
    }
    return made;
}
