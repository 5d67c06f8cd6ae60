#include "import/uv_transform.h"

#include "pivotry/vector.h"

// The map from p to u * p.x + v * p.y + shift.
typedef struct affine_map {
    pvy_vec2 u, v, shift;
} affine_map;

static affine_map shift_by(double u, double v) {
    return (affine_map){{1, 0}, {0, 1}, {u, v}};
}

static affine_map turn_by(double radians) {
    return (affine_map){{cos(radians), sin(radians)}, {-sin(radians), cos(radians)}, {0, 0}};
}

static pvy_vec2 apply(affine_map map, pvy_vec2 point, double weight_of_shift) {
    return pvy_xy(map.u.x * point.x + map.v.x * point.y + map.shift.x * weight_of_shift,
                  map.u.y * point.x + map.v.y * point.y + map.shift.y * weight_of_shift);
}

static affine_map in_order(affine_map first, affine_map second, affine_map third) {
    return (affine_map){apply(third, apply(second, first.u, 0), 0),
                        apply(third, apply(second, first.v, 0), 0),
                        apply(third, apply(second, first.shift, 1), 1)};
}

static affine_map about_middle(affine_map map) {
    return in_order(shift_by(-0.5, -0.5), map, shift_by(0.5, 0.5));
}

static affine_map format_map(const source_model *source, struct aiUVTransform given) {
    affine_map shift = shift_by((double)given.mTranslation.x, (double)given.mTranslation.y);
    affine_map scale = {{(double)given.mScaling.x, 0}, {0, (double)given.mScaling.y}, {0, 0}};
    bool in_degrees = has_format(source, "fbx dae zae");
    affine_map turn = turn_by((double)given.mRotation * (in_degrees ? M_PI / 180 : 1));
    if (has_format(source, "fbx ac ac3d acc")) {
        return in_order(scale, turn, shift);
    }
    if (has_format(source, "dae zae")) { // Maya's rotateUV, repeatUV and offset.
        return in_order(about_middle(turn), scale, shift);
    }
    if (has_format(source, "x3d x3db")) {
        return in_order(shift, turn, scale);
    }
    return in_order(shift, about_middle(turn), about_middle(scale)); // As in 3ds Max.
}

bool find_uv_matrix(const source_model *source, const struct aiMaterial *material,
                    enum aiTextureType type, double columns[6]) {
    const struct aiMaterialProperty *property = NULL;
    struct aiUVTransform given;
    if (aiGetMaterialProperty(material, AI_MATKEY_UVTRANSFORM(type, 0), &property) !=
            aiReturn_SUCCESS ||
        property->mDataLength != sizeof given) {
        return false;
    }
    memcpy(&given, property->mData, sizeof given);
    // glTF's v runs down from the top, and Assimp's up from the bottom.
    const affine_map flip = {{1, 0}, {0, -1}, {0, 1}};
    affine_map map = in_order(flip, format_map(source, given), flip);
    const double values[] = {map.u.x, map.u.y, map.v.x, map.v.y, map.shift.x, map.shift.y};
    memcpy(columns, values, sizeof values);
    return isfinite(map.u.x + map.u.y + map.v.x + map.v.y + map.shift.x + map.shift.y);
}
