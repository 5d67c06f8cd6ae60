// Decoding textures.
#include "image/bitmap.h"
#include "support/testing.h"

#include <turbojpeg.h>

// The image must be freed either way.
static bool decode(const void *bytes, size_t size, bitmap *image, failure *why) {
    *image = (bitmap){.encoded = malloc(size + 1), .encoded_size = size};
    memcpy(image->encoded, bytes, size);
    return image_measure(image, why) && image_decode(image, NULL, why);
}

static void assert_unread(const void *bytes, size_t size, const char *cause) {
    bitmap image;
    failure why = {0};
    assert_false(decode(bytes, size, &image, &why));
    assert_contains(why.message, cause);
    image_free(&image);
}

TEST(tga_and_bmp_are_upright_and_are_refused_if_cut) {
    const char *const paths[] = {TEST_FILES "/quarters.tga", TEST_FILES "/quarters.runs.tga",
                                 TEST_FILES "/quarters.bmp", TEST_FILES "/quarters.palette.bmp"};
    picture wanted = load_png(TEST_FILES "/quarters.png");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        size_t size = 0;
        char *bytes = read_bytes(paths[i], &size);
        bitmap image;
        assert_true(decode(bytes, size, &image, &(failure){0}));
        assert_memory_equal(image.levels[0].pixels, wanted.pixels, sizeof(rgba8) * 16 * 16);
        image_free(&image);
        for (size_t cut = 0; cut < size; cut++) {
            assert_unread(bytes, cut, cut < 18 ? "picture" : "damaged");
        }
        free(bytes);
    }
    free(wanted.pixels);
}

TEST(a_whole_picture_of_another_form_is_not_called_damaged) {
    static const unsigned char inks[4 * 8 * 8];
    unsigned char *jpeg = NULL;
    unsigned long size = 0;
    tjhandle encoder = tjInitCompress();
    assert_int_equal(
        tjCompress2(encoder, inks, 8, 0, 8, TJPF_CMYK, &jpeg, &size, TJSAMP_444, 90, 0), 0);
    assert_unread(jpeg, size, "CMYK JPEG");
    tjFree(jpeg);
    tjDestroy(encoder);

    char *bytes = read_bytes(TEST_FILES "/quarters.jpg", &size);
    ((char *)memmem(bytes, size, "\xff\xc0", 2))[4] = 12;
    assert_unread(bytes, size, "12-bit");
    free(bytes);
    bytes = read_bytes(TEST_FILES "/quarters.palette.bmp", &size);
    bytes[30] = 1;
    assert_unread(bytes, size, "compressed BMP");
    free(bytes);
    assert_unread("DDS |", 5, "DDS format");
    assert_unread("\xabKTX 20", 7, "KTX format");
}

TEST(a_few_bytes_cannot_claim_a_huge_picture) {
    const unsigned char header[22] = {[2] = 10, [13] = 64, [15] = 64, [16] = 24};
    bitmap image = {.encoded = (char[sizeof header]){0}, .encoded_size = sizeof header};
    memcpy(image.encoded, header, sizeof header);
    assert_false(image_measure(&image, &(failure){0}));
}

RUN_TESTS(CASE(tga_and_bmp_are_upright_and_are_refused_if_cut),
          CASE(a_whole_picture_of_another_form_is_not_called_damaged),
          CASE(a_few_bytes_cannot_claim_a_huge_picture))
