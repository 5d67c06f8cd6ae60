// Large sets of floats are screened in single precision, which must never change an answer.
#include "check.h"
#include "random.h"

#include "../../src/camera/kernels.h"

enum { MANY = 9000, WIDEST = 5 };

static pvy_vec3 points[MANY];
static float singles[MANY * WIDEST];

// Fills `singles` with a shape, and `points` with exactly the same values.
static pvy_point_set make_floats_and_doubles(int trial, double scale) {
    size_t width = trial % 3 ? 3 : WIDEST;
    int count = MANY - random_below(600);
    random_shape(points, count, scale, pvy_scale(random_point(), trial % 4 ? scale : 100 * scale));
    for (int i = 0; i < count; i++) {
        // Half the shapes drift along the buffer, as a mesh's vertices do.
        float *point = &singles[(size_t)i * width];
        point[0] = (float)(points[i].x + (trial % 2 ? 9 * scale * i / count : 0));
        point[1] = (float)points[i].y;
        point[2] = (float)points[i].z;
        if (random_below(2000) == 0) {
            point[0] *= 50;
            point[1 + random_below(2)] = random_below(2) ? NAN : INFINITY;
        }
        points[i] = pvy_xyz(point[0], point[1], point[2]);
    }
    pvy_point_set set = pvy_float_points(singles, (size_t)count);
    set.stride = width * sizeof(float);
    return set;
}

static void floats_get_the_bounds_and_fits_of_doubles(void) {
    for (int trial = 0; trial < 150; trial++) {
        double scale = random_scale();
        pvy_point_set screened = make_floats_and_doubles(trial, scale);
        pvy_point_set exact = pvy_double_points(&points[0].x, screened.count);
        pvy_camera placement = random_camera(scale);
        pvy_mat4 transform = pvy_view_matrix(&placement);
        screened.transform = exact.transform = trial % 5 < 2 ? &transform : NULL;

        pvy_box boxes[2];
        CHECK_OK(pvy_bounding_box(&screened, 1, &boxes[0]));
        CHECK_OK(pvy_bounding_box(&exact, 1, &boxes[1]));
        CHECK_POINT(boxes[0].min, boxes[1].min, 1e-12 * scale);
        CHECK_POINT(boxes[0].max, boxes[1].max, 1e-12 * scale);
        pvy_sphere spheres[2];
        CHECK_OK(pvy_bounding_sphere(&screened, 1, &spheres[0]));
        CHECK_OK(pvy_bounding_sphere(&exact, 1, &spheres[1]));
        CHECK_NEAR(spheres[0].radius, spheres[1].radius, 1e-11 * scale);

        pvy_camera first = random_camera(scale);
        pvy_camera second = first;
        pvy_fit_kind kind = trial % 7 < 4 ? PVY_FIT_TIGHT : PVY_FIT_TURNTABLE;
        CHECK_OK(pvy_fit(&first, kind, &screened, 1, NULL));
        CHECK_OK(pvy_fit(&second, kind, &exact, 1, NULL));
        CHECK_POINT(first.eye, second.eye, 1e-9 * (second.distance + scale));
    }
}

static pvy_row random_row(void) {
    pvy_vec3 weights = random_point();
    pvy_row row = {{(float)weights.x, (float)weights.y, (float)weights.z},
                   (float)random_fraction()};
    return row;
}

static void the_fastest_kernels_equal_the_portable_ones(void) {
    const pvy_kernels *kernels[2] = {&pvy_portable_kernels, pvy_fastest_kernels()};
    for (int trial = 0; trial < 100; trial++) {
        pvy_point_set set = make_floats_and_doubles(trial, random_scale());
        const char *bytes = (const char *)set.data;
        singles[random_below(3 * PVY_CHUNK_SIZE)] = NAN;
        const pvy_row rows[3] = {random_row(), random_row(), random_row()};
        pvy_columns columns[2];
        kernels[0]->deinterleave(bytes, set.stride, bytes, &columns[0]);
        kernels[1]->deinterleave(bytes, set.stride, bytes, &columns[1]);
        CHECK(same_bytes(columns[0].values, columns[1].values, sizeof columns[0].values));
        for (int axis = 0; axis < 3; axis++) {
            CHECK(columns[0].low[axis] == columns[1].low[axis] &&
                  columns[0].high[axis] == columns[1].high[axis]);
        }
        CHECK(kernels[0]->max_dot(columns, rows) == kernels[1]->max_dot(columns, rows));
        CHECK(kernels[0]->max_squared_length(columns, rows) ==
              kernels[1]->max_squared_length(columns, rows));
    }
}

int main(void) {
    RUN(floats_get_the_bounds_and_fits_of_doubles);
    RUN(the_fastest_kernels_equal_the_portable_ones);
    return finish_tests();
}
