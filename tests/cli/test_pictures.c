// The kinds of output: formats, sheets, turntables, data sets and thumbnails.
#include "support/archives.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/shapes.h"
#include "support/testing.h"

#include <jansson.h>
#include <webp/mux.h>

#define DESKTOP TEST_FILES "/../../packaging/desktop/"

static rgba8 decoded_pixel(const char *path, int x, int y) {
    bitmap image = {0};
    failure why = {0};
    image.encoded = read_bytes(path, &image.encoded_size);
    REQUIRE(image_measure(&image, &why) && image_decode(&image, NULL, &why), "%s: %s", path,
            why.message);
    rgba8 pixel = image.levels[0].pixels[y * image.levels[0].width + x];
    image_free(&image);
    return pixel;
}

TEST(each_format_holds_the_same_picture) {
    write_text("box.obj", BOX_OBJ);
    run_shell("for out in a.png a.JPEG a.webp '- --format webp'; do \"$pivotry\" render box.obj "
              "--size 64 --color '#c04010' -o $out; done >piped");
    assert_string_equal(
        run_shell("head -c 4 a.webp; head -c 10 a.JPEG | tail -c 4; cmp a.webp piped")->out,
        "RIFFJFIF");
    rgba8 middle = decoded_pixel("a.png", 24, 36);
    assert_true(middle.r > 2 * middle.g && middle.g > middle.b);
    assert_color(decoded_pixel("a.JPEG", 24, 36), middle, 4);
    assert_color(decoded_pixel("a.webp", 24, 36), middle, 4);
    assert_color(decoded_pixel("a.JPEG", 0, 0), (rgba8){255, 255, 255, 255}, 2);
    assert_int_equal(decoded_pixel("a.webp", 0, 0).a, 0);
}

// The box around what is drawn between two columns.
static pvy_box covered(const char *path, int left, int right) {
    picture image = load_png(path);
    pvy_box box = {{1e9, 1e9, 0}, {-1, -1, 0}};
    for (int y = 0; y < image.height; y++) {
        for (int x = left; x < right; x++) {
            if (pixel_at(&image, x, y).a > 127) {
                box = (pvy_box){{fmin(box.min.x, x), fmin(box.min.y, y), 0},
                                {fmax(box.max.x, x + 1), fmax(box.max.y, y + 1), 0}};
            }
        }
    }
    free(image.pixels);
    return box;
}

#define SLAB_OBJ "v 0 0 0\nv 8 0 0\nv 8 2 0\nv 0 2 0\nv 0 0 4\nv 0 2 4\nf 1 2 3 4\nf 1 4 6 5\n"

TEST(a_sheet_has_one_scale) {
    write_text("slab.obj", SLAB_OBJ);
    run_pivotry(0, "render slab.obj --view front --view left --ortho --margin 0.1 --size 400x200 "
                   "-o sheet.png");
    assert_point(covered("sheet.png", 0, 200).min, pvy_xyz(20, 80, 0), 0);
    assert_point(covered("sheet.png", 200, 400).min, pvy_xyz(260, 80, 0), 0);
    assert_point(covered("sheet.png", 200, 400).max, pvy_xyz(340, 120, 0), 0);
}

TEST(a_turntable_neither_clips_nor_pumps) {
    write_text("slab.obj", SLAB_OBJ);
    run_pivotry(0, "render slab.obj --turntable 24 --view 7,0 --ortho --size 200 -o turn");
    double height = covered("turn/0000.png", 0, 200).max.y;
    double closest = 200;
    for (int frame = 0; frame < 24; frame++) {
        char path[32];
        snprintf(path, sizeof path, "turn/%04d.png", frame);
        pvy_box box = covered(path, 0, 200);
        assert_near(box.max.y, height, 0);
        closest = fmin(closest, fmin(box.min.x, 200 - box.max.x));
    }
    assert_near(closest, 8, 1);
}

