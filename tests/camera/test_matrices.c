#include "check.h"
#include "random.h"

static pvy_vec3 apply_and_divide(pvy_mat4 matrix, pvy_vec3 p) {
    double w = matrix.m[3] * p.x + matrix.m[7] * p.y + matrix.m[11] * p.z + matrix.m[15];
    return pvy_scale(pvy_transform(&matrix, p), 1 / w);
}

static void the_frustum_matrix_is_opengls(void) {
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_set_frustum(&camera, -1, 3, -2, 6, 2, 10));
    const double wanted[16] = {1, 0, 0, 0, 0, 0.5, 0, 0, 0.5, 0.5, -1.5, -1, 0, 0, -5, 0};
    pvy_mat4 matrix = pvy_projection_matrix(&camera, PVY_CLIP_OPENGL, PVY_DEPTH_STANDARD);
    for (int i = 0; i < 16; i++) {
        CHECK_NEAR(matrix.m[i], wanted[i], 1e-14);
    }
}

static void check_clip_space(const pvy_camera *camera, pvy_clip_space clip, pvy_depth_order order) {
    pvy_mat4 view = pvy_view_matrix(camera);
    pvy_mat4 both = pvy_mat4_multiply(pvy_projection_matrix(camera, clip, order), view);
    pvy_mat4 back = pvy_mat4_multiply(pvy_inverse_view_matrix(camera),
                                      pvy_inverse_projection_matrix(camera, clip, order));
    pvy_vec2 pixel = random_pixel(camera);
    double x = 2 * pixel.x / camera->width - 1;
    double y = (1 - 2 * pixel.y / camera->height) * (clip == PVY_CLIP_VULKAN ? -1 : 1);
    double lowest = clip == PVY_CLIP_OPENGL ? -1 : 0;
    double depths[2] = {camera->lens.near_plane, camera->lens.far_plane};
    for (int plane = 0; plane < 2; plane++) {
        bool highest = (plane == 1) == (order == PVY_DEPTH_STANDARD);
        pvy_vec3 in_clip = pvy_xyz(x, y, highest ? 1 : lowest);
        pvy_vec3 point = pvy_unproject(camera, pixel, depths[plane]);
        CHECK_POINT(apply_and_divide(both, point), in_clip, 1e-10);
        CHECK_POINT(apply_and_divide(back, in_clip), point, 1e-9 * camera->distance);
    }
    double z = apply_and_divide(both, pvy_target(camera)).z;
    double stored = (z - lowest) / (1 - lowest);
    CHECK_NEAR(pvy_depth_from_buffer(camera, stored, order) / camera->distance, 1, 1e-10);
}

static void every_clip_space_agrees_with_projection(void) {
    for (int trial = 0; trial < 4000; trial++) {
        pvy_camera camera = random_camera(random_scale());
        check_clip_space(&camera, (pvy_clip_space)(trial % 4), (pvy_depth_order)(trial / 4 % 2));
    }
}

static void the_far_plane_may_be_at_infinity(void) {
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_set_frustum(&camera, -1, 1, -1, 1, 2, INFINITY));
    pvy_mat4 matrix = pvy_projection_matrix(&camera, PVY_CLIP_DIRECT3D, PVY_DEPTH_REVERSED);
    CHECK_NEAR(apply_and_divide(matrix, pvy_xyz(0, 0, -2)).z, 1, 1e-15);
    CHECK_NEAR(apply_and_divide(matrix, pvy_xyz(0, 0, -2e30)).z, 1e-30, 1e-45);
    CHECK(isinf(pvy_depth_from_buffer(&camera, 0, PVY_DEPTH_REVERSED)));
    CHECK_OK(pvy_set_orthographic(&camera, 1));
}

static void a_float_view_matrix_from_an_origin_holds_at_map_coordinates(void) {
    pvy_vec3 origin = pvy_xyz(9876543.21, 7654321.98, 312.5);
    pvy_camera camera = random_camera(10);
    camera.eye = pvy_add(camera.eye, origin);
    pvy_mat4f single = pvy_mat4_to_float(pvy_view_matrix_from(&camera, origin));
    pvy_mat4 widened;
    for (int i = 0; i < 16; i++) {
        widened.m[i] = single.m[i];
    }
    pvy_vec3 seen = pvy_transform(&widened, pvy_subtract(pvy_target(&camera), origin));
    CHECK_POINT(seen, pvy_xyz(0, 0, -camera.distance), 1e-5);
}

// The host has +X right, +Y up and +Z away from a camera that stands on -Z.
static void a_left_handed_host_sees_its_world_unmirrored(void) {
    const pvy_mat4 mirror = pvy_mirror_z();
    pvy_camera camera = pvy_default_camera();
    pvy_vec3 origin = {100, 0, 50};
    pvy_vec3 eye = pvy_add(origin, pvy_xyz(0, 0, -5));
    CHECK_OK(pvy_look_at(&camera, pvy_transform(&mirror, eye), pvy_transform(&mirror, origin),
                         pvy_xyz(0, 1, 0)));
    CHECK_OK(pvy_set_frustum(&camera, -1, 3, -2, 6, 2, 10));
    pvy_mat4 view = pvy_left_handed_view_matrix(&camera, origin);
    CHECK_POINT(pvy_transform(&view, pvy_xyz(1, 2, 3)), pvy_xyz(1, 2, 8), 1e-13);
    // Direct3D's left-handed off-centre matrix, from its formula.
    const double wanted[16] = {1, 0, 0, 0, 0, 0.5, 0, 0, -0.5, -0.5, 1.25, 1, 0, 0, -2.5, 0};
    pvy_mat4 lens =
        pvy_left_handed_projection_matrix(&camera, PVY_CLIP_DIRECT3D, PVY_DEPTH_STANDARD);
    for (int i = 0; i < 16; i++) {
        CHECK_NEAR(lens.m[i], wanted[i], 1e-14);
    }
}

static double random_magnitude(void) {
    return random_below(3) ? 1 : pow(10, random_between(-323, 308.2));
}

static void every_camera_that_passes_the_check_has_finite_matrices(void) {
    pvy_camera camera = pvy_default_camera();
    CHECK(pvy_set_orthographic(&camera, 1e-308) == PVY_INVALID);
    CHECK(pvy_set_perspective(&camera, 1e-308) == PVY_INVALID);
    int passed = 0;
    for (int trial = 0; trial < 50000; trial++) {
        camera = random_camera(1);
        camera.eye = pvy_scale(camera.eye, random_magnitude());
        double spread = random_magnitude();
        camera.lens.left *= spread;
        camera.lens.right *= spread;
        camera.lens.near_plane = random_magnitude();
        camera.lens.near_plane *= random_between(1, 2);
        camera.lens.far_plane = trial % 2 ? nextafter(camera.lens.near_plane, INFINITY)
                                          : camera.lens.near_plane + random_magnitude();
        if (pvy_check_camera(&camera) == PVY_OK) {
            passed++;
            CHECK(has_finite_matrices(&camera));
        }
    }
    CHECK(passed > 10000);
}

int main(void) {
    RUN(the_frustum_matrix_is_opengls);
    RUN(every_clip_space_agrees_with_projection);
    RUN(the_far_plane_may_be_at_infinity);
    RUN(a_float_view_matrix_from_an_origin_holds_at_map_coordinates);
    RUN(every_camera_that_passes_the_check_has_finite_matrices);
    RUN(a_left_handed_host_sees_its_world_unmirrored);
    return finish_tests();
}
