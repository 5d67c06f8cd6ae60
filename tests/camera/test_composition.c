// The cover fit and alignment, judged by projecting every point; and views over a band.
#include "stage.h"

enum { MOST_POINTS = 20000 };
static pvy_vec3 points[MOST_POINTS];

// Pixels from the points' projected extent to the four margins. Negative where it overflows.
static pvy_insets gaps_of(const pvy_camera *camera, const pvy_fit_options *options,
                          const pvy_vec3 *model, int count) {
    double margin = options->margin * fmin(camera->width, camera->height);
    pvy_insets insets = options->insets;
    pvy_insets gaps = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < count; i++) {
        pvy_vec2 pixel = pixel_of(camera, model[i]);
        gaps.left = fmin(gaps.left, pixel.x - margin - insets.left);
        gaps.top = fmin(gaps.top, pixel.y - margin - insets.top);
        gaps.right = fmin(gaps.right, camera->width - margin - insets.right - pixel.x);
        gaps.bottom = fmin(gaps.bottom, camera->height - margin - insets.bottom - pixel.y);
        double depth = pvy_depth_of(camera, model[i]);
        CHECK(depth > camera->lens.near_plane && depth < camera->lens.far_plane);
    }
    return gaps;
}

// Returns the spare pixels on each axis.
static pvy_vec2 check_aligned(pvy_insets gaps, pvy_vec2 alignment, double tolerance) {
    pvy_vec2 spare = {gaps.left + gaps.right, gaps.top + gaps.bottom};
    CHECK_NEAR(gaps.left, spare.x * (1 + alignment.x) / 2, tolerance);
    CHECK_NEAR(gaps.top, spare.y * (1 + alignment.y) / 2, tolerance);
    return spare;
}

static double random_alignment(void) {
    return random_below(2) ? random_below(3) - 1 : random_between(-1, 1);
}

static pvy_fit_options random_options(void) {
    pvy_fit_options options = pvy_default_fit_options();
    options.margin = random_below(3) * 0.05;
    options.insets.top = random_below(30);
    options.insets.right = random_below(30);
    options.insets.bottom = random_below(30);
    options.insets.left = random_below(30);
    options.alignment.x = random_alignment();
    options.alignment.y = random_alignment();
    return options;
}

// The box around the points along the camera's right, up and forward, from the eye.
static pvy_box box_seen(const pvy_camera *camera, int count) {
    pvy_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        pvy_vec3 away = pvy_subtract(points[i], camera->eye);
        pvy_vec3 p = {pvy_dot(away, pvy_right(camera)), pvy_dot(away, pvy_up(camera)),
                      pvy_dot(away, pvy_forward(camera))};
        box.min = pvy_xyz(fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z));
        box.max = pvy_xyz(fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z));
    }
    return box;
}

// Returns false if the clearance or the model's flatness excused the fit from touching.
static bool check_random_fit(pvy_fit_kind kind) {
    double scale = random_scale();
    int count = 4 + random_below(60);
    pvy_point_set set = random_shape(points, count, scale, pvy_scale(random_point(), 5 * scale));
    pvy_camera camera = random_camera(scale);
    pvy_fit_options options = random_options();
    pvy_box box;
    CHECK_OK(pvy_bounding_box(&set, 1, &box));
    CHECK_OK(pvy_fit(&camera, kind, &set, 1, &options));
    pvy_vec2 spare =
        check_aligned(gaps_of(&camera, &options, points, count), options.alignment, 0.01);

    double clearance = 1e-4 * pvy_box_diagonal(box);
    pvy_box seen = box_seen(&camera, count);
    CHECK(seen.min.z > 0.999 * clearance);
    if (seen.min.z < 1.001 * clearance ||
        fmin(seen.max.x - seen.min.x, seen.max.y - seen.min.y) < 1.001 * clearance) {
        return false;
    }
    CHECK_NEAR(kind == PVY_FIT_COVER ? fmax(spare.x, spare.y) : fmin(spare.x, spare.y), 0, 0.01);
    return true;
}

static void a_cover_touches_two_margins_and_overflows_the_others(void) {
    int touching = 0;
    for (int trial = 0; trial < 6000; trial++) {
        touching += check_random_fit(PVY_FIT_COVER);
    }
    CHECK(touching > 4000);
}

static void a_tight_fit_divides_its_spare_pixels_as_aligned(void) {
    int touching = 0;
    for (int trial = 0; trial < 3000; trial++) {
        touching += check_random_fit(PVY_FIT_TIGHT);
    }
    CHECK(touching > 2500);
}

