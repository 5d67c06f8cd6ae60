#include "render/backdrop.h"

#include <stdlib.h>

bool backdrop_allocate(struct backdrop *behind, int width, int height) {
    size_t starts[MOST_BACKDROP_LEVELS + 1] = {0};
    *behind = (struct backdrop){0};
    for (int level = 0; width >> level > 0 || height >> level > 0; level++) {
        light_map *map = &behind->levels[behind->level_count++];
        map->width = width >> level > 0 ? width >> level : 1;
        map->height = height >> level > 0 ? height >> level : 1;
        starts[level + 1] = starts[level] + (size_t)map->width * (size_t)map->height;
    }
    behind->storage = calloc(starts[behind->level_count] + 1, sizeof(linear_color));
    for (int level = 0; behind->storage && level < behind->level_count; level++) {
        behind->levels[level].texels = behind->storage + starts[level];
    }
    return behind->storage != NULL;
}

static linear_color level_at(const light_map *map, float u, float v) {
    return light_map_at(map, u * (float)map->width - 0.5F, v * (float)map->height - 0.5F);
}

void backdrop_make_mipmaps(struct backdrop *behind) {
    for (const light_map *map = behind->levels + 1; map < behind->levels + behind->level_count;
         map++) {
        linear_color *texel = behind->storage + (map->texels - behind->storage);
        for (int row = 0; row < map->height; row++) {
            for (int column = 0; column < map->width; column++) {
                *texel++ = level_at(map - 1, ((float)column + 0.5F) / (float)map->width,
                                    ((float)row + 0.5F) / (float)map->height);
            }
        }
    }
}

linear_color backdrop_at(const struct backdrop *behind, float u, float v, float level) {
    if (!(level > 0) || level >= (float)(behind->level_count - 1)) {
        return level_at(&behind->levels[level > 0 ? behind->level_count - 1 : 0], u, v);
    }
    const light_map *finer = &behind->levels[(int)level];
    linear_color sharp = level_at(finer, u, v);
    return sharp + (level_at(finer + 1, u, v) - sharp) * (level - (float)(int)level);
}
