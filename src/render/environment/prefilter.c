// Convolving a panorama with GGX lobes. Random samples would turn a sun into speckles. So each
// texel sums the whole panorama, through a quadtree whose cells are finest where the lobe is steep.
#include "base/workers.h"
#include "render/environment/environment.h"
#include "render/shaders/common.h"

#include <stdlib.h>

// The tree's leaves are 512 x 256, and its roots 8 x 4.
enum { TREE_DEPTH = 7, ROOT_COLUMNS = 8, ROOT_ROWS = 4 };

typedef struct tree_cell {
    vec4 flux;   // Radiance times solid angle, and the solid angle in the fourth lane.
    vec3 center; // Its direction, weighted by luminance so that a small light stays in its place.
} tree_cell;

typedef struct prefiltering {
    const light_map *panorama;
    tree_cell *tree[TREE_DEPTH];
    struct environment *result;
    int level; // That is being made.
} prefiltering;

// The mean over a rectangle of this size, by enough bilinear taps to miss no texel. All are
// fractions of the panorama.
static linear_color panorama_mean(const light_map *panorama, double u, double v, double width,
                                  double height) {
    int columns = (int)ceil(width * panorama->width - 0.01);
    int rows = (int)ceil(height * panorama->height - 0.01);
    columns = columns > 0 ? columns : 1;
    rows = rows > 0 ? rows : 1;
    linear_color sum = {0};
    for (int row = 0; row < rows; row++) {
        double y = (v + height * ((row + 0.5) / rows - 0.5)) * panorama->height - 0.5;
        for (int column = 0; column < columns; column++) {
            double x = u + width * ((column + 0.5) / columns - 0.5);
            sum +=
                light_map_at(panorama, (float)((x - floor(x)) * panorama->width - 0.5), (float)y);
        }
    }
    return sum / (float)(columns * rows);
}

static void fill_leaf_row(void *context, size_t row, int worker) {
    (void)worker;
    const prefiltering *work = context;
    const int columns = ROOT_COLUMNS << (TREE_DEPTH - 1);
    const int rows = ROOT_ROWS << (TREE_DEPTH - 1);
    double v = ((double)row + 0.5) / rows;
    double ring = sin(PVY_PI * v);
    for (int column = 0; column < columns; column++) {
        double u = (column + 0.5) / columns;
        double around = 2 * PVY_PI * (u - 0.5);
        linear_color mean = panorama_mean(work->panorama, u, v, 1.0 / columns, 1.0 / rows);
        work->tree[TREE_DEPTH - 1][row * (size_t)columns + (size_t)column] = (tree_cell){
            with_alpha(mean, 1) * (float)ring,
            vec3((float)(ring * cos(around)), (float)cos(PVY_PI * v), (float)(ring * sin(around)))};
    }
}

static void fill_parents(const tree_cell *children, tree_cell *parents, int depth) {
    int columns = ROOT_COLUMNS << depth;
    for (int i = 0; i < columns * (ROOT_ROWS << depth); i++) {
        tree_cell sum = {{0}, {0}};
        for (int quarter = 0; quarter < 4; quarter++) {
            const tree_cell *child = &children[(i / columns * 2 + quarter / 2) * 2 * columns +
                                               i % columns * 2 + quarter % 2];
            sum.flux += child->flux;
            sum.center += child->center * (luminance(child->flux) + 1e-9F * child->flux[3]);
        }
        parents[i] = (tree_cell){
            sum.flux, unit_vector(sum.center / (luminance(sum.flux) + 1e-9F * sum.flux[3]))};
    }
}

// The lobe is D(h) n.l with the view along the normal, as the split sum takes it.
// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than the tree.
static vec4 sum_cell(const prefiltering *work, vec3 axis, float alpha_squared, int depth,
                     int column, int row) {
    const tree_cell *cell = &work->tree[depth][row * (ROOT_COLUMNS << depth) + column];
    float cosine = dot(cell->center, axis);
    float size = (float)(2 * PVY_PI) / (float)(ROOT_COLUMNS << depth);
    float denominator = 1 + (1 + cosine) / 2 * (alpha_squared - 1);
    if (cosine < -size) {
        return gray(0);
    }
    // Twice the denominator's root is about the angle over which the lobe changes here.
    if (depth + 1 == TREE_DEPTH || (depth > 1 && squared(size) < 0.4F * denominator)) {
        return cell->flux * (max(cosine, 0.0F) / squared(denominator));
    }
    vec4 sum = gray(0);
    for (int quarter = 0; quarter < 4; quarter++) {
        sum += sum_cell(work, axis, alpha_squared, depth + 1, 2 * column + quarter % 2,
                        2 * row + quarter / 2);
    }
    return sum;
}

