#include "check.h"
#include "random.h"

static void look_at_gives_the_textbook_rows(void) {
    for (int trial = 0; trial < 2000; trial++) {
        double scale = random_scale();
        pvy_vec3 eye = pvy_scale(random_point(), scale);
        pvy_vec3 target = pvy_scale(random_point(), scale);
        pvy_vec3 up = random_point();
        pvy_camera camera = pvy_default_camera();
        CHECK_OK(pvy_look_at(&camera, eye, target, up));

        pvy_vec3 f = pvy_unit(pvy_subtract(target, eye));
        pvy_vec3 r = pvy_unit(pvy_cross(f, up));
        pvy_vec3 rows[3] = {r, pvy_cross(r, f), pvy_scale(f, -1)};
        pvy_mat4 view = pvy_view_matrix(&camera);
        for (int i = 0; i < 3; i++) {
            CHECK_POINT(pvy_xyz(view.m[i], view.m[4 + i], view.m[8 + i]), rows[i], 1e-12);
            CHECK_NEAR(view.m[12 + i], -pvy_dot(rows[i], eye), 1e-12 * scale);
        }
        CHECK_POINT(pvy_target(&camera), target, 1e-13 * scale);
    }
}

static void look_at_along_up_is_the_top_or_bottom_view(void) {
    for (int trial = 0; trial < 200; trial++) {
        pvy_vec3 up = trial == 0 ? pvy_xyz(0, 1, 0) : random_direction();
        double side = trial % 2 ? -1 : 1;
        pvy_camera camera = pvy_default_camera();
        CHECK_OK(pvy_set_world_up(&camera, up));
        pvy_camera named = camera;
        CHECK_OK(pvy_set_view(&named, 0, side * PVY_PI / 2));
        CHECK_OK(pvy_look_at(&camera, pvy_scale(up, 3 * side), pvy_xyz(0, 0, 0), up));
        CHECK_NEAR(angle_between(camera.orientation, named.orientation), 0, 1e-12);
    }
}

static void views_stand_where_the_contract_says(void) {
    const pvy_vec3 ups[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, -1}};
    const pvy_vec3 eyes[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, -1, 0}, {0, 0, -1}, {0, 1, 0}};
    for (int i = 0; i < 6; i++) {
        pvy_camera camera = pvy_default_camera();
        CHECK_OK(pvy_set_world_up(&camera, ups[i]));
        CHECK_OK(pvy_set_view(&camera, 0, 0));
        CHECK_POINT(camera.eye, eyes[i], 1e-14);
        CHECK_POINT(pvy_up(&camera), ups[i], 1e-14);
        pvy_vec3 right = pvy_right(&camera);
        CHECK_OK(pvy_set_view(&camera, PVY_PI / 2, 0));
        CHECK_POINT(camera.eye, right, 1e-14);
        CHECK_OK(pvy_set_view(&camera, 0, PVY_PI / 2));
        CHECK_POINT(camera.eye, ups[i], 1e-14);
        CHECK_POINT(pvy_right(&camera), right, 1e-14);
    }
}

static void view_angles_undo_set_view(void) {
    for (int trial = 0; trial < 1000; trial++) {
        pvy_camera camera = random_camera(1);
        double azimuth = random_between(-3.1, 3.1);
        double elevation = trial % 10 ? random_between(-3.1, 3.1) : PVY_PI / 2;
        CHECK_OK(pvy_set_view(&camera, azimuth, elevation));
        pvy_vec2 angles;
        pvy_view_angles(&camera, &angles.x, &angles.y);
        CHECK_NEAR(angles.x, azimuth, 1e-9);
        CHECK_NEAR(angles.y, elevation, 1e-9);
    }
}

static void pixels_count_from_the_top_left(void) {
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_set_viewport(&camera, 400, 200));
    CHECK_OK(pvy_set_perspective(&camera, pvy_radians(90)));
    CHECK_NEAR(pixels_between(pixel_of(&camera, pvy_xyz(-2, 1, 0)), pvy_xy(0, 0)), 0, 1e-12);
    CHECK_NEAR(pixels_between(pixel_of(&camera, pvy_xyz(2, -1, -1)), pvy_xy(300, 150)), 0, 1e-12);
    CHECK_NEAR(pvy_pixel_size(&camera, 5), 0.05, 1e-15);
    CHECK_NEAR(pvy_field_of_view(&camera), PVY_PI / 2, 1e-15);
    pvy_vec2 pixel;
    CHECK(pvy_project(&camera, pvy_xyz(0, 0, 2), &pixel) == PVY_BEHIND);
}

