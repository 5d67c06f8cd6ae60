#include "support/gltf.h"

#include "support/lights.h"
#include "support/testing.h"

static struct {
    float positions[12], uvs[8];
    uint16_t indices[6], integers[12];
    uint8_t joints[16], weights[16], bad_indices[4];
    float added[256];
} data = {{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0},
          {0, 1, 1, 1, 1, 0, 0, 0},
          {0, 1, 2, 0, 2, 3},
          {0, 0, 0, 1000, 0, 0, 1000, 1000, 0, 0, 1000, 0},
          {[8] = 1, [12] = 1},
          {[0] = 255, [4] = 255, [8] = 255, [12] = 255},
          {1, 2, 7},
          {0}};

static size_t added_count;
static char added_accessors[2048];

#define ACCESSOR(offset, kind, count, type)                                                        \
    "{'bufferView': 0, 'byteOffset': " #offset ", 'componentType': " #kind ", 'count': " #count    \
    ", 'type': '" #type "'},"

void add_gltf_floats(size_t components, const float *values, size_t count) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    size_t length = strlen(added_accessors);
    snprintf(
        added_accessors + length, sizeof added_accessors - length,
        ", {'bufferView': 1, 'byteOffset': %zu, 'componentType': 5126, 'count': %zu, 'type': '%s'}",
        added_count * sizeof(float), count / components, types[components]);
    memcpy(data.added + added_count, values, count * sizeof(float));
    added_count += count;
}

void write_gltf(const char *members) {
    // clang-format off
    static const char start[] =
        "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'some%20data.bin', 'byteLength': 1176}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 152},"
        "{'buffer': 0, 'byteOffset': 152, 'byteLength': 1024}], 'accessors': ["
        ACCESSOR(0, 5126, 4, VEC3) ACCESSOR(48, 5126, 4, VEC2) ACCESSOR(80, 5123, 6, SCALAR)
        ACCESSOR(92, 5123, 4, VEC3) ACCESSOR(116, 5121, 4, VEC4) ACCESSOR(132, 5121, 4, VEC4)
        ACCESSOR(148, 5121, 3, SCALAR)
        "{'componentType': 5126, 'count': 2000000000, 'type': 'VEC3'}";
    // clang-format on
    char *text = NULL;
    REQUIRE(asprintf(&text, "%s%s],\n%s}", start, added_accessors, members) > 0, "out of memory");
    added_count = 0;
    added_accessors[0] = '\0';
    write_json("model.gltf", text);
    write_bytes("some data.bin", &data, sizeof data);
    free(text);
}

void write_sliding_gltf(void) {
    GLTF_FLOATS(1, 0, 2);
    GLTF_FLOATS(3, 0, 0, 0, 4, 0, 0);
    write_gltf(
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5}, "
        "'indices': 2}]}], 'skins': [{'joints': [0, 1]}], 'nodes': [{'mesh': 0, 'skin': 0}, {}], "
        "'animations': [{'name': 'slide', 'samplers': [{'input': 8, 'output': 9}], 'channels': "
        "[{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}, {}]");
}

#define VARYING(material, variants)                                                                \
    "{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': 2, 'material': "  \
    "0, 'extensions': {'KHR_materials_variants': {'mappings': [{'material': " #material            \
    ", 'variants': [" variants "]}]}}}]}"
#define UNLIT(members)                                                                             \
    "{'extensions': {'KHR_materials_unlit': {}}, 'pbrMetallicRoughness': {" members "}}"

void write_variant_gltf(void) {
    write_texel("green.png", (rgba8){0, 255, 0, 255});
    // clang-format off
    write_gltf("'extensions': {'KHR_materials_variants': {'variants': [{'name': 'Sea'}, {'name': 'Sea and grass'}]}},"
               "'images': [{'uri': 'green.png'}], 'textures': [{'source': 0}],"
               "'nodes': [{'mesh': 0}, {'mesh': 1, 'translation': [1, 0, 0]}],"
               "'meshes': [" VARYING(1, "0, 1, 9") "," VARYING(2, "1") "], 'materials': ["
               UNLIT("'baseColorFactor': [1, 0, 0, 1]") "," UNLIT("'baseColorFactor': [0, 0, 1, 1]") ","
               UNLIT("'baseColorTexture': {'index': 0}") "]");
    // clang-format on
}
