// Assimp's keys as the times and values of glTF's samplers.
#ifndef IMPORT_TRACKS_H
#define IMPORT_TRACKS_H

#include "base/array.h"
#include "pivotry/camera.h"

#include <assimp/scene.h>

// From an animation's ticks to seconds.
typedef struct time_base {
    double first_tick, ticks_per_second;
} time_base;

// The times rise from 0 or later, and all numbers are finite: other keys are left out.
typedef struct track {
    size_t width; // Of a key's value.
    ARRAY(float) times;
    ARRAY(float) values;
    bool damaged; // A key was left out for not being finite.
} track;

track vector_track(const struct aiVectorKey *keys, unsigned count, time_base base);

static inline pvy_quat convert_rotation(struct aiQuaternion given) {
    return (pvy_quat){(double)given.x, (double)given.y, (double)given.z, (double)given.w};
}

// What Assimp's rotation keys need to be right.
typedef struct rotation_remedy {
    pvy_quat first; // Each key is applied after this.
    bool rechain;   // The turn from one key to the next is about the parent's axes, not the node's.
} rotation_remedy;

track rotation_track(const struct aiQuatKey *keys, unsigned count, time_base base,
                     rotation_remedy remedy);

// Assimp's keys may each set only some of the weights. glTF's set all `width` of them, so the
// others are interpolated. Empty, and damaged, if that would make too many numbers.
track weight_track(const struct aiMeshMorphAnim *channel, size_t width, time_base base,
                   double last_tick);

void free_track(track *keys);

#endif
