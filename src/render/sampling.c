#include "render/sampling.h"

static pvy_vec2 apply_linear_transform(const texture *map, float2 uv) {
    const float2 *axes = map->transform;
    return pvy_xy((double)(axes[0].x * uv.x + axes[1].x * uv.y),
                  (double)(axes[0].y * uv.x + axes[1].y * uv.y));
}

// Wraps or clamps a coordinate to [0, 1], or to [0, 2] for mirrored repeat. NaN gives 0.
static double wrap_coordinate(double coordinate, wrap_mode wrap) {
    if (coordinate >= 0 && coordinate < 1) {
        return coordinate;
    }
    double period = wrap == WRAP_MIRROR ? 2 : 1;
    coordinate -= wrap == WRAP_CLAMP || wrap == WRAP_NONE ? 0 : period * floor(coordinate / period);
    coordinate = coordinate > 0 ? coordinate : 0;
    return coordinate < period ? coordinate : period;
}

// The index is at most one texel outside the range of wrap_coordinate.
static inline int wrap_index(int index, int size, wrap_mode wrap) {
    if (index >= 0 && index < size) {
        return index;
    }
    if (wrap == WRAP_REPEAT) {
        return index < 0 ? size - 1 : 0;
    }
    index = wrap == WRAP_MIRROR && index >= size ? 2 * size - 1 - index : index;
    if (index < 0) {
        return 0;
    }
    return index < size ? index : size - 1;
}

static linear_color texel_at(const bitmap *source, const image_level *level, const texture *map,
                             int x, int y) {
    ptrdiff_t row = wrap_index(y, level->height, map->wrap[1]);
    return image_texel(
        source, level->pixels[row * level->width + wrap_index(x, level->width, map->wrap[0])]);
}

static linear_color bilinear(const bitmap *source, int level_number, const texture *map,
                             pvy_vec2 uv) {
    const image_level *level = &source->levels[level_number];
    // Offset by +0.5 rather than -0.5, so that the cast rounds down. `x` and `y` are then the right
    // and lower texels of the four.
    double across = uv.x * level->width + 0.5;
    double down = uv.y * level->height + 0.5;
    int x = (int)across;
    int y = (int)down;
    float right = (float)(across - x);
    float lower = (float)(down - y);
    const rgba8 *pixels = level->pixels;
    const rgba8 *above =
        pixels + (ptrdiff_t)wrap_index(y - 1, level->height, map->wrap[1]) * level->width;
    const rgba8 *below =
        pixels + (ptrdiff_t)wrap_index(y, level->height, map->wrap[1]) * level->width;
    int before = wrap_index(x - 1, level->width, map->wrap[0]);
    int after = wrap_index(x, level->width, map->wrap[0]);
    linear_color upper_mix = image_texel(source, above[before]) * (1 - right) +
                             image_texel(source, above[after]) * right;
    linear_color lower_mix = image_texel(source, below[before]) * (1 - right) +
                             image_texel(source, below[after]) * right;
    return upper_mix * (1 - lower) + lower_mix * lower;
}

static double squared_texels(const image_level *level, pvy_vec2 step) {
    return step.x * step.x * level->width * level->width +
           step.y * step.y * level->height * level->height;
}

linear_color sample_texture(const bitmap *images, const texture *map, const footprint *lookup) {
    const bitmap *source = &images[map->image];
    const image_level *full = &source->levels[0];
    pvy_vec2 uv = apply_linear_transform(map, lookup->uv);
    uv = pvy_xy(uv.x + (double)map->transform[2].x, uv.y + (double)map->transform[2].y);
    if ((map->wrap[0] == WRAP_NONE && fabs(uv.x - 0.5) > 0.501) ||
        (map->wrap[1] == WRAP_NONE && fabs(uv.y - 0.5) > 0.501)) {
        return (linear_color){1, 1, 1, 0};
    }
    uv = pvy_xy(wrap_coordinate(uv.x, map->wrap[0]), wrap_coordinate(uv.y, map->wrap[1]));
    double across = squared_texels(full, apply_linear_transform(map, lookup->ddx));
    double down = squared_texels(full, apply_linear_transform(map, lookup->ddy));
    float level = log2f((float)(across > down ? across : down)) / 2;
    if (!(level > 0)) {
        return map->nearest ? texel_at(source, full, map, (int)(uv.x * full->width),
                                       (int)(uv.y * full->height))
                            : bilinear(source, 0, map, uv);
    }
    int last = source->level_count - 1;
    if (level >= (float)last) {
        return bilinear(source, last, map, uv);
    }
    int finer = (int)level;
    float t = level - (float)finer;
    return bilinear(source, finer, map, uv) * (1 - t) + bilinear(source, finer + 1, map, uv) * t;
}
