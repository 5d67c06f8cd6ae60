#include "check.h"
#include "random.h"

enum { MANY = 40000 };
static pvy_vec3 points[MANY];

static double reach_from(pvy_vec3 center, int count) {
    double reach = 0;
    for (int i = 0; i < count; i++) {
        reach = fmax(reach, distance_between(points[i], center));
    }
    return reach;
}

// The centre is that of the sphere through some two, three or four of the points. Try them all, by
// the closed formulas. A degenerate choice gives no finite centre, or one that needs a larger
// radius.
static double brute_force_radius(int count) {
    double best = reach_from(points[0], count);
    for (int choice = 0; choice < count * count * count * count; choice++) {
        pvy_vec3 origin = points[choice % count];
        pvy_vec3 a = pvy_subtract(points[choice / count % count], origin);
        pvy_vec3 b = pvy_subtract(points[choice / count / count % count], origin);
        pvy_vec3 c = pvy_subtract(points[choice / count / count / count], origin);
        pvy_vec3 n = pvy_cross(a, b);
        pvy_vec3 three = pvy_add(pvy_scale(pvy_cross(n, a), pvy_dot(b, b)),
                                 pvy_scale(pvy_cross(b, n), pvy_dot(a, a)));
        pvy_vec3 four = pvy_add(pvy_add(pvy_scale(pvy_cross(b, c), pvy_dot(a, a)),
                                        pvy_scale(pvy_cross(c, a), pvy_dot(b, b))),
                                pvy_scale(n, pvy_dot(c, c)));
        pvy_vec3 offsets[3] = {pvy_scale(a, 0.5), pvy_scale(three, 0.5 / pvy_dot(n, n)),
                               pvy_scale(four, 0.5 / pvy_dot(n, c))};
        for (int i = 0; i < 3; i++) {
            if (pvy_length(offsets[i]) < best) {
                best = fmin(best, reach_from(pvy_add(origin, offsets[i]), count));
            }
        }
    }
    return best;
}

static void the_sphere_equals_a_brute_force_one(void) {
    for (int trial = 0; trial < 1500; trial++) {
        double scale = random_scale();
        int count = 1 + random_below(10);
        pvy_point_set set = random_shape(points, count, scale, pvy_scale(random_point(), scale));
        pvy_sphere sphere;
        CHECK_OK(pvy_bounding_sphere(&set, 1, &sphere));
        CHECK(reach_from(sphere.center, count) <= sphere.radius + 1e-14 * scale);
        CHECK_NEAR(sphere.radius, brute_force_radius(count), 1e-11 * scale);
    }
}

// Filling the sphere of a few points with many more, in any order, must not change it.
static void a_crowd_inside_or_on_the_sphere_changes_nothing(void) {
    for (int trial = 0; trial < 60; trial++) {
        double scale = random_scale();
        pvy_point_set set = random_shape(points, 8, scale, pvy_xyz(scale, 0, 0));
        double radius = brute_force_radius(8);
        pvy_sphere few;
        CHECK_OK(pvy_bounding_sphere(&set, 1, &few));
        for (int i = 8; i < MANY; i++) {
            double reach = trial % 2 ? radius * (1 - 1e-7 * random_fraction()) : radius * i / MANY;
            points[i] = pvy_add_scaled(few.center, random_direction(), reach);
        }
        for (int i = 0; i < 8; i++) {
            int other = 8 + random_below(MANY - 8);
            pvy_vec3 kept = points[i];
            points[i] = points[other];
            points[other] = kept;
        }
        set.count = MANY;
        pvy_sphere all;
        CHECK_OK(pvy_bounding_sphere(&set, 1, &all));
        CHECK_NEAR(all.radius, radius, 1e-11 * scale);
        CHECK(reach_from(all.center, MANY) <= all.radius + 1e-14 * scale);
    }
}