TEST(an_animation_loops_in_the_time_asked) {
    write_text("slab.obj", SLAB_OBJ);
    run_pivotry(0, "render slab.obj --turntable 8 --duration 2 --size 64 -o turn.webp");
    WebPData data;
    char *bytes = read_bytes("turn.webp", &data.size);
    data.bytes = (const uint8_t *)bytes;
    WebPMux *film = WebPMuxCreate(&data, 0);
    WebPMuxAnimParams looping;
    WebPMuxFrameInfo last;
    int frames = 0;
    assert_int_equal(WebPMuxGetAnimationParams(film, &looping), WEBP_MUX_OK);
    assert_int_equal(WebPMuxNumChunks(film, WEBP_CHUNK_ANMF, &frames), WEBP_MUX_OK);
    assert_int_equal(WebPMuxGetFrame(film, 8, &last), WEBP_MUX_OK);
    assert_true(looping.loop_count == 0 && frames == 8 && last.duration == 250);
    WebPDataClear(&last.bitstream);
    WebPMuxDelete(film);
    free(bytes);
}

// The middle of the pixels that have only this channel.
static pvy_vec2 find_dot(const picture *image, int channel) {
    pvy_vec3 sum = {0, 0, 0};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            rgba8 pixel = pixel_at(image, x, y);
            double weight = (uint8_t[]){pixel.r, pixel.g, pixel.b}[channel] > 128 ? pixel.a : 0;
            sum = pvy_add_scaled(sum, pvy_xyz(x + 0.5, y + 0.5, 1), weight);
        }
    }
    return pvy_xy(sum.x / sum.z, sum.y / sum.z);
}

// Row by row: the camera's three axes, and its place.
static void read_pose(const json_t *frame, pvy_vec3 columns[4]) {
    const json_t *rows = json_object_get(frame, "transform_matrix");
    for (size_t i = 0; i < 4; i++) {
        columns[i] = pvy_xyz(json_number_value(json_array_get(json_array_get(rows, 0), i)),
                             json_number_value(json_array_get(json_array_get(rows, 1), i)),
                             json_number_value(json_array_get(json_array_get(rows, 2), i)));
        assert_near(json_number_value(json_array_get(json_array_get(rows, 3), i)), i == 3, 0);
    }
}

TEST(known_points_reproject_through_transforms_json) {
    const pvy_vec3 dots[3] = {{10, 0, 0}, {14, 0, 0}, {12, 1, 1}};
    write_text("dots.obj", "v 10 0 0 1 0 0\nv 14 0 0 0 1 0\nv 12 1 1 0 0 1\n");
    run_pivotry(0, "render dots.obj --around 12 --size 320x240 -o set");
    json_t *root = json_load_file("set/transforms.json", 0, NULL);
    pvy_vec2 focal = {0, 0};
    pvy_vec2 center = {0, 0};
    int size[2] = {0, 0};
    json_t *frames = NULL;
    assert_false(json_unpack(root, "{sF sF sF sF si si so}", "fl_x", &focal.x, "fl_y", &focal.y,
                             "cx", &center.x, "cy", &center.y, "w", &size[0], "h", &size[1],
                             "frames", &frames));
    assert_true(size[0] == 320 && size[1] == 240 && json_array_size(frames) == 12);
    pvy_vec3 directions = {0, 0, 0};
    for (size_t i = 0; i < 12; i++) {
        char path[64];
        snprintf(path, sizeof path, "set/%s",
                 json_string_value(json_object_get(json_array_get(frames, i), "file_path")));
        picture image = load_png(path);
        pvy_vec3 pose[4];
        read_pose(json_array_get(frames, i), pose);
        for (int dot = 0; dot < 3; dot++) {
            pvy_vec3 away = pvy_subtract(dots[dot], pose[3]);
            double depth = -pvy_dot(away, pose[2]);
            assert_near(find_dot(&image, dot).x,
                        center.x + focal.x * pvy_dot(away, pose[0]) / depth, 0.1);
            assert_near(find_dot(&image, dot).y,
                        center.y - focal.y * pvy_dot(away, pose[1]) / depth, 0.1);
        }
        // A sphere of radius 2, with a margin of 9.6 pixels.
        assert_near(pvy_length(pvy_subtract(pose[3], pvy_xyz(12, 0, 0))),
                    2 / sin(atan(110.4 / focal.y)), 1e-9);
        directions = pvy_add(directions, pose[2]);
        free(image.pixels);
    }
    assert_true(pvy_length(directions) < 0.3);
    json_decref(root);
}

