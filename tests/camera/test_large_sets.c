// Large sets are screened in single precision, which must never change an answer.
#include "check.h"
#include "random.h"

#include "../../src/camera/kernels.h"

enum { MANY = 9000, WIDEST = 5, PIECE_SIZE = 200, MOST_PIECES = MANY / PIECE_SIZE };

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

// Gives the doubles more digits than a float has, at map coordinates in some trials. Many of them
// then differ by less than a float's step.
static pvy_point_set refine_doubles(int trial, size_t count, double scale) {
    pvy_vec3 offset = pvy_scale(random_point(), trial % 4 == 1 ? 1e6 * scale : 0);
    for (size_t i = 0; i < count; i++) {
        pvy_vec3 coarse = i % 3 ? points[i] : points[i % 60];
        points[i] = pvy_add_scaled(pvy_add(coarse, offset), random_point(), 1e-8 * scale);
    }
    return pvy_double_points(&points[0].x, count);
}

// Sets shorter than a chunk are not screened.
static size_t split_up(pvy_point_set whole, pvy_point_set pieces[MOST_PIECES]) {
    size_t count = 0;
    for (size_t first = 0; first < whole.count; first += PIECE_SIZE, count++) {
        pieces[count] = whole;
        pieces[count].data = (const char *)whole.data + first * whole.stride;
        pieces[count].count = whole.count - first < PIECE_SIZE ? whole.count - first : PIECE_SIZE;
    }
    return count;
}

static void screening_changes_no_bounds_or_fits(void) {
    for (int trial = 0; trial < 220; trial++) {
        double scale = random_scale();
        pvy_point_set screened = make_floats_and_doubles(trial, scale);
        screened = trial % 11 < 5 ? refine_doubles(trial, screened.count, scale) : screened;
        pvy_camera placement = random_camera(scale);
        pvy_mat4 transform = pvy_view_matrix(&placement);
        screened.transform = trial % 5 < 2 ? &transform : NULL;
        pvy_point_set exact[MOST_PIECES];
        size_t pieces = split_up(screened, exact);

        pvy_box boxes[2];
        CHECK_OK(pvy_bounding_box(&screened, 1, &boxes[0]));
        CHECK_OK(pvy_bounding_box(exact, pieces, &boxes[1]));
        double rounding = 1e-14 * pvy_length(boxes[1].max);
        CHECK_POINT(boxes[0].min, boxes[1].min, screened.transform ? 1e-12 * scale : 0);
        CHECK_POINT(boxes[0].max, boxes[1].max, screened.transform ? 1e-12 * scale : 0);
        pvy_sphere spheres[2];
        CHECK_OK(pvy_bounding_sphere(&screened, 1, &spheres[0]));
        CHECK_OK(pvy_bounding_sphere(exact, pieces, &spheres[1]));
        CHECK_NEAR(spheres[0].radius, spheres[1].radius, 1e-11 * scale + rounding);

        pvy_camera first = random_camera(scale);
        pvy_camera second = first;
        pvy_fit_kind kind = trial % 7 < 4 ? PVY_FIT_TIGHT : PVY_FIT_TURNTABLE;
        CHECK_OK(pvy_fit(&first, kind, &screened, 1, NULL));
        CHECK_OK(pvy_fit(&second, kind, exact, pieces, NULL));
        CHECK_POINT(first.eye, second.eye, 1e-9 * (second.distance + scale) + 100 * rounding);
    }
}

