#include "run.h"

// Up to this size, squares do not overflow a float. Below its inverse they may vanish.
static const double pvy_float_reach = 1e18;

// Bounds the error of a row whose entries are at most 1, as a share of its largest input. A float
// rounds by 6e-8, and that counts at most 16 times.
static const double pvy_row_error = 1e-6;

static inline double pvy_larger(double a, double b) {
    return a > b ? a : b;
}

static inline pvy_vec3 pvy_absolute(pvy_vec3 vector) {
    return pvy_xyz(fabs(vector.x), fabs(vector.y), fabs(vector.z));
}

static inline double pvy_largest_part(pvy_vec3 vector) {
    return pvy_larger(pvy_larger(fabs(vector.x), fabs(vector.y)), fabs(vector.z));
}

void pvy_run_begin(pvy_run *run, pvy_mat4 frame) {
    run->kernels = pvy_fastest_kernels();
    run->frame = frame;
    run->scale = 0;
    for (int i = 0; i < 16; i++) {
        run->spread.m[i] = i < 12 ? fabs(frame.m[i]) : 0;
        run->scale = pvy_larger(run->scale, run->spread.m[i]);
    }
}

bool pvy_run_load(pvy_run *run, const char *points, size_t stride, size_t count) {
    size_t runs_ahead = count >= 3 * (size_t)PVY_RUN_SIZE ? 2 : 0;
    run->kernels->split(points, stride, points + runs_ahead * PVY_RUN_SIZE * stride, &run->columns);
    const float *least = run->columns.low;
    const float *most = run->columns.high;
    pvy_vec3 low = pvy_xyz((double)least[0], (double)least[1], (double)least[2]);
    pvy_vec3 high = pvy_xyz((double)most[0], (double)most[1], (double)most[2]);
    pvy_vec3 half_size = pvy_scale(pvy_subtract(high, low), 0.5);
    run->center = pvy_transform(&run->frame, pvy_add(low, half_size));
    run->half_size = pvy_transform(&run->spread, half_size);
    run->largest = pvy_larger(pvy_largest_part(low), pvy_largest_part(high));
    return run->largest < pvy_float_reach;
}

static pvy_row make_row(pvy_vec3 way, double offset, double scale) {
    double inverse = 1 / scale;
    pvy_row row = {{(float)(way.x * inverse), (float)(way.y * inverse), (float)(way.z * inverse)},
                   (float)(offset * inverse)};
    return row;
}

bool pvy_run_may_pass(const pvy_run *run, pvy_vec3 direction, double mark) {
    if (pvy_dot(run->center, direction) + pvy_dot(run->half_size, pvy_absolute(direction)) <=
        mark) {
        return false;
    }
    const double *m = run->frame.m;
    pvy_vec3 way = pvy_xyz(pvy_dot(pvy_xyz(m[0], m[1], m[2]), direction),
                           pvy_dot(pvy_xyz(m[4], m[5], m[6]), direction),
                           pvy_dot(pvy_xyz(m[8], m[9], m[10]), direction));
    double scale = pvy_largest_part(way);
    if (!(scale > 1e-300)) {
        return true;
    }
    pvy_row row = make_row(way, 0, scale);
    double most = (double)run->kernels->greatest_dot(&run->columns, &row) +
                  pvy_row_error * run->largest + 1 / pvy_float_reach;
    return !(most * scale + pvy_dot(pvy_xyz(m[12], m[13], m[14]), direction) <= mark);
}

double pvy_run_reach(const pvy_run *run, pvy_vec3 center, double enough) {
    pvy_vec3 corner = pvy_add(pvy_absolute(pvy_subtract(run->center, center)), run->half_size);
    if (pvy_dot(corner, corner) < enough * enough) {
        return sqrt(pvy_dot(corner, corner));
    }
    const double *m = run->frame.m;
    pvy_vec3 offset = pvy_subtract(pvy_xyz(m[12], m[13], m[14]), center);
    double largest = run->largest + pvy_largest_part(offset) / run->scale;
    if (!(largest < pvy_float_reach && run->scale > 1e-300)) {
        return HUGE_VAL;
    }
    const pvy_row rows[3] = {make_row(pvy_xyz(m[0], m[4], m[8]), offset.x, run->scale),
                             make_row(pvy_xyz(m[1], m[5], m[9]), offset.y, run->scale),
                             make_row(pvy_xyz(m[2], m[6], m[10]), offset.z, run->scale)};
    // Three rows' errors, and that of squaring and adding them, come to less than three times one.
    double most = sqrt((double)run->kernels->greatest_square(&run->columns, rows)) +
                  3 * pvy_row_error * largest + 1 / pvy_float_reach;
    return most * run->scale;
}
