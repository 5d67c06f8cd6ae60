#include "pivotry/fit.h"
#include "pivotry/lens.h"
#include "scene/measurement.h"
#include "support/lathe.h"
#include "support/samples.h"
#include "support/testing.h"

static struct model model;
static picker finder;
static feature_cache features;
static pvy_camera camera;

static void close_model(void) {
    feature_cache_free(&features);
    picker_free(&finder);
    model_free(&model);
}

// Z is up, and the view is from -Y, turned by these degrees.
static void look_at_file(struct section cut, double azimuth, double elevation) {
    close_model();
    assert_true(load_model((const char *[]){"a.obj"}, 1, (load_settings){.threads = 1},
                           &(scene_settings){.section = cut}, &model, &(failure){0}));
    assert_true(picker_update(&finder, &model.drawn));
    camera = pvy_default_camera();
    pvy_fit_options fit = pvy_default_fit_options();
    pvy_set_viewport(&camera, 1000, 800);
    pvy_set_world_up(&camera, pvy_xyz(0, 0, 1));
    pvy_set_view(&camera, pvy_radians(azimuth), pvy_radians(elevation));
    pvy_fit(&camera, PVY_FIT_TIGHT, model.drawn.point_sets, model.drawn.instances.count, &fit);
}

// The click misses by this many pixels, to the right and down.
static snap_target click_near(pvy_vec3 point, double miss) {
    pvy_vec2 pixel;
    assert_int_equal(pvy_project(&camera, point, &pixel), PVY_OK);
    snap_query query = {&finder, &camera, {pixel.x + 0.6 * miss, pixel.y + 0.8 * miss},
                        10,      1,       false};
    return snap(&query, &features);
}

static double value_of(measurement found, const char *name) {
    for (int i = 0; i < found.count; i++) {
        if (strcmp(found.readings[i].name, name) == 0) {
            return found.readings[i].value;
        }
    }
    return NAN;
}

static measurement assert_leading(snap_target first, snap_target second, const char *name,
                                  double value) {
    measurement found = measure_between(&first, &second);
    assert_string_equal(found.readings[0].name, name);
    assert_near(found.readings[0].value, value, 1e-5);
    assert_near(measure_between(&second, &first).readings[0].value, value, 1e-5);
    return found;
}

static void assert_diameter(snap_target target, double diameter) {
    assert_int_equal(target.kind, SNAP_CIRCLE);
    assert_string_equal(measure_one(&target).readings[0].name, "Diameter");
    assert_near(measure_one(&target).readings[0].value / diameter, 1, 1e-5);
}

// A bush with a counterbore and a chamfer.
static lathe make_bush(int segments) {
    return (lathe){
        {{1, 0}, {5, 0}, {5, 3}, {4, 4}, {2, 4}, {2, 2}, {1, 2}}, 7, segments, .scale = 1};
}

TEST(a_rim_a_wall_and_a_centre_each_give_the_diameter) {
    const int segments[] = {8, 13, 64, 720};
    for (size_t i = 0; i < 3 * COUNT_OF(segments); i++) {
        lathe bush = make_bush(segments[i / 3]);
        bush.scale = worked_solid(3 * (int)(i % 3)).scale;
        bush.shift = worked_solid(3 * (int)(i % 3)).shift;
        write_lathe("a.obj", &bush);
        look_at_file((struct section){0}, 10, 50);
        const pvy_vec3 places[] = {{2, 0, 4}, {0.1, 1.95, 3}, {0, 0, 4}};
        for (size_t j = 0; j < COUNT_OF(places); j++) {
            snap_target found = click_near(pvy_add_scaled(bush.shift, places[j], bush.scale), 5);
            assert_diameter(found, 4 * bush.scale);
            assert_near(hypot(found.point.x - bush.shift.x, found.point.y - bush.shift.y), 0,
                        1e-5 * bush.scale);
        }
    }
    close_model();
}

