#include "import/conventions.h"

#include "formats/assimp/xml_text.h"
#include "scene/units.h"

static double fbx_setting(const source_model *source, const char *key, double absent) {
    const int32_t *integer = find_metadata(source->scene->mMetaData, key, AI_INT32);
    const float *single = find_metadata(source->scene->mMetaData, key, AI_FLOAT);
    const double *wide = find_metadata(source->scene->mMetaData, key, AI_DOUBLE);
    if (integer) {
        return *integer;
    }
    if (single) {
        return (double)*single;
    }
    return wide ? *wide : absent;
}

// Assimp turns most formats so that Y is up, but not Blender's, AMF or SMD. FBX stays as it was
// saved.
const char *up_axis_name(const source_model *source) {
    static const char *const names[2][3] = {{"x", "y", "z"}, {"-x", "-y", "-z"}};
    if (!has_format(source, "fbx")) {
        return has_format(source, "blend amf smd") ? "z" : "y";
    }
    double axis = fbx_setting(source, "UpAxis", 1);
    return names[fbx_setting(source, "UpAxisSign", 1) < 0][axis >= 0 && axis <= 2 ? (int)axis : 1];
}

// Assimp refuses an AMF with any other unit.
static const char *amf_unit(const source_model *source) {
    static const char *const names[] = {"millimeter", "micron", "inch", "foot", "meter"};
    span unit = xml_tag_attribute(xml_root_tag(source->bytes), "unit");
    return names[1 + span_place_among(unit, "micron inch feet meter")];
}

const char *unit_name(const source_model *source) {
    if (has_format(source, "fbx")) {
        return unit_by_length(10 * fbx_setting(source, "UnitScaleFactor", 1)); // In centimetres.
    }
    if (has_format(source, "amf")) {
        return amf_unit(source);
    }
    // Assimp scales Collada to metres.
    return has_format(source, "dae zae gltf glb") ? "meter" : NULL;
}
