// Fits are judged only by where points land in the picture.
#include "check.h"
#include "random.h"

enum { MOST_POINTS = 20000 };
static pvy_vec3 points[MOST_POINTS];

// The least distances, in pixels, from the points to the four margins.
static pvy_insets gaps_to_margins(const pvy_camera *camera, const pvy_fit_options *options,
                                  int count) {
    double margin = options->margin * fmin(camera->width, camera->height);
    pvy_insets insets = options->insets;
    pvy_insets gaps = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < count; i++) {
        pvy_vec2 pixel = pixel_of(camera, points[i]);
        gaps.left = fmin(gaps.left, pixel.x - margin - insets.left);
        gaps.top = fmin(gaps.top, pixel.y - margin - insets.top);
        gaps.right = fmin(gaps.right, camera->width - margin - insets.right - pixel.x);
        gaps.bottom = fmin(gaps.bottom, camera->height - margin - insets.bottom - pixel.y);
        double depth = pvy_depth_of(camera, points[i]);
        CHECK(depth > camera->lens.near_plane && depth < camera->lens.far_plane);
    }
    return gaps;
}

static void check_in_view_and_centered(pvy_insets gaps, double tolerance) {
    CHECK(fmin(fmin(gaps.left, gaps.right), fmin(gaps.top, gaps.bottom)) > -0.01);
    CHECK_NEAR(gaps.left, gaps.right, tolerance);
    CHECK_NEAR(gaps.top, gaps.bottom, tolerance);
}

static double gap_on_the_touching_axis(pvy_insets gaps) {
    return fmin(fmax(gaps.left, gaps.right), fmax(gaps.top, gaps.bottom));
}

static pvy_fit_options random_options(void) {
    pvy_fit_options options = pvy_default_fit_options();
    options.margin = random_below(3) * 0.05;
    if (random_below(2)) {
        options.insets.top = random_below(30);
        options.insets.right = random_below(30);
        options.insets.bottom = random_below(30);
        options.insets.left = random_below(30);
    }
    return options;
}

static void check_same_direction_and_lens(const pvy_camera *camera, const pvy_camera *before) {
    CHECK_UNCHANGED(camera->orientation, before->orientation);
    CHECK(camera->lens.projection == before->lens.projection);
    CHECK_NEAR(pvy_field_of_view(camera), pvy_field_of_view(before), 0);
}

static void check_tight_fit(int count, double scale, pvy_vec3 center) {
    pvy_point_set set = random_shape(points, count, scale, center);
    const pvy_camera before = random_camera(scale);
    pvy_camera camera = before;
    pvy_fit_options options = random_options();
    pvy_box box;
    CHECK_OK(pvy_bounding_box(&set, 1, &box));
    CHECK_OK(pvy_fit_points(&camera, &set, 1, &options));
    check_same_direction_and_lens(&camera, &before);

    pvy_insets gaps = gaps_to_margins(&camera, &options, count);
    check_in_view_and_centered(gaps, 0.05);
    double nearest = INFINITY;
    for (int i = 0; i < count; i++) {
        nearest = fmin(nearest, pvy_depth_of(&camera, points[i]));
    }
    double clearance = 1e-4 * pvy_box_diagonal(box);
    CHECK(nearest > clearance * 0.999);
    if (nearest > clearance * 1.001 && clearance > 0) {
        CHECK_NEAR(gap_on_the_touching_axis(gaps), 0, 0.01);
    }
    double center_depth = pvy_depth_of(&camera, pvy_box_center(box));
    if (center_depth > clearance) {
        CHECK_NEAR(camera.distance, center_depth, 1e-8 * (scale + center_depth));
    }
}

static void the_tight_fit_touches_and_is_centered_at_every_scale(void) {
    for (int trial = 0; trial < 6000; trial++) {
        double scale = random_scale();
        int count = 4 + random_below(trial % 100 ? 60 : MOST_POINTS - 4);
        check_tight_fit(count, scale, pvy_scale(random_point(), 5 * scale));
    }
}

static void the_tight_fit_holds_at_map_coordinates(void) {
    for (int trial = 0; trial < 1000; trial++) {
        check_tight_fit(50, 5, pvy_xyz(9.7e6, -8.1e6, 350));
    }
}

static void the_sphere_fit_gives_the_worked_values(void) {
    pvy_sphere sphere = {{0, 0, 0}, 1};
    pvy_fit_options options = pvy_default_fit_options();
    options.margin = 0;
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_set_perspective(&camera, pvy_radians(60)));
    CHECK_OK(pvy_fit_sphere(&camera, sphere, &options));
    CHECK_POINT(camera.eye, pvy_xyz(0, 0, 2), 1e-14);
    CHECK_OK(pvy_set_viewport(&camera, 300, 600));
    CHECK_OK(pvy_set_perspective(&camera, pvy_radians(45)));
    CHECK_OK(pvy_fit_sphere(&camera, sphere, &options));
    CHECK_POINT(camera.eye, pvy_xyz(0, 0, 4.93089), 5e-6);
    CHECK_POINT(pvy_target(&camera), sphere.center, 1e-14);
}

