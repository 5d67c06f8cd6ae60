#include "support/testing.h"

#include <ftw.h>
#include <limits.h>
#include <spng.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch_folder[PATH_MAX];

int enter_scratch_folder(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/pivotry-test-XXXXXX",
             parent ? parent : "/tmp");
    bool entered = mkdtemp(scratch_folder) && chdir(scratch_folder) == 0 &&
                   getcwd(scratch_folder, sizeof scratch_folder);
    // The window must not read the developer's own default options.
    return entered ? setenv("XDG_CONFIG_HOME", scratch_folder, 1) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    return nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void check_number(double value, double wanted, double tolerance, const char *what, int line) {
    REQUIRE(fabs(value - wanted) <= tolerance, "line %d: %s is %.17g, not %.17g within %g", line,
            what, value, wanted, tolerance);
}

void assert_contains(const char *text, const char *part) {
    REQUIRE(strstr(text, part), "\"%s\" does not contain \"%s\"", text, part);
}

void assert_color(rgba8 color, rgba8 wanted, int tolerance) {
    REQUIRE(abs(color.r - wanted.r) <= tolerance && abs(color.g - wanted.g) <= tolerance &&
                abs(color.b - wanted.b) <= tolerance && abs(color.a - wanted.a) <= tolerance,
            "the colour is %d %d %d %d, not %d %d %d %d", color.r, color.g, color.b, color.a,
            wanted.r, wanted.g, wanted.b, wanted.a);
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    remove(path); // Writing over a file makes some file systems wait for the disk.
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
            path);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

void write_json(const char *path, char *text) {
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(path, text);
}

char *read_bytes(const char *path, size_t *size) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fstat(fileno(file), &status) == 0, "cannot read %s", path);
    char *bytes = calloc((size_t)status.st_size + 1, 1);
    size_t count = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    if (size) {
        *size = count;
    }
    return bytes;
}

struct model load_file(const char *path) {
    struct model model;
    failure why = {0};
    REQUIRE(load_model(&path, 1, (load_settings){.threads = 2}, &(scene_settings){0}, &model, &why),
            "%s: %s", path, why.message);
    return model;
}

struct model load_text(const char *path, const char *text) {
    write_text(path, text);
    return load_file(path);
}

void assert_refused(const char *path, const char *cause) {
    struct model model;
    failure why = {0};
    REQUIRE(
        !load_model(&path, 1, (load_settings){.threads = 2}, &(scene_settings){0}, &model, &why),
        "%s was read, despite: %s", path, cause);
    assert_contains(why.message, cause);
}

picture load_png(const char *path) {
    size_t size = 0;
    char *bytes = read_bytes(path, &size);
    spng_ctx *decoder = spng_ctx_new(0);
    struct spng_ihdr header;
    REQUIRE(spng_set_png_buffer(decoder, bytes, size) == 0 && spng_get_ihdr(decoder, &header) == 0,
            "%s is no PNG", path);
    size_t pixel_bytes = sizeof(rgba8) * header.width * header.height;
    picture image = {(int)header.width, (int)header.height, malloc(pixel_bytes)};
    assert_int_equal(spng_decode_image(decoder, image.pixels, pixel_bytes, SPNG_FMT_RGBA8, 0), 0);
    spng_ctx_free(decoder);
    free(bytes);
    return image;
}

picture draw_with(const struct model *model, const pvy_camera *camera, render_settings options) {
    render_buffers buffers;
    failure why = {0};
    REQUIRE(render_buffers_allocate(&buffers, (int)camera->width, (int)camera->height,
                                    1 << OUTPUT_COLOR) &&
                render_draw_list(&model->drawn, camera, &options, &buffers, &why),
            "%s", why.message);
    return (picture){buffers.width, buffers.height, buffers.planes[OUTPUT_COLOR]};
}
