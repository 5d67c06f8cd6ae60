// The side of STEP and IGES that needs no OpenCASCADE. No child lies beside this test.
#include "formats/cad/answer.h"
#include "formats/cad/patches.h"
#include "support/testing.h"

static bool reads_records(const char *bytes, size_t size) {
    write_bytes("records", bytes, size);
    struct asset asset = {0};
    failure why = {0};
    reading source = {.asset = &asset, .why = &why};
    assert_true(input_open(&source.file, "records", &why));
    bool read = read_cad_records(&source);
    assert_true(read != has_failed(&why));
    assert_true(!read || asset.meshes.count == 1);
    input_close(&source.file);
    asset_free(&asset);
    return read;
}

TEST(records_that_are_cut_or_point_nowhere_are_refused) {
    size_t size = 0;
    char *bytes = read_bytes(TEST_FILES "/slope.cad", &size);
    for (size_t cut = 1; cut <= size; cut++) {
        assert_int_equal(reads_records(bytes, cut), cut == size);
    }
    bytes[size - sizeof(uint32_t)] = 4; // The last corner, of 4 vertices.
    assert_false(reads_records(bytes, size));
    free(bytes);
}

TEST(a_whole_file_says_what_to_install_and_a_cut_one_is_refused) {
    const char *const paths[] = {TEST_FILES "/pins.step", TEST_FILES "/slope.igs"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_refused(paths[i], "install the pivotry-cad package");
        size_t size = 0;
        char *bytes = read_bytes(paths[i], &size);
        // The last two bytes are a newline and perhaps a semicolon.
        for (size_t cut = 1; cut < size - 2; cut++) {
            const char *path = i == 0 ? "cut.step" : "cut.igs";
            write_bytes(path, bytes, cut);
            assert_refused(path, cut < 80 ? "" : "cut short");
        }
        free(bytes);
    }
}

// A grid of faces, whose first row is one surface.
TEST(neighbours_get_different_patches_unless_a_seam_joins_them) {
    enum { SIDE = 9 };
    cad_boundary boundaries[2 * SIDE * SIDE];
    size_t count = 0;
    for (uint32_t face = 0; face < SIDE * SIDE; face++) {
        if (face % SIDE > 0) {
            boundaries[count++] = (cad_boundary){{face, face - 1}, face < SIDE};
        }
        if (face >= SIDE) {
            boundaries[count++] = (cad_boundary){{face - SIDE, face}, false};
        }
    }
    uint8_t *patches = choose_patches(boundaries, count, SIDE * SIDE, 3);
    for (size_t face = 0; face < (size_t)SIDE * SIDE; face++) {
        assert_in_range(patches[face], 1, PATCH_COUNT);
        assert_true(face % SIDE == 0 || (patches[face] == patches[face - 1]) == (face < SIDE));
        assert_true(face < SIDE || patches[face] != patches[face - SIDE]);
    }
    free(patches);
}

RUN_TESTS(CASE(records_that_are_cut_or_point_nowhere_are_refused),
          CASE(a_whole_file_says_what_to_install_and_a_cut_one_is_refused),
          CASE(neighbours_get_different_patches_unless_a_seam_joins_them))