// A sphere's outline reaches its extremes on the two great circles that hold the view axis.
static void the_sphere_fit_touches_through_any_lens(void) {
    for (int trial = 0; trial < 150; trial++) {
        double scale = random_scale();
        pvy_sphere sphere = {pvy_scale(random_point(), scale), scale};
        pvy_camera camera = random_camera(scale);
        pvy_fit_options options = random_options();
        CHECK_OK(pvy_fit_sphere(&camera, sphere, &options));
        for (int i = 0; i < MOST_POINTS; i++) {
            double angle = 2 * PVY_PI * i / MOST_POINTS;
            pvy_vec3 side = i % 2 ? pvy_right(&camera) : pvy_up(&camera);
            points[i] = pvy_add_scaled(pvy_add_scaled(sphere.center, side, scale * cos(angle)),
                                       pvy_forward(&camera), scale * sin(angle));
        }
        pvy_insets gaps = gaps_to_margins(&camera, &options, MOST_POINTS);
        check_in_view_and_centered(gaps, 0.05);
        CHECK_NEAR(gap_on_the_touching_axis(gaps), 0, 0.01);
    }
}

static void a_box_fits_as_its_corners_do(void) {
    for (int trial = 0; trial < 500; trial++) {
        pvy_box box = {random_point(), {1, trial % 2 ? 1.5 : 20, 1}};
        for (int corner = 0; corner < 8; corner++) {
            points[corner] = pvy_box_corner(box, corner);
        }
        pvy_point_set set = pvy_double_points(&points[0].x, 8);
        pvy_camera by_box = random_camera(1);
        pvy_camera by_points = by_box;
        CHECK_OK(pvy_fit_box(&by_box, box, NULL));
        CHECK_OK(pvy_fit_points(&by_points, &set, 1, NULL));
        CHECK_POINT(by_box.eye, by_points.eye, 1e-9 * by_box.distance);
    }
}

static void the_turntable_fit_holds_and_touches_through_a_full_turn(void) {
    enum { COUNT = 8, STEPS = MOST_POINTS / COUNT };
    for (int trial = 0; trial < 150; trial++) {
        double scale = random_scale();
        for (int i = 0; i < COUNT; i++) {
            points[i] = pvy_scale(pvy_add(random_point(), pvy_xyz(3, 1, 0)), scale);
        }
        pvy_point_set set = pvy_double_points(&points[0].x, COUNT);
        pvy_camera camera = random_camera(scale);
        pvy_fit_options options = random_options();
        pvy_vec3 pivot;
        CHECK_OK(pvy_fit_turntable(&camera, &set, 1, &options, &pivot));
        for (int i = COUNT; i < MOST_POINTS; i++) {
            pvy_quat turn = pvy_quat_about(camera.world_up, 2 * PVY_PI / STEPS);
            points[i] = pvy_add(pivot, pvy_rotate(turn, pvy_subtract(points[i - COUNT], pivot)));
        }
        pvy_insets gaps = gaps_to_margins(&camera, &options, MOST_POINTS);
        check_in_view_and_centered(gaps, 0.5);
        CHECK_NEAR(gap_on_the_touching_axis(gaps), 0, 0.1);
    }
}

// Chunks of packed floats can be skipped by their bounding boxes. Doubles never are.
static void packed_floats_fit_as_doubles_do(void) {
    static float singles[3 * MOST_POINTS];
    const pvy_mat4 skew = {{1, 0.5, 0, 0, -2, 1, 0.3, 0, 0, 1, -3, 0, 7, 8, 9, 1}};
    for (int trial = 0; trial < 40; trial++) {
        pvy_vec3 walker = random_point();
        for (size_t i = 0; i < MOST_POINTS; i++) {
            walker = pvy_add(walker, random_point());
            singles[3 * i] = i % 999 == 5 ? NAN : (float)walker.x;
            singles[3 * i + 1] = i % 1777 == 9 ? INFINITY : (float)walker.y;
            singles[3 * i + 2] = (float)walker.z + (random_below(3000) ? 0.0F : 150.0F);
            points[i] = pvy_xyz(singles[3 * i], singles[3 * i + 1], singles[3 * i + 2]);
        }
        pvy_point_set sets[2] = {pvy_float_points(singles, MOST_POINTS),
                                 pvy_double_points(&points[0].x, MOST_POINTS)};
        pvy_camera cameras[2];
        cameras[0] = cameras[1] = random_camera(1);
        for (int i = 0; i < 2; i++) {
            sets[i].transform = trial % 4 < 2 ? &skew : NULL;
            CHECK_OK(trial % 2 ? pvy_fit_points(&cameras[i], &sets[i], 1, NULL)
                               : pvy_fit_turntable(&cameras[i], &sets[i], 1, NULL, NULL));
        }
        CHECK_POINT(cameras[0].eye, cameras[1].eye, 1e-12 * cameras[1].distance);
    }
}

