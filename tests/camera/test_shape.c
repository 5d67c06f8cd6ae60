// The up axis and the best view, on shapes that leave no doubt. `make bench` judges real models.
#include "solids.h"

static const pvy_vec3 plus_x = {1, 0, 0};
static const pvy_vec3 plus_y = {0, 1, 0};
static const pvy_vec3 plus_z = {0, 0, 1};
static const pvy_vec3 origin = {0, 0, 0};

static pvy_shape shape_of(const pvy_mesh *meshes, size_t count) {
    pvy_shape shape = {{0}};
    CHECK_OK(pvy_measure_shape(meshes, count, dirty_scratch(), pvy_scratch_size(), &shape));
    return shape;
}

static pvy_shape turned_shape(pvy_mesh mesh, pvy_quat turn) {
    const pvy_mat4 transform = placing(turn, 1, origin);
    mesh.vertices.transform = &transform;
    return shape_of(&mesh, 1);
}

static pvy_vec3 up_of(const pvy_shape *shape, pvy_up_prior prior) {
    pvy_vec3 up = origin;
    CHECK_OK(pvy_choose_up(shape, &prior, &up, NULL));
    return up;
}

// The direction toward the eye, with +Y up.
static pvy_vec3 view_of(const pvy_shape *shape, double width, double height) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, width, height);
    CHECK_OK(pvy_set_best_view(&camera, shape, NULL));
    return pvy_scale(pvy_forward(&camera), -1);
}

// Five odds and a view: all that a caller can learn of a shape, near enough.
static double difference_between(const pvy_shape *a, const pvy_shape *b) {
    double most = distance_between(view_of(a, 500, 400), view_of(b, 500, 400));
    for (int other = 1; other < 6; other++) {
        pvy_up_prior prior = {{1, 0, 0, 0, 0, 0}};
        prior.weights[other] = 1;
        double chances[2] = {0, 0};
        pvy_vec3 ups[2] = {origin, origin};
        CHECK_OK(pvy_choose_up(a, &prior, &ups[0], &chances[0]));
        CHECK_OK(pvy_choose_up(b, &prior, &ups[1], &chances[1]));
        double odds[2];
        for (int i = 0; i < 2; i++) {
            odds[i] = log(chances[i] / (1 - chances[i] + 1e-15)) * (ups[i].x > 0 ? 1 : -1);
        }
        most = fmax(most, fabs(odds[0] - odds[1]));
    }
    return most;
}

// A floor and walls that face inward, with furniture, and with no ceiling.
static void add_room(void) {
    add_sheet(origin, pvy_xyz(0, 0, 4), pvy_xyz(5, 0, 0));
    add_sheet(origin, pvy_xyz(5, 0, 0), pvy_xyz(0, 2.5, 0));
    add_sheet(origin, pvy_xyz(0, 2.5, 0), pvy_xyz(0, 0, 4));
    add_sheet(pvy_xyz(5, 0, 0), pvy_xyz(0, 0, 4), pvy_xyz(0, 2.5, 0));
    add_sheet(pvy_xyz(0, 0, 4), pvy_xyz(0, 2.5, 0), pvy_xyz(5, 0, 0));
    add_block(pvy_xyz(0.1, 0, 0.1), pvy_xyz(2.1, 0.5, 1.6));
    add_block(pvy_xyz(3.2, 0, 2), pvy_xyz(4.4, 0.8, 2.8));
}

static void a_chair_a_terrain_and_a_room_are_stood_up(void) {
    void (*const models[])(void) = {add_chair, add_terrain, add_room};
    for (int trial = 0; trial < 6; trial++) {
        begin_model(1);
        models[trial % 3]();
        if (trial >= 3) {
            scan_model(10000);
        }
        for (int number = 0; number < 24; number += 3) {
            pvy_quat turn = axis_rotation(number);
            pvy_shape shape = turned_shape(trial < 3 ? as_triangles() : as_cloud(), turn);
            pvy_up_prior prior = (trial < 3 ? pvy_usual_up_prior : pvy_scanned_up_prior)(plus_y);
            // As a cloud, so bare a room is too weak a sign to overrule a prior.
            prior = trial == 5 ? (pvy_up_prior){{1, 1, 1, 1, 1, 1}} : prior;
            CHECK_POINT(up_of(&shape, prior), pvy_rotate(turn, plus_y), 1e-9);
        }
    }
}

