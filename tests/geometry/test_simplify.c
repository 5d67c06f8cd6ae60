#include "geometry/simplify.h"
#include "support/testing.h"

enum { RINGS = 120 };

static void write_vertex(FILE *file, int ring, int step) {
    double down = PVY_PI * ring / RINGS;
    double around = 2 * PVY_PI * (step % RINGS) / RINGS;
    fprintf(file, "v %f %f %f %d 0 1\n", sin(down) * cos(around), cos(down),
            sin(down) * sin(around), 2 * ring < RINGS);
}

// A unit ball of loose quadrilaterals whose top has red in it, and as many points.
static struct model make_ball(void) {
    FILE *file = fopen("ball.obj", "w");
    for (int i = 0; i < RINGS * RINGS; i++) {
        for (int corner = 0; corner < 4; corner++) {
            write_vertex(file, i / RINGS + corner / 2, i + (corner + 1) / 2 % 2);
        }
        fputs("f -4 -3 -2 -1\n", file);
    }
    for (int i = 0; i < RINGS * RINGS; i++) {
        fprintf(file, "p %d\n", 4 * i + 1);
    }
    fclose(file);
    return load_file("ball.obj");
}

TEST(a_rough_ball_keeps_its_area_colors_and_share) {
    struct model model = make_ball();
    struct mesh lod;
    assert_true(mesh_simplify(model.scene.asset.meshes.items, 0.02, &lod));
    assert_int_equal(lod.submeshes.count, 2);
    assert_in_range(lod.submeshes.items[0].count, 400, 2 * 576);
    assert_int_equal(lod.submeshes.items[1].count, 288);
    double area = 0;
    for (size_t i = 0; i < 3 * lod.submeshes.items[0].count; i++) {
        pvy_vec3 first = mesh_position(&lod, i / 3 * 3);
        area += pvy_length(pvy_cross(pvy_subtract(mesh_position(&lod, i / 3 * 3 + 1), first),
                                     pvy_subtract(mesh_position(&lod, i / 3 * 3 + 2), first))) /
                6;
        pvy_vec3 point = pvy_add(lod.origin, mesh_position(&lod, i));
        assert_near(pvy_length(point), 1, 1e-5);
        assert_int_equal(lod.colors.items[i].r, point.y > 1e-3 ? 255 : 0);
        assert_near(pvy_length(widen(lod.normals.items[i])), 1, 1e-5);
    }
    assert_near(area, 4 * PVY_PI, 0.4);
    mesh_free(&lod);
    model_free(&model);
}

TEST(a_far_speck_and_the_rows_of_a_scan_spoil_nothing) {
    struct model model = make_ball();
    model.scene.asset.meshes.items->positions.items[1].x = 5000;
    struct mesh lod;
    assert_true(mesh_simplify(model.scene.asset.meshes.items, 2.0 / RINGS, &lod));
    assert_true(lod.submeshes.items[0].count > 400);
    int in_octant = 0;
    for (size_t i = 0; i < lod.submeshes.items[1].count; i++) {
        pvy_vec3 point =
            pvy_add(lod.origin, mesh_position(&lod, lod.submeshes.items[1].first_corner + i));
        in_octant += point.x < -0.01 && point.y > 0 && point.z > 0.01;
    }
    assert_in_range(in_octant, 15, 45);
    mesh_free(&lod);
    model_free(&model);
}

RUN_TESTS(CASE(a_far_speck_and_the_rows_of_a_scan_spoil_nothing),
          CASE(a_rough_ball_keeps_its_area_colors_and_share))
