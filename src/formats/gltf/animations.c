#include "formats/gltf/animations.h"

#include "formats/gltf/accessor.h"

#include <stdlib.h>

// An accessor as floats. Channels often share one, above all for their times.
typedef struct float_array {
    const float *numbers; // Null until it is read. The asset owns them.
    size_t count;
    bool never_falls;
} float_array;

typedef struct animation_reader {
    gltf *file;
    gltf_node *nodes;
    float_array *arrays; // For each accessor.
    uint32_t *tracks;    // For each node, its track in the animation at hand, if that track agrees.
} animation_reader;

static bool convert_accessor(gltf *file, const json_t *reference, float_array *result) {
    accessor source;
    if (!gltf_accessor(file, reference, &source)) {
        return false;
    }
    size_t count = source.count * source.components;
    if (!source.data && source.count > file->bytes_read) {
        return FAIL(file->why, "an accessor promises %zu elements, and has no buffer",
                    source.count);
    }
    float *numbers =
        gltf_may_store(file, count * sizeof(float)) ? calloc(count + 1, sizeof(float)) : NULL;
    if (!numbers || !ARRAY_PUSH(file->source->asset->keyframes, numbers)) {
        free(numbers);
        return out_of_memory(file->why);
    }
    bool never_falls = true;
    double element[16] = {0};
    for (size_t i = 0; i < count; i++) {
        if (i % source.components == 0) {
            accessor_get(&source, i / source.components, element, source.components);
        }
        numbers[i] = (float)element[i % source.components];
        never_falls &= i == 0 || numbers[i] >= numbers[i - 1];
        if (!isfinite(numbers[i])) {
            *result = (float_array){numbers, 0, false};
            return true;
        }
    }
    *result = (float_array){numbers, count, never_falls};
    return true;
}

static const float_array *read_floats(animation_reader *reader, const json_t *reference) {
    if (!gltf_item(reader->file, "accessors", reference)) {
        return NULL;
    }
    float_array *array = &reader->arrays[gltf_size(reference, 0)];
    return (array->numbers || convert_accessor(reader->file, reference, array)) &&
                   (array->count > 0 ||
                    FAIL(reader->file->why, "its keyframes are missing or not finite"))
               ? array
               : NULL;
}

static bool read_sampler(animation_reader *reader, const json_t *sampler, channel_path path,
                         struct channel *result) {
    static const size_t widths[] = {[TRANSLATION] = 3, [ROTATION] = 4, [SCALE] = 3};
    const float_array *times = read_floats(reader, json_object_get(sampler, "input"));
    const float_array *values = read_floats(reader, json_object_get(sampler, "output"));
    if (!times || !values) {
        return false;
    }
    int named =
        span_place_among(span_of(gltf_text(sampler, "interpolation")), "linear step cubicspline");
    interpolation kind = named < 0 ? LINEAR : (interpolation)named;
    size_t elements = times->count * (kind == CUBIC_SPLINE ? 3 : 1);
    size_t width = path == MORPH_WEIGHTS ? values->count / elements : widths[path];
    *result = (struct channel){kind, times->count, width, times->numbers, values->numbers};
    return (times->never_falls || FAIL(reader->file->why, "its times are out of order")) &&
           (values->count == elements * width ||
            FAIL(reader->file->why, "it has %zu times and %zu numbers", times->count,
                 values->count));
}

// KHR_animation_pointer names the same targets as "/nodes/3/rotation".
static bool read_target(const gltf *file, const json_t *target, size_t *node, channel_path *path) {
    const char *pointer = gltf_text(gltf_extension(target, "KHR_animation_pointer"), "pointer");
    const char *property = gltf_text(target, "path");
    *node = gltf_size(json_object_get(target, "node"), GLTF_BAD_SIZE);
    if (span_begins(span_of(pointer), "/nodes/")) {
        char *rest = NULL;
        *node = strtoul(pointer + strlen("/nodes/"), &rest, 10);
        property = rest + (*rest == '/' ? 1 : 0);
    }
    int place = span_place_among(span_of(property), "translation rotation scale weights");
    *path = place < 0 ? TRANSLATION : (channel_path)place;
    return (place >= 0 && *node < gltf_count(file, "nodes")) ||
           FAIL(file->why, "only a node's transform and morph weights can be played");
}

