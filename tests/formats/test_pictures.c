// Decoding textures.
#include "camera/random.h"
#include "image/png_truecolor.h"
#include "support/testing.h"

#include <endian.h>
#include <spng.h>
#include <turbojpeg.h>
#include <zlib.h>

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

enum { ODD_WIDTH = 37, ODD_HEIGHT = 22 };

// Random pixels in any of PNG's forms, with a colour that stands for clear where it can have one.
static void *encode_noise(struct spng_ihdr header, size_t *size) {
    uint8_t noise[8 * ODD_WIDTH * ODD_HEIGHT + 4 * 256];
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)random_below(256);
    }
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    assert_int_equal(spng_set_ihdr(encoder, &header), 0);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        struct spng_plte palette = {.n_entries = 1U << header.bit_depth};
        memcpy(palette.entries, noise, sizeof palette.entries);
        spng_set_plte(encoder, &palette);
    }
    spng_set_trns(encoder,
                  &(struct spng_trns){.gray = 1, .n_type3_entries = 1, .type3_alpha = {9}});
    size_t channels = (size_t)("1-312-4"[header.color_type] - '0');
    size_t stride = (channels * header.bit_depth * ODD_WIDTH + 7) / 8;
    assert_int_equal(
        spng_encode_image(encoder, noise, stride * ODD_HEIGHT, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE),
        0);
    void *bytes = spng_get_png_buffer(encoder, size, &(int){0});
    spng_ctx_free(encoder);
    return bytes;
}

TEST(every_form_of_png_has_the_pixels_that_libspng_gives) {
    const uint8_t forms[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8},
                                {3, 1}, {3, 4}, {3, 8}, {4, 8}, {6, 8},  {6, 16}};
    for (size_t i = 0; i < 2 * COUNT_OF(forms); i++) {
        size_t size = 0;
        void *bytes = encode_noise((struct spng_ihdr){ODD_WIDTH, ODD_HEIGHT, forms[i / 2][1],
                                                      forms[i / 2][0], 0, 0, i % 2},
                                   &size);
        rgba8 wanted[ODD_WIDTH * ODD_HEIGHT];
        spng_ctx *decoder = spng_ctx_new(0);
        spng_set_png_buffer(decoder, bytes, size);
        assert_int_equal(
            spng_decode_image(decoder, wanted, sizeof wanted, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS), 0);
        bitmap image;
        assert_true(decode(bytes, size, &image, &(failure){0}));
        assert_memory_equal(image.levels[0].pixels, wanted, sizeof wanted);
        image_free(&image);
        spng_ctx_free(decoder);
        free(bytes);
    }
}

static void assert_has_pixels(const void *bytes, size_t size, const uint8_t *wanted,
                              size_t channels) {
    bitmap image;
    assert_true(decode(bytes, size, &image, &(failure){0}));
    for (size_t i = 0; i < level_bytes(image.levels) / sizeof(rgba8); i++, wanted += channels) {
        assert_color(image.levels[0].pixels[i],
                     (rgba8){wanted[0], wanted[1], wanted[2], channels == 4 ? wanted[3] : 255}, 0);
    }
    image_free(&image);
}

static void *encode_truecolor(const uint8_t *pixels, int width, int height, size_t channels,
                              int filters, size_t *size) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(encoder, SPNG_FILTER_CHOICE, filters);
    spng_set_ihdr(encoder, &(struct spng_ihdr){width, height, 8, channels == 3 ? 2 : 6, 0, 0, 0});
    assert_int_equal(spng_encode_image(encoder, pixels, channels * width * height, SPNG_FMT_PNG,
                                       SPNG_ENCODE_FINALIZE),
                     0);
    void *bytes = spng_get_png_buffer(encoder, size, &(int){0});
    spng_ctx_free(encoder);
    return bytes;
}

// Few values make ties in Paeth's predictor. The larger pictures have several chunks of data.
TEST(truecolor_comes_back_through_every_filter) {
    enum { MOST_SIDE = 90 };
    static uint8_t pixels[4 * MOST_SIDE * MOST_SIDE];
    for (int trial = 0; trial < 72; trial++) {
        for (size_t i = 0; i < sizeof pixels; i++) {
            pixels[i] = (uint8_t)(trial / 12 % 2 ? random_below(256) : 254 + random_below(5));
        }
        size_t channels = 3 + (size_t)trial % 2;
        int filter = trial / 2 % 6;
        filtered_rows rows = {.size = {trial < 24 ? 1 + random_below(3) : MOST_SIDE,
                                       1 + random_below(MOST_SIDE), NULL},
                              .channels = channels};
        size_t size = 0;
        char *bytes = encode_truecolor(
            pixels, rows.size.width, rows.size.height, channels,
            filter < 5 ? SPNG_FILTER_CHOICE_NONE << filter : SPNG_FILTER_CHOICE_ALL, &size);
        assert_true(inflate_truecolor((span){bytes, bytes + size}, &rows));
        free(rows.owned);
        assert_has_pixels(bytes, size, pixels, channels);
        free(bytes);
    }
}

// For a PNG whose only chunks are IHDR, IDAT and IEND.
static void mend_checksum(uint8_t *bytes, size_t size) {
    uint32_t checksum = htobe32((uint32_t)crc32(0, bytes + 37, (unsigned)size - 37 - 16));
    memcpy(bytes + size - 16, &checksum, sizeof checksum);
}

