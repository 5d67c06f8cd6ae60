// Point clouds as rows of text.
#include "formats/detection.h"
#include "support/programs.h"
#include "support/testing.h"

static const rgba8 orange = {255, 51, 0, 255};

// Each has the points (0, 0, 0) and (1.5, 2, 3).
static const char *const plain_forms[] = {
    "0 0 0\n1.5 2 3",
    "\xef\xbb\xbf  0\t\t0  0 \r\n\r\n# a note\r\n  +1.5e0\t2 3 \r\n",
    "0.0,0.0,0.0\r1.5, 2, 3\r",
    "0,0 0,0 0,0\n1,5 2 3\n",
    "0;0;0\n1,5;2;3\n",
    "0,0\t0\t0\n1,5\t2\t3\n",
    "0|0|0\n1.5|2|3\n",
    "A site\n\n0 0 0\n1.5 2 3\n",
    "# it has x y z values\n0 0 0\n1.5 2 3\n",
    "//X Y Z\n2\n0 0 0\n1.5 2 3\n",
    "# x y z\n0,0,0\n1.5,2,3\n",
    "Origin: 7 8 9\nX (m) Y (m) Z (m)\n0 0 0\n1.5 2 3\n",
    "\"X\",\"Y\",\"Z\"\nm,m,m\n\"0\",\"0\",\"0\"\n,,\n\"1,5\",\"2\",\"3\"\n",
    "id,x_m,y_m,z_m\n7,0,0,0\n8,1.5,2,3\n",
    ",Z [ft],Y [ft],X [ft],\n0,0,0,0,\n1,3,2,1.5,\n",
    "Point,Northing,Easting,Elevation,Description\nP1,0,0,0,\"oak, \"\"old\"\"\"\nP2,2,1.5,3\n",
    "Point name\tX coordinate\tY coordinate\tZ coordinate\nbig oak 1\t0\t0\t0\n\t1.5\t2\t3\n",
    "name x y z\n\"big oak\" 0 0 0\nelm 1.5 2 3\n",
    "Points:0,Points:1,Points:2\n0,0,0\n1.5,2,3\n",
    "x,y,z\n0,0,0\nx,y,z\n1.5,2,3\n",
    "1\n0 0 0\n0\n1\n1.5 2 3\n"};

TEST(every_form_gives_the_same_points_under_any_name) {
    const char *names[] = {"a.xyz", "a.txt"};
    for (size_t i = 0; i < 2 * COUNT_OF(plain_forms); i++) {
        struct model model = load_text(names[i % 2], plain_forms[i / 2]);
        REQUIRE(model.drawn.counts[POINTS] == 2 && model.scene.asset.warnings.count == 0 &&
                    pvy_length(model.drawn.box.min) == 0 &&
                    pvy_length(pvy_subtract(model.drawn.box.max, pvy_xyz(1.5, 2, 3))) == 0,
                "misread: %s", plain_forms[i / 2]);
        model_free(&model);
    }
}

// The first point of each is orange.
static const char *const colored_forms[] = {
    "0 0 0 255 51 0\n1 1 1 9 9 9\n",
    "0 0 0 1.0 0.2 0.0\n1 1 1 0.5 0.5 0.5\n",
    "0 0 0 65535 13107 0\n1 1 1 9 9 9\n",
    "0 0 0 -900 255 51 0\n1 1 1 -800 9 9 9\n",
    "0 0 0 0.5 255 51 0\n1 1 1 0.25 9 9 9\n",
    "0 0 0 17 255 51 0\n1 1 1 200 9 9 9\n",
    "0 0 0 17 255 51 0\n1 1 1 17 9 9 0\n",
    "2\n0 0 0 255 255 51 0\n1 1 1 9 9 9 200\n",
    "0 0 0 255 51 0 255\n1 1 1 9 9 9 255\n",
    "0 0 0 255 51 0 2000\n1 1 1 9 9 9 1500\n",
    "0 0 0 255 51 0 0.5\n1 1 1 9 9 9 0.7\n",
    "0 0 0 255 51 0 1 0 0\n1 1 1 9 9 0 0 1 0\n",
    "0 0 0 0.6 0.8 0 255 51 0\n1 1 1 0 0.6 0.8 9 9 9\n",
    "0 0 0 0.6 0.8 0 1 0.2 0\n1 1 1 0 0.6 0.8 0.5 0.5 0.5\n",
    "//X Y Z Intensity Rf Gf Bf\n0 0 0 3 1 0.2 0\n",
    "blue;green;red;x;y;z\n0;0,2;1;0;0;0\n",
    "# x y z\n0 0 0 255 51 0\n"};

