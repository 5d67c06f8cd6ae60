#include "camera/random.h"
#include "scene/pick.h"
#include "support/testing.h"

enum { SIDE = 60 };

// A flat grid of many clusters in two groups in the plane z = 0, with a line and a point above it.
static struct model make_grid(void) {
    FILE *file = fopen("grid.obj", "w");
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        fprintf(file, "v %d %d 0\nv %d %d 0\nv %d %d 0\nv %d %d 0\nf -4 -3 -2 -1\n", x, y, x + 1, y,
                x + 1, y + 1, x, y + 1);
    }
    fputs("v -9 0 5\nv -9 60 5\nl -1 -2\nv -20 20 7\np -1\n", file);
    fclose(file);
    return load_file("grid.obj");
}

static void assert_found(picker *finder, const pvy_camera *camera, pvy_vec3 point,
                         double tolerance) {
    pvy_vec2 pixel;
    pick_hit hit;
    assert_false(pvy_project(camera, point, &pixel));
    assert_true(pick(finder, camera, pixel, 0, &hit));
    assert_point(pvy_unproject(camera, pixel, hit.depth), point, tolerance);
}

TEST(a_pick_finds_the_point_that_was_projected) {
    struct model model = make_grid();
    picker finder = {0};
    assert_true(picker_update(&finder, &model.drawn));
    for (int trial = 0; trial < 300; trial++) {
        pvy_camera camera = pvy_default_camera();
        assert_false(trial % 2 && pvy_set_orthographic(&camera, 1));
        pvy_set_view(&camera, random_between(-0.3, 0.3), 0.2);
        pvy_fit_box(&camera, model.drawn.box, NULL);
        double x = trial % 3 ? random_between(0.1, SIDE - 0.1) : 7; // Some are right on an edge.
        assert_found(&finder, &camera, pvy_xyz(x, random_between(0.1, SIDE - 0.1), 0), 1e-9);
        assert_found(&finder, &camera, pvy_xyz(-9, x, 5), 1e-9);
        assert_found(&finder, &camera, pvy_xyz(-20, 20, 7), 1e-9);
        pick_hit hit;
        assert_false(pick(&finder, &camera, pvy_xy(2, 2), 0, &hit));
    }
    picker_free(&finder);
    model_free(&model);
}

RUN_TESTS(CASE(a_pick_finds_the_point_that_was_projected))
