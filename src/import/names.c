#include "import/names.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

const char *fbx_helper_role(const struct aiNode *node) {
    static const char mark[] = "_$AssimpFbx$_";
    const char *found = strstr(node->mName.data, mark);
    return found ? found + strlen(mark) : NULL;
}

static bool is_made_up(const source_model *source, const struct aiNode *node) {
    const char *name = node->mName.data;
    if (has_format(source, "fbx dae zae")) {
        return !node->mParent || fbx_helper_role(node) || starts_with(name, "$ColladaAutoName$");
    }
    if (has_format(source, "lwo lxo lws") &&
        (starts_with(name, "Pivot-") || starts_with(name, "Pivot:"))) {
        return true;
    }
    return (!node->mParent && has_format(source, "ogex x3d x3db xgl zgl")) ||
           (name[0] == '<' && strchr(name, '>')) || starts_with(name, "$dummy_") ||
           starts_with(name, "$$$DUMMY") || starts_with(name, "3DSMesh_") ||
           starts_with(name, "ACWorld_");
}

const char *own_node_name(const source_model *source, const struct aiNode *node) {
    return is_made_up(source, node) ? "" : node->mName.data;
}

const char *own_clip_name(const source_model *source, const struct aiAnimation *animation) {
    const char *name = animation->mName.data;
    bool made_up = has_format(source, "dae zae")
                       ? strcmp(name, "animation") == 0 ||
                             starts_with(name, "animation_animation") ||
                             starts_with(name, "combinedAnim_")
                       : span_among(span_of(name), "3DSMasterAnim LWSMasterAnim <MS3DMasterAnim>");
    return made_up ? "" : name;
}