TEST(colors_are_found_and_scaled) {
    for (size_t i = 0; i < COUNT_OF(colored_forms); i++) {
        struct model model = load_text("a.xyz", colored_forms[i]);
        const struct mesh *mesh = model.scene.asset.meshes.items;
        REQUIRE(mesh->colors.count > 0 && memcmp(mesh->colors.items, &orange, sizeof orange) == 0,
                "misread: %s", colored_forms[i]);
        model_free(&model);
    }
}

TEST(a_later_color_can_raise_the_scale) {
    struct model model =
        load_text("a.xyz", "x y z r g b\n0 0 0 1 1 1\n0 0 1 255 255 0\n0 0 2 65535 0 0\n");
    const rgba8 *colors = model.scene.asset.meshes.items->colors.items;
    assert_color(colors[0], (rgba8){0, 0, 0, 255}, 0);
    assert_color(colors[1], (rgba8){1, 1, 0, 255}, 0);
    assert_color(colors[2], (rgba8){255, 0, 0, 255}, 0);
    model_free(&model);
}

TEST(normals_light_the_points_and_are_not_colors) {
    const char *forms[] = {"0 0 0 0.6 0.8 0\n1 1 1 0 0.6 0.8\n", "0 0 0 0 0 1\n1 1 1 0 0 1\n",
                           "0 0 0 -1 0 0\n1 1 1 0 1 0\n",
                           "x y z nx ny nz\n0 0 0 9 9 9\n1 1 1 9 9 9\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct model model = load_text("a.xyz", forms[i]);
        assert_int_equal(model.scene.asset.meshes.items->colors.count, 0);
        assert_int_equal(model.scene.asset.meshes.items->normals.count, 2);
        model_free(&model);
    }
}

static bool is_grey(rgba8 color) {
    return color.r == color.g && color.g == color.b;
}

TEST(with_no_colors_intensity_shows) {
    const char *forms[] = {"0 0 0 -5\n1 1 1 -900\n", "0 0 0 900 1 2\n1 1 1 40 2 2\n",
                           "x y z i r g b\n0 0 0 0.9 0 0 0\n1 1 1 0.1 0 0 0\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct model model = load_text("a.xyz", forms[i]);
        const rgba8 *colors = model.scene.asset.meshes.items->colors.items;
        assert_true(is_grey(colors[0]) && is_grey(colors[1]) && colors[0].r > colors[1].r + 150);
        model_free(&model);
    }
}

TEST(with_one_intensity_height_shows_despite_an_outlier) {
    run_shell("(seq -f '0 0 %%g 7' 0 99; echo 0 0 1e6 7) >a.xyz");
    struct model model = load_file("a.xyz");
    const rgba8 *colors = model.scene.asset.meshes.items->colors.items;
    assert_true(colors[0].b > 2 * colors[0].r);
    assert_true(colors[50].g > 2 * colors[50].r);
    assert_true(colors[99].r > 2 * colors[99].b);
    model_free(&model);
}

TEST(normals_that_begin_like_colors_are_not_shown_as_colors) {
    run_shell("(yes '0 0 0 0 1 0' | head -20000; echo 1 1 1 0 -1 0) >a.xyz");
    struct model model = load_file("a.xyz");
    rgba8 lowest = model.scene.asset.meshes.items->colors.count
                       ? model.scene.asset.meshes.items->colors.items[0]
                       : NO_COLOR;
    assert_int_equal(model.drawn.counts[POINTS], 20001);
    assert_true(lowest.g < 255);
    model_free(&model);
}