TEST(a_hexagon_and_an_ellipse_are_not_circles) {
    lathe nut = make_tube(2, 4, 2, 6);
    write_lathe("a.obj", &nut);
    look_at_file((struct section){0}, 10, 50);
    assert_int_equal(click_near(pvy_xyz(0, sqrt(3), 2), 2).kind, SNAP_EDGE);
    assert_int_equal(click_near(pvy_xyz(0, sqrt(3), 1), 0).kind, SNAP_FACE);
    FILE *file = fopen("a.obj", "w");
    for (int i = 0; i < 64; i++) {
        fprintf(file, "v %.9g %.9g 0\nv 0 0 0\nv %.9g %.9g 0\nf -1 -2 -3\n",
                3 * cos(PVY_PI * i / 32), 2 * sin(PVY_PI * i / 32), 3 * cos(PVY_PI * (i + 1) / 32),
                2 * sin(PVY_PI * (i + 1) / 32));
    }
    fclose(file);
    look_at_file((struct section){0}, 0, 80);
    for (int i = 0; i < 16; i++) {
        assert_int_not_equal(click_near(pvy_xyz(3 * cos(i * 0.1), 2 * sin(i * 0.1), 0), 0).kind,
                             SNAP_CIRCLE);
    }
    close_model();
}

TEST(a_wall_with_no_sharp_rim_is_fitted) {
    lathe rounded = {.count = 18, .segments = 40, .scale = 1};
    for (int i = 0; i < 9; i++) {
        rounded.profile[i] = pvy_xy(3 + cos(PVY_PI * i / 8), 4 + sin(PVY_PI * i / 8));
        rounded.profile[9 + i] = pvy_xy(3 - cos(PVY_PI * i / 8), -sin(PVY_PI * i / 8));
    }
    write_lathe("a.obj", &rounded);
    look_at_file((struct section){0}, 0, 50);
    assert_diameter(click_near(pvy_xyz(0.1, 2, 3), 0), 4);
    assert_diameter(click_near(pvy_xyz(0.2, -4, 2), 0), 8);
    close_model();
}

TEST(corners_edges_and_faces_of_a_box) {
    write_text("a.obj", BOX_OBJ);
    look_at_file((struct section){0}, 30, 25);
    snap_target corner = click_near(pvy_xyz(-1, -2, 1), 8);
    measurement found =
        assert_leading(corner, click_near(pvy_xyz(3, 2, -3), -8), "Distance", sqrt(48));
    assert_true(value_of(found, "ΔX") == 4 && value_of(found, "ΔY") == 4 &&
                value_of(found, "ΔZ") == 4);
    snap_target edge = click_near(pvy_xyz(0, -2, 1), 5);
    assert_near(hypot(edge.point.y + 2, edge.point.z - 1), 0, 1e-9);
    assert_near(value_of(measure_one(&edge), "Edge length"), 4, 1e-9);
    assert_leading(edge, click_near(pvy_xyz(2, -2, -3), 5), "Between edges", 4);
    snap_target front = click_near(pvy_xyz(0, -2, -1), 0);
    assert_point(front.point, pvy_xyz(0, -2, -1), 1e-6);
    assert_leading(front, click_near(pvy_xyz(2, 1, 1), 0), "Angle", 90);
    assert_leading(front, click_near(pvy_xyz(2, -2, -1), 0), "Distance", 2);
    // The corner that is out of sight is not snapped to.
    assert_int_equal(click_near(pvy_xyz(-1, 2, -3), 0).kind, SNAP_FACE);
    close_model();
}