TEST(flawed_truecolor_is_judged_by_libspng) {
    const uint8_t pixels[3 * 4 * 4] = {9, 8, 7, 6, 5, 4, 3, 2, 1};
    size_t size = 0;
    uint8_t *bytes = encode_truecolor(pixels, 4, 4, 3, SPNG_FILTER_CHOICE_NONE, &size);
    for (size_t cut = 8; cut < size - 20; cut++) {
        assert_unread(bytes, cut, "damaged");
    }
    bytes[size - 17] ^= 1; // In zlib's checksum, which some programs get wrong.
    mend_checksum(bytes, size);
    assert_has_pixels(bytes, size, pixels, 3);

    uint8_t file[256];
    const uint8_t unknown_filter[4 * (1 + 3 * 4)] = {[13] = 5};
    uLongf packed = 128;
    memcpy(file, bytes, 41);
    assert_int_equal(compress(file + 41, &packed, unknown_filter, sizeof unknown_filter), Z_OK);
    file[36] = (uint8_t)packed;
    memcpy(file + 45 + packed, bytes + size - 12, 12);
    mend_checksum(file, packed + 57);
    assert_unread(file, packed + 57, "damaged");
    free(bytes);
}

static void decode_halved(const char *path, int halvings, bitmap *image) {
    *image = (bitmap){.halvings = halvings};
    image->encoded = read_bytes(path, &image->encoded_size);
    assert_true(image_measure(image, &(failure){0}) && image_decode(image, NULL, &(failure){0}));
}

TEST(a_halved_picture_is_like_its_mipmap) {
    const char *const paths[] = {TEST_FILES "/quarters.png", TEST_FILES "/quarters.jpg",
                                 TEST_FILES "/quarters.webp", TEST_FILES "/quarters.tga"};
    for (size_t i = 0; i < 3 * COUNT_OF(paths); i++) {
        int halvings = 1 + (int)(i % 3);
        bitmap whole;
        bitmap halved;
        decode_halved(paths[i / 3], 0, &whole);
        decode_halved(paths[i / 3], halvings, &halved);
        const image_level *wanted = &whole.levels[halvings];
        assert_int_equal(level_bytes(halved.levels), level_bytes(wanted));
        for (int j = 0; j < wanted->width * wanted->height; j++) {
            assert_color(halved.levels[0].pixels[j], wanted->pixels[j], 3);
        }
        image_free(&whole);
        image_free(&halved);
    }
}

static double to_linear(int byte, bool is_data) {
    double value = byte / 255.0;
    if (is_data) {
        return value;
    }
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

// The first of the two texels that make one, along an axis. An odd size loses its middle texel.
static int first_source(int place, int size) {
    return 2 * place + (size % 2 && 2 * place >= size / 2 ? 1 : 0) * (size > 1);
}

static void assert_is_mean(const bitmap *image, const image_level *from, int x, int y) {
    const uint8_t *made = (const uint8_t *)&from[1].pixels[y * from[1].width + x];
    for (int channel = 0; channel < 4; channel++) {
        bool is_linear = image->is_data || channel == 3;
        double mean = 0;
        for (int i = 0; i < 4; i++) {
            int column = first_source(x, from->width) + (from->width > 1 ? i % 2 : 0);
            int row = first_source(y, from->height) + (from->height > 1 ? i / 2 : 0);
            const uint8_t *texel = (const uint8_t *)&from->pixels[row * from->width + column];
            mean += to_linear(texel[channel], is_linear) / 4;
        }
        assert_true(to_linear(made[channel] - 1, is_linear) < mean &&
                    mean < to_linear(made[channel] + 1, is_linear));
    }
}

TEST(each_texel_of_a_mipmap_is_the_mean_of_four) {
    for (int trial = 0; trial < 60; trial++) {
        bitmap image = {.is_data = trial % 2,
                        .levels = {{1 + random_below(40), 1 + random_below(9), NULL}}};
        uint8_t *bytes = malloc(level_bytes(image.levels));
        for (size_t i = 0; i < level_bytes(image.levels); i++) {
            bytes[i] = (uint8_t)(trial % 3 ? random_below(256) : 255 * (random_below(12) == 0));
        }
        image.levels[0].pixels = (rgba8 *)bytes;
        assert_true(image_make_mipmaps(&image, NULL, &(failure){0}));
        for (const image_level *from = image.levels; from < image.levels + image.level_count - 1;
             from++) {
            for (int i = 0; i < from[1].width * from[1].height; i++) {
                assert_is_mean(&image, from, i % from[1].width, i / from[1].width);
            }
        }
        image_free(&image);
    }
}

RUN_TESTS(CASE(every_form_of_png_has_the_pixels_that_libspng_gives),
          CASE(truecolor_comes_back_through_every_filter),
          CASE(flawed_truecolor_is_judged_by_libspng), CASE(a_halved_picture_is_like_its_mipmap),
          CASE(each_texel_of_a_mipmap_is_the_mean_of_four),
          CASE(tga_and_bmp_are_upright_and_are_refused_if_cut),
          CASE(a_whole_picture_of_another_form_is_not_called_damaged),
          CASE(a_few_bytes_cannot_claim_a_huge_picture))
