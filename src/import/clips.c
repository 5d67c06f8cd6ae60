#include "import/clips.h"

#include "import/memory.h"
#include "import/meshes.h"
#include "import/names.h"
#include "import/tracks.h"

#include <assimp/cimport.h>

// A channel takes about 30 JSON values, and the glTF reader refuses a file with over ten million.
enum { MOST_CHANNELS = 200000, MOST_BINARY_BYTES = 1 << 30 };

typedef struct clip_writer {
    glb *file;
    const hierarchy *tree;
    json_t *clip;
    uint32_t clip_number; // From 1.
    uint32_t *last_clip;  // For each node, the last clip that moved it.
    bool clip_lasts;      // It has a key after 0.
    size_t channel_count;
    bool complete;
} clip_writer;

// Takes the track over.
static void add_track(clip_writer *writer, uint32_t node, const char *path, track keys) {
    glb *file = writer->file;
    size_t count = keys.times.count;
    writer->complete &= !keys.damaged;
    if (count > 0) {
        size_t components = strcmp(path, "weights") == 0 ? 1 : keys.width;

        json_int_t times = glb_add_accessor(file, keys.times.items, count, 1, COMPONENT_FLOAT);
        json_int_t values = glb_add_accessor(
            file, keys.values.items, keys.values.count / components, components, COMPONENT_FLOAT);
        add_channel(writer->clip, add_sampler(writer->clip, times, values), node, path);
        writer->clip_lasts |= keys.times.items[count - 1] > 0;
        writer->channel_count++;
    }
    free_track(&keys);
}

// Of the nodes with the channel's name that the clip does not move yet, the one that rests nearest
// to where the channel starts. Each instance of a Collada node has a channel of its own.
static uint32_t find_target(const clip_writer *writer, const struct aiNodeAnim *channel) {
    const tree_node *nodes = writer->tree->nodes.items;
    struct aiVector3D start =
        channel->mNumPositionKeys ? channel->mPositionKeys[0].mValue : (struct aiVector3D){0, 0, 0};
    uint32_t best = NO_NODE;
    double least = 0;
    int tried = 0;
    for (uint32_t at = find_node(writer->tree, span_of(channel->mNodeName.data));
         at != NO_NODE && tried < MOST_NAMESAKES; at = nodes[at].next_namesake) {
        if (writer->last_clip[at] == writer->clip_number) {
            continue;
        }
        const double *place = &nodes[at].local.m[12];
        double distance = fabs(place[0] - (double)start.x) + fabs(place[1] - (double)start.y) +
                          fabs(place[2] - (double)start.z);
        // In a tie a bone wins over the mesh that it is named after.
        if (best == NO_NODE || distance < least ||
            (distance == least && nodes[best].node->mNumMeshes > nodes[at].node->mNumMeshes)) {
            best = at;
            least = distance;
        }
        tried++;
    }
    return best;
}

// Where Assimp 5.2 puts an FBX node's post-rotation into its keys, it leaves out the inversion that
// the format asks for. The helper has the inverse, so twice that sets the keys right.
static pvy_quat post_rotation_remedy(const hierarchy *tree, uint32_t node) {
    const tree_node *nodes = tree->nodes.items;
    for (uint32_t at = fbx_helper_role(nodes[node].node) ? NO_NODE : fbx_helper_above(tree, node);
         at != NO_NODE; at = fbx_helper_above(tree, at)) {
        if (strcmp(fbx_helper_role(nodes[at].node), "PostRotation") == 0) {
            struct aiQuaternion turn;
            struct aiVector3D place;
            aiMatrix4DecomposeNoScaling(&nodes[at].node->mTransformation, &turn, &place);
            pvy_quat inverse = convert_rotation(turn);
            return pvy_quat_multiply(inverse, inverse);
        }
    }
    return (pvy_quat){0, 0, 0, 1};
}

static void add_node_channels(clip_writer *writer, const struct aiNodeAnim *channel,
                              time_base base) {
    uint32_t node = find_target(writer, channel);
    if (node == NO_NODE) {
        return;
    }
    writer->last_clip[node] = writer->clip_number;
    uint32_t number = writer->tree->nodes.items[node].number;
    // A 3DS key is a turn from the key before it, and Assimp multiplies them in the wrong order.
    rotation_remedy remedy = {post_rotation_remedy(writer->tree, node),
                              has_format(writer->tree->source, "3ds")};
    add_track(writer, number, "translation",
              vector_track(channel->mPositionKeys, channel->mNumPositionKeys, base));
    add_track(writer, number, "rotation",
              rotation_track(channel->mRotationKeys, channel->mNumRotationKeys, base, remedy));
    add_track(writer, number, "scale",
              vector_track(channel->mScalingKeys, channel->mNumScalingKeys, base));
}

