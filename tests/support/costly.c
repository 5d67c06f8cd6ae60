#include "support/costly.h"

#include "support/archives.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

#define TETRAHEDRON                                                                                \
    "<mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>"                       \
    "<vertex x='0' y='1' z='0'/><vertex x='0' y='0' z='1'/></vertices><triangles>"                 \
    "<triangle v1='0' v2='2' v3='1'/><triangle v1='0' v2='1' v3='3'/>"                             \
    "<triangle v1='1' v2='2' v3='3' p1='0' p2='1' p3='1'/><triangle v1='0' v2='3' v3='2'/>"        \
    "</triangles></mesh>"

bool write_comb(const char *path, int teeth) {
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    for (int i = 0; i < 4 * teeth; i++) {
        int along = (i + 1) >> 1 & 1 ? 4 * teeth : 0;
        fprintf(file, "v %d %d 0\n", i / 2 - along, i / 2 + along);
    }
    fprintf(file, "v %d %d 0\nv 1 -1 0\nf", 2 * teeth, 2 * teeth - 2);
    for (int i = 1; i <= 4 * teeth + 2; i++) {
        fprintf(file, " %d", i);
    }
    return fclose(file) == 0;
}

typedef struct model_part {
    FILE *stream;
    char *text;
    size_t size;
} model_part;

static void begin_part(model_part *part) {
    part->stream = open_memstream(&part->text, &part->size);
    fputs("<model><resources><colorgroup id='9999'><color color='#ff0000'/><color color='#00ff00'/>"
          "</colorgroup><object id='0' pid='9999' pindex='0'",
          part->stream);
}

static bool end_part(model_part *part, int built, const char *path) {
    fprintf(part->stream, "</resources><build><item objectid='%d'/></build></model>", built);
    bool written =
        fclose(part->stream) == 0 && write_3mf(path, part->text, part->size, ZIP_CM_DEFLATE);
    free(part->text);
    return written;
}

bool write_long_name(const char *path, size_t length) {
    model_part part;
    begin_part(&part);
    fprintf(part.stream, " name='%0*d'>" TETRAHEDRON "</object>", (int)length, 0);
    return end_part(&part, 0, path);
}

static void write_level(FILE *stream, int held, int level) {
    double step = 2;
    for (int i = 0; i < level / 3; i++) {
        step *= 20;
    }
    for (int i = 0; i < 10; i++) {
        double shift[3] = {0, 0, 0};
        shift[level % 3] = i * step;
        fprintf(stream, "<component objectid='%d' transform='%d 0 0 0 1 0 0 0 1 %g %g %g'/>", held,
                i == 9 ? -1 : 1, shift[0], shift[1], shift[2]);
    }
}

bool write_tower_of_instances(const char *path, int wrappers, int levels) {
    model_part part;
    begin_part(&part);
    fputs(">" TETRAHEDRON "</object>", part.stream);
    for (int held = 0; held < wrappers + levels; held++) {
        fprintf(part.stream, "<object id='%d'><components>", held + 1);
        if (held < wrappers) { // A quarter turn and a step, or only the step.
            fprintf(part.stream, "<component objectid='%d' transform='%s 0 0 1 1 0 0'/>", held,
                    held == 0 ? "0 1 0 -1 0 0" : "1 0 0 0 1 0");
        } else {
            write_level(part.stream, held, held - wrappers);
        }
        fputs("</components></object>", part.stream);
    }
    return end_part(&part, wrappers + levels, path);
}

bool write_stripes(const char *path, int side) {
    size_t size = ((size_t)side + 7) / 8 * (size_t)side;
    void *bits = memset(malloc(size), 0x55, size);
    FILE *file = fopen(path, "wb");
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    struct spng_ihdr header = {.width = (uint32_t)side, .height = (uint32_t)side, .bit_depth = 1};
    bool written = file && spng_set_png_file(encoder, file) == 0 &&
                   spng_set_ihdr(encoder, &header) == 0 &&
                   spng_encode_image(encoder, bits, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE) == 0;
    spng_ctx_free(encoder);
    free(bits);
    return file && fclose(file) == 0 && written;
}

bool write_striped_squares(const char *path, int count, int side) {
    FILE *model = fopen(path, "w");
    FILE *library = model ? fopen("stripes.mtl", "w") : NULL;
    if (library) {
        fputs("mtllib stripes.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n", model);
    }
    for (int i = 0; library && i < count; i++) {
        fprintf(library, "newmtl %d\nmap_Kd .%.*s/stripes.png\n", i, i, "////////////////");
        fprintf(model,
                "o %d\nusemtl %d\nv %d 0 0\nv %d 0 0\nv %d 1 0\nv %d 1 0\nf -4/1 -3/2 -2/3 -1/4\n",
                i, i, i, i + 1, i + 1, i);
    }
    bool written = library && fclose(library) == 0;
    return model && fclose(model) == 0 && written && write_stripes("stripes.png", side);
}