static void project_unproject_and_ray_agree(void) {
    for (int trial = 0; trial < 2000; trial++) {
        double scale = random_scale();
        pvy_camera camera = random_camera(scale);
        pvy_vec2 pixel = random_pixel(&camera);
        double depth = scale * random_between(0.2, 5);
        pvy_vec3 point = pvy_unproject(&camera, pixel, depth);
        CHECK_NEAR(pixels_between(pixel_of(&camera, point), pixel), 0, 1e-8);
        CHECK_NEAR(pvy_depth_of(&camera, point), depth, 1e-12 * scale);
        pvy_ray ray = pvy_pixel_ray(&camera, pixel);
        CHECK_POINT(pvy_unit(pvy_subtract(point, ray.origin)), ray.direction, 1e-12);
    }
}

static void a_resize_keeps_the_height_and_square_pixels(void) {
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_set_viewport(&camera, 1200, 300));
    CHECK_NEAR(pvy_field_of_view(&camera), pvy_radians(30), 1e-15);
    pvy_vec2 pixel = pixel_of(&camera, pvy_xyz(0.1, 0.1, 0));
    CHECK_NEAR(pixel.x - 600, 150 - pixel.y, 1e-10);
}

static void bad_arguments_change_nothing(void) {
    pvy_camera camera = random_camera(1);
    const pvy_camera before = camera;
    pvy_vec3 x = pvy_xyz(1, 0, 0);
    pvy_vec3 zero = pvy_xyz(0, 0, 0);
    CHECK(pvy_look_at(&camera, x, x, x) == PVY_INVALID);
    CHECK(pvy_look_at(&camera, x, zero, zero) == PVY_INVALID);
    CHECK(pvy_look_at(&camera, pvy_xyz(NAN, 0, 0), zero, x) == PVY_INVALID);
    CHECK(pvy_look_at(NULL, x, zero, x) == PVY_INVALID);
    CHECK(pvy_set_world_up(&camera, zero) == PVY_INVALID);
    CHECK(pvy_set_view(&camera, INFINITY, 0) == PVY_INVALID);
    CHECK(pvy_set_viewport(&camera, 0, 10) == PVY_INVALID);
    CHECK(pvy_set_viewport(&camera, -10, -10) == PVY_INVALID);
    CHECK(pvy_set_perspective(&camera, PVY_PI) == PVY_INVALID);
    CHECK(pvy_set_orthographic(&camera, 0) == PVY_INVALID);
    CHECK(pvy_set_frustum(&camera, 1, -1, -1, 1, 1, 2) == PVY_INVALID);
    CHECK(pvy_set_frustum(&camera, -1, 1, -1, 1, 0, 2) == PVY_INVALID);
    CHECK(pvy_set_frustum(&camera, -1, 1, -1, 1, 2, 1) == PVY_INVALID);
    CHECK_UNCHANGED(camera, before);
}

// Each octant of the sphere gets its eighth of them.
static void views_around_spread_evenly(void) {
    enum { COUNT = 800 };
    int counts[8] = {0};
    pvy_camera camera = pvy_default_camera();
    for (int i = 0; i < COUNT; i++) {
        CHECK(pvy_set_view_around(&camera, i, COUNT) == PVY_OK);
        pvy_vec3 way = pvy_forward(&camera);
        counts[(way.x > 0) + 2 * (way.y > 0) + 4 * (way.z > 0)]++;
        CHECK(fabs(way.y - (2 * i + 1 - COUNT) / (double)COUNT) < 1e-12);
    }
    for (int octant = 0; octant < 8; octant++) {
        CHECK(counts[octant] >= 97 && counts[octant] <= 103);
    }
    CHECK(pvy_set_view_around(&camera, -1, 5) == PVY_INVALID);
    CHECK(pvy_set_view_around(&camera, 5, 5) == PVY_INVALID);
}

int main(void) {
    RUN(views_around_spread_evenly);
    RUN(look_at_gives_the_textbook_rows);
    RUN(look_at_along_up_is_the_top_or_bottom_view);
    RUN(views_stand_where_the_contract_says);
    RUN(view_angles_undo_set_view);
    RUN(pixels_count_from_the_top_left);
    RUN(project_unproject_and_ray_agree);
    RUN(a_resize_keeps_the_height_and_square_pixels);
    RUN(bad_arguments_change_nothing);
    return finish_tests();
}
