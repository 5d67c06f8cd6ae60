#include "image/reducer.h"

// Where a cell begins, when `size` texels are shared among `cells`.
static int cell_start(int cell, int cells, int size) {
    return (int)((int64_t)cell * size / cells);
}

void reduce_row(reducer *filter, const rgba8 *row, int y, int width, int height) {
    const bitmap *image = filter->image;
    const image_level *level = image->levels;
    uint8_t common_alpha = 255;
    for (int column = 0, x = 0; column < level->width; column++) {
        // Each row has a sum of its own, since floats cannot count all the texels of a large cell.
        texel_sum part = {0};
        for (int end = cell_start(column + 1, level->width, width); x < end; x++) {
            add_texel(&part, image, row[x]);
            common_alpha &= row[x].a;
        }
        texel_sum *sum = &filter->sums[column];
        *sum = (texel_sum){sum->color + part.color, sum->weight + part.weight,
                           sum->alpha + part.alpha, sum->count + part.count};
    }
    filter->has_alpha |= common_alpha < 255;
    int cell = (int)(((int64_t)(y + 1) * level->height - 1) / height);
    if (y + 1 == cell_start(cell + 1, level->height, height)) {
        for (int column = 0; column < level->width; column++) {
            level->pixels[(ptrdiff_t)cell * level->width + column] =
                mean_texel(&filter->sums[column], image);
            filter->sums[column] = (texel_sum){0};
        }
    }
}
