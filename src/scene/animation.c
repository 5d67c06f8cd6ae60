// The formulas are those of the glTF 2.0 specification, appendix C.
#include "scene/animation.h"

// The two keys around a time, and how far it lies between them.
typedef struct key_span {
    size_t from, to;
    double t, seconds;
} key_span;

static key_span find_keys(const struct channel *channel, double time) {
    // Key times are floats, and a time typed as 0.1 must count as reaching a key stored as 0.1.
    size_t from = 0;
    for (size_t count = channel->key_count; count > 1; count -= count / 2) {
        from += channel->times[from + count / 2] <= (float)time ? count / 2 : 0;
    }
    double start = (double)channel->times[from];
    if (from + 1 == channel->key_count || time <= start || channel->kind == STEP) {
        return (key_span){from, from, 0, 0};
    }
    double seconds = (double)channel->times[from + 1] - start;
    return (key_span){from, from + 1, (time - start) / seconds, seconds};
}

static double interpolate(const struct channel *channel, key_span keys, size_t component) {
    size_t width = channel->width;
    double t = keys.t;
    if (channel->kind != CUBIC_SPLINE) {
        return (1 - t) * (double)channel->values[keys.from * width + component] +
               t * (double)channel->values[keys.to * width + component];
    }
    const float *from = &channel->values[3 * keys.from * width + component];
    const float *to = &channel->values[3 * keys.to * width + component];
    double ease = t * t * (3 - 2 * t);
    double tangents = (1 - t) * (double)from[2 * width] - t * (double)to[0];
    return (1 - ease) * (double)from[width] + ease * (double)to[width] +
           keys.seconds * t * (1 - t) * tangents;
}

double channel_value(const struct channel *channel, double time, size_t component) {
    return interpolate(channel, find_keys(channel, time), component);
}

static void slerp(const float *from, const float *to, double t, double result[4]) {
    double cosine = 0;
    for (int i = 0; i < 4; i++) {
        cosine += (double)from[i] * (double)to[i];
    }
    double angle = acos(fmin(fabs(cosine), 1));
    double from_weight = angle > 1e-6 ? sin((1 - t) * angle) / sin(angle) : 1 - t;
    double to_weight = angle > 1e-6 ? sin(t * angle) / sin(angle) : t;
    for (int i = 0; i < 4; i++) {
        result[i] = from_weight * (double)from[i] + copysign(to_weight, cosine) * (double)to[i];
    }
}

void channel_rotation(const struct channel *channel, double time, double rotation[4]) {
    key_span keys = find_keys(channel, time);
    if (channel->kind == LINEAR) {
        slerp(&channel->values[4 * keys.from], &channel->values[4 * keys.to], keys.t, rotation);
        return;
    }
    for (size_t i = 0; i < 4; i++) {
        rotation[i] = interpolate(channel, keys, i);
    }
}
