// What each part of the look costs, beside the same picture without it.
#include "base/array.h"
#include "measure.h"
#include "models.h"
#include "sections.h"

#include <stdlib.h>
#include <unistd.h>

static void print_costs(const char *label, const cost costs[2]) {
    printf("| %s | %.0f ms, %.0f MiB | %.2f | %.2f |\n", label, 1e3 * costs[0].seconds,
           costs[0].mebibytes, costs[0].seconds / costs[1].seconds,
           costs[0].mebibytes / costs[1].mebibytes);
}

// Its pixels are grey, and not run-length coded.
static void write_environment(void) {
    FILE *file = create_model("light.hdr");
    fputs("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 512 +X 1024\n", file);
    for (int i = 0; i < 1024 * 512; i++) {
        int value = 128 + i % 127;
        fprintf(file, "%c%c%c%c", value, value, value, 128);
    }
    close_model(file);
}

static void measure_options(void) {
    static const struct {
        const char *label;
        char *path, *size, *options[2];
    } cases[] = {
        {"outlines", "small.stl", "512", {"--outlines"}},
        {"ambient occlusion", "small.stl", "512", {"--ambient-occlusion"}},
        {"both, as by default", "small.stl", "512", {"--outlines", "--ambient-occlusion"}},
        {"both, on 1M triangles", "binary.stl", "512", {"--outlines", "--ambient-occlusion"}},
        {"both, at 8192 px", "small.stl", "8192", {"--outlines", "--ambient-occlusion"}},
        {"`--shadow`", "small.stl", "512", {"--shadow"}},
        {"`--shadow`, on 1M triangles", "binary.stl", "512", {"--shadow"}},
        {"`--environment`, 1024 x 512", "small.stl", "512", {"--environment", "light.hdr"}},
        {"`--environment`, on 1M triangles", "binary.stl", "512", {"--environment", "light.hdr"}}};
    begin_table(
        "added to a 10,000-triangle STL at 512 px | with it | ratio of time | ratio of memory");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
#define BARE                                                                                       \
    PIVOTRY_PROGRAM, "render", cases[i].path, "-o", "look.png", "--size", cases[i].size,           \
        "--no-outlines", "--no-ambient-occlusion"
        cost costs[2];
        compare_commands((char *[]){BARE, cases[i].options[0], cases[i].options[1], NULL},
                         (char *[]){BARE, NULL}, costs);
        print_costs(cases[i].label, costs);
    }
}

// A square of two triangles, with a normal at each corner so that every pixel is shaded.
static void write_square(const char *path, const char *metal, const char *extension) {
    FILE *file = create_model("square.bin");
    fwrite((float[]){-1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1}, sizeof(float), 12, file);
    close_model(file);
    file = create_model(path);
    fprintf(
        file,
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"square.bin\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":48}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"}],"
        "\"meshes\":[{\"primitives\":[{\"mode\":5,\"material\":0,\"attributes\":{\"POSITION\":0,"
        "\"NORMAL\":0}}]}],"
        "\"nodes\":[{\"mesh\":0}],\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":%s,"
        "\"roughnessFactor\":0.5},\"extensions\":{%s}}]}",
        metal, extension);
    close_model(file);
}

static void measure_materials(void) {
    static const char *const cases[][3] = {
        {"unlit", "0", "\"KHR_materials_unlit\":{}"},
        {"metal", "1", ""},
        {"clearcoat", "0", "\"KHR_materials_clearcoat\":{\"clearcoatFactor\":1}"},
        {"sheen", "0", "\"KHR_materials_sheen\":{\"sheenColorFactor\":[1,0,0]}"},
        {"iridescence", "0", "\"KHR_materials_iridescence\":{\"iridescenceFactor\":1}"},
        {"glass", "0", "\"KHR_materials_transmission\":{\"transmissionFactor\":1}"}};
    write_square("matte.gltf", "0", "");
    begin_table("a material over a whole 1024 px picture, beside matte paint | with it | ratio of "
                "time | ratio of memory");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
#define FILLED(path)                                                                               \
    (char *[]){PIVOTRY_PROGRAM, "render", path,     "-o",    "look.png",                           \
               "--size",        "1024",   "--view", "front", NULL}
        cost costs[2];
        write_square("other.gltf", cases[i][1], cases[i][2]);
        compare_commands(FILLED("other.gltf"), FILLED("matte.gltf"), costs);
        print_costs(cases[i][0], costs);
    }
}

void measure_looks(void) {
    write_ring("small.stl", BINARY_STL, 10000, 0);
    write_ring("binary.stl", BINARY_STL, 1000000, 0);
    write_environment();
    sync();
    measure_options();
    measure_materials();
}
