// The libFuzzer target of every reader. It is built once for each, with that reader's EXTENSION. It
// reads the input as a file, and draws what comes out if that is quick. One thread and several
// must give the same picture.
#include "base/hash.h"
#include "formats/cad/answer.h"
#include "formats/load.h"
#include "image/radiance.h"
#include "pivotry/pivotry.h"
#include "render/render.h"
#include "scene/check.h"
#include "scene/texture_demand.h"
#include "support/archives.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TO_DRAW = 2000, MOST_TO_DECODE = 1 << 18, THREADS = 3 };

static const load_settings untextured = {.textures = TEXTURES_DROPPED};

static const char *const slicer_files[] = {"Metadata/model_settings.config",
                                           "Metadata/Slic3r_PE.config", "Cura/a.extruder.cfg"};

static void write_file(const char *path, const void *bytes, size_t size) {
    remove(path);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
}

// Returns the model's path.
static const char *write_input(const uint8_t *bytes, size_t size) {
    static const char textured[] =
        "mtllib picture.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 9 1\nf 1/1 2/2 3/1\n";
    static const char library[] = "newmtl a\nmap_Kd model.picture\n";
    const char *path = "model." EXTENSION;
    // Changed bytes would never pass an archive's checksum, so XML is put into one. What follows a
    // NUL is a slicer's settings.
    if (strcmp(EXTENSION, "3mf") == 0 && size > 0 && bytes[0] == '<') {
        size_t part_size = strnlen((const char *)bytes, size);
        bool written = write_3mf(path, bytes, part_size, ZIP_CM_STORE);
        for (size_t i = 0; part_size < size && i < COUNT_OF(slicer_files); i++) {
            written &=
                add_to_3mf(path, slicer_files[i], bytes + part_size + 1, size - part_size - 1);
        }
        return written ? path : NULL;
    }
    write_file(path, bytes, size);
    if (strcmp(EXTENSION, "obj") == 0) { // Each of the two passes over the other's statements.
        write_file("slope.mtl", bytes, size);
    } else if (strcmp(EXTENSION, "picture") == 0) {
        write_file("picture.mtl", library, sizeof library - 1);
        write_file("picture.obj", textured, sizeof textured - 1);
        return "picture.obj";
    }
    return path;
}

// Returns a hash of the picture and the bounds.
static uint64_t draw(const char *path, int threads) {
    struct model model;
    failure why = {0};
    load_settings loading = {.textures = TEXTURES_DEFERRED, .threads = threads, .variants = true};
    if (!load_model(&path, 1, loading, &(scene_settings){0}, &model, &why)) {
        abort(); // It has just been read without its textures.
    }
    scene_choose_variant(&model.scene, model.scene.asset.variants.count % 2 ? 0 : NO_INDEX);
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, 12, 20);
    uint64_t hash = hash_bytes(&model.drawn.box, sizeof model.drawn.box);
    render_buffers buffers = {0};
    bool drawn = pvy_fit(&camera, PVY_FIT_TIGHT, model.drawn.point_sets,
                         model.drawn.instances.count, NULL) == PVY_OK &&
                 model_decode_textures(&model, least_pixel_area(&camera, 1), threads, &why) &&
                 render_buffers_allocate(&buffers, 12, 20, (1 << OUTPUT_KINDS) - 1) &&
                 render_draw_list(&model.drawn, &camera, &(render_settings){.threads = threads},
                                  &buffers, &why);
    for (output_kind kind = 0; drawn && kind < OUTPUT_KINDS; kind++) {
        hash ^= hash_bytes(buffers.planes[kind], output_pixel_size(kind) * 12 * 20);
    }
    render_buffers_free(&buffers);
    model_free(&model);
    return hash;
}

// Poses it in its first animation, beside a copy of itself.
static void pose(const char *path) {
    struct model model;
    const char *const paths[] = {path, path};
    if (load_model(paths, 2, (load_settings){.textures = TEXTURES_DROPPED, .together = true},
                   &(scene_settings){.has_time = true, .time = 0.5}, &model, &(failure){0})) {
        model_free(&model);
    }
}

// Checks it, and cuts it through the middle.
static void inspect(const char *path) {
    struct model model;
    if (load_model(&path, 1, untextured, &(scene_settings){0}, &model, &(failure){0})) {
        mesh_check check;
        check_draw_list(&model.drawn, &check, &(failure){0});
        mesh_check_free(&check);
        model_free(&model);
    }
    scene_settings cut = {.section = {{1, 0, 0}, (double)NAN}};
    if (load_model(&path, 1, untextured, &cut, &model, &(failure){0})) {
        model_free(&model);
    }
}

// No child lies beside a target, so the input also plays pivotry-cad's answer.
static void read_as_records(const char *path) {
    struct asset asset = {0};
    failure why = {0};
    reading source = {.asset = &asset, .why = &why};
    if (input_open(&source.file, path, &why)) {
        if (read_cad_records(&source) && asset_drop_undrawn(&asset, &why)) {
            asset_find_parts(&asset, &why);
        }
        input_close(&source.file);
    }
    asset_free(&asset);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    radiance_picture panorama;
    if (strcmp(EXTENSION, "picture") == 0 &&
        decode_radiance((span){(const char *)bytes, (const char *)bytes + size}, &panorama,
                        &(failure){0})) {
        free(panorama.texels);
    }
    const char *path = write_input(bytes, size);
    if (strcmp(EXTENSION, "cad") == 0) {
        read_as_records(path);
    }
    struct model model;
    failure why = {0};
    if (!path ||
        !load_model(
            &path, 1,
            (load_settings){.textures = TEXTURES_DROPPED, .variants = true, .threads = THREADS},
            &(scene_settings){0}, &model, &why)) {
        if (!has_failed(&why)) {
            abort(); // Every refusal must have a cause.
        }
        return 0;
    }
    bool quick =
        model.drawn.counts[POINTS] + model.drawn.counts[LINES] + model.drawn.counts[TRIANGLES] <=
            MOST_TO_DRAW &&
        model.scene.asset.texel_count <= MOST_TO_DECODE;
    bool animated = model.scene.asset.animations.count > 0;
    model_free(&model);
    if (quick) {
        if (draw(path, 1) != draw(path, THREADS)) {
            abort();
        }
        inspect(path);
    }
    if (quick && animated) {
        pose(path);
    }
    return 0;
}
