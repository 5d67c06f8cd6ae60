// Each model is built first and its strays afterwards, so the right box is known.
#include "solids.h"

static pvy_box box_so_far(void) {
    pvy_box box = {{0, 0, 0}, {0, 0, 0}};
    pvy_mesh mesh = as_cloud();
    CHECK_OK(pvy_bounding_box(&mesh.vertices, 1, &box));
    return box;
}

static pvy_inliers inliers_of(const pvy_mesh *meshes, size_t count) {
    pvy_inliers inliers = {0};
    CHECK_OK(pvy_find_inliers(meshes, count, dirty_scratch(), pvy_scratch_size(), &inliers));
    return inliers;
}

static bool finds_box(pvy_mesh mesh, pvy_box wanted, double tolerance) {
    pvy_inliers inliers = inliers_of(&mesh, 1);
    return inliers.has_outliers && distance_between(inliers.box.min, wanted.min) <= tolerance &&
           distance_between(inliers.box.max, wanted.max) <= tolerance;
}

static bool is_clean(pvy_mesh mesh) {
    return !inliers_of(&mesh, 1).has_outliers;
}

static pvy_camera fitted(pvy_fit_kind kind, pvy_point_set points) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_view(&camera, 0.5, 0.4);
    CHECK_OK(pvy_fit(&camera, kind, &points, 1, NULL));
    return camera;
}

static void scan_chair(size_t count) {
    begin_model(1);
    add_chair();
    scan_model(count);
}

static void far_points_are_ignored_by_every_fit(void) {
    for (size_t count = 500; count < 200000; count *= 7) {
        scan_chair(count);
        const pvy_point_set clean = as_cloud().vertices;
        const pvy_box box = box_so_far();
        for (int i = 0; i < 3; i++) {
            add_point(pvy_scale(random_direction(), 8 * pow(30, i)));
        }
        pvy_mesh mesh = as_cloud();
        CHECK(finds_box(mesh, box, 0) && finds_box(in_floats(mesh), box, 1e-6));
        const pvy_inliers inliers = inliers_of(&mesh, 1);
        mesh.vertices.inliers = &inliers;
        for (int kind = PVY_FIT_TIGHT; kind <= PVY_FIT_COVER; kind++) {
            CHECK_POINT(fitted(kind, mesh.vertices).eye, fitted(kind, clean).eye, 1e-4);
        }
    }
}

static void a_haze_is_ignored(void) {
    for (size_t count = 3000; count < 200000; count *= 7) {
        scan_chair(count);
        const pvy_box box = box_so_far();
        for (size_t i = 0; i < count / 30; i++) {
            add_point(pvy_scale(random_point(), 6));
        }
        CHECK(finds_box(as_cloud(), box, 0.5));
    }
    // This one is so dense that each speck is within reach of the last.
    scan_chair(20000);
    const pvy_box box = box_so_far();
    for (int i = 0; i < 2000; i++) {
        add_point(pvy_add_scaled(pvy_xyz(0, 1, 0), random_point(), 4));
    }
    CHECK(finds_box(as_cloud(), box, 0.5));
}

static void a_stray_triangle_is_ignored_at_any_scale_and_place(void) {
    for (int trial = 0; trial < 12; trial++) {
        begin_model(trial % 2 ? 1 : 9);
        add_chair();
        pvy_mat4 transform = placing(random_rotation(), 1, pvy_xyz(0, 0, 0));
        if (trial >= 2) {
            double scale = random_scale();
            transform = placing(random_rotation(), scale, pvy_scale(random_point(), 1e6 * scale));
        }
        pvy_mesh mesh = as_triangles();
        mesh.vertices.transform = &transform;
        pvy_box box;
        CHECK_OK(pvy_bounding_box(&mesh.vertices, 1, &box));
        add_triangle(pvy_xyz(30, 0, 0), pvy_xyz(31, 0, 0), pvy_xyz(30, 1, 0));
        mesh = as_triangles();
        mesh.vertices.transform = &transform;
        CHECK(finds_box(mesh, box, 1e-6 * pvy_box_diagonal(box)));
    }
}

