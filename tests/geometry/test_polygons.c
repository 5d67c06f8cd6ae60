// Triangles that are all wound as their polygon is, and whose areas add up to its own, cover it
// exactly. So the sum of their unsigned areas is the whole check.
#include "camera/random.h"
#include "geometry/monotone.h"
#include "geometry/point_tree.h"
#include "support/testing.h"

enum { MOST_CORNERS = 20000 };
static pvy_vec2 outline[MOST_CORNERS];

static struct model load_polygon(int count) {
    pvy_quat turn = random_below(3) ? random_rotation() : (pvy_quat){0, 0, 0, 1};
    bool reversed = random_below(2);
    int start = random_below(count);
    FILE *file = fopen("polygon.obj", "w");
    for (int i = 0; i < count; i++) {
        pvy_vec3 point = pvy_rotate(turn, pvy_xyz(outline[i].x, outline[i].y, 0));
        fprintf(file, "v %.17g %.17g %.17g\n", point.x, point.y, point.z);
    }
    fputs("f", file);
    for (int i = 0; i < count; i++) {
        fprintf(file, " %d", 1 + (start + (reversed ? count - i : i)) % count);
    }
    fclose(file);
    struct model model = load_file("polygon.obj");
    remove("polygon.obj");
    assert_int_equal(model.drawn.counts[TRIANGLES], count - 2);
    return model;
}

// Returns twice the area. A quarter turn keeps coordinates exact, and changes the order of the
// sweep.
static double sweep_outline(int count, bool reversed, int quarter_turns) {
    static pvy_vec2 points[MOST_CORNERS];
    static uint32_t corners[3 * MOST_CORNERS];
    memset(corners, 0xff, 3 * (size_t)count * sizeof *corners);
    for (int i = 0; i < count; i++) {
        points[i] = outline[reversed ? count - 1 - i : i];
        for (int turn = 0; turn < quarter_turns; turn++) {
            points[i] = pvy_xy(-points[i].y, points[i].x);
        }
    }
    assert_true(triangulate_by_sweep(points, (uint32_t)count, corners));
    double sum = 0;
    const uint32_t *at = corners;
    for (int i = 2; i < count; i++, at += 3) {
        assert_true(at[0] < (uint32_t)count && at[1] < (uint32_t)count && at[2] < (uint32_t)count);
        sum += fabs(orient2d(points[at[0]], points[at[1]], points[at[2]]));
    }
    assert_int_equal(at[0], UINT32_MAX);
    return sum;
}

static void assert_covered(int count) {
    double wanted = 0;
    for (int i = 0; i < count; i++) {
        wanted +=
            outline[i].x * outline[(i + 1) % count].y - outline[i].y * outline[(i + 1) % count].x;
    }
    for (int turns = 0; turns < 4; turns++) {
        assert_near(sweep_outline(count, wanted < 0, turns) / fabs(wanted), 1, 1e-9);
    }
    struct model model = load_polygon(count);
    const struct mesh *mesh = &model.scene.asset.meshes.items[0];
    double sum = 0;
    for (size_t corner = 0; corner < mesh_corner_count(mesh); corner += 3) {
        pvy_vec3 first = mesh_position(mesh, corner);
        sum += pvy_length(pvy_cross(pvy_subtract(mesh_position(mesh, corner + 1), first),
                                    pvy_subtract(mesh_position(mesh, corner + 2), first)));
    }
    assert_near(sum / fabs(wanted), 1, 1e-4);
    model_free(&model);
}

static pvy_vec2 polar(double radius, double angle) {
    return pvy_xy(radius * cos(angle), radius * sin(angle));
}

TEST(jagged_stars_are_covered) {
    for (int trial = 0; trial < 300; trial++) {
        int count = trial == 0 ? 5000 : 4 + random_below(40);
        for (int i = 0; i < count; i++) {
            outline[i] = polar(random_between(0.05, 1), 2 * PVY_PI * i / count);
        }
        assert_covered(count);
    }
}

