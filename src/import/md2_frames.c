#include "import/md2_frames.h"

#include "base/bytes.h"
#include "import/memory.h"

#include <assimp/cimport.h>
#include <ctype.h>

enum { HEADER_SIZE = 68, FRAME_SIZE_AT = 16, FRAME_COUNT_AT = 40, FRAMES_OFFSET_AT = 56 };
enum { NAME_IN_FRAME_AT = 24, NAME_SIZE = 16 };

// The first two are Quake II's limits, and the last is the rate at which it plays.
enum { MOST_FRAMES = 512, MOST_CORNERS = 3 * 4096, FRAME_RATE = 10 };

typedef struct frame_table {
    const char *start;
    size_t frame_size;
    unsigned count;
} frame_table;

// Empty unless the frames lie within the file.
static frame_table find_frames(span file) {
    if (span_length(file) < HEADER_SIZE) {
        return (frame_table){0};
    }
    size_t offset = load_uint32(file.start + FRAMES_OFFSET_AT);
    size_t frame_size = load_uint32(file.start + FRAME_SIZE_AT);
    unsigned count = load_uint32(file.start + FRAME_COUNT_AT);
    bool fits = count <= MOST_FRAMES && frame_size >= NAME_IN_FRAME_AT + NAME_SIZE &&
                offset + count * frame_size <= span_length(file);
    return fits ? (frame_table){file.start + offset, frame_size, count} : (frame_table){0};
}

// The frame's name without its number, which is up to two digits and any zeros before them:
// "pain204" is of "pain2", and "run001" of "run".
static span clip_name(const frame_table *frames, unsigned frame) {
    const char *start = frames->start + frame * frames->frame_size + NAME_IN_FRAME_AT;
    span name = {start, start + strnlen(start, NAME_SIZE)};
    for (int i = 0; i < 2 && !span_is_empty(name) && isdigit((unsigned char)name.end[-1]); i++) {
        name.end--;
    }
    while (!span_is_empty(name) && name.end[-1] == '0') {
        name.end--;
    }
    return name;
}

static void *copy_of(const void *bytes, size_t size) {
    return bytes ? memcpy(allocate(size, 1), bytes, size) : NULL;
}

static bool add_target(struct aiMesh *mesh, const struct aiScene *frame) {
    if (!frame || frame->mNumMeshes != 1 || frame->mMeshes[0]->mNumVertices != mesh->mNumVertices) {
        return false;
    }
    size_t size = mesh->mNumVertices * sizeof(struct aiVector3D);
    struct aiAnimMesh *target = allocate(1, sizeof *target);
    target->mNumVertices = mesh->mNumVertices;
    target->mVertices = copy_of(frame->mMeshes[0]->mVertices, size);
    target->mNormals = copy_of(frame->mMeshes[0]->mNormals, size);
    mesh->mAnimMeshes[mesh->mNumAnimMeshes++] = target;
    return true;
}

// Each key gives its own frame all the weight.
static struct aiMeshMorphAnim *make_channel(unsigned first, unsigned count) {
    struct aiMeshMorphAnim *channel = allocate(1, sizeof *channel);
    channel->mNumKeys = count;
    channel->mKeys = allocate(count, sizeof *channel->mKeys);
    for (unsigned i = 0; i < count; i++) {
        struct aiMeshMorphKey *key = &channel->mKeys[i];
        *key = (struct aiMeshMorphKey){i, allocate(count, sizeof(unsigned)),
                                       allocate(count, sizeof(double)), count};
        for (unsigned frame = 0; frame < count; frame++) {
            key->mValues[frame] = first + frame;
        }
        key->mWeights[i] = 1;
    }
    return channel;
}

static void add_clips(struct aiScene *scene, const frame_table *frames) {
    scene->mAnimations = allocate(frames->count, sizeof(struct aiAnimation *));
    scene->mNumAnimations = 0;
    for (unsigned first = 0, end = 0; first < frames->count; first = end) {
        span name = clip_name(frames, first);
        while (end < frames->count && span_same(clip_name(frames, end), name)) {
            end++;
        }
        struct aiAnimation *clip = allocate(1, sizeof *clip);
        memcpy(clip->mName.data, name.start, span_length(name));
        clip->mName.length = (uint32_t)span_length(name);
        clip->mDuration = end - first - 1;
        clip->mTicksPerSecond = FRAME_RATE;
        clip->mNumMorphMeshChannels = 1;
        clip->mMorphMeshChannels = allocate(1, sizeof(struct aiMeshMorphAnim *));
        clip->mMorphMeshChannels[0] = make_channel(first, end - first);
        clip->mMorphMeshChannels[0]->mName = scene->mRootNode->mName;
        scene->mAnimations[scene->mNumAnimations++] = clip;
    }
}

const struct aiScene *with_md2_frames(const struct aiScene *first, span file,
                                      frame_importer *import, void *context) {
    static struct aiScene scene;
    static struct aiMesh mesh;
    static struct aiMesh *meshes[] = {&mesh};
    frame_table frames = find_frames(file);
    if (frames.count < 2 || first->mNumMeshes != 1 ||
        first->mMeshes[0]->mNumVertices > MOST_CORNERS) {
        return first;
    }
    mesh = *first->mMeshes[0];
    mesh.mAnimMeshes = allocate(frames.count, sizeof(struct aiAnimMesh *));
    mesh.mNumAnimMeshes = 0;
    for (unsigned i = 0; i < frames.count; i++) {
        const struct aiScene *frame = import(context, (int)i);
        bool added = add_target(&mesh, frame);
        aiReleaseImport(frame);
        if (!added) {
            return first;
        }
    }
    scene = *first;
    scene.mMeshes = meshes;
    add_clips(&scene, &frames);
    return &scene;
}