static void a_wide_ground_is_ignored_and_says_which_way_is_up(void) {
    for (int number = 0; number < 24; number += 2) {
        begin_model(number % 4 ? 1 : 8);
        add_chair();
        const pvy_mat4 transform = placing(axis_rotation(number), 1, pvy_xyz(0, 0, 0));
        pvy_mesh mesh = as_triangles();
        mesh.vertices.transform = &transform;
        pvy_box box;
        CHECK_OK(pvy_bounding_box(&mesh.vertices, 1, &box));
        add_sheet(pvy_xyz(-9, 0, -11), pvy_xyz(0, 0, 20), pvy_xyz(20, 0, 0));
        mesh = as_triangles();
        mesh.vertices.transform = &transform;
        CHECK(finds_box(mesh, box, 1e-9));
        CHECK_POINT(inliers_of(&mesh, 1).ground, pvy_transform(&transform, pvy_xyz(0, 1, 0)), 1e-9);
    }
}

static void a_small_base_and_a_marked_sheet_are_no_ground(void) {
    begin_model(1);
    add_chair();
    add_sheet(pvy_xyz(-1.5, 0, -1.5), pvy_xyz(0, 0, 3), pvy_xyz(3, 0, 0));
    CHECK(is_clean(as_triangles()));
    begin_model(3);
    add_block(pvy_xyz(0, 0, 0), pvy_xyz(1, 0.02, 1));
    add_sheet(pvy_xyz(-9, 0, -9), pvy_xyz(0, 0, 20), pvy_xyz(20, 0, 0));
    CHECK(is_clean(as_triangles()));
}

// A stray beside it shows that the aerial is kept by judgement, and not for want of any.
static void a_thin_aerial_is_never_cut(void) {
    for (int strips = 1; strips < 30; strips *= 5) {
        begin_model(strips);
        add_chair();
        cuts = 1;
        add_block(pvy_xyz(0, 2, -0.45), pvy_xyz(0.002, 9, -0.448));
        CHECK(is_clean(as_triangles()));
        const pvy_box box = box_so_far();
        add_triangle(pvy_xyz(90, 0, 0), pvy_xyz(91, 0, 0), pvy_xyz(90, 1, 0));
        CHECK(finds_box(as_triangles(), box, 0));
    }
    for (size_t count = 2000; count < 200000; count *= 7) {
        scan_chair(count);
        for (int i = 0; i < 40; i++) {
            add_point(pvy_xyz(0, 2 + 0.1 * i, -0.45));
        }
        CHECK(is_clean(as_cloud()));
    }
}

static void a_second_part_is_never_cut(void) {
    for (int strips = 1; strips < 30; strips *= 5) {
        begin_model(strips);
        add_chair();
        cuts = 1;
        add_cube(pvy_xyz(8, 0, 3), 0.2);
        CHECK(is_clean(as_triangles()));
        scan_model(4000 * (size_t)strips);
        CHECK(is_clean(as_cloud()));
    }
    begin_model(1);
    add_chair();
    add_cube(pvy_xyz(500, 0, 0), 1);
    CHECK(is_clean(as_triangles()));
}

static void a_speck_far_from_a_lone_sheet_is_ignored(void) {
    begin_model(1);
    add_sheet(pvy_xyz(0, 0, 0), pvy_xyz(1, 0, 0), pvy_xyz(0, 1, 0));
    const pvy_box box = box_so_far();
    add_triangle(pvy_xyz(90, 0, 0), pvy_xyz(90.01, 0, 0), pvy_xyz(90, 0.01, 0));
    CHECK(finds_box(as_triangles(), box, 0));
}

static void a_point_beside_a_model_of_few_triangles_is_kept(void) {
    begin_model(1);
    add_cube(pvy_xyz(0, 0, 0), 1);
    static const double beside[3] = {1.7, 0, 0};
    const pvy_mesh meshes[] = {as_triangles(), pvy_point_cloud(pvy_double_points(beside, 1))};
    CHECK(!inliers_of(meshes, 2).has_outliers);
}

// Clumps that lead outward, each too far from the last, as a scanner leaves them.
static void the_debris_round_a_scan_is_ignored(void) {
    begin_model(1);
    add_terrain();
    scan_model(60000);
    const pvy_box box = box_so_far();
    for (int i = 0; i < 150; i++) {
        int clump = i / 50;
        add_point(pvy_add_scaled(pvy_xyz(1.35 + 0.35 * clump, 0, 0), random_point(), 0.02));
    }
    CHECK(finds_box(as_cloud(), box, 0));
}

