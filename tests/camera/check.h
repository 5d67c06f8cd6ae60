// The library's tests need nothing but a C compiler, so that they run wherever the library does.
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include "pivotry/pivotry.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int checks_failed;
static int tests_passed;
static int tests_failed;

static inline void check_that(bool holds, const char *what, const char *file, int line) {
    if (!holds && checks_failed++ < 10) {
        printf("%s:%d: failed: %s\n", file, line, what);
    }
}

static inline void check_near(double value, double wanted, double tolerance, const char *what,
                              const char *file, int line) {
    if (!(fabs(value - wanted) <= tolerance) && checks_failed++ < 10) {
        printf("%s:%d: %s is %.17g, not %.17g within %g\n", file, line, what, value, wanted,
               tolerance);
    }
}

static inline double distance_between(pvy_vec3 a, pvy_vec3 b) {
    return pvy_length(pvy_subtract(a, b));
}

static inline double pixels_between(pvy_vec2 a, pvy_vec2 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

// The angle of the turn from one orientation to the other.
static inline double angle_between(pvy_quat a, pvy_quat b) {
    pvy_quat turn = pvy_quat_multiply(pvy_quat_inverse(a), b);
    return 2 * atan2(pvy_length(pvy_xyz(turn.x, turn.y, turn.z)), fabs(turn.w));
}

static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

#define CHECK(condition) check_that((condition), #condition, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK((call) == PVY_OK)
#define CHECK_NEAR(value, wanted, tolerance)                                                       \
    check_near((value), (wanted), (tolerance), #value, __FILE__, __LINE__)
#define CHECK_POINT(point, wanted, tolerance)                                                      \
    check_near(distance_between((point), (wanted)), 0, (tolerance), "the error of " #point,        \
               __FILE__, __LINE__)
#define CHECK_UNCHANGED(object, before) CHECK(same_bytes(&(object), &(before), sizeof(object)))

static inline pvy_vec2 pixel_of(const pvy_camera *camera, pvy_vec3 point) {
    pvy_vec2 pixel = {NAN, NAN};
    CHECK_OK(pvy_project(camera, point, &pixel));
    return pixel;
}

static inline bool has_finite_matrices(const pvy_camera *camera) {
    const pvy_mat4 matrices[] = {
        pvy_view_matrix(camera), pvy_inverse_view_matrix(camera),
        pvy_projection_matrix(camera, PVY_CLIP_OPENGL, PVY_DEPTH_STANDARD),
        pvy_inverse_projection_matrix(camera, PVY_CLIP_VULKAN, PVY_DEPTH_REVERSED)};
    bool finite = true;
    for (int entry = 0; entry < 64; entry++) {
        finite &= isfinite(matrices[entry / 16].m[entry % 16]) != 0;
    }
    return finite;
}

static inline void run_test(void (*test)(void), const char *name) {
    checks_failed = 0;
    test();
    printf("%s %s\n", checks_failed ? "FAILED" : "ok", name);
    tests_failed += checks_failed ? 1 : 0;
    tests_passed += checks_failed ? 0 : 1;
}

#define RUN(test) run_test((test), #test)

static inline int finish_tests(void) {
    printf("%d passed, %d failed\n", tests_passed, tests_failed);
    return tests_failed ? 1 : 0;
}

#endif
