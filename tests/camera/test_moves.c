#include "check.h"
#include "random.h"

static void zoom_is_a_percentage_and_cancels(void) {
    for (int trial = 0; trial < 1000; trial++) {
        double scale = random_scale();
        const pvy_camera start = random_camera(scale);
        pvy_camera camera = start;
        CHECK_OK(pvy_zoom(&camera, 0.9, 0, INFINITY));
        CHECK_NEAR(distance_between(camera.eye, pvy_target(&start)) / start.distance, 0.9, 1e-12);
        CHECK_POINT(pvy_target(&camera), pvy_target(&start), 1e-13 * scale);
        CHECK_NEAR(pvy_pixel_size(&camera, camera.distance) /
                       pvy_pixel_size(&start, start.distance),
                   0.9, 1e-12);
        CHECK_OK(pvy_zoom(&camera, 1 / 0.9, 0, INFINITY));
        CHECK_POINT(camera.eye, start.eye, 1e-13 * scale);
    }
}

static void zoom_stops_at_its_limits_and_leaves_them_at_once(void) {
    const double factors[2] = {0.5, 2};
    const double limits[2] = {0.1, 10};
    for (int way = 0; way < 2; way++) {
        pvy_camera camera = pvy_default_camera();
        for (int step = 0; step < 100; step++) {
            CHECK_OK(pvy_zoom(&camera, factors[way], limits[0], limits[1]));
        }
        CHECK_NEAR(camera.eye.z, limits[way], 1e-12);
        CHECK_OK(pvy_zoom(&camera, factors[1 - way], limits[0], limits[1]));
        CHECK_NEAR(camera.eye.z, limits[way] * factors[1 - way], 1e-12);
    }
}

static void anchored_moves_keep_their_point_on_its_pixel(void) {
    for (int trial = 0; trial < 2000; trial++) {
        double scale = random_scale();
        pvy_camera camera = random_camera(scale);
        pvy_vec2 pixel = random_pixel(&camera);
        pvy_vec3 point = pvy_unproject(&camera, pixel, scale * random_between(0.2, 5));
        CHECK_OK(pvy_zoom_toward(&camera, point, random_between(0.2, 5), 0, INFINITY));
        pvy_vec3 turn = pvy_scale(random_point(), 4);
        CHECK_OK(pvy_orbit(&camera, &point, turn.x, turn.y, (pvy_orbit_style)(trial % 2)));
        CHECK_NEAR(pixels_between(pixel_of(&camera, point), pixel), 0, 1e-7);

        pvy_camera before = camera;
        pixel = random_pixel(&camera);
        CHECK_OK(pvy_pan_to_pixel(&camera, point, pixel));
        CHECK_NEAR(pixels_between(pixel_of(&camera, point), pixel), 0, 1e-7);
        CHECK_NEAR(pvy_depth_of(&before, camera.eye), 0, 1e-12 * scale);
        CHECK_UNCHANGED(camera.orientation, before.orientation);
    }
}

static void an_orthographic_zoom_leaves_the_target_at_its_depth(void) {
    for (int trial = 0; trial < 200; trial++) {
        pvy_camera camera = random_camera(1);
        CHECK_OK(pvy_set_orthographic(&camera, 2));
        const pvy_camera start = camera;
        pvy_vec3 steps[2] = {random_point(), random_point()};
        CHECK_OK(pvy_zoom_toward(&camera, steps[0], 0.01, 0, INFINITY));
        CHECK_OK(pvy_zoom_toward(&camera, steps[1], 100, 0, INFINITY));
        CHECK_NEAR(pvy_depth_of(&start, pvy_target(&camera)), start.distance, 1e-9);
    }
}

