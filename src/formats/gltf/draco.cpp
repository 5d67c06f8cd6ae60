#include "formats/gltf/draco.h"

#include <draco/compression/decode.h>
#include <map>

struct draco_mesh {
    std::unique_ptr<draco::Mesh> decoded;
    std::map<uint32_t, std::vector<char>> attributes; // With one element for each point.
};

draco_mesh *draco_decode(const void *bytes, size_t size) try {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    return result.ok() ? new draco_mesh{std::move(result).value(), {}} : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

void draco_free(draco_mesh *mesh) {
    delete mesh;
}

draco_array draco_indices(const draco_mesh *mesh) {
    const size_t faces = mesh->decoded->num_faces();
    return {faces ? &mesh->decoded->face(draco::FaceIndex(0)) : nullptr, 3 * faces, 1,
            draco::DT_UINT32 - draco::DT_INT8};
}

bool draco_attribute(draco_mesh *mesh, uint32_t id, draco_array *array) try {
    const draco::PointAttribute *attribute = mesh->decoded->GetAttributeByUniqueId(id);
    if (!attribute || (attribute->data_type() > draco::DT_UINT32 &&
                       attribute->data_type() != draco::DT_FLOAT32)) {
        return false;
    }
    const uint32_t count = mesh->decoded->num_points();
    const auto size = static_cast<size_t>(attribute->byte_stride());
    std::vector<char> &values = mesh->attributes[id];
    values.resize(count * size);
    for (uint32_t point = 0; point < count; point++) {
        const draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(point));
        if (index.value() >= attribute->size()) {
            return false;
        }
        attribute->GetValue(index, &values[point * size]);
    }
    const int type = std::min<int>(attribute->data_type(), draco::DT_UINT32 + 1) - draco::DT_INT8;
    *array = {values.data(), count, static_cast<size_t>(attribute->num_components()), type};
    return true;
} catch (const std::exception &) {
    return false;
}
