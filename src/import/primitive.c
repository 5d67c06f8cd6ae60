#include "import/primitive.h"

#include "import/memory.h"

#include <assimp/cimport.h>
#include <meshoptimizer.h>

_Static_assert(sizeof(ai_real) == sizeof(float), "Assimp must be built in single precision");

// Assimp gives each corner a vertex of its own. Those that are alike in every way are welded.
typedef struct welded_mesh {
    glb *file;
    const struct aiMesh *mesh;
    unsigned *originals; // The mesh's vertex for each welded one.
    size_t count;
} welded_mesh;

static bool has_positions(const struct aiMesh *mesh, unsigned target) {
    return target < mesh->mNumAnimMeshes && mesh->mAnimMeshes[target]->mVertices &&
           mesh->mAnimMeshes[target]->mNumVertices == mesh->mNumVertices;
}

// There may be more targets than meshoptimizer takes streams, so a hash (FNV-1a) stands for them.
static uint64_t *hash_targets(const struct aiMesh *mesh, unsigned target_count) {
    uint64_t *hashes = allocate(mesh->mNumVertices, sizeof *hashes);
    for (unsigned target = 0; target < target_count; target++) {
        for (unsigned i = 0; has_positions(mesh, target) && i < mesh->mNumVertices; i++) {
            const uint8_t *bytes = (const uint8_t *)&mesh->mAnimMeshes[target]->mVertices[i];
            for (size_t byte = 0; byte < sizeof(struct aiVector3D); byte++) {
                hashes[i] = (hashes[i] ^ bytes[byte]) * 0x100000001b3;
            }
        }
    }
    return hashes;
}

static void add_stream(struct meshopt_Stream *streams, size_t *count, const void *data,
                       size_t size) {
    if (data) {
        streams[(*count)++] = (struct meshopt_Stream){data, size, size};
    }
}

// Changes the indices to those of the welded vertices. meshoptimizer takes them in threes, so two
// zeros must follow them.
static welded_mesh weld(glb *file, const struct aiMesh *mesh, const influences *skin,
                        unsigned target_count, unsigned *indices, size_t index_count) {
    struct meshopt_Stream streams[5 + AI_MAX_NUMBER_OF_TEXTURECOORDS];
    size_t stream_count = 0;
    uint64_t *hashes = target_count ? hash_targets(mesh, target_count) : NULL;
    add_stream(streams, &stream_count, mesh->mVertices, sizeof(struct aiVector3D));
    add_stream(streams, &stream_count, mesh->mNormals, sizeof(struct aiVector3D));
    add_stream(streams, &stream_count, mesh->mColors[0], sizeof(struct aiColor4D));
    add_stream(streams, &stream_count, skin, sizeof *skin);
    add_stream(streams, &stream_count, hashes, sizeof *hashes);
    for (size_t set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; set++) {
        add_stream(streams, &stream_count, mesh->mTextureCoords[set], sizeof(struct aiVector3D));
    }
    unsigned *remap = allocate(mesh->mNumVertices, sizeof *remap);
    size_t count = meshopt_generateVertexRemapMulti(remap, indices, (index_count + 2) / 3 * 3,
                                                    mesh->mNumVertices, streams, stream_count);
    welded_mesh welded = {file, mesh, allocate(count, sizeof(unsigned)), count};
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (remap[i] < count) {
            welded.originals[remap[i]] = i;
        }
    }
    for (size_t i = 0; i < index_count; i++) {
        indices[i] = remap[indices[i]];
    }
    free(remap);
    free(hashes);
    return welded;
}

// `source` has an item of `stride` bytes for each of the mesh's vertices. Released with free.
static void *gather(const welded_mesh *welded, const void *source, size_t stride, size_t size) {
    char *values = allocate(welded->count, size);
    for (size_t i = 0; i < welded->count; i++) {
        memcpy(values + i * size, (const char *)source + welded->originals[i] * stride, size);
    }
    return values;
}

static struct aiVector3D *gather_vectors(const welded_mesh *welded, const struct aiVector3D *source,
                                         bool as_directions) {
    struct aiVector3D *vectors = gather(welded, source, sizeof *source, sizeof *source);
    for (size_t i = 0; as_directions && i < welded->count; i++) {
        aiVector3NormalizeSafe(&vectors[i]);
    }
    return vectors;
}

// Releases the values.
static void set_attribute(const welded_mesh *welded, json_t *attributes, const char *name,
                          void *values, size_t components, component_type type) {
    json_int_t accessor = glb_add_accessor(welded->file, values, welded->count, components, type);
    json_object_set_new(attributes, name, json_integer(accessor));
    free(values);
}

// glTF's v runs down from the top, and Assimp's up from the bottom.
static void set_uvs(const welded_mesh *welded, json_t *attributes, unsigned set) {
    float *uvs = gather(welded, welded->mesh->mTextureCoords[set], sizeof(struct aiVector3D),
                        2 * sizeof(float));
    for (size_t i = 0; i < welded->count; i++) {
        uvs[2 * i + 1] = 1 - uvs[2 * i + 1];
    }
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%u", set);
    set_attribute(welded, attributes, name, uvs, 2, COMPONENT_FLOAT);
}