// A sphere's outline reaches its extremes on the two great circles that hold the view axis.
static void a_sphere_is_aligned_by_its_outline(void) {
    for (int trial = 0; trial < 50; trial++) {
        pvy_sphere sphere = {random_point(), 1};
        pvy_camera camera = random_camera(1);
        pvy_fit_options options = random_options();
        CHECK_OK(pvy_fit_sphere(&camera, sphere, &options));
        for (int i = 0; i < MOST_POINTS; i++) {
            double angle = 2 * PVY_PI * i / MOST_POINTS;
            pvy_vec3 side = i % 2 ? pvy_right(&camera) : pvy_up(&camera);
            points[i] = pvy_add_scaled(pvy_add_scaled(sphere.center, side, cos(angle)),
                                       pvy_forward(&camera), sin(angle));
        }
        check_aligned(gaps_of(&camera, &options, points, MOST_POINTS), options.alignment, 0.05);
    }
}

static void a_turntable_is_aligned_by_all_that_it_sweeps(void) {
    enum { COUNT = 8, STEPS = MOST_POINTS / COUNT };
    for (int trial = 0; trial < 50; trial++) {
        for (int i = 0; i < COUNT; i++) {
            points[i] = random_point();
        }
        pvy_point_set set = pvy_double_points(&points[0].x, COUNT);
        pvy_camera camera = random_camera(1);
        pvy_fit_options options = random_options();
        pvy_vec3 pivot;
        CHECK_OK(pvy_fit_turntable(&camera, &set, 1, &options, &pivot));
        pvy_quat turn = pvy_quat_about(camera.world_up, 2 * PVY_PI / STEPS);
        for (int i = COUNT; i < MOST_POINTS; i++) {
            points[i] = pvy_add(pivot, pvy_rotate(turn, pvy_subtract(points[i - COUNT], pivot)));
        }
        check_aligned(gaps_of(&camera, &options, points, MOST_POINTS), options.alignment, 0.5);
    }
}

static void what_has_no_width_or_height_gets_the_tight_fit(void) {
    // A point, a line across, a line end on, and a sheet seen edge on.
    const pvy_box shapes[] = {{{1, 2, 3}, {1, 2, 3}},
                              {{1, 2, 3}, {1, 9, 3}},
                              {{1, 2, 3}, {1, 2, 9}},
                              {{1, 2, 3}, {9, 2, 9}}};
    for (int trial = 0; trial < 8; trial++) {
        set_blocks(&shapes[trial / 2], 1);
        pvy_camera cover = pvy_default_camera();
        CHECK_OK(pvy_set_viewport(&cover, 900, 300));
        CHECK_OK(trial % 2 ? pvy_set_orthographic(&cover, 1) : PVY_OK);
        pvy_camera tight = cover;
        CHECK_OK(pvy_fit(&cover, PVY_FIT_COVER, &block_points, 1, NULL));
        CHECK_OK(pvy_fit(&tight, PVY_FIT_TIGHT, &block_points, 1, NULL));
        CHECK_POINT(cover.eye, tight.eye, 0);
        CHECK_NEAR(cover.lens.top, tight.lens.top, 0);
    }
}

static void a_cover_stops_short_of_entering_a_deep_model(void) {
    const double wedge[] = {-1, 0, 0, 1, 0, 0, 0, 1, -10, 0, -1, -10};
    pvy_point_set set = pvy_double_points(wedge, 4);
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_fit(&camera, PVY_FIT_COVER, &set, 1, NULL));
    CHECK_POINT(camera.eye, pvy_xyz(0, 0, 1e-4 * sqrt(4 + 4 + 100)), 1e-8);
}

static void zeroed_options_center_and_a_wild_alignment_is_refused(void) {
    set_blocks(&(pvy_box){{0, 0, 0}, {1, 5, 2}}, 1);
    pvy_fit_options options = {.margin = 0.1};
    pvy_camera camera = pvy_default_camera();
    CHECK_OK(pvy_fit_box(&camera, cube, &options));
    pvy_insets gaps = gaps_of(&camera, &options, block_corners, 8);
    CHECK_NEAR(gaps.left, gaps.right, 0.01);
    const pvy_camera before = camera;
    options.alignment = pvy_xy(1.01, 0);
    CHECK(pvy_fit_box(&camera, cube, &options) == PVY_INVALID);
    options.alignment = pvy_xy(0, NAN);
    CHECK(pvy_fit_box(&camera, cube, &options) == PVY_INVALID);
    CHECK_UNCHANGED(camera, before);
}

