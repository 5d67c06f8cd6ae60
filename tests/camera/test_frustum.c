// The frustum, and the fits that shadow maps and several views need.
#include "check.h"
#include "random.h"

// Tests by projecting the point, which is independent of the frustum's planes.
static bool is_seen(const pvy_camera *camera, pvy_vec3 point) {
    pvy_vec2 pixel;
    double depth = pvy_depth_of(camera, point);
    return pvy_project(camera, point, &pixel) == PVY_OK && pixel.x >= 0 && pixel.y >= 0 &&
           pixel.x <= camera->width && pixel.y <= camera->height &&
           depth >= camera->lens.near_plane && depth <= camera->lens.far_plane;
}

static pvy_vec3 point_around_view(const pvy_camera *camera) {
    pvy_vec2 pixel = random_pixel(camera);
    pixel = pvy_xy(1.5 * pixel.x - camera->width / 4, 1.5 * pixel.y - camera->height / 4);
    return pvy_unproject(camera, pixel, random_between(-1, 12));
}

static void each_corner_lies_on_its_three_planes(void) {
    for (int trial = 0; trial < 500; trial++) {
        pvy_camera camera = random_camera(1);
        pvy_frustum frustum = pvy_camera_frustum(&camera);
        for (int corner = 0; corner < 8; corner++) {
            pvy_vec3 point =
                pvy_frustum_corner(&camera, camera.lens.near_plane, camera.lens.far_plane, corner);
            for (int side = 0; side < 6; side++) {
                pvy_plane plane = frustum.planes[side];
                double inside = pvy_dot(plane.normal, point) + plane.offset;
                bool on_it = (corner >> side / 2 & 1) == side % 2;
                CHECK(on_it ? fabs(inside) < 1e-10 : inside > 1e-6);
                CHECK_NEAR(pvy_length(plane.normal), 1, 1e-12);
            }
        }
    }
}

static void the_tests_agree_with_the_points_of_each_solid(void) {
    int counts[3] = {0};
    for (int trial = 0; trial < 5000; trial++) {
        pvy_camera camera = random_camera(1);
        camera.lens.far_plane = trial % 5 || camera.lens.projection ? 10 : INFINITY;
        pvy_frustum frustum = pvy_camera_frustum(&camera);
        pvy_sphere sphere = {point_around_view(&camera), 0};
        CHECK((pvy_frustum_test_sphere(&frustum, sphere) == PVY_INSIDE) ==
              is_seen(&camera, sphere.center));

        sphere.radius = random_between(0, 0.3);
        pvy_vec3 half = pvy_scale(pvy_xyz(0.3, 0.5, 0.8), sphere.radius);
        pvy_box box = {pvy_subtract(sphere.center, half), pvy_add(sphere.center, half)};
        pvy_containment of_box = pvy_frustum_test_box(&frustum, box);
        pvy_containment of_sphere = pvy_frustum_test_sphere(&frustum, sphere);
        int corners_seen = 0;
        for (int i = 0; i < 40; i++) {
            corners_seen += i < 8 && is_seen(&camera, pvy_box_corner(box, i));
            bool seen =
                is_seen(&camera, pvy_add_scaled(sphere.center, random_direction(), sphere.radius));
            CHECK(of_sphere != (seen ? PVY_OUTSIDE : PVY_INSIDE));
        }
        CHECK((of_box == PVY_INSIDE) == (corners_seen == 8));
        CHECK(of_box != PVY_OUTSIDE || corners_seen == 0);
        counts[of_box]++;
    }
    CHECK(counts[PVY_OUTSIDE] > 1000 && counts[PVY_INTERSECTING] > 300 && counts[PVY_INSIDE] > 300);
}

static void an_orthographic_volume_touches_the_points_on_all_six_sides(void) {
    enum { COUNT = 60 };
    pvy_vec3 points[COUNT];
    for (int trial = 0; trial < 500; trial++) {
        double scale = random_scale();
        pvy_point_set set = random_shape(points, COUNT, scale, pvy_scale(random_point(), scale));
        pvy_camera camera = random_camera(scale);
        const pvy_camera before = camera;
        double padding = 0.01 * scale * (trial % 2);
        CHECK_OK(pvy_fit_orthographic_volume(&camera, &set, 1, padding));
        CHECK_UNCHANGED(camera.orientation, before.orientation);
        CHECK(camera.lens.projection == PVY_ORTHOGRAPHIC && camera.lens.near_plane > 0);
        pvy_frustum frustum = pvy_camera_frustum(&camera);
        for (int side = 0; side < 6; side++) {
            double gap = INFINITY;
            for (int i = 0; i < COUNT; i++) {
                gap = fmin(gap, pvy_dot(frustum.planes[side].normal, points[i]) +
                                    frustum.planes[side].offset);
            }
            CHECK(gap > padding - 1e-12 * scale && gap < padding + 2e-4 * scale);
        }
    }
    pvy_camera camera = pvy_default_camera();
    pvy_point_set one = pvy_double_points(&points[0].x, 1);
    CHECK_OK(pvy_fit_orthographic_volume(&camera, &one, 1, 0));
    CHECK(pvy_fit_orthographic_volume(&camera, &one, 1, NAN) == PVY_INVALID);
    CHECK(pvy_fit_orthographic_volume(&camera, NULL, 0, 0) == PVY_EMPTY);
}

static void matched_views_have_the_scale_of_the_farthest_and_show_everything(void) {
    const pvy_box box = {{-9, -1, -3}, {9, 1, 3}};
    pvy_fit_options options = pvy_default_fit_options();
    options.insets.left = 200;
    pvy_camera cameras[4];
    double coarsest = 0;
    for (int i = 0; i < 4; i++) {
        cameras[i] = pvy_default_camera();
        CHECK_OK(i ? pvy_set_orthographic(&cameras[i], 1) : PVY_OK);
        CHECK_OK(pvy_set_view(&cameras[i], i * 0.5, i * 0.3));
        CHECK_OK(pvy_fit_box(&cameras[i], box, &options));
        coarsest = fmax(coarsest, pvy_pixel_size(&cameras[i], cameras[i].distance));
    }
    CHECK_OK(pvy_match_scales(cameras, 4, &options));
    for (int i = 0; i < 4; i++) {
        CHECK_NEAR(pvy_pixel_size(&cameras[i], cameras[i].distance), coarsest, 1e-12);
        for (int corner = 0; corner < 8; corner++) {
            pvy_vec2 pixel = pixel_of(&cameras[i], pvy_box_corner(box, corner));
            CHECK(pixel.x > 220 && pixel.x < 492 && pixel.y > 20 && pixel.y < 492);
        }
    }
}

int main(void) {
    RUN(each_corner_lies_on_its_three_planes);
    RUN(the_tests_agree_with_the_points_of_each_solid);
    RUN(an_orthographic_volume_touches_the_points_on_all_six_sides);
    RUN(matched_views_have_the_scale_of_the_farthest_and_show_everything);
    return finish_tests();
}