static bool add_channel(animation_reader *reader, const json_t *samplers, const json_t *object,
                        struct animation *clip) {
    const gltf *file = reader->file;
    const json_t *sampler =
        json_array_get(samplers, gltf_size(json_object_get(object, "sampler"), GLTF_BAD_SIZE));
    size_t node = 0;
    channel_path path = TRANSLATION;
    struct channel channel;
    if (!read_target(file, json_object_get(object, "target"), &node, &path) ||
        !read_sampler(reader, sampler, path, &channel)) {
        return false;
    }
    uint32_t *number = &reader->tracks[node];
    if (*number >= clip->tracks.count ||
        clip->tracks.items[*number].node != reader->nodes[node].number) {
        struct track track = {
            .node = reader->nodes[node].number,
            .rest = gltf_node_trs(json_array_get(json_object_get(file->root, "nodes"), node))};
        *number = (uint32_t)clip->tracks.count;
        if (!ARRAY_PUSH(clip->tracks, track)) {
            return out_of_memory(file->why);
        }
    }
    clip->tracks.items[*number].channels[path] = channel;
    reader->nodes[node].morphs |= path == MORPH_WEIGHTS;
    return true;
}

// From the last keyframe, since some exporters get the accessor's `max` wrong. 0 if there is none.
static double last_time(gltf *file, const json_t *sampler) {
    accessor times;
    double seconds = 0;
    if (gltf_accessor(file, json_object_get(sampler, "input"), &times)) {
        accessor_get(&times, times.count - 1, &seconds, 1);
    }
    return isfinite(seconds) ? seconds : 0;
}

// What goes wrong with an animation is only a warning, so it gets a failure of its own meanwhile.
static void read_animation(animation_reader *reader, const json_t *object, struct animation *clip) {
    gltf *file = reader->file;
    failure *fatal = file->why;
    failure harmless = {0};
    file->why = &harmless;
    const json_t *samplers = json_object_get(object, "samplers");
    const json_t *channels = json_object_get(object, "channels");
    for (size_t i = 0; i < json_array_size(samplers); i++) {
        clip->seconds = fmax(clip->seconds, last_time(file, json_array_get(samplers, i)));
    }
    for (size_t i = 0; file->source->keyframes && i < json_array_size(channels); i++) {
        harmless.message[0] = '\0';
        if (!add_channel(reader, samplers, json_array_get(channels, i), clip)) {
            asset_warn(file->source->asset, "a channel of an animation is left out: %s",
                       harmless.message);
        }
    }
    file->why = fatal;
}

bool gltf_add_animations(gltf *file, gltf_node *nodes) {
    struct asset *asset = file->source->asset;
    const json_t *listed = json_object_get(file->root, "animations");
    size_t count = json_array_size(listed);
    if (count == 0) {
        return true;
    }
    animation_reader reader = {file, nodes,
                               calloc(gltf_count(file, "accessors") + 1, sizeof(float_array)),
                               calloc(gltf_count(file, "nodes") + 1, sizeof(uint32_t))};
    bool added = reader.arrays && reader.tracks && ARRAY_RESERVE(asset->animations, count);
    for (size_t i = 0; added && i < count; i++) {
        const json_t *object = json_array_get(listed, i);
        struct animation clip = {.name = asset_add_name(asset, span_of(gltf_text(object, "name")))};
        read_animation(&reader, object, &clip);
        asset->animations.items[asset->animations.count++] = clip;
    }
    free(reader.arrays);
    free(reader.tracks);
    return added || out_of_memory(file->why);
}
