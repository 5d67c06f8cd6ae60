// The keys that change the look, with no window.
#include "harness.h"
#include "support/gltf.h"
#include "support/lights.h"
#include "support/shapes.h"
#include "viewer/appearance.h"
#include "viewer/sharing.h"

static float blue_of_first_square(void) {
    const draw_list *list = &app.shown->model.drawn;
    return list->materials[list->meshes[0].submeshes.items[0].material].factors.base[2];
}

TEST(a_key_goes_through_the_variants_and_a_reload_keeps_one) {
    write_variant_gltf();
    START("model.gltf");
    press_key('r', 0);
    assert_string_equal(app.notice, "Variant: Sea");
    assert_near(blue_of_first_square(), 1, 0);
    app.reload_time = app.time;
    check_files(&app);
    assert_non_null(app.loading);
    settle();
    assert_near(blue_of_first_square(), 1, 0);
    type('r');
    press_key('r', 0);
    assert_string_equal(app.notice, "Variant: none");
    assert_near(blue_of_first_square(), 0, 0);
}

TEST(the_shadow_refits_a_fitted_view_and_follows_the_up_axis) {
    write_z_chair_obj("chair.obj", "");
    START("chair.obj");
    const pvy_camera plain = *viewer_camera(&app);
    type('s');
    assert_non_null(appearance_settings(&app).shadow);
    assert_true(viewer_camera(&app)->distance > 1.02 * plain.distance);
    type('s');
    assert_null(appearance_settings(&app).shadow);
    assert_point(viewer_camera(&app)->eye, plain.eye, 1e-9);
    type('s');
    type('u');
    assert_point(app.shown->whole.ground.up, pvy_xyz(0, 0, 1), 1e-12);
    assert_point(app.shown->whole.ground.center, pvy_xyz(0, 0, 0), 1e-6);
}

TEST(the_copied_command_has_the_look) {
    write_variant_gltf();
    write_panorama("it's.hdr", even_light);
    START("model.gltf", "--environment", "it's.hdr", "--exposure", "-1.5", "--point-size", "3");
    for (const char *key = "rtds"; *key; key++) {
        type(*key);
    }
    char *command = render_command(&app);
    assert_contains(command, " --variant 'Sea' ");
    assert_contains(command, " --shadow --outlines --no-ambient-occlusion --exposure -1.5 "
                             "--point-size 3 --environment '/");
    assert_contains(command, "/it'\\''s.hdr' ");
    free(command);
}

RUN_TESTS(CASE(a_key_goes_through_the_variants_and_a_reload_keeps_one),
          CASE(the_shadow_refits_a_fitted_view_and_follows_the_up_axis),
          CASE(the_copied_command_has_the_look))
