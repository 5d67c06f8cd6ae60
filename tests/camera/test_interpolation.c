#include "check.h"
#include "random.h"

enum { KEYS = 6 };

static pvy_camera looking(pvy_vec3 eye, pvy_vec3 target) {
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_look_at(&camera, eye, target, pvy_xyz(0, 1, 0)));
    return camera;
}

// How far apart two cameras put the corners of the first one's picture, at its target's depth.
static double pixels_apart(const pvy_camera *one, const pvy_camera *other) {
    double most = 0;
    for (int corner = 0; corner < 4; corner++) {
        pvy_vec3 point = pvy_frustum_corner(one, one->distance, 0, corner);
        most = fmax(most, pixels_between(pixel_of(one, point), pixel_of(other, point)));
    }
    return most;
}

static pvy_camera between(const pvy_camera *from, const pvy_camera *to, double t) {
    pvy_camera camera = *from;
    CHECK_OK(pvy_interpolate(from, to, t, &camera));
    return camera;
}

static void interpolation_leaves_one_camera_and_reaches_the_other(void) {
    for (int trial = 0; trial < 1000; trial++) {
        double scale = random_scale();
        pvy_camera from = random_camera(scale);
        pvy_camera to = random_camera(scale);
        pvy_camera ends[2] = {between(&from, &to, 1e-12), between(&from, &to, 1 - 1e-12)};
        CHECK_OK(pvy_set_viewport(&to, from.width, from.height));
        CHECK_NEAR(pixels_apart(&from, &ends[0]), 0, 1e-3);
        CHECK_NEAR(pixels_apart(&to, &ends[1]), 0, 1e-3);
        pvy_camera middle = between(&from, &to, 0.5);
        CHECK_NEAR(angle_between(from.orientation, middle.orientation),
                   angle_between(from.orientation, to.orientation) / 2, 1e-9);
        CHECK(pvy_interpolate(&from, &to, 1.1, &middle) == PVY_INVALID);
    }
}

static void what_two_views_share_stays_still(void) {
    for (int trial = 0; trial < 200; trial++) {
        pvy_vec3 shared = random_point();
        pvy_vec3 others[2] = {pvy_scale(random_point(), 9), pvy_scale(random_point(), 9)};
        pvy_camera from = looking(shared, others[0]);
        pvy_camera to = looking(shared, others[1]);
        pvy_camera camera = between(&from, &to, random_fraction());
        CHECK_POINT(camera.eye, shared, 1e-12);
        from = looking(others[0], shared);
        to = looking(others[1], shared);
        camera = between(&from, &to, random_fraction());
        CHECK_POINT(pvy_target(&camera), shared, 1e-12);
        CHECK_NEAR(pvy_right(&camera).y, 0, 1e-12);
    }
}

static void two_projections_are_joined_by_a_dolly_zoom(void) {
    pvy_camera from = pvy_default_camera();
    pvy_camera to = from;
    CHECK_OK(pvy_set_orthographic(&to, 512 * pvy_pixel_size(&from, 1)));
    pvy_vec3 behind = {0.2, 0, -0.5};
    double before = pixel_of(&from, behind).x;
    for (int step = 1; step <= 20; step++) {
        pvy_camera camera = between(&from, &to, step / 20.0);
        CHECK_NEAR(pixels_apart(&from, &camera), 0, 1e-9);
        double x = pixel_of(&camera, behind).x;
        CHECK(x > before && x < before + 6);
        before = x;
    }
}

static pvy_camera on_path(const pvy_keyframe *keys, double time) {
    pvy_camera camera = keys->camera;
    CHECK_OK(pvy_interpolate_path(keys, KEYS, time, &camera));
    return camera;
}

// The velocity of a point that is fixed to the camera, which reflects turning and zooming too.
static pvy_vec3 velocity_on_path(const pvy_keyframe *keys, double time, double step) {
    pvy_camera cameras[2] = {on_path(keys, time), on_path(keys, time + step)};
    return pvy_scale(pvy_subtract(pvy_frustum_corner(&cameras[1], cameras[1].distance, 0, 3),
                                  pvy_frustum_corner(&cameras[0], cameras[0].distance, 0, 3)),
                     1 / step);
}

