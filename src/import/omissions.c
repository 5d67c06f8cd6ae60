#include "import/omissions.h"

#include "base/lines.h"
#include "import/memory.h"
#include "import/properties.h"
#include "import/textures.h"

#include <stdio.h>

static void warn_of_material(glb *file, const source_model *source,
                             const struct aiMaterial *material) {
    static const char *const undrawn_maps[AI_TEXTURE_TYPE_MAX + 1] = {
        [aiTextureType_SPECULAR] = "specular maps are not drawn",
        [aiTextureType_AMBIENT] = "ambient maps are not drawn",
        [aiTextureType_SHININESS] = "shininess maps are not drawn",
        [aiTextureType_DISPLACEMENT] = "displacement maps are not drawn",
        [aiTextureType_LIGHTMAP] = "light maps and ambient maps are not drawn",
        [aiTextureType_REFLECTION] = "reflection maps are not drawn",
        [aiTextureType_SHEEN] = "sheen maps are not drawn",
        [aiTextureType_CLEARCOAT] = "clearcoat maps are not drawn",
        [aiTextureType_TRANSMISSION] = "transmission maps are not drawn",
        [aiTextureType_UNKNOWN] = "maps of an unknown kind are not drawn"};
    struct aiString path;
    for (enum aiTextureType type = aiTextureType_DIFFUSE; type < COUNT_OF(undrawn_maps); type++) {
        if (undrawn_maps[type] && find_texture_path(source, material, type, &path)) {
            glb_warn(file, undrawn_maps[type]);
        } else if (aiGetMaterialTextureCount(material, type) > 1) {
            glb_warn(file, "only the first of several texture layers is drawn");
        }
    }
    if (integer_of(material, AI_MATKEY_ENABLE_WIREFRAME)) {
        glb_warn(file, "a wireframe material is drawn solid");
    }
    if (integer_of(material, AI_MATKEY_BLEND_FUNC) == aiBlendMode_Additive) {
        glb_warn(file, "an additive material is drawn as an ordinary one");
    }
}

static void warn_of_meshes(glb *file, const source_model *source) {
    const struct aiScene *scene = source->scene;
    bool *seen = allocate(scene->mNumMaterials, sizeof *seen);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        unsigned material = scene->mMeshes[i]->mMaterialIndex;
        if (material < scene->mNumMaterials && !seen[material]) {
            seen[material] = true;
            warn_of_material(file, source, scene->mMaterials[material]);
        }
        if (scene->mMeshes[i]->mColors[1]) {
            glb_warn(file, "only the first of several sets of vertex colours is drawn");
        }
    }
    free(seen);
}

// Assimp passes over these with no trace in its scene, so they are looked for in the file.
static void warn_of_shapes(glb *file, const source_model *source) {
    static const struct {
        const char *format, *mark, *warning;
    } shapes[] = {{"fbx", "NurbsSurface", "NURBS surfaces are not drawn"},
                  {"fbx", "NurbsCurve", "NURBS curves are not drawn"},
                  {"dae", "<spline", "splines are not drawn"},
                  {"dae", "<brep", "boundary representations are not drawn"},
                  {"amf", "<edge>", "curved edges are drawn straight"},
                  {"x3d", "<Nurbs", "NURBS are not drawn"},
                  {"x3d", "<Text ", "text is not drawn"}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (has_format(source, shapes[i].format) && span_has(source->bytes, shapes[i].mark)) {
            glb_warn(file, shapes[i].warning);
        }
    }
}

// DXF's lines come in pairs of a group code and a value. With code 0 the value is an entity's type.
static void warn_of_dxf_entities(glb *file, span text) {
    while (!span_is_empty(text)) {
        bool is_type = span_is(span_trimmed(take_text_line(&text)), "0");
        span value = span_trimmed(take_text_line(&text));
        if (is_type && span_among(value, "3DSOLID ARC BODY CIRCLE DIMENSION ELLIPSE HATCH "
                                         "LWPOLYLINE MESH MTEXT POINT REGION SOLID SPLINE TEXT")) {
            char warning[64];
            snprintf(warning, sizeof warning, "%.*s entities are not drawn", SPAN_QUOTE(value));
            glb_warn(file, warning);
        }
    }
}

void warn_of_omissions(glb *file, const source_model *source) {
    warn_of_meshes(file, source);
    warn_of_shapes(file, source);
    if (has_format(source, "dxf")) {
        warn_of_dxf_entities(file, source->bytes);
    }
    if (has_format(source, "gltf glb")) {
        glb_warn(file, "glTF 1 is drawn without its shaders, skins and animations: save it as "
                       "glTF 2 to keep its look and motion");
    }
}
