#include "check.h"
#include "random.h"

static pvy_vec3 times_rows(const double rows[9], pvy_vec3 vector) {
    return pvy_xyz(pvy_dot(pvy_xyz(rows[0], rows[1], rows[2]), vector),
                   pvy_dot(pvy_xyz(rows[3], rows[4], rows[5]), vector),
                   pvy_dot(pvy_xyz(rows[6], rows[7], rows[8]), vector));
}

// K (R X + t), with the half pixel between the two conventions.
static pvy_vec2 project_as_opencv(const pvy_opencv_camera *camera, pvy_vec3 point) {
    pvy_vec3 image = times_rows(camera->intrinsics,
                                pvy_add(times_rows(camera->rotation, point), camera->translation));
    return pvy_xy(image.x / image.z + 0.5, image.y / image.z + 0.5);
}

static void opencv_puts_each_point_on_the_same_pixel(void) {
    for (int trial = 0; trial < 1000; trial++) {
        pvy_camera camera = random_camera(random_scale());
        pvy_opencv_camera converted;
        if (camera.lens.projection == PVY_ORTHOGRAPHIC) {
            CHECK(pvy_to_opencv(&camera, &converted) == PVY_INVALID);
            continue;
        }
        CHECK_OK(pvy_to_opencv(&camera, &converted));
        pvy_camera back = random_camera(1);
        CHECK_OK(pvy_from_opencv(&back, &converted));
        pvy_vec2 pixel = random_pixel(&camera);
        pvy_vec3 point = pvy_unproject(&camera, pixel, camera.distance);
        CHECK_NEAR(pixels_between(project_as_opencv(&converted, point), pixel), 0, 1e-7);
        CHECK_NEAR(pixels_between(pixel_of(&back, point), pixel), 0, 1e-7);
    }
}

static void a_rounded_calibration_is_taken_and_a_wrong_one_refused(void) {
    const pvy_opencv_camera rounded = {{500, 0, 319.5, 0, 500, 239.5, 0, 0, 1},
                                       {0.7071, 0, -0.7071, 0, 1, 0, 0.7071, 0, 0.7071},
                                       {-707100, 0, -707100},
                                       640,
                                       480};
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_from_opencv(&camera, &rounded));
    CHECK_POINT(camera.eye, pvy_xyz(1e6, 0, 0), 1e-6);
    CHECK_NEAR(pixels_between(pvy_lens_shift(&camera), pvy_xy(0, 0)), 0, 1e-15);

    const pvy_camera before = camera;
    pvy_opencv_camera wrong[4] = {rounded, rounded, rounded, rounded};
    wrong[0].intrinsics[1] = 2;
    wrong[1].rotation[4] = -1;
    wrong[2].rotation[4] = 1.1;
    wrong[3].intrinsics[0] = -500;
    for (int i = 0; i < 4; i++) {
        CHECK(pvy_from_opencv(&camera, &wrong[i]) == PVY_INVALID);
    }
    CHECK_UNCHANGED(camera, before);
}

// By the formulas of the glTF specification, for a node with no scale.
static pvy_vec2 project_as_gltf(const pvy_gltf_camera *camera, pvy_vec3 point, pvy_vec2 size) {
    const double *m = camera->matrix.m;
    const double inverse[9] = {m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]};
    pvy_vec3 seen = times_rows(inverse, pvy_subtract(point, pvy_xyz(m[12], m[13], m[14])));
    CHECK(-seen.z > camera->znear && -seen.z < camera->zfar && camera->znear >= 0);
    double top = -seen.z * tan(camera->yfov / 2);
    pvy_vec2 half = camera->type == PVY_PERSPECTIVE ? pvy_xy(top * camera->aspect_ratio, top)
                                                    : pvy_xy(camera->xmag, camera->ymag);
    return pvy_xy((1 + seen.x / half.x) * size.x / 2, (1 - seen.y / half.y) * size.y / 2);
}

static void gltf_puts_each_point_on_the_same_pixel(void) {
    for (int trial = 0; trial < 1000; trial++) {
        pvy_camera camera = random_camera(1);
        pvy_gltf_camera converted;
        CHECK_OK(trial % 2 ? pvy_set_perspective(&camera, 1) : pvy_set_orthographic(&camera, 3));
        CHECK_OK(pvy_set_lens_shift(&camera, pvy_xy(0.3, -0.2)));
        CHECK(pvy_to_gltf(&camera, &converted) == (trial % 2 ? PVY_INVALID : PVY_OK));
        CHECK_OK(trial % 2 ? pvy_set_lens_shift(&camera, pvy_xy(0, 0)) : PVY_OK);
        camera.lens.near_plane = trial % 2 ? 0.1 : -5;
        CHECK_OK(pvy_to_gltf(&camera, &converted));
        pvy_vec2 pixel = random_pixel(&camera);
        pvy_vec3 point = pvy_unproject(&camera, pixel, camera.lens.near_plane + 0.01);
        pvy_vec2 size = {camera.width, camera.height};
        CHECK_NEAR(pixels_between(project_as_gltf(&converted, point, size), pixel), 0, 1e-7);

        pvy_camera back = pvy_default_camera();
        CHECK_OK(pvy_set_viewport(&back, size.x, size.y));
        for (int entry = 0; entry < 12; entry++) {
            converted.matrix.m[entry] *= 0.01;
        }
        CHECK_OK(pvy_from_gltf(&back, &converted));
        CHECK_NEAR(pixels_between(pixel_of(&back, point), pixel), 0, 1e-7);
    }
}

static void a_gltf_camera_is_neither_cropped_nor_stretched(void) {
    pvy_gltf_camera wide = {PVY_PERSPECTIVE, PVY_PI / 2, 2, 0, 0, 1, INFINITY, pvy_mat4_identity()};
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_from_gltf(&camera, &wide));
    CHECK_NEAR(pixels_between(pixel_of(&camera, pvy_xyz(2, 1, -1)), pvy_xy(512, 128)), 0, 1e-9);
    wide.aspect_ratio = 0;
    CHECK_OK(pvy_from_gltf(&camera, &wide));
    CHECK_NEAR(pvy_field_of_view(&camera), PVY_PI / 2, 1e-12);
    wide.yfov = 7;
    CHECK(pvy_from_gltf(&camera, &wide) == PVY_INVALID);
}

int main(void) {
    RUN(opencv_puts_each_point_on_the_same_pixel);
    RUN(a_rounded_calibration_is_taken_and_a_wrong_one_refused);
    RUN(gltf_puts_each_point_on_the_same_pixel);
    RUN(a_gltf_camera_is_neither_cropped_nor_stretched);
    return finish_tests();
}