// With no environment, so no home, display or fonts, and in a folder that has only the file.
static void run_thumbnailer(const char *name) {
    const outcome *result =
        run_shell("rm -rf alone; mkdir alone; cp %s alone; cd alone; "
                  "env -i PATH=\"${pivotry%%/*}\" $(sed -n 's/^Exec=//; s/%%s/32/; s/%%o/out.png/; "
                  "s/%%i/%s/p' '" DESKTOP "pivotry.thumbnailer')",
                  name, name);
    REQUIRE(result->status == 0, "%s", result->err);
}

TEST(the_thumbnailer_draws_a_model_or_a_sliced_files_picture) {
    write_text("box.obj", "mtllib gone.mtl\nusemtl a\n" BOX_OBJ);
    run_thumbnailer("box.obj");
    assert_int_equal(decoded_pixel("alone/out.png", 16, 16).a, 255);

    const char *empty = "<model><resources><object id='1'><mesh/></object></resources><build><item "
                        "objectid='1'/></build></model>";
    assert_true(write_3mf("sliced.3mf", empty, strlen(empty), ZIP_CM_DEFLATE));
    zip_t *archive = zip_open("sliced.3mf", 0, NULL);
    zip_file_add(archive, "Metadata/plate_1.png",
                 zip_source_file(archive, TEST_FILES "/quarters.png", 0, 0), 0);
    zip_file_add(archive, "Metadata/plate_1.gcode", zip_source_buffer(archive, "G28", 3, 0), 0);
    assert_int_equal(zip_close(archive), 0);
    assert_contains(run_pivotry(1, "render sliced.3mf -o a.png")->err, "sliced file");
    run_thumbnailer("sliced.3mf");
    assert_color(decoded_pixel("alone/out.png", 0, 0),
                 decoded_pixel(TEST_FILES "/quarters.png", 0, 0), 1);
}

TEST(the_thumbnailer_and_the_desktop_entry_frame_automatically) {
    write_z_chair_obj("chair.obj", STRAY_OBJ);
    run_thumbnailer("chair.obj");
    run_pivotry(0, "render chair.obj --auto --size 32 -o - | cmp - alone/out.png");
    assert_contains(run_shell("grep ^Exec= '" DESKTOP "pivotry.desktop'")->out, " --auto -- ");
}

TEST(the_desktop_knows_the_types_of_models) {
    const outcome *result =
        run_shell("desktop-file-validate '" DESKTOP "pivotry.desktop' && mkdir -p mime/packages && "
                  "cp /usr/share/mime/packages/freedesktop.org.xml '" DESKTOP
                  "pivotry.xml' mime/packages && update-mime-database mime");
    assert_int_equal(result->status, 0);
    const char *const names[] = {"text.stl",   "slope.obj",    "binary.ply",     "draco.glb",
                                 "parts.3mf",  "pins.step",    "slope.igs",      "slope.off",
                                 "legacy.las", "text.pcd",     "compressed.pcd", "named.xyz",
                                 "scans.pts",  "centres.splat"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        result = run_shell(
            "type=$(XDG_DATA_HOME=$PWD XDG_DATA_DIRS=$PWD gio info -a standard::content-type "
            "'" TEST_FILES "/%s' | sed -n 's/.*content-type: //p'); "
            "cat '" DESKTOP "'pivotry.[dt]* | grep -c \"^MimeType=\\(.*;\\)*$type;\"",
            names[i]);
        REQUIRE(strcmp(result->out, "2\n") == 0, "%s has no thumbnail, or does not open", names[i]);
    }
}

RUN_TESTS(CASE(each_format_holds_the_same_picture), CASE(a_sheet_has_one_scale),
          CASE(a_turntable_neither_clips_nor_pumps), CASE(an_animation_loops_in_the_time_asked),
          CASE(known_points_reproject_through_transforms_json),
          CASE(the_thumbnailer_draws_a_model_or_a_sliced_files_picture),
          CASE(the_thumbnailer_and_the_desktop_entry_frame_automatically),
          CASE(the_desktop_knows_the_types_of_models))