static void a_plain_shape_leaves_the_choice_to_the_prior(void) {
    const pvy_vec3 blocks[] = {{1, 1, 1}, {3, 1, 2}, {1, 2, 1}};
    for (size_t i = 0; i < 3; i++) {
        begin_model(1);
        add_block(origin, blocks[i]);
        const pvy_mesh mesh = as_triangles();
        const pvy_shape shape = shape_of(&mesh, 1);
        CHECK_POINT(up_of(&shape, pvy_usual_up_prior(plus_y)), plus_y, 0);
        CHECK_POINT(up_of(&shape, pvy_usual_up_prior(plus_z)), plus_z, 0);
        CHECK_POINT(up_of(&shape, pvy_printed_up_prior(plus_x)), plus_x, 0);
        pvy_vec3 up;
        double confidence = 1;
        CHECK_OK(pvy_choose_up(&shape, NULL, &up, &confidence));
        CHECK(confidence >= 1.0 / 6 && confidence < 0.55);
    }
}

static void a_clear_shape_is_confident_and_a_zero_rules_it_out(void) {
    begin_model(1);
    add_chair();
    const pvy_mesh mesh = as_triangles();
    const pvy_shape shape = shape_of(&mesh, 1);
    pvy_vec3 up;
    double confidence = 0;
    CHECK_OK(pvy_choose_up(&shape, NULL, &up, &confidence));
    CHECK(up.y == 1 && confidence > 0.9 && confidence <= 1);
    CHECK(up_of(&shape, (pvy_up_prior){{1, 0, 1, 1, 1, 1}}).y != 1);
}

static void a_model_stands_on_its_ignored_ground(void) {
    begin_model(1);
    add_cube(origin, 1);
    add_sheet(pvy_xyz(0, -9, -9), pvy_xyz(0, 20, 0), pvy_xyz(0, 0, 20));
    pvy_mesh mesh = as_triangles();
    pvy_inliers inliers;
    CHECK_OK(pvy_find_inliers(&mesh, 1, dirty_scratch(), pvy_scratch_size(), &inliers));
    mesh.vertices.inliers = &inliers;
    const pvy_shape shape = shape_of(&mesh, 1);
    CHECK_POINT(up_of(&shape, pvy_usual_up_prior(plus_y)), plus_x, 0);
}

static void ignored_strays_do_not_count(void) {
    begin_model(2);
    add_chair();
    pvy_mesh mesh = as_triangles();
    const pvy_shape clean = shape_of(&mesh, 1);
    add_triangle(pvy_xyz(30, 0, 0), pvy_xyz(30, 0, 1), pvy_xyz(30, 1, 0));
    mesh = as_triangles();
    pvy_inliers inliers;
    CHECK_OK(pvy_find_inliers(&mesh, 1, dirty_scratch(), pvy_scratch_size(), &inliers));
    mesh.vertices.inliers = &inliers;
    const pvy_shape trimmed = shape_of(&mesh, 1);
    CHECK_NEAR(difference_between(&clean, &trimmed), 0, 1e-3);
}

static void the_view_shows_the_front_from_a_little_above(void) {
    begin_model(1);
    add_chair();
    for (int number = 0; number < 24; number++) {
        const pvy_quat turn = axis_rotation(number);
        const pvy_shape shape = turned_shape(as_triangles(), turn);
        pvy_camera camera = pvy_default_camera();
        pvy_set_world_up(&camera, pvy_rotate(turn, plus_y));
        CHECK_OK(pvy_set_best_view(&camera, &shape, NULL));
        pvy_vec3 toward = pvy_rotate(pvy_quat_inverse(turn), pvy_scale(pvy_forward(&camera), -1));
        CHECK(toward.z > 0.4 && fabs(toward.x) > 0.25 && toward.y > 0.2 && toward.y < 0.6);
        CHECK_NEAR(pvy_dot(pvy_right(&camera), camera.world_up), 0, 1e-9);
    }
}

static void a_symmetric_model_is_always_seen_from_the_usual_side(void) {
    begin_model(1);
    add_chair();
    const pvy_shape shape = turned_shape(as_triangles(), axis_rotation(0));
    for (int width = 100; width < 2000; width += 20) {
        CHECK(view_of(&shape, width, 600).x > 0);
    }
}

