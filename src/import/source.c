#include "import/source.h"

#include "base/path.h"
#include "import/fbx_visibility.h"
#include "import/md2_frames.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

enum {
    STEPS = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
            aiProcess_GenUVCoords | aiProcess_TransformUVCoords
};

// Assimp's validation refuses a whole model for such things as a key after the end of its clip. So
// here it does not get to see the animations, whose keys are checked as they are written.
static const struct aiScene *process_all_but_animations(const struct aiScene *imported) {
    if (!imported) {
        return NULL;
    }
    union {
        const struct aiScene *given;
        struct aiScene *writable;
    } same = {imported};
    struct aiScene *scene = same.writable;
    struct aiScene whole = *scene;
    scene->mAnimations = NULL;
    scene->mNumAnimations = 0;
    if (!aiApplyPostProcessing(scene, STEPS)) {
        return NULL;
    }
    scene->mAnimations = whole.mAnimations;
    scene->mNumAnimations = whole.mNumAnimations;
    return scene;
}

static bool is_about_animation(span error) {
    return span_begins(error, "validation failed") && span_has(error, "Anim");
}

// With one of Assimp's integer settings changed, unless `setting` is null.
static const struct aiScene *import(file_access *access, const char *setting, int value) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    if (setting) {
        aiSetImportPropertyInteger(settings, setting, value);
    }
    struct aiFileIO system = make_file_system(access);
    const struct aiScene *scene =
        aiImportFileExWithProperties(access->alias, STEPS, &system, settings);
    if (!scene && is_about_animation(span_of(aiGetErrorString()))) {
        scene = process_all_but_animations(
            aiImportFileExWithProperties(access->alias, 0, &system, settings));
    }
    aiReleasePropertyStore(settings);
    return scene;
}

// Released with free. Null, with a size of 0, if the file cannot be read.
static char *read_model_file(const file_access *access, size_t *size) {
    input file;
    failure why = {0};
    *size = 0;
    if (!input_open(&file, access->rules.model_path, &why)) {
        return NULL;
    }
    char *bytes = input_read_rest(&file);
    *size = bytes ? (size_t)file.size : 0;
    input_close(&file);
    return bytes;
}

static void read_fbx(source_model *source, file_access *access) {
    access->edited_model = read_model_file(access, &access->edited_size);
    if (access->edited_model && !expose_fbx_visibility(access->edited_model, access->edited_size)) {
        free(access->edited_model);
        access->edited_model = NULL;
    }
    source->scene = import(access, NULL, 0);
    free(access->edited_model);
    access->edited_model = NULL;
}

// Assimp calls Collada's nodes either by their names or by their ids. It binds animations and bones
// by what the nodes are called, which only the ids make sure of, so an animated file is read twice.
static void read_collada(source_model *source, file_access *access) {
    bool may_be_animated = true;
    if (has_format(source, "dae")) {
        size_t size = 0;
        char *text = read_model_file(access, &size);
        may_be_animated = text && memmem(text, size, "<channel", strlen("<channel"));
        free(text);
    }
    const struct aiScene *named = import(access, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    source->named_root = named ? named->mRootNode : NULL;
    source->scene = may_be_animated ? import(access, NULL, 0) : named;
}

static const struct aiScene *import_md2_frame(void *access, int frame) {
    return import(access, AI_CONFIG_IMPORT_MD2_KEYFRAME, frame);
}

static void read_md2(source_model *source, file_access *access) {
    source->scene = import(access, NULL, 0);
    size_t size = 0;
    char *bytes = source->scene ? read_model_file(access, &size) : NULL;
    if (bytes) {
        source->scene =
            with_md2_frames(source->scene, (span){bytes, bytes + size}, import_md2_frame, access);
    }
    free(bytes);
}

source_model read_source(file_access *access) {
    source_model source = {.extension = path_extension(access->alias)};
    if (has_format(&source, "fbx")) {
        read_fbx(&source, access);
    } else if (has_format(&source, "dae zae")) {
        read_collada(&source, access);
    } else if (has_format(&source, "md2")) {
        read_md2(&source, access);
    } else {
        source.scene = import(access, NULL, 0);
    }
    if (source.scene && !source.named_root) {
        source.named_root = source.scene->mRootNode;
    }
    return source;
}

const void *find_metadata(const struct aiMetadata *metadata, const char *key, aiMetadataType type) {
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) == 0 && metadata->mValues[i].mType == type) {
            return metadata->mValues[i].mData;
        }
    }
    return NULL;
}