static void moves_go_the_documented_way(void) {
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_orbit(&camera, NULL, PVY_PI / 2, 0, PVY_ORBIT_TURNTABLE));
    CHECK_POINT(camera.eye, pvy_xyz(1, 0, 0), 1e-15);
    CHECK_OK(pvy_pan(&camera, 2, 3));
    CHECK_POINT(pvy_target(&camera), pvy_xyz(0, 3, -2), 1e-14);

    camera = pvy_default_camera();
    CHECK_OK(pvy_orbit(&camera, NULL, 0, PVY_PI / 2, PVY_ORBIT_FREE));
    CHECK_POINT(camera.eye, pvy_xyz(0, 1, 0), 1e-15);
    CHECK_OK(pvy_orbit(&camera, NULL, PVY_PI / 2, 0, PVY_ORBIT_FREE));
    CHECK_POINT(camera.eye, pvy_xyz(1, 0, 0), 1e-15);

    camera = pvy_default_camera();
    CHECK_OK(pvy_roll(&camera, NULL, PVY_PI / 2));
    pvy_vec2 was_above = pixel_of(&camera, pvy_xyz(0, 0.1, 0));
    CHECK(was_above.x > 300);
    CHECK_NEAR(was_above.y, 256, 1e-9);
}

static void pitch_goes_straight_over_the_poles(void) {
    pvy_camera camera = pvy_default_camera();
    for (int degrees = 1; degrees <= 360; degrees++) {
        CHECK_OK(pvy_orbit(&camera, NULL, 0, pvy_radians(1), PVY_ORBIT_TURNTABLE));
        double angle = pvy_radians(degrees);
        CHECK_POINT(camera.eye, pvy_xyz(0, sin(angle), cos(angle)), 1e-12);
    }
}

static void many_orbits_do_not_drift(void) {
    for (int style = 0; style < 2; style++) {
        pvy_camera camera = random_camera(1);
        CHECK_OK(pvy_set_view(&camera, 0.3, 0.2));
        const pvy_camera start = camera;
        for (int step = 0; step < 100000; step++) {
            pvy_vec3 turn = pvy_scale(random_point(), 3);
            CHECK_OK(pvy_orbit(&camera, NULL, turn.x, turn.y, (pvy_orbit_style)style));
        }
        pvy_quat q = camera.orientation;
        CHECK_NEAR(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 1e-14);
        CHECK_NEAR(distance_between(camera.eye, pvy_target(&start)) / start.distance, 1, 1e-9);
        if (style == PVY_ORBIT_TURNTABLE) {
            CHECK_NEAR(pvy_dot(pvy_right(&camera), camera.world_up), 0, 1e-9);
        }
    }
}

static void bad_moves_change_nothing(void) {
    pvy_camera camera = random_camera(1);
    const pvy_camera before = camera;
    pvy_vec3 nowhere = pvy_xyz(0, NAN, 0);
    CHECK(pvy_zoom(&camera, 0, 0, 1) == PVY_INVALID);
    CHECK(pvy_zoom(&camera, NAN, 0, 1) == PVY_INVALID);
    CHECK(pvy_zoom(&camera, 0.5, 2, 1) == PVY_INVALID);
    CHECK(pvy_zoom_toward(&camera, nowhere, 0.5, 0, 1) == PVY_INVALID);
    CHECK(pvy_pan(&camera, INFINITY, 0) == PVY_INVALID);
    CHECK(pvy_pan_to_pixel(&camera, pvy_target(&camera), pvy_xy(NAN, 0)) == PVY_INVALID);
    CHECK(pvy_orbit(&camera, &nowhere, 1, 1, PVY_ORBIT_FREE) == PVY_INVALID);
    CHECK(pvy_orbit(&camera, NULL, NAN, 1, PVY_ORBIT_FREE) == PVY_INVALID);
    CHECK(pvy_roll(&camera, NULL, NAN) == PVY_INVALID);
    CHECK_UNCHANGED(camera, before);
}

int main(void) {
    RUN(zoom_is_a_percentage_and_cancels);
    RUN(zoom_stops_at_its_limits_and_leaves_them_at_once);
    RUN(anchored_moves_keep_their_point_on_its_pixel);
    RUN(an_orthographic_zoom_leaves_the_target_at_its_depth);
    RUN(moves_go_the_documented_way);
    RUN(pitch_goes_straight_over_the_poles);
    RUN(many_orbits_do_not_drift);
    RUN(bad_moves_change_nothing);
    return finish_tests();
}