static void points_all_on_one_sphere_or_circle_give_it(void) {
    for (int trial = 0; trial < 20; trial++) {
        pvy_quat turn = random_rotation();
        pvy_vec3 center = trial % 4 < 2 ? random_point() : pvy_xyz(9.1e6, -8.3e6, 412);
        for (int i = 0; i < MANY; i++) {
            double angle = 2 * PVY_PI * i / MANY;
            pvy_vec3 unit = trial % 2 ? random_direction() : pvy_xyz(cos(angle), sin(angle), 0);
            points[i] = pvy_add_scaled(center, pvy_rotate(turn, unit), 5);
        }
        pvy_point_set set = pvy_double_points(&points[0].x, MANY);
        pvy_sphere sphere;
        CHECK_OK(pvy_bounding_sphere(&set, 1, &sphere));
        CHECK_NEAR(sphere.radius, 5, 1e-11 + 1e-15 * pvy_length(center));
        CHECK(reach_from(sphere.center, MANY) <= sphere.radius + 1e-13);
    }
}

static void sets_are_read_as_they_lie(void) {
    const float interleaved[] = {1, 2, 3, 99, NAN, 50, 50, 99, -1, 0, 1, 99, 70, INFINITY, 0, 99};
    const double moved[] = {1, 0, 0};
    const pvy_mat4 turn_and_shift = {{0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 5, -4, 1}};
    pvy_point_set sets[] = {pvy_float_points(interleaved, 4), pvy_float_points(NULL, 0),
                            pvy_double_points(moved, 1)};
    sets[0].stride = 4 * sizeof(float);
    sets[2].transform = &turn_and_shift;
    pvy_box box;
    CHECK_OK(pvy_bounding_box(sets, 3, &box));
    CHECK_POINT(box.min, pvy_xyz(-1, 0, -4), 0);
    CHECK_POINT(box.max, pvy_xyz(1, 7, 3), 0);
    pvy_sphere sphere;
    CHECK_OK(pvy_bounding_sphere(sets, 1, &sphere));
    CHECK_POINT(sphere.center, pvy_xyz(0, 1, 2), 1e-15);
    CHECK_NEAR(sphere.radius, sqrt(3), 1e-15);
}

// Whatever the sizes of the sets, a sample of them must not end the pass.
static void no_point_is_missed_where_sets_meet(void) {
    static float singles[3 * 6200];
    for (size_t count = 6100; count < 6199; count++) {
        singles[3 * count] = 1;
        pvy_point_set sets[] = {pvy_float_points(singles, count),
                                pvy_float_points(&singles[3 * count], 1)};
        pvy_box box;
        CHECK_OK(pvy_bounding_box(sets, 2, &box));
        CHECK_NEAR(box.max.x, 1, 0);
        singles[3 * count] = 0;
    }
}

static void no_points_or_bad_sets_get_a_status(void) {
    const float nowhere[] = {NAN, 0, 0};
    pvy_point_set set = pvy_float_points(nowhere, 1);
    pvy_sphere sphere = {{1, 2, 3}, 4};
    const pvy_sphere before = sphere;
    CHECK(pvy_bounding_sphere(NULL, 0, &sphere) == PVY_EMPTY);
    CHECK(pvy_bounding_sphere(&set, 1, &sphere) == PVY_EMPTY);
    CHECK(pvy_bounding_sphere(NULL, 1, &sphere) == PVY_INVALID);
    CHECK(pvy_bounding_box(&set, 1, NULL) == PVY_INVALID);
    set.stride = 0;
    CHECK(pvy_bounding_sphere(&set, 1, &sphere) == PVY_INVALID);
    CHECK_UNCHANGED(sphere, before);
}

int main(void) {
    RUN(the_sphere_equals_a_brute_force_one);
    RUN(a_crowd_inside_or_on_the_sphere_changes_nothing);
    RUN(points_all_on_one_sphere_or_circle_give_it);
    RUN(sets_are_read_as_they_lie);
    RUN(no_point_is_missed_where_sets_meet);
    RUN(no_points_or_bad_sets_get_a_status);
    return finish_tests();
}
