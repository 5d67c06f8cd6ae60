#include "import/source.h"

#include "base/path.h"
#include "formats/assimp/xml_text.h"
#include "import/fbx_visibility.h"
#include "import/md2_frames.h"
#include "import/memory.h"
#include "import/sandbox.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    STEPS = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
            aiProcess_GenUVCoords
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

// Assimp 5.2 parses only UTF-8.
static void narrow_xml(file_access *access) {
    span wide = {access->model_bytes, access->model_bytes + access->model_size};
    const char *encoding = wide_xml_encoding(wide);
    if (encoding) {
        size_t room = 2 * access->model_size;
        char *utf8 = allocate(room, 1);
        access->model_size = convert_to_utf8(wide, encoding, utf8, room);
        free(access->model_bytes);
        access->model_bytes = utf8;
    }
}

static void prepare_bytes(source_model *source, file_access *access) {
    if (has_format(source, XML_FORMATS)) {
        narrow_xml(access);
    } else if (has_format(source, "fbx")) {
        expose_fbx_visibility(access->model_bytes, access->model_size);
    }
    source->bytes = (span){access->model_bytes, access->model_bytes + access->model_size};
}

// Assimp calls Collada's nodes either by their names or by their ids. It binds animations and bones
// by what the nodes are called, which only the ids make sure of, so an animated file is read twice.
static void read_collada(source_model *source, file_access *access) {
    bool may_be_animated = has_format(source, "zae") || span_has(source->bytes, "<channel");
    const struct aiScene *named = import(access, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    source->named_root = named ? named->mRootNode : NULL;
    source->scene = may_be_animated ? import(access, NULL, 0) : named;
}

static const struct aiScene *import_md2_frame(void *access, int frame) {
    return import(access, AI_CONFIG_IMPORT_MD2_KEYFRAME, frame);
}

// Many MD2 models name no skin, and leave the choice to the game.
static void find_md2_skin(source_model *source, const file_access *access) {
    static const char *const extensions[] = {"png", "tga", "bmp", "jpg", "pcx"};
    const char *name = path_name(access->rules.model_path);
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < COUNT_OF(extensions); i++) {
        snprintf(source->skin, sizeof source->skin, "%.*s.%s", (int)(dot - name), name,
                 extensions[i]);
        if (touch_side_file(access->rules, span_of(source->skin))) {
            return;
        }
    }
    source->skin[0] = '\0';
}

static void read_md2(source_model *source, file_access *access) {
    source->scene = import(access, NULL, 0);
    if (source->scene) {
        source->scene = with_md2_frames(source->scene, source->bytes, import_md2_frame, access);
        find_md2_skin(source, access);
    }
}

source_model read_source(file_access *access) {
    source_model source = {.extension = path_extension(access->alias)};
    prepare_bytes(&source, access);
    enter_sandbox(&access->rules); // Not before, since iconv loads its modules from the disk.
    if (has_format(&source, "dae zae")) {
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
