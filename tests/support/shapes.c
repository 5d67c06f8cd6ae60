#include "support/shapes.h"

#include "pivotry/bounds.h"
#include "support/archives.h"
#include "support/testing.h"

enum { BOX_COUNT = 6, CORNER_COUNT = 8 * BOX_COUNT, TRIANGLE_COUNT = 12 * BOX_COUNT };

// The seat, the back and the legs, with Y up and the front toward +Z.
static const pvy_box chair[BOX_COUNT] = {
    {{-2, 4, -2}, {2, 4.5, 2}},   {{-2, 4.5, -2}, {2, 9, -1.6}}, {{-2, 0, -2}, {-1.6, 4, -1.6}},
    {{1.6, 0, -2}, {2, 4, -1.6}}, {{-2, 0, 1.6}, {-1.6, 4, 2}},  {{1.6, 0, 1.6}, {2, 4, 2}}};

static pvy_vec3 chair_corner(int number, pvy_vec3 up, pvy_vec3 front) {
    pvy_vec3 corner = pvy_box_corner(chair[number / 8], number % 8);
    pvy_vec3 across = pvy_scale(pvy_cross(up, front), corner.x);
    return pvy_add_scaled(pvy_add_scaled(across, up, corner.y), front, corner.z);
}

static pvy_vec3 x_chair_corner(int number) {
    return chair_corner(number, pvy_xyz(1, 0, 0), pvy_xyz(0, 0, 1));
}

// The number of a triangle's nth corner.
static int chair_index(int triangle, int nth) {
    static const int box[12][3] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6},
                                   {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                   {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
    return triangle / 12 * 8 + box[triangle % 12][nth];
}

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    REQUIRE(file, "cannot write %s", path);
    return file;
}

void write_chair_obj(const char *path, pvy_vec3 up, pvy_vec3 front, const char *more) {
    FILE *file = create(path);
    fputs("o chair\n", file);
    for (int i = 0; i < CORNER_COUNT; i++) {
        pvy_vec3 corner = chair_corner(i, up, front);
        fprintf(file, "v %g %g %g\n", corner.x, corner.y, corner.z);
    }
    for (int i = 0; i < TRIANGLE_COUNT; i++) {
        fprintf(file, "f %d %d %d\n", chair_index(i, 0) + 1, chair_index(i, 1) + 1,
                chair_index(i, 2) + 1);
    }
    fputs(more, file);
    fclose(file);
}

void write_z_chair_obj(const char *path, const char *more) {
    write_chair_obj(path, pvy_xyz(0, 0, 1), pvy_xyz(0, -1, 0), more);
}

void write_x_chair_gltf(void) {
    float positions[3 * TRIANGLE_COUNT][3];
    for (int i = 0; i < 3 * TRIANGLE_COUNT; i++) {
        pvy_vec3 corner = x_chair_corner(chair_index(i / 3, i % 3));
        positions[i][0] = (float)corner.x;
        positions[i][1] = (float)corner.y;
        positions[i][2] = (float)corner.z;
    }
    write_bytes("chair.bin", positions, sizeof positions);
    FILE *file = create("chair.gltf");
    fprintf(file,
            "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}],"
            "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
            "\"buffers\": [{\"uri\": \"chair.bin\", \"byteLength\": %zu}],"
            "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}], \"accessors\": "
            "[{\"bufferView\": 0, \"componentType\": 5126, \"count\": %d, \"type\": \"VEC3\"}]}",
            sizeof positions, sizeof positions, 3 * TRIANGLE_COUNT);
    fclose(file);
}

