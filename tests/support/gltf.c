#include "support/gltf.h"

#include "support/testing.h"

static const struct {
    float positions[12], uvs[8];
    uint16_t indices[6], integers[12];
    uint8_t joints[16], weights[16], bad_indices[4];
} data = {{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0},
          {0, 1, 1, 1, 1, 0, 0, 0},
          {0, 1, 2, 0, 2, 3},
          {0, 0, 0, 1000, 0, 0, 1000, 1000, 0, 0, 1000, 0},
          {[8] = 1, [12] = 1},
          {[0] = 255, [4] = 255, [8] = 255, [12] = 255},
          {1, 2, 7}};

#define ACCESSOR(offset, kind, count, type)                                                        \
    "{'bufferView': 0, 'byteOffset': " #offset ", 'componentType': " #kind ", 'count': " #count    \
    ", 'type': '" #type "'},"

void write_gltf(const char *members) {
    // clang-format off
    static const char start[] =
        "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'some%20data.bin', 'byteLength': 152}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 152}], 'accessors': ["
        ACCESSOR(0, 5126, 4, VEC3) ACCESSOR(48, 5126, 4, VEC2) ACCESSOR(80, 5123, 6, SCALAR)
        ACCESSOR(92, 5123, 4, VEC3) ACCESSOR(116, 5121, 4, VEC4) ACCESSOR(132, 5121, 4, VEC4)
        ACCESSOR(148, 5121, 3, SCALAR)
        "{'componentType': 5126, 'count': 2000000000, 'type': 'VEC3'}],\n";
    // clang-format on
    char *text = NULL;
    REQUIRE(asprintf(&text, "%s%s}", start, members) > 0, "out of memory");
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text("model.gltf", text);
    write_bytes("some data.bin", &data, sizeof data);
    free(text);
}
