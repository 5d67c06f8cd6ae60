// The lookups that the shared code of the screen-space effects makes. The CPU has them in
// render/kernels/cells.h and render/samplers.h.

// Their rows run from the top, and they have a border of empty cells.
uniform sampler2D cell_depths, raw_cells;

#define grid_cell ivec2

float cell_depth(grid_cell cell, int x, int y) {
    return texelFetch(cell_depths, cell + ivec2(x, y), 0).r;
}

float cell_occlusion(grid_cell cell, int x, int y) {
    return texelFetch(raw_cells, cell + ivec2(x, y), 0).r;
}

#define shadow_sampler sampler2D

float sample_shadow(shadow_sampler map, float u, float v) {
    return textureLod(map, table_point(vec2(u, v), float(textureSize(map, 0).x)), 0.0).a;
}