static linear_color convolve(const prefiltering *work, pvy_vec3 direction) {
    vec3 axis = vec3((float)direction.x, (float)direction.y, (float)direction.z);
    float alpha_squared = squared(squared((float)work->level / (ENVIRONMENT_LEVELS - 1)));
    vec4 sum = gray(0);
    for (int root = 0; root < ROOT_COLUMNS * ROOT_ROWS; root++) {
        sum += sum_cell(work, axis, alpha_squared, 0, root % ROOT_COLUMNS, root / ROOT_COLUMNS);
    }
    return sum / sum[3];
}

static linear_color mirror(const light_map *panorama, pvy_vec3 direction, int side) {
    double u = 0.5 + atan2(direction.z, direction.x) / (2 * PVY_PI);
    return panorama_mean(panorama, u, acos(direction.y) / PVY_PI, 0.5 / side, 1.0 / side);
}

static void fill_level_row(void *context, size_t row, int worker) {
    (void)worker;
    const prefiltering *work = context;
    const light_map *level = &work->result->levels[work->level];
    linear_color *texels = work->result->storage + (level->texels - work->result->storage);
    for (int column = 0; column < level->width; column++) {
        pvy_vec3 direction = octahedral_direction(column, (int)row, level->width);
        texels[row * (size_t)level->width + (size_t)column] =
            work->level == 0 ? mirror(work->panorama, direction, level->width)
                             : convolve(work, direction);
    }
}

static struct environment *allocate_levels(int sharpest_side) {
    // Odd sides put texels on the octahedron's edges, where the map bends.
    const int sides[ENVIRONMENT_LEVELS] = {sharpest_side, 129, 97, 65, 33, 33, 33, 33, 33};
    size_t starts[ENVIRONMENT_LEVELS + 1] = {0};
    for (int i = 0; i < ENVIRONMENT_LEVELS; i++) {
        starts[i + 1] = starts[i] + (size_t)sides[i] * (size_t)sides[i];
    }
    struct environment *light = malloc(sizeof *light);
    linear_color *storage = light ? calloc(starts[ENVIRONMENT_LEVELS], sizeof *storage) : NULL;
    if (!storage) {
        free(light);
        return NULL;
    }
    light->storage = storage;
    for (int i = 0; i < ENVIRONMENT_LEVELS; i++) {
        light->levels[i] = (light_map){sides[i], sides[i], storage + starts[i]};
    }
    return light;
}

struct environment *environment_create(const light_map *panorama, int sharpest_side, int threads) {
    const size_t roots = (size_t)ROOT_COLUMNS * ROOT_ROWS;
    tree_cell *cells = calloc((roots << 2 * TREE_DEPTH) / 3, sizeof *cells);
    prefiltering work = {panorama, {cells}, cells ? allocate_levels(sharpest_side) : NULL, 0};
    if (work.result) {
        for (int depth = 1; depth < TREE_DEPTH; depth++) {
            work.tree[depth] = work.tree[depth - 1] + (roots << 2 * (depth - 1));
        }
        run_tasks(threads, ROOT_ROWS << (TREE_DEPTH - 1), fill_leaf_row, &work);
        for (int depth = TREE_DEPTH - 2; depth >= 0; depth--) {
            fill_parents(work.tree[depth + 1], work.tree[depth], depth);
        }
        for (; work.level < ENVIRONMENT_LEVELS; work.level++) {
            run_tasks(threads, (size_t)work.result->levels[work.level].width, fill_level_row,
                      &work);
        }
    }
    free(cells);
    return work.result;
}

void environment_free(struct environment *light) {
    if (light) {
        free(light->storage);
    }
    free(light);
}