static void the_callers_odds_can_overrule_the_front(void) {
    begin_model(1);
    add_chair();
    const pvy_shape shape = turned_shape(as_triangles(), axis_rotation(2));
    pvy_camera camera = pvy_default_camera();
    pvy_best_view_options options = pvy_default_best_view_options();
    options.front_odds = 1e30;
    CHECK_OK(pvy_set_best_view(&camera, &shape, &options));
    CHECK(pvy_forward(&camera).z < 0 && view_of(&shape, 512, 512).z < 0);
}

static void flat_and_long_models_are_never_edge_on(void) {
    for (int number = 0; number < 24; number += 3) {
        const pvy_quat turn = axis_rotation(number);
        for (int solid = 0; solid < 2; solid++) {
            begin_model(1);
            add_block(origin, pvy_xyz(1, 0.7, 0.02));
            corner_count = solid ? corner_count : 0;
            add_sheet(pvy_xyz(0, 0, 0.02), plus_x, pvy_xyz(0, 0.7, 0));
            pvy_shape shape = turned_shape(as_triangles(), turn);
            double facing = pvy_dot(view_of(&shape, 512, 512), pvy_rotate(turn, plus_z));
            CHECK((solid ? fabs(facing) : facing) > 0.55);
        }
        begin_model(1);
        add_block(origin, pvy_xyz(0.03, 0.03, 1));
        pvy_shape shape = turned_shape(as_triangles(), turn);
        CHECK(fabs(pvy_dot(view_of(&shape, 512, 512), pvy_rotate(turn, plus_z))) < 0.8);
    }
}

static void a_relief_shows_its_worked_face(void) {
    begin_model(1);
    add_block(pvy_xyz(0, 0, -0.05), pvy_xyz(1, 0.7, 0));
    for (int i = 0; i < 12; i++) {
        int row = i / 4;
        pvy_vec3 low = {0.1 + 0.21 * (i % 4), 0.08 + 0.2 * row, 0};
        add_block(low, pvy_add(low, pvy_xyz(0.06 + 0.008 * i, 0.13, 0.03)));
    }
    for (int number = 0; number < 24; number++) {
        const pvy_shape shape = turned_shape(as_triangles(), axis_rotation(number));
        CHECK(pvy_dot(view_of(&shape, 512, 512), pvy_rotate(axis_rotation(number), plus_z)) > 0.5);
    }
}

static void a_sign_with_like_faces_is_not_turned_for_its_pole(void) {
    begin_model(1);
    add_block(pvy_xyz(-1, -1, 0), pvy_xyz(1, 1, 0.02));
    for (int i = 0; i < 3; i++) { // Bolts, whose heads show on both faces.
        pvy_vec3 low = {0.4 + 0.07 * i, 0.25 * i - 0.8, -0.04};
        add_block(low, pvy_add(low, pvy_xyz(0.15, 0.15, 0.1)));
        add_block(pvy_xyz(-low.x - 0.15, low.y, low.z), pvy_xyz(-low.x, low.y + 0.15, 0.06));
    }
    add_block(pvy_xyz(-0.06, -3, -0.04), pvy_xyz(0.06, 0.9, 0));
    const pvy_shape shape = turned_shape(as_triangles(), axis_rotation(0));
    CHECK(view_of(&shape, 512, 512).z > 0.5);
}

// Its ridge alone would pass for the back of a seat.
static void a_block_shows_the_end_with_the_knobs(void) {
    begin_model(1);
    add_block(pvy_xyz(-1, 0, -1), pvy_xyz(1, 0.7, 1));
    add_block(pvy_xyz(-1, 0.7, 0.5), pvy_xyz(1, 1.2, 0.8));
    for (int knob = 0; knob < 5; knob++) {
        add_cube(pvy_xyz(0.36 * knob - 0.82, 0.1, 0.85), 0.2);
    }
    for (int number = 1; number < 4; number += 2) {
        const pvy_shape shape = turned_shape(as_triangles(), axis_rotation(number));
        CHECK(pvy_dot(view_of(&shape, 512, 512), pvy_rotate(axis_rotation(number), plus_z)) > 0.25);
    }
}

