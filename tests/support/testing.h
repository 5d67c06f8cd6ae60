// What every test of the programs needs: cmocka, and a scratch folder to work in.
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "formats/load.h"
#include "image/picture.h"
#include "render/render.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

// Runs the tests in a new, empty current folder, which is removed afterwards.
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);          \
    }
#define CASE cmocka_unit_test

int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

// cmocka's own failures leave by longjmp, but do not tell the compiler so.
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_near(value, wanted, tolerance)                                                      \
    check_number((value), (wanted), (tolerance), #value, __LINE__)
#define assert_point(point, wanted, tolerance)                                                     \
    check_number(pvy_length(pvy_subtract((point), (wanted))), 0, (tolerance),                      \
                 "the error of " #point, __LINE__)
void check_number(double value, double wanted, double tolerance, const char *what, int line);
void assert_contains(const char *text, const char *part);
void assert_color(rgba8 color, rgba8 wanted, int tolerance);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

// Turns each ' of the text into ", and writes it.
void write_json(const char *path, char *text);

// With a NUL after the end. Released with free. `size` may be null.
char *read_bytes(const char *path, size_t *size);

// These fail the test if the file cannot be read.
struct model load_file(const char *path);
struct model load_text(const char *path, const char *text);
picture load_png(const char *path);

// Its pixels are released with free.
picture draw_with(const struct model *model, const pvy_camera *camera, render_settings options);

// Fails the test unless the file is refused with a message that contains `cause`.
void assert_refused(const char *path, const char *cause);

static inline rgba8 pixel_at(const picture *image, int x, int y) {
    return image->pixels[(ptrdiff_t)y * image->width + x];
}

#endif
