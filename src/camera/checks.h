// What counts as valid input, and pvy_commit, through which every call changes a camera.
#ifndef PIVOTRY_CHECKS_H
#define PIVOTRY_CHECKS_H

#include "pivotry/bounds.h"
#include "pivotry/camera.h"

#include <stdbool.h>

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "pivotry relies on NaN and infinity: compile it without -ffast-math"
#endif

static inline bool pvy_is_finite(pvy_vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static inline bool pvy_is_positive(double value) {
    return isfinite(value) && value > 0;
}

static inline bool pvy_is_box(pvy_box box) {
    return pvy_is_finite(box.min) && pvy_is_finite(box.max) && box.min.x <= box.max.x &&
           box.min.y <= box.max.y && box.min.z <= box.max.z;
}

static inline bool pvy_is_sphere(pvy_sphere sphere) {
    return pvy_is_finite(sphere.center) && isfinite(sphere.radius) && sphere.radius >= 0;
}

static inline bool pvy_is_camera(const pvy_camera *camera) {
    return pvy_check_camera(camera) == PVY_OK;
}

// One instruction each, where fmin and fmax are calls. If `a` is NaN they give `b`.
static inline double pvy_min(double a, double b) {
    return a < b ? a : b;
}

static inline double pvy_max(double a, double b) {
    return a > b ? a : b;
}

static inline double pvy_clamp(double value, double low, double high) {
    return pvy_min(pvy_max(value, low), high);
}

// Calls work on a copy and commit it, so a NaN or an overflow anywhere on the way changes nothing.
static inline pvy_status pvy_commit(pvy_camera *camera, const pvy_camera *changed) {
    pvy_status status = pvy_check_camera(changed);
    if (status == PVY_OK) {
        *camera = *changed;
    }
    return status;
}

#endif
