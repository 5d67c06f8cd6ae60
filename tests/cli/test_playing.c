// Choosing an animation, and the pictures that play it.
#include "support/gltf.h"
#include "support/info.h"
#include "support/programs.h"
#include "support/testing.h"

#include <webp/demux.h>

typedef struct playback {
    int frames, milliseconds;
    picture chosen;
} playback;

// As a browser would show it. It keeps one frame, counted from 0.
static playback decode_animation(const char *path, int chosen) {
    WebPData data;
    char *bytes = read_bytes(path, &data.size);
    data.bytes = (const uint8_t *)bytes;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    WebPAnimInfo facts = {0};
    REQUIRE(decoder && WebPAnimDecoderGetInfo(decoder, &facts), "%s is no WebP file", path);
    size_t size = sizeof(rgba8) * facts.canvas_width * facts.canvas_height;
    playback result = {0, 0, {(int)facts.canvas_width, (int)facts.canvas_height, calloc(size, 1)}};
    for (uint8_t *pixels = NULL; WebPAnimDecoderGetNext(decoder, &pixels, &result.milliseconds);) {
        if (result.frames++ == chosen) {
            memcpy(result.chosen.pixels, pixels, size);
        }
    }
    WebPAnimDecoderDelete(decoder);
    free(bytes);
    return result;
}

// WebP keeps the alpha without loss.
static void assert_plays(const char *path, int frames, int milliseconds, int frame,
                         const char *still) {
    playback found = decode_animation(path, frame);
    picture wanted = load_png(still);
    assert_int_equal(found.frames, frames);
    assert_int_equal(found.milliseconds, milliseconds);
    for (int i = 0; i < wanted.width * wanted.height; i++) {
        assert_int_equal(found.chosen.pixels[i].a, wanted.pixels[i].a);
    }
    free(found.chosen.pixels);
    free(wanted.pixels);
}

TEST(an_animation_is_chosen_by_name_or_number) {
    write_sliding_gltf();
    assert_clips("model.gltf", "slide 2,Animation 1 0");
    assert_bounds("model.gltf --animation slide --time 1", pvy_xyz(0, 0, 0), pvy_xyz(3, 1, 0));
    assert_bounds("model.gltf --animation 0 --time 9", pvy_xyz(0, 0, 0), pvy_xyz(5, 1, 0));
    assert_bounds("model.gltf --time 0.5", pvy_xyz(0, 0, 0), pvy_xyz(2, 1, 0));
    assert_bounds("model.gltf --animation 1 --time 1", pvy_xyz(0, 0, 0), pvy_xyz(1, 1, 0));
    assert_contains(run_pivotry(1, "fit model.gltf --animation Slid")->err,
                    "did you mean \"slide\"?");
    assert_contains(run_pivotry(1, "fit model.gltf --animation 2")->err, "has no animation \"2\"");
    assert_contains(run_pivotry(1, "fit '" TEST_FILES "/text.stl' --time 1")->err,
                    "has no animation");
    run_pivotry(2, "fit model.gltf --time -1");
}

TEST(a_webp_file_plays_the_clip_from_one_camera) {
    write_sliding_gltf();
    run_shell("p() { \"$pivotry\" \"$@\" model.gltf --animation slide --size 96; }; p fit --json "
              ">camera.json; "
              "p render -o whole.webp; p render --duration 1 -o quick.webp; p render --time 1.5 -o "
              "still.webp --camera camera.json;"
              "p render --time 1.5 --camera camera.json -o moment.png");
    assert_plays("whole.webp", 60, 2000, 45, "moment.png");
    run_pivotry(0, "render model.gltf --time 1 --camera camera.json -o middle.png");
    assert_plays("quick.webp", 30, 1000, 15, "middle.png");
    assert_plays("still.webp", 1, 0, 0, "moment.png");
    assert_contains(
        run_pivotry(1, "render model.gltf --animation 0 --duration 9999 -o a.webp")->err,
        "limit of 100000 frames");
}

TEST(a_turn_holds_whole_loops) {
    write_sliding_gltf();
    run_shell("p() { \"$pivotry\" render model.gltf --animation slide --size 96 --turntable 16 "
              "--camera '{\"eye\": [2, 9, 9], \"target\": [2, 0, 0]}' \"$@\"; }; "
              "p -o turn.webp; p -o frames; p --duration 2.5 -o once.webp; p --time 1.5 -o held; p "
              "--time 1.75 -o later");
    // Two loops in 16 frames, and then one.
    assert_plays("turn.webp", 16, 4000, 14, "held/0014.png");
    assert_plays("once.webp", 16, 2500, 14, "later/0014.png");
    assert_int_equal(run_shell("cmp frames/0014.png held/0014.png")->status, 0);
}

RUN_TESTS(CASE(an_animation_is_chosen_by_name_or_number),
          CASE(a_webp_file_plays_the_clip_from_one_camera), CASE(a_turn_holds_whole_loops))