static void set_influences(const welded_mesh *welded, json_t *attributes, const influences *skin) {
    size_t used = 1;
    for (size_t i = 0; i < welded->count; i++) {
        while (used < MOST_INFLUENCES && skin[welded->originals[i]].weights[used] > 0) {
            used++;
        }
    }
    for (size_t first = 0; first < used; first += 4) {
        char name[32];
        snprintf(name, sizeof name, "JOINTS_%zu", first / 4);
        set_attribute(welded, attributes, name,
                      gather(welded, skin->joints + first, sizeof *skin, 4 * sizeof(uint16_t)), 4,
                      COMPONENT_UINT16);
        snprintf(name, sizeof name, "WEIGHTS_%zu", first / 4);
        set_attribute(welded, attributes, name,
                      gather(welded, skin->weights + first, sizeof *skin, 4 * sizeof(float)), 4,
                      COMPONENT_FLOAT);
    }
}

static json_t *write_attributes(const welded_mesh *welded, const influences *skin) {
    const struct aiMesh *mesh = welded->mesh;
    json_t *attributes = json_object();
    set_attribute(welded, attributes, "POSITION", gather_vectors(welded, mesh->mVertices, false), 3,
                  COMPONENT_FLOAT);
    if (mesh->mNormals) {
        set_attribute(welded, attributes, "NORMAL", gather_vectors(welded, mesh->mNormals, true), 3,
                      COMPONENT_FLOAT);
    }
    if (mesh->mColors[0]) {
        size_t size = sizeof(struct aiColor4D);
        set_attribute(welded, attributes, "COLOR_0", gather(welded, mesh->mColors[0], size, size),
                      4, COMPONENT_FLOAT);
    }
    for (unsigned set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; set++) {
        if (mesh->mTextureCoords[set]) {
            set_uvs(welded, attributes, set);
        }
    }
    if (skin) {
        set_influences(welded, attributes, skin);
    }
    return attributes;
}

// Assimp's targets hold what the vertices become, but for Collada's relative ones. glTF's hold the
// change.
static struct aiVector3D *gather_changes(const welded_mesh *welded, const struct aiVector3D *target,
                                         const struct aiVector3D *base, bool as_directions) {
    bool relative = welded->mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    struct aiVector3D *changes = gather_vectors(welded, target, as_directions && !relative);
    struct aiVector3D *starts = gather_vectors(welded, base, as_directions);
    for (size_t i = 0; i < welded->count; i++) {
        if (!relative) {
            aiVector3Subtract(&changes[i], &starts[i]);
        }
        if (!isfinite(changes[i].x + changes[i].y + changes[i].z)) {
            changes[i] = (struct aiVector3D){0, 0, 0};
        }
    }
    free(starts);
    return changes;
}

static json_t *write_target(const welded_mesh *welded, unsigned number) {
    const struct aiMesh *mesh = welded->mesh;
    json_t *attributes = json_object();
    if (!has_positions(mesh, number)) {
        return attributes;
    }
    const struct aiAnimMesh *target = mesh->mAnimMeshes[number];
    set_attribute(welded, attributes, "POSITION",
                  gather_changes(welded, target->mVertices, mesh->mVertices, false), 3,
                  COMPONENT_FLOAT);
    if (mesh->mNormals && target->mNormals) {
        set_attribute(welded, attributes, "NORMAL",
                      gather_changes(welded, target->mNormals, mesh->mNormals, true), 3,
                      COMPONENT_FLOAT);
    }
    return attributes;
}

json_t *write_primitive(glb *file, const struct aiMesh *mesh, const influences *skin,
                        unsigned target_count) {
    static const int modes_by_corners[] = {[1] = 0, [2] = 1, [3] = 4};
    unsigned corners = mesh->mFaces[0].mNumIndices;
    unsigned *indices = allocate((size_t)mesh->mNumFaces * corners + 2, sizeof *indices);
    size_t count = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == corners) {
            memcpy(indices + count, mesh->mFaces[i].mIndices, corners * sizeof *indices);
            count += corners;
        }
    }
    welded_mesh welded = weld(file, mesh, skin, target_count, indices, count);
    json_t *primitive = json_pack("{sisIso}", "mode", modes_by_corners[corners], "indices",
                                  glb_add_accessor(file, indices, count, 1, COMPONENT_UINT32),
                                  "attributes", write_attributes(&welded, skin));
    for (unsigned target = 0; target < target_count; target++) {
        append_to(primitive, "targets", write_target(&welded, target));
    }
    free(welded.originals);
    free(indices);
    return primitive;
}

bool is_drawable(const struct aiMesh *mesh) {
    return mesh->mVertices && mesh->mNumVertices > 0 && mesh->mNumFaces > 0 &&
           mesh->mFaces[0].mNumIndices >= 1 && mesh->mFaces[0].mNumIndices <= 3;
}
