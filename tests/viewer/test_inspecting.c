// Measuring and the mesh check in the viewer, with no window.
#include "support/lathe.h"
#include "viewer/harness.h"
#include "viewer/inspect/checking.h"
#include "viewer/inspect/measuring.h"

#include <unistd.h>

static void start_on_tube(void) {
    lathe tube = make_tube(2, 5, 4, 48);
    write_lathe("tube.obj", &tube);
    START("tube.obj", "--up", "z", "--view", "10,40");
}

// As a hand does, it misses by a few pixels.
static pvy_vec2 pixel_near(pvy_vec3 point) {
    return pvy_xy(pixel_of(point).x + 3, pixel_of(point).y - 4);
}

static void assert_first_reading(const char *name, double value) {
    measurement found = measuring_result(&app);
    assert_true(found.count > 0);
    assert_string_equal(found.readings[0].name, name);
    assert_near(found.readings[0].value, value, 1e-5);
}

TEST(a_rim_lights_up_gives_its_diameter_and_is_copied) {
    start_on_tube();
    type('m');
    point_at(PVY_EVENT_MOVE, pixel_near(pvy_xyz(0, -2, 4)));
    settle();
    assert_int_equal(app.measuring.hovered.kind, SNAP_CIRCLE);
    click(pixel_near(pvy_xyz(0, -2, 4)), false);
    assert_first_reading("Diameter", 4);
    press_key('c', PVY_CONTROL);
    assert_string_equal(app.wants_copied, "4");
    click(middle_of(measuring_row(&app, 1)), false);
    assert_string_equal(app.wants_copied, "2");
    assert_first_reading("Diameter", 4);
    type(KEY_ESCAPE);
    press_key('c', PVY_CONTROL);
    assert_contains(app.wants_copied, "pivotry render");
}

TEST(a_wall_is_measured_across_its_cap) {
    start_on_tube();
    type('c');
    type('m');
    click(pixel_near(pvy_xyz(2, 0, 2)), false);
    click(pixel_near(pvy_xyz(5, 0, 1)), false);
    assert_first_reading("Between edges", 3);
    press_key('+', 0);
    assert_int_equal(measuring_result(&app).count, 0);
}

static const mesh_check *wait_for_check(void) {
    const char *excuse = NULL;
    for (int tries = 0; !checking_result(&app, &excuse); tries++) {
        REQUIRE(tries < 2000, "%s", excuse);
        usleep(5000);
        settle();
    }
    return checking_result(&app, &excuse);
}

TEST(the_check_waits_to_be_asked_and_ignores_a_section) {
    start_on_box();
    type('c');
    assert_null(app.shown->check);
    type('i');
    assert_true(wait_for_check()->watertight);
    assert_near(wait_for_check()->volume, 64, 1e-9);
    type('+');
    assert_int_equal(app.shown->check_stage, CHECK_ENDED);
}

TEST(the_check_follows_what_is_hidden) {
    write_text("assembly.obj", ASSEMBLY_OBJ);
    START("assembly.obj");
    type('w');
    assert_int_equal(wait_for_check()->open_edges, 9);
    click(pixel_of(pvy_xyz(20.3, 0.3, 0)), false);
    type('v');
    assert_int_equal(wait_for_check()->open_edges, 6);
}

RUN_TESTS(CASE(a_rim_lights_up_gives_its_diameter_and_is_copied),
          CASE(a_wall_is_measured_across_its_cap),
          CASE(the_check_waits_to_be_asked_and_ignores_a_section),
          CASE(the_check_follows_what_is_hidden))