static size_t count_colors_under_the_users(const char *text) {
    const char *path = "a.xyz";
    struct model model;
    write_text(path, text);
    assert_true(load_model(&path, 1, (load_settings){.threads = 1},
                           &(scene_settings){.color = orange}, &model, &(failure){0}));
    size_t count = model.scene.asset.meshes.items->colors.count;
    model_free(&model);
    return count;
}

TEST(the_users_color_replaces_only_false_colors) {
    assert_int_equal(count_colors_under_the_users("0 0 0\n1 1 1\n"), 0);
    assert_int_equal(count_colors_under_the_users("0 0 0 5\n1 1 1 9\n"), 0);
    assert_int_equal(count_colors_under_the_users("0 0 0 255 0 0\n1 1 1 0 9 0\n"), 2);
}

TEST(map_coordinates_keep_their_millimetres_and_are_z_up) {
    struct model model =
        load_text("a.xyz", "665171.374 5648340.499 233.514\n665187.871 5648381.899 245.903\n");
    assert_point(model.drawn.box.min, pvy_xyz(665171.374, 5648340.499, 233.514), 1e-5);
    assert_point(model.scene.asset.up, pvy_xyz(0, 0, 1), 0);
    assert_int_equal(model.scene.asset.up_source, UP_DECLARED);
    model_free(&model);
    model = load_text("a.xyz", plain_forms[0]);
    assert_int_equal(model.scene.asset.up_source, UP_USUAL);
    model_free(&model);
}

TEST(what_is_guessed_or_left_out_gets_a_warning) {
    const struct {
        const char *text, *warning;
        double most_x;
    } files[] = {{"1,0.5,0.5,1\n2,1.5,2.5,3\n4,0.5,0.5,1\n", "columns 2 to 4", 1.5},
                 {"P1,0,0,0\nP2,1.5,2,3\n", "columns 2 to 4", 1.5},
                 {"x,y,z\n#N/A,0,0\n1.5,2,3\n", "left out 1", 1.5},
                 {"x\ty\tz\n\t9\t9\n1.5\t2\t3\n", "left out 1", 1.5},
                 {"id,x,y,z\n1,1.5,2,3\nTotal,99,99,99\n", "summary", 1.5},
                 {"8.5 47.25 400\n8.5078125 47.26 440\n", "degrees", 8.5078125}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct model model = load_text("a.csv", files[i].text);
        assert_int_equal(model.scene.asset.warnings.count, 1);
        assert_contains(model.scene.asset.warnings.items[0], files[i].warning);
        assert_near(model.drawn.box.max.x, files[i].most_x, 1e-6);
        model_free(&model);
    }
}