static void clean_models_keep_exactly_their_fit(void) {
    for (int trial = 0; trial < 40; trial++) {
        corner_count = (size_t)pow(10, random_between(trial < 20 ? 0 : 2.5, 4.2));
        pvy_vec3 center = random_point();
        random_shape(corners, (int)corner_count, random_scale(), pvy_scale(center, 1e-9));
        pvy_mesh mesh = as_cloud();
        const pvy_inliers inliers = inliers_of(&mesh, 1);
        CHECK(!inliers.has_outliers);
        const pvy_camera plain = fitted(PVY_FIT_TIGHT, mesh.vertices);
        mesh.vertices.inliers = &inliers;
        CHECK_POINT(fitted(PVY_FIT_TIGHT, mesh.vertices).eye, plain.eye, 0);
    }
}

static void the_sieve_changes_no_result(void) {
    for (int trial = 0; trial < 8; trial++) {
        scan_chair(20000);
        for (int i = 0; i < 60; i++) {
            corners[random_below(20000)] = pvy_scale(random_point(), i % 3 ? 2.3 : 1e4);
        }
        corners[77].y = NAN;
        corners[999].x = trial % 2 ? INFINITY : NAN;
        const pvy_mat4 transform = placing(random_rotation(), 3, pvy_scale(random_point(), 1e5));
        pvy_mesh mesh = trial < 4 ? as_cloud() : in_floats(as_cloud());
        mesh.vertices.transform = trial % 4 < 2 ? NULL : &transform;
        size_t count = 0;
        const pvy_mesh *crumbs = in_crumbs(mesh, &count);
        CHECK(finds_box(mesh, inliers_of(crumbs, count).box, 1e-9));
    }
}

static void bad_input_changes_nothing(void) {
    begin_model(1);
    add_chair();
    pvy_mesh mesh = as_triangles();
    pvy_inliers inliers = inliers_of(&mesh, 1);
    const pvy_inliers before = inliers;
    char *scratch = dirty_scratch();
    const size_t size = pvy_scratch_size();
    CHECK(size <= 2 << 20);
    CHECK(pvy_find_inliers(NULL, 1, scratch, size, &inliers) == PVY_INVALID);
    CHECK(pvy_find_inliers(&mesh, 1, NULL, size, &inliers) == PVY_INVALID);
    CHECK(pvy_find_inliers(&mesh, 1, scratch + 1, size, &inliers) == PVY_INVALID);
    CHECK(pvy_find_inliers(&mesh, 1, scratch, size - 1, &inliers) == PVY_INVALID);
    CHECK(pvy_find_inliers(&mesh, 1, scratch, size, NULL) == PVY_INVALID);
    CHECK(pvy_find_inliers(NULL, 0, scratch, size, &inliers) == PVY_EMPTY);
    mesh.count++;
    CHECK(pvy_find_inliers(&mesh, 1, scratch, size, &inliers) == PVY_INVALID);
    corners[0].x = NAN;
    corner_count = 1;
    mesh = as_cloud();
    CHECK(pvy_find_inliers(&mesh, 1, scratch, size, &inliers) == PVY_EMPTY);
    CHECK_UNCHANGED(inliers, before);
}

int main(void) {
    RUN(far_points_are_ignored_by_every_fit);
    RUN(a_haze_is_ignored);
    RUN(a_stray_triangle_is_ignored_at_any_scale_and_place);
    RUN(a_wide_ground_is_ignored_and_says_which_way_is_up);
    RUN(a_small_base_and_a_marked_sheet_are_no_ground);
    RUN(a_thin_aerial_is_never_cut);
    RUN(a_second_part_is_never_cut);
    RUN(a_speck_far_from_a_lone_sheet_is_ignored);
    RUN(a_point_beside_a_model_of_few_triangles_is_kept);
    RUN(the_debris_round_a_scan_is_ignored);
    RUN(clean_models_keep_exactly_their_fit);
    RUN(the_sieve_changes_no_result);
    RUN(bad_input_changes_nothing);
    return finish_tests();
}