static void matched_scales_keep_the_alignment(void) {
    for (int trial = 0; trial < 200; trial++) {
        set_random_blocks();
        pvy_fit_options options = random_options();
        bool orthographic = trial % 2;
        // In perspective only a side that touches stays exact.
        options.alignment = orthographic ? options.alignment : pvy_xy(-1, 1);
        pvy_camera cameras[3];
        for (int i = 0; i < 3; i++) {
            cameras[i] = pvy_default_camera();
            cameras[i].orientation = random_rotation();
            CHECK_OK(orthographic ? pvy_set_orthographic(&cameras[i], 1) : PVY_OK);
            CHECK_OK(pvy_fit_points(&cameras[i], &block_points, 1, &options));
        }
        CHECK_OK(pvy_match_scales(cameras, 3, &options));
        for (int i = 0; i < 3; i++) {
            CHECK_OK(pvy_fit_planes_to_box(&cameras[i], cube));
            check_aligned(gaps_of(&cameras[i], &options, block_corners, 8 * block_count),
                          options.alignment, 0.01);
        }
    }
}

static void start_on_tower(pvy_fit_kind kind, pvy_vec2 alignment, pvy_projection projection) {
    pvy_controller_options options = stage_options();
    options.fit_kind = kind;
    options.fit.alignment = alignment;
    set_blocks(&(pvy_box){{-1, -6, -1}, {1, 6, 1}}, 1);
    start_stage(options, projection, 30, 1);
}

static void check_still_composed(void) {
    pvy_controller_options options = pvy_controller_get_options(&controller);
    pvy_vec2 spare = check_aligned(gaps_of(shown(), &options.fit, block_corners, 8),
                                   options.fit.alignment, 0.01);
    bool covers = options.fit_kind == PVY_FIT_COVER;
    CHECK_NEAR(covers ? fmax(spare.x, spare.y) : fmin(spare.x, spare.y), 0, 0.01);
    CHECK(pvy_controller_is_fitted(&controller));
}

static void the_controller_holds_both_through_resizes_views_and_switches(void) {
    for (int trial = 0; trial < 40; trial++) {
        start_on_tower(trial % 2 ? PVY_FIT_COVER : PVY_FIT_TIGHT, random_options().alignment,
                       PVY_PERSPECTIVE);
        for (int step = 0; step < 2; step++) {
            pvy_vec2 size = random_pixel(&(pvy_camera){.width = 1000, .height = 1000});
            CHECK_OK(pvy_controller_set_viewport(&controller, now, 200 + size.x, 200 + size.y));
            check_still_composed();
            CHECK_OK(pvy_controller_show_view(&controller, now, random_between(-3, 3), 0.1, 0.3));
            settle();
            check_still_composed();
            CHECK_OK(pvy_controller_animate_projection(
                &controller, now, step ? PVY_PERSPECTIVE : PVY_ORTHOGRAPHIC, 0.3));
            settle();
            check_still_composed();
        }
    }
}

static void an_orbit_turns_about_the_center_unless_a_cover_has_cropped_it(void) {
    for (int i = 0; i < 2; i++) {
        pvy_projection projection = i ? PVY_ORTHOGRAPHIC : PVY_PERSPECTIVE;
        start_on_tower(PVY_FIT_TIGHT, pvy_xy(-1, 0), projection);
        CHECK_POINT(orbit(sky, 200, 30), pvy_xyz(0, 0, 0), 1e-12);
        start_on_tower(PVY_FIT_COVER, pvy_xy(0, 0), projection);
        CHECK_POINT(orbit(stage_middle, 200, 30), pvy_xyz(0, 0, 0), 1e-12);

        start_on_tower(PVY_FIT_COVER, pvy_xy(0, -1), projection);
        CHECK(!is_in_view(shown(), pvy_xyz(0, 0, 0)));
        const pvy_camera before = *shown();
        pvy_vec3 grabbed = surface_at(stage_middle);
        CHECK_POINT(orbit(stage_middle, 1, 0), grabbed, 1e-9);
        CHECK(jump_between(&before, shown()) < 10);
        orbit(stage_middle, 100, 200);
        CHECK_ON_PIXEL(grabbed, stage_middle);
        zoom_at(stage_middle, -30);
        CHECK_POINT(orbit(stage_middle, 50, 0), pvy_xyz(0, 0, 0), 1e-12);
    }
}

static void a_rectangle_is_centered_and_whole_whatever_the_fit(void) {
    start_on_tower(PVY_FIT_COVER, pvy_xy(-1, -1), PVY_ORTHOGRAPHIC);
    pvy_vec3 corner = pvy_unproject(shown(), pvy_xy(600, 300), shown()->distance);
    CHECK_OK(
        pvy_controller_zoom_to_rectangle(&controller, now, pvy_xy(600, 300), pvy_xy(700, 500), 0));
    CHECK_ON_PIXEL(corner, pvy_xy(440, 0));
}