static const struct {
    const char *name, *cause, *text;
} refused[] = {
    {"water.xyz", "molecule", "2\nwater\nO 0.0 0.0 0.1\nH 0.0 0.7 -0.4\n"},
    {"numbers.xyz", "molecule", "2\n\n8 0.0 0.0 0.1\n1 0.0 0.7 -0.4\n"},
    {"key.asc", "PGP", "-----BEGIN PGP SIGNATURE-----\n\niQEz\n"},
    {"grid.asc", "ESRI ASCII grid",
     "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n"},
    {"grid.txt", "ESRI ASCII grid", "NCOLS 3\nNROWS 1\n1 2 3\n"},
    {"sales.csv", "\"year,units,price\" names no x, y and z", "year,units,price\n2020,3,1.5\n"},
    {"people.csv", "\"name;town\" names no x, y and z", "name;town\nAda;London\n"},
    {"track.csv", "latitudes and longitudes", "lat,lon,alt\n47.2,8.5,400\n"},
    {"prose.xyz", "holds no points", "Dear reader,\n"},
    {"prose.txt", "is not a model", "Dear reader,\nhere are 1 2 3 things.\nYours\n"},
    {"data.json", "is not a model", "{\"a\": [0, 1, 2, 3, 4]}\n"},
    {"header.csv", "holds no points", "x,y,z\n"},
    {"hollow.csv", "holds no points", "x,y,z\n1,2,\n"},
    {"flat.pts", "only two values", "1 2\n3 4\n"},
    {"first.csv", "line 2: expected a number for x, found \"about 1\"",
     "x,y,z\nabout 1,2,3\n4,5,6\n"},
    {"first.xyz", "line 1: expected a number for x", "about 1,2,3\n4,5,6\n"},
    {"short.xyz", "line 2: expected z in column 3", "1 2 3\n4 5\n6 7 8\n"},
    {"grouped.csv", "line 3: expected a number for x, found \"1.234\": use one",
     "x;y;z\n0,5;2;3\n1.234;2;3\n"},
    {"commas.csv", "has 6 values, but the header has 3 names: commas", "x,y,z\n1,5,2,5,3,5\n"},
    {"shifted.csv", "line 3: has 4 values", "x,y,z\n1.0,2,3\n1,5,2,3\n"},
    {"spaced.xyz", "has 5 values, but the header has 6 names", "Point number X Y Z I\n1 2 3 4 5\n"},
    {"broken.csv", "quote is not closed", "note,x,y,z\n\"a 1\nb\",1,2,3\n"},
    {"cut.pts", "line 1 promises 3 points, but only 2 follow", "3\n0 0 0\n1 1 1\n"},
    {"early.pts", "line 1 promises 2 points, but only 1 follow", "2\n0 0 0\n1\n1 1 1\n"}};

TEST(other_text_is_refused_with_the_cause) {
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        write_text(refused[i].name, refused[i].text);
        assert_refused(refused[i].name, refused[i].cause);
    }
    write_bytes("binary.xyz", "\1\0\0\0 1 2 3", 10);
    assert_refused("binary.xyz", "is not text");
    run_shell("(yes '# a note' | head -20000; echo 1 2 3) >late.xyz");
    assert_refused("late.xyz", "no line near its start");
}

TEST(other_formats_are_not_taken_for_tables) {
    const char *models[] = {"vn 0 0 1\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
                            "vn\t0,0\t0,0\t1,0\nv\t0,0\t0,0\t0,0\nv\t1,0\t0,0\t0,0\n",
                            "# vn x y z\nvn 0 0 1\nv 0 0 0\nv 1 0 0\n"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        struct model model = load_text("a.obj", models[i]);
        assert_string_equal(model.scene.asset.format, "obj");
        model_free(&model);
    }
    run_shell("(echo 200 1 0; seq -f '%%.1f 0 1' 1 199; echo 0 1 0; echo 3 0 1 199) >bare.off");
    assert_contains(run_pivotry(0, "info bare.off --json")->out, "\"off\"");
}

TEST(a_folder_walk_takes_only_the_names_of_point_clouds) {
    assert_true(has_model_extension("a.xyz") && has_model_extension("a.ASC") &&
                has_model_extension("a.pts"));
    assert_false(has_model_extension("a.txt") || has_model_extension("a.csv"));
}

RUN_TESTS(CASE(every_form_gives_the_same_points_under_any_name), CASE(colors_are_found_and_scaled),
          CASE(a_later_color_can_raise_the_scale),
          CASE(normals_light_the_points_and_are_not_colors), CASE(with_no_colors_intensity_shows),
          CASE(with_one_intensity_height_shows_despite_an_outlier),
          CASE(normals_that_begin_like_colors_are_not_shown_as_colors),
          CASE(the_users_color_replaces_only_false_colors),
          CASE(map_coordinates_keep_their_millimetres_and_are_z_up),
          CASE(what_is_guessed_or_left_out_gets_a_warning),
          CASE(other_text_is_refused_with_the_cause), CASE(other_formats_are_not_taken_for_tables),
          CASE(a_folder_walk_takes_only_the_names_of_point_clouds))
