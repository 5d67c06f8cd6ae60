// What the editor edits: a yard of blocks, with a 20 mm bolt and a cart that drives round it.
#ifndef EDITOR_SCENE_H
#define EDITOR_SCENE_H

#include <pivotry/pivotry.h>

enum { NO_BLOCK = -1, CART = 0, BLOCK_COUNT = 8, GRID_REACH = 60 /* metres */ };

typedef struct block {
    pvy_box box;
    pvy_vec3 color;
} block;

typedef struct scene {
    block blocks[BLOCK_COUNT];
    pvy_box bounds; // Of the blocks, wherever the cart goes.
    int selected;   // Or NO_BLOCK.
} scene;

scene make_scene(void);

void drive_cart(scene *yard, double time);

// The nearest block under a pixel and its depth, or NO_BLOCK.
int pick_block(const scene *yard, const pvy_camera *camera, pvy_vec2 pixel, double *depth);

#endif
