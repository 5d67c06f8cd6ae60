// Keyframe animation. It is glTF's model, to which the other formats are translated.
#ifndef SCENE_ANIMATION_H
#define SCENE_ANIMATION_H

#include "base/array.h"
#include "geometry/transform.h"

#include <math.h>
#include <stdint.h>

typedef enum interpolation { LINEAR, STEP, CUBIC_SPLINE } interpolation;

typedef enum channel_path { TRANSLATION, ROTATION, SCALE, MORPH_WEIGHTS } channel_path;

// One property of one node through time. Its arrays belong to the asset.
struct channel {
    interpolation kind;
    size_t key_count;   // At least 1.
    size_t width;       // Numbers in one value.
    const float *times; // Seconds. They never fall.
    // A value for each key; for a cubic spline, an in-tangent, a value and an out-tangent.
    const float *values;
};

// All that an animation does to one node.
struct track {
    uint32_t node;
    trs rest;                                   // For the properties that it leaves alone.
    struct channel channels[MORPH_WEIGHTS + 1]; // By path. One that is absent has no keys.
};

struct animation {
    uint32_t name;
    double seconds;
    ARRAY(struct track) tracks; // Empty if the asset was loaded without keyframes.
};

// How many frames a clip of this length is played in. Pictures, the window's steps and the fit's
// samples must agree on it.
static inline double count_frames(double seconds) {
    enum { FRAMES_PER_SECOND = 30 };
    return fmax(round(seconds * FRAMES_PER_SECOND), 1);
}

// One number of the channel's value. Before the first key and after the last, the value holds.
// Rotations need channel_rotation.
double channel_value(const struct channel *channel, double time, size_t component);

// A quaternion, not always of unit length. Linear interpolation is spherical, the short way round.
void channel_rotation(const struct channel *channel, double time, double rotation[4]);

#endif
