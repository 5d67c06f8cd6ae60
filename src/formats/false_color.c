#include "formats/false_color.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 8191, RAMP_STEPS = 256 };

// Neither end is black or white, so all the points show on any background.
static const pvy_vec3 intensity_stops[] = {{48, 48, 48}, {224, 224, 224}};
static const pvy_vec3 height_stops[] = {
    {58, 66, 158}, {36, 138, 178}, {66, 178, 112}, {196, 200, 66}, {240, 160, 56}};

typedef struct value_range {
    float low, high;
} value_range;

static value_range find_usual_range(const float *values, size_t count) {
    float samples[MOST_SAMPLES];
    size_t taken = 0;
    size_t wanted = count < MOST_SAMPLES ? count : MOST_SAMPLES;
    for (size_t i = 0; i < wanted; i++) {
        samples[taken] = values[i * count / wanted];
        taken += isfinite(samples[taken]) ? 1 : 0;
    }
    if (taken == 0) {
        return (value_range){0, 0};
    }
    qsort(samples, taken, sizeof *samples, compare_floats);
    size_t outliers = samples[taken / 50] < samples[taken - 1 - taken / 50] ? taken / 50 : 0;
    return (value_range){samples[outliers], samples[taken - 1 - outliers]};
}

static void fill_ramp(rgba8 ramp[RAMP_STEPS], const pvy_vec3 *stops, size_t stop_count) {
    for (size_t step = 0; step < RAMP_STEPS; step++) {
        double place = (double)(step * (stop_count - 1)) / (RAMP_STEPS - 1);
        size_t below = step == RAMP_STEPS - 1 ? stop_count - 2 : (size_t)place;
        pvy_vec3 change = pvy_subtract(stops[below + 1], stops[below]);
        ramp[step] = color_from_fractions(
            pvy_add(stops[below], pvy_scale(change, place - (double)below)), 255);
    }
}

static bool color_by_values(struct mesh *mesh, const float *values, const pvy_vec3 *stops,
                            size_t stop_count) {
    size_t count = mesh->positions.count;
    value_range range = find_usual_range(values, count);
    if (range.low == range.high) {
        return true;
    }
    if (!ARRAY_RESERVE(mesh->colors, count)) {
        return false;
    }
    rgba8 ramp[RAMP_STEPS];
    fill_ramp(ramp, stops, stop_count);
    for (size_t i = 0; i < count; i++) {
        float t = (values[i] - range.low) / (range.high - range.low);
        mesh->colors.items[i] = ramp[byte_from_fraction((double)t)];
    }
    mesh->colors.count = count;
    return true;
}

bool color_by_intensity(struct mesh *mesh, const float *intensities) {
    return color_by_values(mesh, intensities, intensity_stops, COUNT_OF(intensity_stops));
}

bool color_by_height(struct mesh *mesh, pvy_vec3 up) {
    float *heights = allocate_large(mesh->positions.count * sizeof *heights);
    if (!heights) {
        return false;
    }
    for (size_t i = 0; i < mesh->positions.count; i++) {
        heights[i] = (float)pvy_dot(widen(mesh->positions.items[i]), up);
    }
    bool colored = color_by_values(mesh, heights, height_stops, COUNT_OF(height_stops));
    free(heights);
    return colored;
}
