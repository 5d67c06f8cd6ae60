#include "support/balls.h"

#include "support/testing.h"

enum { RINGS = 24, SEGMENTS = 48, VERTICES = (RINGS + 1) * (SEGMENTS + 1), TEXTURE_SIDE = 64 };

typedef struct ball_vertex {
    float position[3], uv[2], second_uv[2], tangent[4];
} ball_vertex;

// The wall's four vertices and six indices follow the ball's.
static struct {
    ball_vertex vertices[VERTICES + 4];
    uint16_t indices[6 * RINGS * SEGMENTS + 6];
} data;

static void write_buffer(void) {
    uint16_t *index = data.indices;
    for (int i = 0; i < VERTICES; i++) {
        int ring = i / (SEGMENTS + 1);
        float u = (float)(i % (SEGMENTS + 1)) / SEGMENTS;
        float v = (float)ring / RINGS;
        float around = 2 * (float)PVY_PI * (u - 0.5F);
        float radius = sinf((float)PVY_PI * v);
        data.vertices[i] =
            (ball_vertex){{radius * sinf(around), cosf((float)PVY_PI * v), radius * cosf(around)},
                          {2 * u, v},
                          {v, u},
                          {cosf(around), 0, -sinf(around), 1}};
        const int steps[6] = {0, SEGMENTS + 1, 1, 1, SEGMENTS + 1, SEGMENTS + 2};
        for (int corner = 0; u < 1 && v < 1 && corner < 6; corner++) {
            *index++ = (uint16_t)(i + steps[corner]);
        }
    }
    for (int i = 0; i < 4; i++) {
        float x = (float)(i & 1);
        float y = (float)(i >> 1);
        data.vertices[VERTICES + i] = (ball_vertex){.position = {x, y, 0}, .uv = {2 * x, y}};
    }
    for (int corner = 0; corner < 6; corner++) {
        *index++ = (uint16_t)(VERTICES + (const int[]){0, 1, 2, 2, 1, 3}[corner]);
    }
    write_bytes("balls.bin", &data, sizeof data);
}

static void write_textures(void) {
    static rgba8 stripes[TEXTURE_SIDE * TEXTURE_SIDE];
    static rgba8 ridges[TEXTURE_SIDE * TEXTURE_SIDE];
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        int row = i / TEXTURE_SIDE;
        double across = sin(8 * PVY_PI * (i % TEXTURE_SIDE) / TEXTURE_SIDE);
        double down = sin(6 * PVY_PI * row / TEXTURE_SIDE);
        stripes[i] = color_from_fractions(pvy_xyz(1 + across, 1.2 - 0.8 * across, 1 + down), 2);
        stripes[i].a = byte_from_fraction(0.55 + 0.45 * across);
        pvy_vec3 normal = pvy_unit(pvy_xyz(0.6 * across, 0.6 * down, 1));
        ridges[i] = color_from_fractions(pvy_add(normal, pvy_xyz(1, 1, 1)), 2);
    }
    failure why = {0};
    assert_true(write_picture(&(picture){TEXTURE_SIDE, TEXTURE_SIDE, stripes}, PICTURE_PNG,
                              "stripes.png", &why));
    assert_true(write_picture(&(picture){TEXTURE_SIDE, TEXTURE_SIDE, ridges}, PICTURE_PNG,
                              "ridges.png", &why));
}

static void put_geometry(FILE *text) {
    fprintf(text,
            "'buffers': [{'uri': 'balls.bin', 'byteLength': %zu}], 'bufferViews': [{'buffer': 0, "
            "'byteLength': %zu, 'byteStride': %zu}, {'buffer': 0, 'byteOffset': %zu, 'byteLength': "
            "%zu}], 'accessors': [",
            sizeof data, sizeof data.vertices, sizeof(ball_vertex), sizeof data.vertices,
            sizeof data.indices);
    const int attributes[][2] = {{0, 3}, {12, 2}, {20, 2}, {28, 4}};
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        fprintf(text,
                "{'bufferView': 0, 'byteOffset': %d, 'componentType': 5126, 'count': %d, 'type': "
                "'VEC%d'},",
                attributes[i][0], VERTICES + 4, attributes[i][1]);
    }
    fprintf(text,
            "{'bufferView': 1, 'componentType': 5123, 'count': %d, 'type': 'SCALAR'},"
            "{'bufferView': 1, 'byteOffset': %d, 'componentType': 5123, 'count': 6, 'type': "
            "'SCALAR'}],",
            6 * RINGS * SEGMENTS, 12 * RINGS * SEGMENTS);
}

void write_balls(const char *path, const char *const *materials, size_t count) {
    write_buffer();
    write_textures();
    char *json = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&json, &size);
    fputs("{'asset': {'version': '2.0'}, 'images': [{'uri': 'stripes.png'}, {'uri': 'ridges.png'}],"
          "'textures': [{'source': 0}, {'source': 1}],",
          text);
    put_geometry(text);
    fputs("'materials': [", text);
    for (size_t i = 0; i < count; i++) {
        fprintf(text, "{%s},", materials[i]);
    }
    fputs("{'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorTexture': " STRIPES
          "}}], 'meshes': [",
          text);
    for (size_t i = 0; i < count; i++) {
        fprintf(text,
                "{'primitives': [{'indices': 4, 'material': %zu, 'attributes': {'POSITION': 0, "
                "'NORMAL': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2%s}}]},",
                i, i % 2 ? ", 'TANGENT': 3" : "");
    }
    fprintf(text,
            "{'primitives': [{'indices': 5, 'material': %zu, 'attributes': {'POSITION': 0, "
            "'TEXCOORD_0': 1}}]}], 'nodes': [",
            count);
    size_t columns = (size_t)ceil(sqrt(1.3 * (double)count));
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        fprintf(text, "{'mesh': %zu, 'translation': [%g, %g, 0]},", i, 2.2 * (double)(i % columns),
                -2.2 * (double)row);
    }
    double height = 2.2 * ceil((double)count / (double)columns);
    fprintf(text, "{'mesh': %zu, 'translation': [-1.1, %g, -1.2], 'scale': [%g, %g, 1]}]}", count,
            1.1 - height, 2.2 * (double)columns, height);
    fclose(text);
    write_json(path, json);
    free(json);
}
