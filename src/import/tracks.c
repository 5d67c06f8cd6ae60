#include "import/tracks.h"

#include "import/memory.h"

enum { MOST_WEIGHTS_IN_A_TRACK = 1 << 26 };

// Two keys at one time make a jump, so the second is put just after the first.
static void add_key(track *keys, double tick, time_base base, const float *value) {
    float time = (float)((tick - base.first_tick) / base.ticks_per_second);
    bool finite = isfinite(time);
    for (size_t i = 0; i < keys->width; i++) {
        finite &= isfinite(value[i]) != 0;
    }
    keys->damaged |= !finite;
    float last = keys->times.count ? keys->times.items[keys->times.count - 1] : -1;
    time = fmaxf(time, 0);
    if (finite && time >= last) {
        require_memory(ARRAY_PUSH(keys->times, time > last ? time : nextafterf(last, INFINITY)) &&
                       ARRAY_APPEND(keys->values, value, keys->width));
    }
}

track vector_track(const struct aiVectorKey *keys, unsigned count, time_base base) {
    track result = {.width = 3};
    for (unsigned i = 0; i < count; i++) {
        struct aiVector3D value = keys[i].mValue;
        add_key(&result, keys[i].mTime, base, (const float[]){value.x, value.y, value.z});
    }
    return result;
}

track rotation_track(const struct aiQuatKey *keys, unsigned count, time_base base,
                     rotation_remedy remedy) {
    track result = {.width = 4};
    pvy_quat last_given = {0, 0, 0, 1};
    pvy_quat chained = last_given;
    for (unsigned i = 0; i < count; i++) {
        pvy_quat given = convert_rotation(keys[i].mValue);
        chained =
            remedy.rechain
                ? pvy_quat_multiply(pvy_quat_multiply(pvy_quat_inverse(last_given), given), chained)
                : given;
        last_given = given;
        // Multiplying also brings it to unit length.
        pvy_quat value = pvy_quat_multiply(chained, remedy.first);
        add_key(&result, keys[i].mTime, base,
                (const float[]){(float)value.x, (float)value.y, (float)value.z, (float)value.w});
    }
    return result;
}

// Gives one weight a value at a key, and at the keys since `*filled`, up to which it has values.
static void fill_weight(const struct aiMeshMorphKey *keys, float *column, size_t width,
                        size_t *filled, size_t key, double value) {
    size_t before = *filled ? *filled - 1 : key;
    double start = *filled ? (double)column[before * width] : value;
    double ticks = keys[key].mTime - keys[before].mTime;
    for (; *filled <= key; ++*filled) {
        double t = ticks > 0 ? (keys[*filled].mTime - keys[before].mTime) / ticks : 1;
        column[*filled * width] = (float)(start + t * (value - start));
    }
}

// A row of `width` weights for each key. Released with free.
static float *tabulate_weights(const struct aiMeshMorphAnim *channel, size_t width) {
    float *table = allocate(channel->mNumKeys * width, sizeof *table);
    size_t *filled = allocate(width, sizeof *filled);
    for (size_t key = 0; key < channel->mNumKeys; key++) {
        const struct aiMeshMorphKey *given = &channel->mKeys[key];
        for (unsigned i = 0; i < given->mNumValuesAndWeights; i++) {
            size_t target = given->mValues[i];
            if (target < width) {
                fill_weight(channel->mKeys, table + target, width, &filled[target], key,
                            given->mWeights[i]);
            }
        }
    }
    for (size_t target = 0; target < width; target++) {
        for (size_t key = filled[target]; key > 0 && key < channel->mNumKeys; key++) {
            table[key * width + target] = table[(key - 1) * width + target];
        }
    }
    free(filled);
    return table;
}

// Adds a key at `tick` if that lies strictly between this key and the one before it.
static void add_crossing(track *result, const struct aiMeshMorphKey *keys, const float *table,
                         size_t key, double tick, time_base base) {
    if (key == 0 || !(keys[key - 1].mTime < tick && tick < keys[key].mTime)) {
        return;
    }
    float t = (float)((tick - keys[key - 1].mTime) / (keys[key].mTime - keys[key - 1].mTime));
    const float *before = table + (key - 1) * result->width;
    float *row = allocate(result->width, sizeof *row);
    for (size_t i = 0; i < result->width; i++) {
        row[i] = before[i] + t * (before[result->width + i] - before[i]);
    }
    add_key(result, tick, base, row);
    free(row);
}

// An FBX take may be a stretch of longer curves, and Assimp cuts only those of nodes to it.
track weight_track(const struct aiMeshMorphAnim *channel, size_t width, time_base base,
                   double last_tick) {
    track result = {.width = width, .damaged = channel->mNumKeys * width > MOST_WEIGHTS_IN_A_TRACK};
    if (result.damaged) {
        return result;
    }
    float *table = tabulate_weights(channel, width);
    for (size_t key = 0; key < channel->mNumKeys; key++) {
        double tick = channel->mKeys[key].mTime;
        add_crossing(&result, channel->mKeys, table, key, base.first_tick, base);
        add_crossing(&result, channel->mKeys, table, key, last_tick, base);
        bool is_only_hold =
            (tick > last_tick || key + 1 == channel->mNumKeys) && !result.times.count;
        if (is_only_hold || (tick >= base.first_tick && tick <= last_tick)) {
            add_key(&result, fmin(tick, last_tick), base, table + key * width);
        }
    }
    free(table);
    return result;
}

void free_track(track *keys) {
    free(keys->times.items);
    free(keys->values.items);
}
