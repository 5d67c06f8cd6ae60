#include "support/gltf.h"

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
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text("model.gltf", text);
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
