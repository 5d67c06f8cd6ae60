#include "import/colors.h"

#include "import/properties.h"
#include "import/textures.h"

// A material of the file's own may well have one of these names, but hardly the very grey too.
static bool is_made_up(const source_model *source, const struct aiMaterial *material,
                       const double color[4]) {
    static const struct {
        const char *formats; // Null for all.
        const char *name;
        float gray;
    } defaults[] = {{NULL, AI_DEFAULT_MATERIAL_NAME, 0.6F},
                    {"fbx", AI_DEFAULT_MATERIAL_NAME, 0.8F},
                    {"dxf", AI_DEFAULT_MATERIAL_NAME, 0.9F},
                    {"smd", AI_DEFAULT_MATERIAL_NAME, 0.7F},
                    {"3ds", "%%%DEFAULT", 0.3F},
                    {"ms3d", "<MS3D_DefaultMat>", 0.6F},
                    {"lwo lxo lws", "LWODefaultSurface", 0.6F},
                    {"ac ac3d acc q3o q3s", "", 0.6F},
                    {"x", "", 0.5F}};
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    for (size_t i = 0; is_gray(color) && i < COUNT_OF(defaults); i++) {
        if ((!defaults[i].formats || has_format(source, defaults[i].formats)) &&
            strcmp(name.data, defaults[i].name) == 0 && color[0] == (double)defaults[i].gray) {
            return true;
        }
    }
    return false;
}

bool read_own_color(const source_model *source, const struct aiMaterial *material, double rgba[4]) {
    double color[4] = {1, 1, 1, 1};
    memcpy(rgba, color, sizeof color);
    struct aiString path;
    // A Collada term is a texture or else a colour.
    if (has_format(source, "dae zae") &&
        find_texture_path(source, material, aiTextureType_DIFFUSE, &path)) {
        return false;
    }
    // Assimp leaves out a Blender material's diffuse colour if it is black.
    bool own = (read_color(color, material, AI_MATKEY_COLOR_DIFFUSE) ||
                read_color(color, material, "$mat.blend.diffuse.color", 0, 0) ||
                read_color(color, material, AI_MATKEY_BASE_COLOR)) &&
               !is_made_up(source, material, color);
    if (own) {
        memcpy(rgba, color, sizeof color);
    }
    return own;
}

// What all of some vertex colours have in common.
typedef struct color_survey {
    bool absent, white, black, gray;
    bool opaque, clear;
} color_survey;

#define EMPTY_SURVEY ((color_survey){true, true, true, true, true, true})

// Assimp gives a colour to every vertex of these formats, even if the file gives none. DXF's
// palette has no black, which stands for the colour of a layer or a block.
static bool is_absent(bool in_amf, bool in_dxf, struct aiColor4D color) {
    bool gray = color.r == color.g && color.g == color.b;
    return gray && ((in_amf && color.r == 0 && color.a == 0) ||
                    (in_dxf && (color.r == 0 || color.r == 0.6F)));
}

static void survey_colors(const source_model *source, const struct aiMesh *mesh,
                          color_survey *all) {
    bool in_amf = has_format(source, "amf");
    bool in_dxf = has_format(source, "dxf");
    for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++) {
        struct aiColor4D color = mesh->mColors[0][i];
        if (!is_absent(in_amf, in_dxf, color)) {
            all->absent = false;
            all->gray &= color.r == color.g && color.g == color.b;
            all->white &= all->gray && color.r >= 1;
            all->black &= all->gray && color.r <= 0;
            all->opaque &= color.a >= 1;
            all->clear &= color.a <= 0;
        }
    }
}

// Exporters write a layer that nobody has painted as white or black. In AMF and DXF every colour
// was chosen.
static bool is_unpainted(const source_model *source, const struct aiMaterial *material,
                         color_survey in_mesh, color_survey in_scene) {
    double color[4];
    struct aiString path;
    if (has_format(source, "amf dxf")) {
        return in_mesh.absent;
    }
    bool colored = read_own_color(source, material, color) ||
                   find_texture_path(source, material, aiTextureType_DIFFUSE, &path);
    return colored ? in_mesh.white || in_scene.black
                   : in_scene.white || (in_scene.black && in_scene.clear);
}

// Greys on a coloured material are its shading, such as baked occlusion.
static void paint(const source_model *source, const struct aiMaterial *material,
                  struct aiMesh *mesh, bool all_gray) {
    double tint[4];
    struct aiString path;
    bool shades = all_gray && read_own_color(source, material, tint) && !is_gray(tint) &&
                  !find_texture_path(source, material, aiTextureType_DIFFUSE, &path);
    bool in_amf = has_format(source, "amf");
    bool in_dxf = has_format(source, "dxf");
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiColor4D *color = &mesh->mColors[0][i];
        color->a = is_absent(in_amf, in_dxf, *color) ? 0 : 1;
        if (shades) {
            color->r *= (float)tint[0];
            color->g *= (float)tint[1];
            color->b *= (float)tint[2];
        }
    }
}

bool settle_vertex_colors(const source_model *source) {
    const struct aiScene *scene = source->scene;
    color_survey in_scene = EMPTY_SURVEY;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        survey_colors(source, scene->mMeshes[i], &in_scene);
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        struct aiMesh *mesh = scene->mMeshes[i];
        if (!mesh->mColors[0] || mesh->mMaterialIndex >= scene->mNumMaterials) {
            continue;
        }
        const struct aiMaterial *material = scene->mMaterials[mesh->mMaterialIndex];
        color_survey in_mesh = EMPTY_SURVEY;
        survey_colors(source, mesh, &in_mesh);
        if (is_unpainted(source, material, in_mesh, in_scene)) {
            mesh->mColors[0] = NULL; // The scene is never released.
        } else {
            paint(source, material, mesh, in_mesh.gray);
        }
    }
    return in_scene.opaque || in_scene.clear;
}