// Leaves the directions to the eyes in `points`.
static void place_in_band(int count, double low, double high, uint32_t seed) {
    for (int i = 0; i < count; i++) {
        pvy_camera camera = pvy_default_camera();
        CHECK_OK(pvy_set_view_in_band(&camera, i, count, low, high, seed));
        points[i] = camera.eye;
        CHECK(camera.eye.y >= sin(low) - 1e-12 && camera.eye.y <= sin(high) + 1e-12);
    }
}

static void views_spread_by_area_over_a_band_for_any_seed(void) {
    enum { COUNT = 400 };
    for (int trial = 0; trial < 20; trial++) {
        double low = random_between(-PVY_PI / 2, 0.5);
        double high = random_between(low + 0.5, PVY_PI / 2);
        place_in_band(COUNT, low, high, (uint32_t)trial * 200000000U);
        int cells[8] = {0}; // Of equal area.
        double nearest = INFINITY;
        for (int i = 0; i < COUNT; i++) {
            pvy_vec3 eye = points[i];
            cells[(eye.x > 0) + 2 * (eye.z > 0) + 4 * (2 * eye.y > sin(low) + sin(high))]++;
            for (int other = 0; other < i; other++) {
                nearest = fmin(nearest, distance_between(eye, points[other]));
            }
        }
        for (int cell = 0; cell < 8; cell++) {
            CHECK_NEAR(cells[cell], COUNT / 8.0, 3);
        }
        CHECK(nearest > 0.7 * sqrt(2 * PVY_PI * (sin(high) - sin(low)) / COUNT));
    }
}

static void one_elevation_gives_a_ring_in_equal_steps(void) {
    place_in_band(6, 0.5, 0.5, 3);
    for (int i = 0; i < 6; i++) {
        CHECK_NEAR(distance_between(points[i], points[(i + 1) % 6]), cos(0.5), 1e-12);
    }
}

// Users keep seeds in their scripts, so the views of a seed may never change.
static void a_seed_names_one_set_of_views(void) {
    const double plastic = 1.324717957244746;
    for (uint32_t seed = 0; seed < 50; seed++) {
        place_in_band(10, 0, PVY_PI / 2, seed);
        double azimuth = atan2(points[0].x, points[0].z);
        CHECK_NEAR(remainder(azimuth - 2 * PVY_PI * seed / plastic, 2 * PVY_PI), 0, 1e-6);
        CHECK_NEAR(points[0].y, 1 - fmod(0.5 + seed / (plastic * plastic), 1) / 10, 1e-6);
    }
}

static void a_band_must_lie_between_the_poles(void) {
    pvy_camera camera = pvy_default_camera();
    const pvy_camera before = camera;
    CHECK(pvy_set_view_in_band(&camera, 0, 5, 0.5, 0.4, 0) == PVY_INVALID);
    CHECK(pvy_set_view_in_band(&camera, 0, 5, -1.6, 0, 0) == PVY_INVALID);
    CHECK(pvy_set_view_in_band(&camera, 0, 5, 0, 1.6, 0) == PVY_INVALID);
    CHECK(pvy_set_view_in_band(&camera, 0, 5, NAN, 1, 0) == PVY_INVALID);
    CHECK_UNCHANGED(camera, before);
}

int main(void) {
    RUN(a_cover_touches_two_margins_and_overflows_the_others);
    RUN(a_tight_fit_divides_its_spare_pixels_as_aligned);
    RUN(a_sphere_is_aligned_by_its_outline);
    RUN(a_turntable_is_aligned_by_all_that_it_sweeps);
    RUN(what_has_no_width_or_height_gets_the_tight_fit);
    RUN(a_cover_stops_short_of_entering_a_deep_model);
    RUN(zeroed_options_center_and_a_wild_alignment_is_refused);
    RUN(matched_scales_keep_the_alignment);
    RUN(the_controller_holds_both_through_resizes_views_and_switches);
    RUN(an_orbit_turns_about_the_center_unless_a_cover_has_cropped_it);
    RUN(a_rectangle_is_centered_and_whole_whatever_the_fit);
    RUN(views_spread_by_area_over_a_band_for_any_seed);
    RUN(one_elevation_gives_a_ring_in_equal_steps);
    RUN(a_seed_names_one_set_of_views);
    RUN(a_band_must_lie_between_the_poles);
    return finish_tests();
}