static void a_long_model_suits_the_aspect_ratio(void) {
    begin_model(1);
    add_block(origin, pvy_xyz(10, 1, 1));
    const pvy_mesh mesh = as_triangles();
    const pvy_shape shape = shape_of(&mesh, 1);
    const pvy_vec3 in_tall = view_of(&shape, 400, 1200);
    CHECK(fabs(view_of(&shape, 1600, 400).x) < fabs(in_tall.x) - 0.05);

    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, 1600, 400);
    pvy_best_view_options options = pvy_default_best_view_options();
    options.insets.left = 1600 - 400.0 / 3;
    CHECK_OK(pvy_set_best_view(&camera, &shape, &options));
    CHECK_POINT(pvy_scale(pvy_forward(&camera), -1), in_tall, 1e-9);
}

static void the_cut_of_the_triangles_does_not_matter(void) {
    void (*const models[])(void) = {add_chair, add_room};
    for (int model = 0; model < 2; model++) {
        begin_model(1);
        models[model]();
        pvy_mesh mesh = as_triangles();
        const pvy_shape coarse = shape_of(&mesh, 1);
        const pvy_shape again = shape_of(&mesh, 1);
        CHECK_UNCHANGED(again, coarse);
        for (int strips = 2; strips < 45; strips = 4 * strips + 1) {
            begin_model(strips);
            models[model]();
            mesh = as_triangles();
            const pvy_shape fine = shape_of(&mesh, 1);
            CHECK_NEAR(difference_between(&coarse, &fine), 0, 0.02);
        }
    }
}

static void scale_place_and_mirroring_do_not_matter(void) {
    begin_model(3);
    add_chair();
    pvy_mesh mesh = as_triangles();
    const pvy_shape plain = shape_of(&mesh, 1);
    for (int trial = 0; trial < 8; trial++) {
        double scale = random_scale();
        pvy_mat4 transform =
            placing(axis_rotation(0), scale, pvy_scale(random_point(), 1e6 * scale));
        transform.m[0] *= trial % 2 ? -1 : 1;
        mesh.vertices.transform = &transform;
        const pvy_shape moved = shape_of(&mesh, 1);
        CHECK_NEAR(difference_between(&plain, &moved), 0, 0.02);
    }
}

static void the_sieve_changes_no_result(void) {
    for (int trial = 0; trial < 6; trial++) {
        begin_model(30);
        add_chair();
        pvy_vec3 shift = pvy_scale(random_point(), trial < 2 ? 0 : 2e5);
        for (size_t i = 0; i < corner_count; i++) {
            corners[i] = pvy_add(corners[i], shift);
        }
        corners[5000].z = trial % 2 ? INFINITY : NAN;
        const pvy_mat4 transform =
            placing(trial < 4 ? axis_rotation(0) : random_rotation(), 1, origin);
        pvy_mesh mesh = trial % 2 ? as_triangles() : in_floats(as_triangles());
        mesh.vertices.transform = &transform;
        size_t count = 0;
        const pvy_mesh *crumbs = in_crumbs(mesh, &count);
        const pvy_shape exact = shape_of(crumbs, count);
        const pvy_shape sifted = shape_of(&mesh, 1);
        CHECK_NEAR(difference_between(&exact, &sifted), 0, 1e-4);
    }
}

// The indices go backward, and two triangles after them reach past the vertices.
static void indices_of_either_width_give_the_same_shape(void) {
    static uint32_t wide[65535];
    static uint16_t narrow[65535];
    begin_model(14);
    add_chair();
    const size_t count = corner_count / 3;
    for (size_t i = 0; i < corner_count + 6; i++) {
        wide[i] = i < corner_count ? (uint32_t)(3 * (count - 1 - i / 3) + i % 3) : 0xffffffff;
        narrow[i] = (uint16_t)wide[i];
    }
    pvy_mesh mesh = in_floats(as_triangles());
    const pvy_shape plain = shape_of(&mesh, 1);
    mesh = pvy_triangle_mesh(mesh.vertices, wide, count + 2);
    const pvy_shape by_wide = shape_of(&mesh, 1);
    mesh.indices = narrow;
    mesh.index_type = PVY_UINT16;
    const pvy_shape by_narrow = shape_of(&mesh, 1);
    CHECK_NEAR(difference_between(&plain, &by_wide), 0, 1e-4);
    CHECK_NEAR(difference_between(&plain, &by_narrow), 0, 1e-4);
}

