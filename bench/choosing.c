// What it costs to find a model's outliers, up axis and best view, on one thread.
#include "base/array.h"
#include "measure.h"
#include "pivotry/pivotry.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 15 };

typedef enum layout { INDEXED, UNINDEXED, CLOUD } layout;

typedef struct trial {
    const char *label;
    size_t count; // Of primitives, nearly.
    size_t layers, strays;
    layout form;
    bool turned, doubles;
} trial;

static const trial trials[] = {
    {"1,000 triangles", 1000, .layers = 1},
    {"100,000 triangles", 100000, .layers = 1},
    {"1M triangles", 1000000, .layers = 1},
    {"10M triangles", 10000000, .layers = 1},
    {"10M triangles, with no indices", 10000000, .layers = 1, .form = UNINDEXED},
    {"100,000 points", 100000, .layers = 1, .form = CLOUD},
    {"10M points", 10000000, .layers = 1, .form = CLOUD},
    {"worst: 10M points, 3 of them strays", 10000000, .layers = 1, .strays = 3, .form = CLOUD},
    {"worst: 10M points, 1% of them haze", 10000000, .layers = 1, .strays = 100000, .form = CLOUD},
    {"worst: 10M triangles, one a stray", 10000000, .layers = 1, .strays = 1, .form = UNINDEXED},
    {"worst: 10M triangles, under a rotation", 10000000, .layers = 1, .turned = true},
    {"worst: 10M triangles, in doubles", 10000000, .layers = 1, .doubles = true},
    {"worst: 1M triangles in 100 layers", 1000000, .layers = 100}};

// Rings within rings, each a square grid of `side` by `side` vertices.
static pvy_vec3 ring_point(const trial *model, size_t side, size_t vertex) {
    size_t layer = vertex / (side * side);
    size_t row = vertex / side % side;
    double around = 2 * PVY_PI * (double)(vertex % side) / (double)(side - 1);
    double across = 2 * PVY_PI * (double)row / (double)(side - 1);
    double tube = 0.4 * (1 - 0.5 * (double)layer / (double)model->layers);
    double reach = 1 + tube * cos(across);
    return pvy_xyz(reach * cos(around), tube * sin(across), reach * sin(around));
}

static size_t corner_vertex(size_t side, size_t corner) {
    const size_t steps[6] = {0, side, 1, 1, side, side + 1};
    size_t square = corner / 6;
    size_t row = square / (side - 1);
    return (row + row / (side - 1)) * side + square % (side - 1) + steps[corner % 6];
}

static void store(const trial *model, void *vertices, size_t place, pvy_vec3 point) {
    const double coordinates[3] = {point.x, point.y, point.z};
    for (size_t axis = 0; axis < 3; axis++) {
        if (model->doubles) {
            ((double *)vertices)[3 * place + axis] = coordinates[axis];
        } else {
            ((float *)vertices)[3 * place + axis] = (float)coordinates[axis];
        }
    }
}

// The two `buffers` must be freed.
static pvy_mesh make_mesh(const trial *model, void *buffers[2]) {
    size_t squares = model->count / model->layers / (model->form == CLOUD ? 1 : 2);
    size_t side = (size_t)sqrt((double)squares) + 1;
    size_t corners = 6 * (side - 1) * (side - 1) * model->layers;
    size_t count = model->form == UNINDEXED ? corners : side * side * model->layers;
    void *vertices = calloc(3 * count, model->doubles ? sizeof(double) : sizeof(float));
    uint32_t *indices = model->form == INDEXED ? calloc(corners, sizeof *indices) : NULL;
    buffers[0] = vertices;
    buffers[1] = indices;
    for (size_t i = 0; vertices && i < count; i++) {
        size_t vertex = model->form == UNINDEXED ? corner_vertex(side, i) : i;
        store(model, vertices, i, ring_point(model, side, vertex));
    }
    for (size_t i = 0; indices && i < corners; i++) {
        indices[i] = (uint32_t)corner_vertex(side, i);
    }
    size_t stray_vertices = model->strays * (model->form == CLOUD ? 1 : 3);
    for (size_t i = 0; vertices && i < stray_vertices; i++) {
        pvy_vec3 anywhere = pvy_xyz(drand48() - 0.5, drand48() - 0.5, drand48() - 0.5);
        store(model, vertices, i, pvy_scale(anywhere, 40));
    }
    pvy_point_set set =
        model->doubles ? pvy_double_points(vertices, count) : pvy_float_points(vertices, count);
    return model->form == CLOUD ? pvy_point_cloud(set)
                                : pvy_triangle_mesh(set, indices, corners / 3);
}

enum { READ, OUTLIERS, CHOICES, WORK_COUNT };

// False if a call fails, or finds other outliers than the model has.
static bool time_each(pvy_mesh mesh, bool has_strays, void *scratch, double *seconds[WORK_COUNT]) {
    pvy_inliers inliers;
    pvy_shape shape;
    pvy_vec3 up;
    pvy_camera camera = pvy_default_camera();
    double start = seconds_now();
    volatile uint32_t sum =
        read_plainly(mesh.vertices.data, mesh.vertices.count * mesh.vertices.stride / 4) +
        read_plainly(mesh.indices, mesh.indices ? 3 * mesh.count : 0);
    (void)sum;
    double read = seconds_now();
    bool done = pvy_find_inliers(&mesh, 1, scratch, pvy_scratch_size(), &inliers) == PVY_OK;
    double found = seconds_now();
    mesh.vertices.inliers = &inliers;
    done = done && pvy_measure_shape(&mesh, 1, scratch, pvy_scratch_size(), &shape) == PVY_OK &&
           pvy_choose_up(&shape, NULL, &up, NULL) == PVY_OK &&
           pvy_set_world_up(&camera, up) == PVY_OK &&
           pvy_set_best_view(&camera, &shape, NULL) == PVY_OK;
    *seconds[CHOICES] = seconds_now() - found;
    *seconds[OUTLIERS] = found - read;
    *seconds[READ] = read - start;
    return done && inliers.has_outliers == has_strays;
}

static void measure_trial(const trial *model, void *scratch) {
    static const pvy_mat4 rotation = {
        {0.36, 0.48, -0.8, 0, -0.8, 0.6, 0, 0, 0.48, 0.64, 0.6, 0, 0, 0, 0, 1}};
    void *buffers[2];
    pvy_mesh mesh = make_mesh(model, buffers);
    mesh.vertices.transform = model->turned ? &rotation : NULL;
    double seconds[WORK_COUNT][RUNS];
    for (int run = 0; run < RUNS; run++) {
        double *places[] = {&seconds[READ][run], &seconds[OUTLIERS][run], &seconds[CHOICES][run]};
        if (!time_each(mesh, model->strays > 0, scratch, places)) {
            fprintf(stderr, "bench: wrong result for %s\n", model->label);
            exit(1);
        }
    }
    double ms[WORK_COUNT];
    for (int work = 0; work < WORK_COUNT; work++) {
        ms[work] = 1e3 * median(seconds[work], RUNS);
    }
    double ratio = (ms[OUTLIERS] + ms[CHOICES]) / (5 + 2 * ms[READ]);
    printf("| %s | %.2f ms | %.1f ms | %.1f ms | %.2f |\n", model->label, ms[READ], ms[OUTLIERS],
           ms[CHOICES], ratio);
    free(buffers[0]);
    free(buffers[1]);
}

void measure_choosing(void) {
    void *scratch = malloc(pvy_scratch_size());
    begin_table("model | one read | outliers | up and best view | both, over 5 ms and two reads");
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        measure_trial(&trials[i], scratch);
    }
    free(scratch);
}