// A large set's box is first taken from a sample, and a small one's is not.
static void points_that_a_sample_misses_are_fitted(void) {
    for (int trial = 0; trial < 60; trial++) {
        double scale = random_scale();
        pvy_vec3 few[5];
        for (int i = 0; i < 5; i++) {
            few[i] = pvy_scale(random_point(), scale);
        }
        for (int i = 0; i < MANY; i++) {
            points[i] = few[i >= 4001 && i < 4005 ? i - 4000 : 0];
        }
        pvy_point_set large = pvy_double_points(&points[0].x, MANY);
        pvy_point_set small = pvy_double_points(&few[0].x, 5);
        pvy_camera first = random_camera(scale);
        pvy_camera second = first;
        pvy_fit_kind kind = trial % 2 ? PVY_FIT_TIGHT : PVY_FIT_COVER;
        CHECK_OK(pvy_fit(&first, kind, &large, 1, NULL));
        CHECK_OK(pvy_fit(&second, kind, &small, 1, NULL));
        CHECK_POINT(first.eye, second.eye, 1e-9 * (second.distance + scale));
        CHECK_NEAR(first.distance, second.distance, 1e-9 * (second.distance + scale));
    }
}

// Repeated this often, a shape is large enough for its centring to start from a sample's. A few
// far points, which the sample may miss, can make that guess wrong even about the axis.
static void a_guess_from_a_sample_changes_no_fit(void) {
    enum { COPIES = 14, STRAYS = 3 };
    for (int trial = 0; trial < 60; trial++) {
        double scale = random_scale();
        random_shape(points, MANY, scale, pvy_scale(random_point(), scale));
        pvy_vec3 strays[STRAYS];
        for (int i = 0; i < STRAYS; i++) {
            strays[i] = pvy_add_scaled(points[i], random_point(), trial % 3 * 2 * scale);
        }
        pvy_point_set sets[COPIES + 1];
        for (int i = 0; i < COPIES; i++) {
            sets[i] = pvy_double_points(&points[0].x, MANY);
        }
        sets[COPIES] = pvy_double_points(&strays[0].x, STRAYS);
        pvy_fit_options options = pvy_default_fit_options();
        options.alignment = trial % 2 ? pvy_xy(random_point().x, trial % 4 - 2) : pvy_xy(0, 0);
        pvy_fit_kind kind = trial % 5 ? PVY_FIT_TIGHT : PVY_FIT_COVER;
        pvy_camera guessed = random_camera(scale);
        pvy_camera plain = guessed;
        CHECK_OK(pvy_fit(&guessed, kind, sets, COPIES + 1, &options));
        CHECK_OK(pvy_fit(&plain, kind, &sets[COPIES - 1], 2, &options));
        CHECK_POINT(guessed.eye, plain.eye, 2e-3 * pvy_pixel_size(&plain, plain.distance));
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
        float packed[2][3 * PVY_CHUNK_SIZE];
        for (int i = 0; i < 2; i++) {
            kernels[i]->narrow((const char *)points, sizeof *points, bytes, &points[trial].x,
                               packed[i]);
        }
        CHECK(same_bytes(packed[0], packed[1], sizeof packed[0]));
        pvy_columns columns[2];
        kernels[0]->deinterleave(bytes, set.stride, bytes, &columns[0]);
        kernels[1]->deinterleave(bytes, set.stride, bytes, &columns[1]);
        CHECK(same_bytes(columns[0].values, columns[1].values, sizeof columns[0].values));
        for (int axis = 0; axis < 3; axis++) {
            CHECK(columns[0].low[axis] == columns[1].low[axis] &&
                  columns[0].high[axis] == columns[1].high[axis]);
        }
        float most[2][2];
        kernels[0]->max_dots(columns, rows, most[0]);
        kernels[1]->max_dots(columns, rows, most[1]);
        CHECK(most[0][0] == most[1][0] && most[0][1] == most[1][1]);
        CHECK(kernels[0]->max_squared_length(columns, rows) ==
              kernels[1]->max_squared_length(columns, rows));
    }
}

int main(void) {
    RUN(screening_changes_no_bounds_or_fits);
    RUN(points_that_a_sample_misses_are_fitted);
    RUN(a_guess_from_a_sample_changes_no_fit);
    RUN(the_fastest_kernels_equal_the_portable_ones);
    return finish_tests();
}
