// STEP and IGES, through pivotry-cad. All of it is skipped where that was not built.
#include "support/info.h"
#include "support/programs.h"
#include "support/testing.h"

#include <jansson.h>

#define PINS TEST_FILES "/pins.step"
#define SLOPE TEST_FILES "/slope.igs"

enum { SKIPPED = 77, SIDE = 256 };

static const double inch = 25.4;

static double number_in_info(const char *path, const char *key) {
    json_t *info = json_loads(run_shell("\"$pivotry\" info --json --check %s", path)->out, 0, NULL);
    REQUIRE(json_is_number(json_object_get(info, key)), "%s has no %s", path, key);
    double number = json_number_value(json_object_get(info, key));
    json_decref(info);
    return number;
}

static void change_pins(const char *script) {
    assert_int_equal(run_shell("sed -E \"%s\" " PINS " > changed.step", script)->status, 0);
}

static picture draw(const char *arguments) {
    const outcome *result =
        run_shell("\"$pivotry\" render --size %d --ortho --no-ambient-occlusion -o drawn.png %s",
                  SIDE, arguments);
    REQUIRE(result->status == 0, "%s", result->err);
    return load_png("drawn.png");
}

static void assert_middle(const char *arguments, rgba8 wanted) {
    picture image = draw(arguments);
    assert_color(pixel_at(&image, SIDE / 2, SIDE / 2), wanted, 2);
    free(image.pixels);
}

TEST(an_assembly_has_its_names_and_places_in_millimetres) {
    assert_parts(PINS, "pins(pin Ø2,pin Ø2)");
    const outcome *result = run_pivotry(0, "info --json " PINS);
    assert_string_equal(result->err, "");
    assert_contains(result->out, "\"unit\": \"millimeter\"");
    assert_contains(result->out, "\"up\": \"z\"");
    json_t *info = json_loads(result->out, 0, NULL);
    pvy_vec3 min = {0};
    pvy_vec3 max = {0};
    json_unpack(info, "{s{s[FFF]s[FFF]}}", "bounds", "min", &min.x, &min.y, &min.z, "max", &max.x,
                &max.y, &max.z);
    json_decref(info);
    assert_point(min, pvy_xyz(-inch, -inch, 0), 0.1);
    assert_point(max, pvy_xyz(6 * inch, inch, 3 * inch), 0.1);
    double volume = 2 * (2 + 2.0 / 3) * M_PI * pow(inch, 3);
    assert_near(number_in_info(PINS, "volume"), volume, 0.005 * volume);
}

TEST(a_face_overrides_the_color_of_its_solid) {
    change_pins("/^#9[5-9]=/d");
    assert_middle("changed.step --unlit --view top", (rgba8){255, 153, 51, 255});
    assert_middle("changed.step --unlit --view bottom", (rgba8){0, 0, 255, 255});
    change_pins("/^#(9[5-9]|1[01][0-9])=/d");
    assert_middle("changed.step --unlit --color '#20c040'", (rgba8){32, 192, 64, 255});
}

// The largest step in red between neighbours, along a line well inside the pin.
static int largest_step(const picture *image, int x, int y, int step_x, int step_y) {
    int largest = 0;
    for (int i = 0; i < SIDE / 3; i++, x += step_x, y += step_y) {
        int step = abs(pixel_at(image, x, y).r - pixel_at(image, x + step_x, y + step_y).r);
        largest = step > largest ? step : largest;
    }
    return largest;
}

// From the right, the halves of the shank meet down the middle. The head begins at a third.
TEST(shading_is_smooth_and_only_true_edges_are_outlined) {
    change_pins("/^#9[5-9]=/d");
    picture image = draw("changed.step --view right");
    assert_in_range(largest_step(&image, SIDE / 3, 2 * SIDE / 3, 1, 0), 1, 3);
    assert_in_range(largest_step(&image, SIDE / 2, SIDE / 4, 0, 1), 15, 255);
    free(image.pixels);
    image = draw("changed.step --view right --no-outlines");
    assert_in_range(largest_step(&image, SIDE / 2, SIDE / 4, 0, 1), 1, 4);
    free(image.pixels);
}

// A copy of the pin, with other numbers, goes head down under it in the same part.
TEST(solids_that_touch_are_each_closed) {
    run_shell("sed -nE '/^#[1-6][0-9]=/ {s/#([1-6][0-9])/#2\\1/g; s/0\\.,(1|2)\\.\\)/0.,-\\1.)/; "
              "p}' " PINS " | grep -v '^#269' > copy");
    change_pins("/^#9[5-9]=/d; s/#14,#68/&,#268/; /^#68=/ r copy");
    double volume = 2 * (2 + 2.0 / 3) * M_PI * pow(inch, 3);
    assert_near(number_in_info("changed.step", "volume"), volume, 0.005 * volume);
}

TEST(iges_is_read_under_any_name_and_gzipped) {
    run_shell("cp " SLOPE " slope.stl; gzip < " SLOPE " > slope.igs.gz");
    assert_bounds("slope.stl", pvy_xyz(0, 0, 0), pvy_xyz(1.5, 2, 3));
    assert_bounds("slope.igs.gz", pvy_xyz(0, 0, 0), pvy_xyz(1.5, 2, 3));
    assert_bounds("slope.igs.gz <&-", pvy_xyz(0, 0, 0), pvy_xyz(1.5, 2, 3));
    run_shell("sed '1 s/One/Öne/' " SLOPE " > wide.igs");
    assert_contains(run_pivotry(1, "info wide.igs")->err, "not in UTF-8");
    assert_middle("slope.stl --unlit", (rgba8){0, 255, 0, 255});
    assert_string_equal(run_pivotry(0, "info slope.stl")->err, "");
}

TEST(what_is_left_out_gets_a_warning) {
    static const struct {
        const char *script, *warning;
    } changes[] = {
        {"s/^#62=SPHERICAL_SURFACE\\(/&#1,/", "damaged entities are left out"},
        {"/^#61=/d", "damaged entities are left out"},
        {"s/^#1=/#200=DIMENSIONAL_SIZE(#73,'diameter');&/",
         "notes and dimensions are not drawn: 1"},
        {"s/^#1=/#200=TRIANGULATED_POINT_CLOUD_DATASET('',#12,());&/",
         "tessellated faces are not read"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        change_pins(changes[i].script);
        assert_contains(run_shell("\"$pivotry\" info changed.step")->err, changes[i].warning);
    }
}

TEST(a_file_with_no_shapes_or_no_sense_is_refused) {
    change_pins("/^#[0-9]{2,}=/d");
    assert_contains(run_pivotry(1, "info changed.step")->err, "holds nothing to draw");
    write_text("junk.step", "ISO-10303-21;\n)))\nEND-ISO-10303-21;\n");
    assert_contains(run_pivotry(1, "info junk.step")->err, "OpenCASCADE cannot read it");
}

int main(void) {
    if (!has_cad()) {
        puts("skipped: pivotry-cad is not built, which `make cad` does");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {CASE(an_assembly_has_its_names_and_places_in_millimetres),
                                       CASE(a_face_overrides_the_color_of_its_solid),
                                       CASE(shading_is_smooth_and_only_true_edges_are_outlined),
                                       CASE(solids_that_touch_are_each_closed),
                                       CASE(iges_is_read_under_any_name_and_gzipped),
                                       CASE(what_is_left_out_gets_a_warning),
                                       CASE(a_file_with_no_shapes_or_no_sense_is_refused)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