TEST(steps_chamfers_and_walls) {
    lathe bush = make_bush(48);
    write_lathe("a.obj", &bush);
    look_at_file((struct section){0}, 0, 70);
    snap_target top = click_near(pvy_xyz(3, 0.1, 4), 0);
    assert_leading(top, click_near(pvy_xyz(0.1, 1.5, 2), 0), "Between faces", 2);
    assert_leading(top, click_near(pvy_xyz(0.2, -4.5, 3.5), 0), "Angle",
                   180 - pvy_degrees(atan(1 / cos(PVY_PI / 48))));
    snap_target cone = click_near(pvy_xyz(0.2, -4.5, 3.5), 0);
    snap_target center = click_near(pvy_xyz(2, 0, 4), 3);
    assert_true(isnan(value_of(measure_between(&cone, &center), "To the face")));
    snap_target counterbore = click_near(pvy_xyz(2, 0, 4), 3);
    assert_leading(counterbore, click_near(pvy_xyz(-4, 0, 4), 3), "Wall or gap", 2);
    assert_near(
        value_of(assert_leading(counterbore, click_near(pvy_xyz(1, 0, 2), 3), "Distance", 2),
                 "Wall or gap"),
        1, 1e-5);
    close_model();
}

// The plane passes through no vertex, so the arcs end in the middle of a chord.
TEST(a_section_is_measured_on_its_cap_and_its_rims) {
    lathe bush = make_bush(30);
    write_lathe("a.obj", &bush);
    look_at_file((struct section){{0, -1, 0}, 0.1}, 0, 20);
    assert_diameter(click_near(pvy_xyz(0, 2, 4), 2), 4);
    assert_diameter(click_near(pvy_xyz(0.1, 1, 1), 0), 2);
    assert_leading(click_near(pvy_xyz(3, 0.1, 4), 4), click_near(pvy_xyz(3, 0.1, 0), 4),
                   "Between edges", 4);
    snap_target cap = click_near(pvy_xyz(3.5, 0.1, 2), 0);
    assert_int_equal(cap.kind, SNAP_FACE);
    assert_near(cap.point.y, 0.1, 1e-6);
    look_at_file((struct section){{0, 0, 1}, 2.7}, 0, 60);
    assert_diameter(click_near(pvy_xyz(2, 0, 2.7), 3), 4);
    close_model();
}

static snap_target arc_at(double x, double radius, double from_degrees, double degrees) {
    pvy_vec3 start = {cos(pvy_radians(from_degrees)), sin(pvy_radians(from_degrees)), 0};
    return (snap_target){SNAP_CIRCLE,
                         {x, 0, 0},
                         {0, 0, 1},
                         .circle = {{x, 0, 0}, {0, 0, 1}, start, radius, pvy_radians(degrees), 0}};
}

static double wall_of(snap_target first, snap_target second) {
    return value_of(measure_between(&first, &second), "Wall or gap");
}

TEST(an_arc_counts_only_where_it_is) {
    snap_target hole = arc_at(0, 3, 0, 360);
    assert_near(wall_of(hole, arc_at(20, 4, 90, 180)), 13, 1e-9);
    assert_near(wall_of(hole, arc_at(20, 4, -45, 90)), 21, 1e-9);
    assert_near(wall_of(arc_at(0, 4, 90, 180), arc_at(20, 4, -90, 180)), 28, 1e-9);
    assert_true(isnan(wall_of(hole, arc_at(20, 4, 45, 90))));
    snap_target around = arc_at(1e-7, 8, 0, 360);
    assert_near(value_of(assert_leading(hole, around, "Wall or gap", 5), "Distance"), 0, 0);
}

TEST(edges_that_meet_lead_with_their_angle) {
    assert_leading((snap_target){SNAP_EDGE, {5, 0, 0}, .direction = {1, 0, 0}},
                   (snap_target){SNAP_EDGE, {-1, 1, 0}, .direction = pvy_unit(pvy_xyz(-1, 1, 0))},
                   "Angle", 135);
}

RUN_TESTS(CASE(an_arc_counts_only_where_it_is), CASE(edges_that_meet_lead_with_their_angle),
          CASE(a_rim_a_wall_and_a_centre_each_give_the_diameter),
          CASE(a_hexagon_and_an_ellipse_are_not_circles), CASE(a_wall_with_no_sharp_rim_is_fitted),
          CASE(corners_edges_and_faces_of_a_box), CASE(steps_chamfers_and_walls),
          CASE(a_section_is_measured_on_its_cap_and_its_rims))