static void a_point_a_line_and_any_soup_get_a_camera(void) {
    for (int trial = 0; trial < 45; trial++) {
        corner_count = 6 * (size_t)(1 + random_below(trial % 2 ? 2 : 400));
        random_shape(corners, (int)corner_count, trial < 3 ? 0 : random_scale(), origin);
        pvy_mesh mesh = as_cloud();
        mesh.primitive = (pvy_primitive)(trial % 3);
        mesh.count /= (size_t)(3 - trial % 3);
        const pvy_shape shape = shape_of(&mesh, 1);
        pvy_camera camera = random_camera(1);
        CHECK_OK(pvy_set_world_up(&camera, up_of(&shape, pvy_usual_up_prior(plus_y))));
        CHECK_OK(pvy_set_best_view(&camera, &shape, NULL));
        CHECK(has_finite_matrices(&camera));
    }
}

static void bad_input_changes_nothing(void) {
    begin_model(1);
    add_chair();
    pvy_mesh mesh = as_triangles();
    pvy_shape shape = shape_of(&mesh, 1);
    const pvy_shape measured = shape;
    const pvy_shape blank = {{0}};
    CHECK(pvy_measure_shape(&mesh, 1, dirty_scratch(), 100, &shape) == PVY_INVALID);
    CHECK(pvy_measure_shape(&mesh, 1, dirty_scratch(), pvy_scratch_size(), NULL) == PVY_INVALID);
    CHECK(pvy_measure_shape(&mesh, 0, dirty_scratch(), pvy_scratch_size(), &shape) == PVY_EMPTY);
    mesh.primitive = (pvy_primitive)3;
    CHECK(pvy_measure_shape(&mesh, 1, dirty_scratch(), pvy_scratch_size(), &shape) == PVY_INVALID);
    CHECK_UNCHANGED(shape, measured);

    pvy_vec3 up = origin;
    const pvy_up_prior priors[] = {{{0}}, {{-0.1, 1}}, {{1, NAN}}, {{1, INFINITY}}};
    for (size_t i = 0; i < 4; i++) {
        CHECK(pvy_choose_up(&shape, &priors[i], &up, NULL) == PVY_INVALID);
    }
    CHECK(pvy_choose_up(&blank, NULL, &up, NULL) == PVY_INVALID);
    CHECK(pvy_choose_up(&shape, NULL, NULL, NULL) == PVY_INVALID);
    CHECK_POINT(up, origin, 0);

    pvy_camera camera = pvy_default_camera();
    const pvy_camera before = camera;
    pvy_best_view_options options = pvy_default_best_view_options();
    options.insets.top = camera.height;
    CHECK(pvy_set_best_view(&camera, &shape, &options) == PVY_INVALID);
    options = pvy_default_best_view_options();
    options.front_odds = 0;
    CHECK(pvy_set_best_view(&camera, &shape, &options) == PVY_INVALID);
    CHECK(pvy_set_best_view(&camera, &blank, NULL) == PVY_INVALID);
    CHECK(pvy_set_best_view(NULL, &shape, NULL) == PVY_INVALID);
    CHECK_UNCHANGED(camera, before);
}

int main(void) {
    RUN(a_chair_a_terrain_and_a_room_are_stood_up);
    RUN(a_plain_shape_leaves_the_choice_to_the_prior);
    RUN(a_clear_shape_is_confident_and_a_zero_rules_it_out);
    RUN(a_model_stands_on_its_ignored_ground);
    RUN(ignored_strays_do_not_count);
    RUN(the_view_shows_the_front_from_a_little_above);
    RUN(a_symmetric_model_is_always_seen_from_the_usual_side);
    RUN(the_callers_odds_can_overrule_the_front);
    RUN(flat_and_long_models_are_never_edge_on);
    RUN(a_relief_shows_its_worked_face);
    RUN(a_sign_with_like_faces_is_not_turned_for_its_pole);
    RUN(a_block_shows_the_end_with_the_knobs);
    RUN(a_long_model_suits_the_aspect_ratio);
    RUN(the_cut_of_the_triangles_does_not_matter);
    RUN(scale_place_and_mirroring_do_not_matter);
    RUN(the_sieve_changes_no_result);
    RUN(indices_of_either_width_give_the_same_shape);
    RUN(a_point_a_line_and_any_soup_get_a_camera);
    RUN(bad_input_changes_nothing);
    return finish_tests();
}
