#include "options.h"

#include "../checks.h"

#include <string.h>

pvy_controller_options pvy_default_controller_options(void) {
    pvy_controller_options options;
    memset(&options, 0, sizeof options);
    options.bindings = pvy_preset_bindings(PVY_PRESET_DEFAULT);
    options.orbit_speed = PVY_PI;
    options.zoom_step = 0.9;
    options.pixels_per_notch = 40;
    options.fly_speed = 0.4;
    options.smoothing = 0.03;
    options.coasting = 0.2;
    options.fit = pvy_default_fit_options();
    pvy_limits *limits = &options.limits;
    limits->min_elevation = limits->min_azimuth = -HUGE_VAL;
    limits->max_distance = limits->max_elevation = limits->max_azimuth = HUGE_VAL;
    limits->target.min = pvy_xyz(-HUGE_VAL, -HUGE_VAL, -HUGE_VAL);
    limits->target.max = pvy_xyz(HUGE_VAL, HUGE_VAL, HUGE_VAL);
    limits->distance_from_model = true;
    return options;
}

// Either end may be infinite, but some finite value must lie in the range.
static bool is_range(double low, double high) {
    return low <= high && low < HUGE_VAL && high > -HUGE_VAL;
}

static bool are_limits(const pvy_limits *limits) {
    pvy_box box = limits->target;
    return is_range(limits->min_distance, limits->max_distance) && limits->max_distance > 0 &&
           is_range(fmax(limits->min_elevation, -PVY_PI), fmin(limits->max_elevation, PVY_PI)) &&
           is_range(limits->min_elevation, limits->max_elevation) &&
           is_range(limits->min_azimuth, limits->max_azimuth) && is_range(box.min.x, box.max.x) &&
           is_range(box.min.y, box.max.y) && is_range(box.min.z, box.max.z);
}

static bool is_amount(double value) {
    return isfinite(value) && value >= 0;
}

bool pvy_are_controller_options(const pvy_controller_options *options) {
    return options && (unsigned)options->orbit_style <= PVY_ORBIT_FREE &&
           (unsigned)options->pivot_mode <= PVY_PIVOT_FIXED &&
           (unsigned)options->fit_kind <= PVY_FIT_COVER && pvy_is_finite(options->fixed_pivot) &&
           isfinite(options->orbit_speed) && pvy_is_positive(options->zoom_step) &&
           pvy_is_positive(options->pixels_per_notch) && isfinite(options->fly_speed) &&
           isfinite(options->spin_speed) && is_amount(options->smoothing) &&
           is_amount(options->coasting) && are_limits(&options->limits) &&
           is_amount(options->drag_threshold) &&
           (!options->fixed_planes ||
            (isfinite(options->fixed_near) && options->fixed_far > options->fixed_near));
}