static void a_path_passes_through_each_keyframe_without_a_stop_or_a_kink(void) {
    pvy_keyframe keys[KEYS];
    for (int trial = 0; trial < 300; trial++) {
        for (int i = 0; i < KEYS; i++) {
            pvy_vec3 eye = pvy_scale(random_point(), 5);
            keys[i].camera = looking(i == 3 ? keys[2].camera.eye : eye, random_point());
            keys[i].time = i + random_between(0, 0.7);
            CHECK_OK(pvy_roll(&keys[i].camera, NULL, trial % 2 * random_between(-3, 3)));
            CHECK_OK(pvy_set_perspective(&keys[i].camera, random_between(0.3, 1)));
        }
        for (int i = 0; i < KEYS; i++) {
            pvy_camera before = on_path(keys, keys[i].time - 1e-11);
            pvy_camera after = on_path(keys, keys[i].time + 1e-11);
            CHECK_NEAR(pixels_apart(&keys[i].camera, &before), 0, 1e-4);
            CHECK_NEAR(pixels_apart(&keys[i].camera, &after), 0, 1e-4);
        }
        for (int i = 1; i < KEYS - 1; i++) {
            pvy_vec3 leaving = velocity_on_path(keys, keys[i].time, 1e-7);
            CHECK_POINT(velocity_on_path(keys, keys[i].time, -1e-7), leaving, 1e-3);
            CHECK(pvy_length(leaving) > 0.01);
        }
        pvy_camera camera = on_path(keys, random_between(keys[2].time, keys[3].time));
        CHECK_POINT(camera.eye, keys[2].camera.eye, 1e-9);
        CHECK(trial % 2 || fabs(pvy_right(&camera).y) < 1e-9);
    }
}

static void a_walk_keeps_to_its_line_however_it_looks_around(void) {
    pvy_keyframe keys[KEYS];
    for (int i = 0; i < KEYS; i++) {
        pvy_vec3 eye = {3.0 * i, 2, 0};
        keys[i].time = i;
        keys[i].camera =
            looking(eye, pvy_add(eye, pvy_xyz(10 * sin(1.5 * i), 0, 10 * cos(1.5 * i))));
    }
    for (int step = 0; step <= 50; step++) {
        CHECK_POINT(on_path(keys, step / 10.0).eye, pvy_xyz(0.3 * step, 2, 0), 1e-9);
    }
    keys[0].camera = keys[1].camera;
    for (int step = 0; step <= 20; step++) { // A pause, and then on along the line.
        pvy_vec3 eye = on_path(keys, step / 10.0).eye;
        CHECK_POINT(eye, pvy_xyz(step <= 10 ? 3 : eye.x, 2, 0), 1e-9);
    }
}

static void keyframes_around_a_target_make_a_steady_orbit(void) {
    pvy_keyframe keys[KEYS];
    for (int i = 0; i < KEYS; i++) {
        keys[i].time = i;
        keys[i].camera = looking(pvy_xyz(sin(2.0 * i), 0.5, cos(2.0 * i)), pvy_xyz(0, 0, 0));
    }
    for (int step = -5; step <= 55; step++) {
        double angle = 2 * fmin(fmax(step / 10.0, 0), KEYS - 1);
        CHECK_POINT(on_path(keys, step / 10.0).eye, pvy_xyz(sin(angle), 0.5, cos(angle)), 1e-9);
    }
    pvy_camera camera;
    keys[3].time = keys[2].time;
    CHECK(pvy_interpolate_path(keys, KEYS, 2.5, &camera) == PVY_INVALID);
    CHECK(pvy_interpolate_path(keys, 0, 0, &camera) == PVY_EMPTY);
    CHECK_OK(pvy_interpolate_path(keys, 1, 9, &camera));
}

int main(void) {
    RUN(interpolation_leaves_one_camera_and_reaches_the_other);
    RUN(what_two_views_share_stays_still);
    RUN(two_projections_are_joined_by_a_dolly_zoom);
    RUN(a_path_passes_through_each_keyframe_without_a_stop_or_a_kink);
    RUN(a_walk_keeps_to_its_line_however_it_looks_around);
    RUN(keyframes_around_a_target_make_a_steady_orbit);
    return finish_tests();
}