static void the_turntable_axis_is_the_center_of_the_smallest_circle(void) {
    const double corners[] = {5, 0, 0, -3, 4, 2, -3, -4, 8, 0, 0, 1};
    pvy_point_set set = pvy_double_points(corners, 4);
    pvy_camera camera = pvy_default_camera();
    pvy_vec3 pivot;
    CHECK_OK(pvy_set_world_up(&camera, pvy_xyz(0, 0, 1)));
    CHECK_OK(pvy_fit_turntable(&camera, &set, 1, NULL, &pivot));
    CHECK_POINT(pivot, pvy_xyz(0, 0, 4), 1e-13);
}

static void a_point_a_needle_and_a_sheet_get_a_useful_camera(void) {
    const pvy_vec3 others[] = {{7, 8, 1e9}, {7, 8, 1e9 + 10}, {17, 18, 1e9}};
    pvy_fit_options options = pvy_default_fit_options();
    for (int trial = 0; trial < 12; trial++) {
        points[0] = others[0];
        points[1] = others[trial % 3];
        pvy_point_set set = pvy_double_points(&points[0].x, 2);
        pvy_camera camera = pvy_default_camera();
        if (trial % 2) {
            CHECK_OK(pvy_set_orthographic(&camera, 1));
        }
        CHECK_OK(trial < 6 ? pvy_fit_points(&camera, &set, 1, NULL)
                           : pvy_fit_turntable(&camera, &set, 1, NULL, NULL));
        check_in_view_and_centered(gaps_to_margins(&camera, &options, 2), 256);
        CHECK(camera.distance > 1 && camera.distance < 100);
        CHECK(camera.eye.z >= points[1].z + 0.999e-3);
    }
}

static void the_planes_follow_the_bounds(void) {
    for (int trial = 0; trial < 3000; trial++) {
        double scale = random_scale();
        pvy_box box = {pvy_xyz(-scale, -scale, -scale), pvy_xyz(scale, scale, scale)};
        pvy_sphere sphere = {{0, 0, 0}, sqrt(3) * scale};
        pvy_camera camera = random_camera(scale);
        bool inside = trial % 2;
        if (!inside) {
            camera.eye = pvy_scale(pvy_forward(&camera), -scale * random_between(2, 100));
        }
        CHECK_OK(trial % 4 < 2 ? pvy_fit_planes_to_box(&camera, box)
                               : pvy_fit_planes_to_sphere(&camera, sphere));
        pvy_lens lens = camera.lens;
        for (int corner = 0; corner < 8; corner++) {
            double depth = pvy_depth_of(&camera, pvy_box_corner(box, corner));
            CHECK(depth < lens.far_plane);
            CHECK(depth > lens.near_plane || (inside && lens.projection == PVY_PERSPECTIVE));
        }
        CHECK(lens.far_plane - lens.near_plane < 1.05 * pvy_box_diagonal(box));
        CHECK(!inside || lens.near_plane <= 1e-4 * camera.distance);
    }
}

static void a_fit_that_cannot_succeed_changes_nothing(void) {
    pvy_camera camera = pvy_default_camera();
    const pvy_camera before = camera;
    pvy_sphere sphere = {{0, 0, 0}, 1};
    pvy_fit_options options = pvy_default_fit_options();
    options.margin = 0.5;
    CHECK(pvy_fit_sphere(&camera, sphere, &options) == PVY_INVALID);
    options.margin = NAN;
    CHECK(pvy_fit_sphere(&camera, sphere, &options) == PVY_INVALID);
    options.margin = 0;
    options.insets.left = options.insets.right = 256;
    CHECK(pvy_fit_sphere(&camera, sphere, &options) == PVY_INVALID);
    sphere.radius = -1;
    CHECK(pvy_fit_sphere(&camera, sphere, NULL) == PVY_INVALID);
    pvy_box inside_out = {{1, 1, 1}, {0, 0, 0}};
    CHECK(pvy_fit_box(&camera, inside_out, NULL) == PVY_INVALID);
    CHECK(pvy_fit_points(&camera, NULL, 0, NULL) == PVY_EMPTY);
    CHECK(pvy_fit_turntable(&camera, NULL, 0, NULL, NULL) == PVY_EMPTY);
    CHECK_UNCHANGED(camera, before);
}

int main(void) {
    RUN(the_tight_fit_touches_and_is_centered_at_every_scale);
    RUN(the_tight_fit_holds_at_map_coordinates);
    RUN(the_sphere_fit_gives_the_worked_values);
    RUN(the_sphere_fit_touches_through_any_lens);
    RUN(a_box_fits_as_its_corners_do);
    RUN(the_turntable_fit_holds_and_touches_through_a_full_turn);
    RUN(packed_floats_fit_as_doubles_do);
    RUN(the_turntable_axis_is_the_center_of_the_smallest_circle);
    RUN(a_point_a_needle_and_a_sheet_get_a_useful_camera);
    RUN(the_planes_follow_the_bounds);
    RUN(a_fit_that_cannot_succeed_changes_nothing);
    return finish_tests();
}