// The channel has its node's name, to which FBX adds "*" and the geometry's number.
static void add_weight_channel(clip_writer *writer, const struct aiMeshMorphAnim *channel,
                               time_base base, double last_tick) {
    const hierarchy *tree = writer->tree;
    span name = span_of(channel->mName.data);
    const char *star = has_format(tree->source, "fbx") ? strrchr(name.start, '*') : NULL;
    name.end = star ? star : name.end;
    uint32_t at = find_node(tree, name);
    for (int tried = 0; at != NO_NODE && tried < MOST_NAMESAKES; tried++) {
        const tree_node *entry = &tree->nodes.items[at];
        unsigned width = count_targets(tree, entry->node);
        if (width > 0) {
            add_track(writer, entry->mesh_holder, "weights",
                      weight_track(channel, width, base, last_tick));
            return;
        }
        at = entry->next_namesake;
    }
}

// For a file that states none. 3D Studio plays 30 frames a second. Direct3D counts 4,800 ticks, but
// some programs write frame numbers into X files, and those stay small.
static double default_tick_rate(const source_model *source) {
    for (unsigned i = 0; has_format(source, "x") && i < source->scene->mNumAnimations; i++) {
        if (source->scene->mAnimations[i]->mDuration >= 1000) {
            return 4800;
        }
    }
    return has_format(source, "3ds") ? 30 : 25;
}

// glTF has no time before 0, so an animation that starts earlier is delayed. One of morph weights
// alone gets a duration below 0 from Assimp if its FBX take has no stated start, and any offset.
static double first_tick_of(const struct aiAnimation *animation) {
    double first = 0;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *keys = animation->mChannels[i];
        first = keys->mNumPositionKeys ? fmin(first, keys->mPositionKeys[0].mTime) : first;
        first = keys->mNumRotationKeys ? fmin(first, keys->mRotationKeys[0].mTime) : first;
        first = keys->mNumScalingKeys ? fmin(first, keys->mScalingKeys[0].mTime) : first;
    }
    for (unsigned i = 0; animation->mDuration < 0 && i < animation->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *keys = animation->mMorphMeshChannels[i];
        first = keys->mNumKeys ? fmin(first, keys->mKeys[0].mTime) : first;
    }
    return first;
}

static void add_animation(clip_writer *writer, const struct aiAnimation *animation,
                          time_base base) {
    if (writer->channel_count + 3 * (size_t)animation->mNumChannels > MOST_CHANNELS ||
        writer->file->binary.count > MOST_BINARY_BYTES) {
        writer->complete = false;
        return;
    }
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        add_node_channels(writer, animation->mChannels[i], base);
    }
    double last_tick = animation->mDuration > 0 ? animation->mDuration : (double)INFINITY;
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++) {
        add_weight_channel(writer, animation->mMorphMeshChannels[i], base, last_tick);
    }
}

// A clip with neither a name nor a length is only a copy of the rest pose, as in an SMD reference.
static void write_clip(clip_writer *writer, struct aiAnimation *const *pieces, unsigned count,
                       double default_rate) {
    double rate = pieces[0]->mTicksPerSecond;
    time_base base = {0, rate > 0 && isfinite(rate) ? rate : default_rate};
    const char *name = count == 1 ? own_clip_name(writer->tree->source, pieces[0]) : "";
    writer->clip = json_object();
    writer->clip_number++;
    writer->clip_lasts = false;
    set_name(writer->clip, name);
    for (unsigned i = 0; i < count; i++) {
        base.first_tick = fmin(base.first_tick, first_tick_of(pieces[i]));
    }
    for (unsigned i = 0; i < count; i++) {
        add_animation(writer, pieces[i], base);
    }
    if (json_object_get(writer->clip, "channels") && (name[0] || writer->clip_lasts)) {
        glb_add(writer->file, "animations", writer->clip);
    } else {
        json_decref(writer->clip);
    }
}

// Whether two animations move the same node, so that they cannot be pieces of one clip.
static bool animations_overlap(const struct aiScene *scene) {
    name_map movers = {0};
    bool overlap = false;
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = scene->mAnimations[i];
        for (unsigned channel = 0; channel < animation->mNumChannels; channel++) {
            uint32_t *mover =
                name_map_enter(&movers, span_of(animation->mChannels[channel]->mNodeName.data));
            require_memory(mover != NULL);
            overlap |= *mover != NOT_IN_MAP && *mover != i;
            *mover = i;
        }
    }
    name_map_free(&movers);
    return overlap;
}

bool write_clips(glb *file, const hierarchy *tree) {
    const struct aiScene *scene = tree->source->scene;
    clip_writer writer = {.file = file,
                          .tree = tree,
                          .last_clip = allocate(tree->nodes.count, sizeof(uint32_t)),
                          .complete = true};
    // Collada's animations all play at once, but Assimp joins only some of them.
    bool together = has_format(tree->source, "dae zae") && !animations_overlap(scene);
    unsigned pieces = together ? scene->mNumAnimations : 1;
    double default_rate = default_tick_rate(tree->source);
    for (unsigned i = 0; i < scene->mNumAnimations; i += pieces) {
        write_clip(&writer, scene->mAnimations + i, pieces, default_rate);
    }
    free(writer.last_clip);
    return writer.complete;
}