TEST(a_spiral_is_covered) {
    for (int i = 0; i < MOST_CORNERS / 2; i++) {
        outline[i] = polar(1 + i * 0.001, i * 0.005);
        outline[MOST_CORNERS - 1 - i] = polar(1.5 + i * 0.001, i * 0.005);
    }
    assert_covered(MOST_CORNERS);
}

// Skylines on a grid are full of repeated corners and of corners on one line.
TEST(skylines_are_covered) {
    for (int trial = 0; trial < 300; trial++) {
        int columns = 2 + random_below(12);
        int count = 0;
        outline[count++] = pvy_xy(0, 0);
        for (int column = 0; column < columns; column++) {
            double height = 1 + random_below(3);
            outline[count++] = pvy_xy(column, height);
            outline[count++] = pvy_xy(column + 1, height);
        }
        outline[count++] = pvy_xy(columns, 0);
        assert_covered(count);
    }
}

TEST(a_hole_joined_by_a_slit_stays_open) {
    const pvy_vec2 frame[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0},
                              {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}};
    memcpy(outline, frame, sizeof frame);
    for (int trial = 0; trial < 100; trial++) {
        assert_covered(10);
    }
    // Here the slit and both edges of the hole rise from one point.
    const pvy_vec2 hanging[] = {{0, 8}, {5, 1}, {5, 6}, {8, 5}, {5, 1},
                                {0, 8}, {0, 0}, {9, 0}, {9, 9}, {0, 9}};
    memcpy(outline, hanging, sizeof hanging);
    assert_covered(10);
}

// Each hole hangs by a slit from the one before it, or from the frame.
TEST(a_row_of_holes_stays_open) {
    for (int trial = 0; trial < 200; trial++) {
        int holes = 1 + random_below(6);
        int count = 0;
        outline[count++] = pvy_xy(0, random_below(9));
        for (int hole = 0; hole < holes; hole++) {
            outline[count++] = pvy_xy(10 * hole + 3, 3 + random_below(3));
            outline[count++] = pvy_xy(10 * hole + 5, 6 + random_below(2));
            outline[count++] = pvy_xy(10 * hole + 7, 3 + random_below(3));
        }
        for (int hole = holes - 1; hole >= 0; hole--) {
            if (hole < holes - 1) {
                outline[count++] = outline[3 * hole + 3];
            }
            outline[count++] = pvy_xy(10 * hole + 5, 1 + random_below(2));
            outline[count++] = outline[3 * hole + 1];
        }
        const pvy_vec2 frame[] = {outline[0], {0, 0}, {70, 0}, {70, 9}, {0, 9}};
        memcpy(outline + count, frame, sizeof frame);
        assert_covered(count + 5);
    }
}

TEST(a_slanted_comb_is_covered) {
    for (int i = 0; i < MOST_CORNERS - 2; i++) {
        double along = (i + 1) >> 1 & 1 ? 5000 : 0;
        outline[i] = pvy_xy(i / 4.0 - along, i / 4.0 + along);
    }
    outline[MOST_CORNERS - 2] = pvy_xy(5001, 4999);
    outline[MOST_CORNERS - 1] = pvy_xy(1, -1);
    assert_covered(MOST_CORNERS);
}

TEST(a_scribble_still_gets_its_triangles) {
    for (int i = 0; i < 2000; i++) {
        outline[i] = polar(random_fraction(), 7 * random_fraction());
    }
    struct model model = load_polygon(2000);
    model_free(&model);
    sweep_outline(2000, false, 0);
    for (int trial = 0; trial < 5000; trial++) {
        int count = 3 + random_below(12);
        for (int i = 0; i < count; i++) {
            outline[i] = pvy_xy(random_below(4), random_below(4));
        }
        sweep_outline(count, false, 0);
    }
}

RUN_TESTS(CASE(jagged_stars_are_covered), CASE(a_spiral_is_covered), CASE(skylines_are_covered),
          CASE(a_row_of_holes_stays_open), CASE(a_slanted_comb_is_covered),
          CASE(a_hole_joined_by_a_slit_stays_open), CASE(a_scribble_still_gets_its_triangles))