void write_x_chair_3mf(void) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs("<model><resources><object id='1'><mesh><vertices>", stream);
    for (int i = 0; i < CORNER_COUNT; i++) {
        pvy_vec3 corner = x_chair_corner(i);
        fprintf(stream, "<vertex x='%g' y='%g' z='%g'/>", corner.x, corner.y, corner.z);
    }
    fputs("</vertices><triangles>", stream);
    for (int i = 0; i < TRIANGLE_COUNT; i++) {
        fprintf(stream, "<triangle v1='%d' v2='%d' v3='%d'/>", chair_index(i, 0), chair_index(i, 1),
                chair_index(i, 2));
    }
    fputs("</triangles></mesh></object></resources><build><item objectid='1'/></build></model>",
          stream);
    fclose(stream);
    assert_true(write_3mf("chair.3mf", text, size, ZIP_CM_STORE));
    free(text);
}

void write_cloud_obj(const char *path, const char *more) {
    FILE *file = create(path);
    for (int along = 0; along < 100; along++) {
        for (int around = 0; around < 40; around++) {
            pvy_vec2 angles = pvy_xy(2 * PVY_PI * along / 100, 2 * PVY_PI * around / 40);
            double radius = 3 + cos(angles.y);
            fprintf(file, "v %g %g %g\n", radius * cos(angles.x), sin(angles.y),
                    radius * sin(angles.x));
        }
    }
    fputs(more, file);
    fclose(file);
}

#define PLATE(number, instance)                                                                    \
    "<plate><metadata key='plater_id' value='" #number "'/><model_instance>"                       \
    "<metadata key='object_id' value='1'/><metadata key='instance_id' value='" #instance "'/>"     \
    "</model_instance></plate>"

void write_two_plates(const char *path) {
    static const char model[] =
        "<model><resources><object id='1'><mesh><vertices><vertex x='0' y='0' z='0'/>"
        "<vertex x='8' y='0' z='0'/><vertex x='0' y='0' z='8'/></vertices><triangles>"
        "<triangle v1='0' v2='1' v3='2'/></triangles></mesh></object></resources><build>"
        "<item objectid='1'/><item objectid='1' transform='1 0 0 0 1 0 0 0 1 20 0 0'/>"
        "</build></model>";
    static const char plates[] = "<config>" PLATE(1, 0) PLATE(2, 1) "</config>";
    assert_true(write_3mf(path, model, strlen(model), ZIP_CM_STORE));
    assert_true(add_to_3mf(path, "Metadata/model_settings.config", plates, strlen(plates)));
}

void write_step_obj(const char *path, double height, double scale, double shift) {
    FILE *file = fopen(path, "w");
    for (int i = 0; i < 12; i++) {
        double half = scale * (i < 4 ? 0.5 : 0.25);
        fprintf(file, "v %.17g %.17g %.17g\n", shift + ((i + 1) & 2 ? half : -half),
                shift + (i < 8 ? 0 : scale * height), shift + (i & 2 ? -half : half));
    }
    fputs("f 1 2 3 4\nf 9 10 11 12\nf 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\n", file);
    fclose(file);
}

void write_globe_obj(const char *path, int rings, const char *statement) {
    FILE *file = fopen(path, "w");
    int segments = 2 * rings;
    fprintf(file, "%s\n", statement);
    for (int i = 0; i < (rings + 1) * segments; i++) {
        int ring = i / segments;
        double down = PVY_PI * ring / rings;
        double around = 2 * PVY_PI * (i % segments) / segments;
        fprintf(file, "v %.9f %.9f %.9f\n", sin(down) * cos(around), cos(down),
                sin(down) * sin(around));
        int next = ring * segments + (i + 1) % segments;
        if (ring > 0) {
            fprintf(file, "f %d %d %d %d\n", next + 1, i + 1, i + 1 - segments,
                    next + 1 - segments);
        }
    }
    fclose(file);
}

void write_stepped_cloud(const char *path) {
    FILE *file = fopen(path, "w");
    for (int i = 0; i < 101 * 101; i++) {
        fprintf(file, "v %d %d %d 0.8 0.8 0.8\n", i % 101, i / 101,
                abs(i % 101 - 50) < 25 ? 30 : 0);
    }
    fclose(file);
}
