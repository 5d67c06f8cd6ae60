#include "pivotry/lens.h"
#include "scene/pick.h"
#include "support/lathe.h"
#include "support/samples.h"
#include "support/testing.h"

static const pvy_vec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

static struct model cut_file(pvy_vec3 direction, double at) {
    struct model model;
    failure why = {0};
    REQUIRE(load_model((const char *[]){"a.obj"}, 1, (load_settings){.threads = 1},
                       &(scene_settings){.section = {direction, at}}, &model, &why),
            "%s", why.message);
    return model;
}

typedef struct totals {
    double cap_area, other_area;
    pvy_vec3 flux; // The sum of the faces' normals, which is zero for a closed surface.
    int caps;
} totals;

static totals add_up(const draw_list *list) {
    totals sum = {0};
    for (size_t i = 0; i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        const struct mesh *mesh = draw_list_mesh(list, placed->mesh);
        sum.caps += placed->is_cap ? 1 : 0;
        for (size_t corner = 0; corner < mesh_corner_count(mesh); corner += 3) {
            pvy_vec3 first = mesh_position(mesh, corner);
            pvy_vec3 normal = pvy_cross(pvy_subtract(mesh_position(mesh, corner + 1), first),
                                        pvy_subtract(mesh_position(mesh, corner + 2), first));
            *(placed->is_cap ? &sum.cap_area : &sum.other_area) += pvy_length(normal) / 2;
            sum.flux = pvy_add_scaled(sum.flux, normal, 0.5);
        }
    }
    return sum;
}

// Both the figure that the list gives and its triangles must have the area.
static totals assert_cap(pvy_vec3 direction, double at, double area) {
    struct model model = cut_file(direction, at);
    totals sum = add_up(&model.drawn);
    assert_near(model.drawn.cap_area, area, 1e-6 * area);
    assert_near(sum.cap_area, area, 1e-6 * area);
    model_free(&model);
    return sum;
}

// `between` is put after each solid.
static void write_solids(const lathe *solids, size_t count, const char *between) {
    FILE *file = fopen("a.obj", "w");
    for (size_t i = 0; i < count; i++) {
        put_lathe(file, &solids[i]);
        fputs(between, file);
    }
    fclose(file);
}

static double ring_area(const lathe *solid, double inner, double outer) {
    return solid->segments / 2.0 * sin(2 * PVY_PI / solid->segments) *
           (outer * outer - inner * inner) * pow(solid->scale, 2);
}

TEST(caps_have_the_worked_area_at_any_scale_and_place) {
    const pvy_vec2 radii[] = {{0, sqrt(2)}, {2, 3}, {2, 4}};
    for (int i = 0; i < 4 * WORKED_SOLIDS; i++) {
        lathe solid = worked_solid(i / 4);
        solid.groups = i % 2;
        write_lathe("a.obj", &solid);
        double side = i / 2 % 2 ? -1 : 1;
        totals across = assert_cap(pvy_scale(z_axis, side), NAN,
                                   ring_area(&solid, radii[i / 4 % 3].x, radii[i / 4 % 3].y));
        totals along = assert_cap(pvy_scale(y_axis, side), solid.shift.y, 2 * profile_area(&solid));
        assert_cap(pvy_scale(x_axis, side), NAN, 2 * profile_area(&solid));
        double area = lathe_area(&solid);
        assert_near(across.other_area / area, 0.5, 1e-6);
        assert_near(along.other_area / area, 0.5, 1e-6);
        assert_point(pvy_add(across.flux, along.flux), pvy_xyz(0, 0, 0), 1e-6 * area);
        assert_int_equal(across.caps, 1);
    }
}

TEST(a_cavity_stays_open_and_shells_that_overlap_are_filled_once) {
    lathe cavity = {{{0, 1}, {0, 4}, {1, 4}, {1, 1}}, 4, 32, .scale = 1};
    const lathe solids[] = {make_tube(0, 3, 5, 32), cavity, make_tube(2, 4, 6, 32)};
    write_solids(solids, 2, "");
    assert_cap(z_axis, 2, ring_area(&cavity, 1, 3));
    assert_cap(z_axis, 0.5, ring_area(&cavity, 0, 3));
    write_solids(solids, 3, "");
    assert_cap(z_axis, 2, ring_area(&cavity, 1, 4));
}

TEST(parts_have_caps_of_their_own_that_do_not_overlap) {
    const lathe solids[] = {make_tube(0, 3, 5, 32), make_tube(1, 2, 6, 32)};
    write_solids(solids, 2, "o next\n");
    assert_int_equal(assert_cap(z_axis, 2, ring_area(solids, 0, 3)).caps, 2);
    struct model model = cut_file(z_axis, 2);
    const instance *instances = model.drawn.instances.items;
    assert_true(instances[1].is_cap && instances[1].part == instances[0].part);
    assert_true(instances[3].is_cap && instances[3].part == instances[2].part);
    assert_memory_not_equal(draw_list_mesh(&model.drawn, instances[1].mesh)->colors.items,
                            draw_list_mesh(&model.drawn, instances[3].mesh)->colors.items,
                            sizeof(rgba8));
    model_free(&model);
}

TEST(an_open_mesh_has_no_cap_even_where_the_cut_is_a_loop) {
    char text[] = BOX_OBJ;
    *strstr(text, "f 5 6 7 8") = '#';
    write_text("a.obj", text);
    assert_near(assert_cap(z_axis, -1, 0).other_area, 48, 1e-6);
    FILE *file = fopen("a.obj", "a");
    lathe closed = make_tube(0, 1, 1, 8);
    closed.shift = pvy_xyz(10, 0, -1.5);
    fputs("o closed\n", file);
    put_lathe(file, &closed);
    fclose(file);
    assert_cap(z_axis, -1, ring_area(&closed, 0, 1));
}

// 0.3 is a little more as a float, and 0.7 a little less.
TEST(a_face_in_the_plane_gives_way_to_the_cap) {
    lathe spool = {{{0, 0}, {3, 0}, {3, 0.3}, {1, 0.3}, {1, 0.7}, {2, 0.7}, {2, 1}, {0, 1}},
                   8,
                   16,
                   .scale = 1};
    write_lathe("a.obj", &spool);
    assert_point(assert_cap(z_axis, 0.3, ring_area(&spool, 0, 3)).flux, pvy_xyz(0, 0, 0), 1e-5);
    assert_point(assert_cap(z_axis, 0.7, ring_area(&spool, 0, 1)).flux, pvy_xyz(0, 0, 0), 1e-5);
    assert_near(assert_cap(z_axis, 1, 0).other_area, lathe_area(&spool), 1e-5);
}

TEST(attributes_lines_and_points_are_cut_too) {
    write_text("a.obj",
               "v 0 0 0 1 0 0\nv 4 0 0 0 0 1\nv 0 4 0 1 0 0\nv 1 9 0 0 1 0\nv 7 7 0 0 1 0\n"
               "vt 0 1\nvt 1 1\nvn 0 0 1\nvn 1 0 0\nf 1/1/1 2/2/2 3/1/1\nl 5 1\np 4 5\n");
    struct model model = cut_file(x_axis, 1);
    const struct mesh *mesh = draw_list_mesh(&model.drawn, model.drawn.instances.items[0].mesh);
    size_t counts[TRIANGLES + 1] = {0};
    mesh_count_primitives(mesh, counts);
    assert_true(counts[POINTS] == 1 && counts[LINES] == 1 && counts[TRIANGLES] == 2);
    for (size_t corner = 0; corner < 6; corner++) {
        double t = (mesh_position(mesh, corner).x + mesh->origin.x) / 4;
        assert_near(mesh->uvs.items[mesh_index(mesh, UV, corner)].x, t, 1e-6);
        assert_near(decode_color(mesh->colors.items[mesh_index(mesh, COLOR, corner)])[2], t, 0.01);
        assert_point(widen(mesh->normals.items[mesh_index(mesh, NORMAL, corner)]),
                     pvy_xyz(t, 0, 1 - t), 1e-6);
    }
    assert_point(pvy_add(mesh_position(mesh, 6), mesh->origin), pvy_xyz(1, 1, 0), 1e-6);
    assert_point(model.drawn.box.max, pvy_xyz(1, 9, 0), 1e-6);
    model_free(&model);
}

TEST(a_pick_finds_the_cap_and_not_what_was_cut_away) {
    lathe tube = make_tube(2, 3, 5, 32);
    write_lathe("a.obj", &tube);
    struct model model = cut_file(z_axis, 2);
    picker finder = {0};
    assert_true(picker_update(&finder, &model.drawn));
    pvy_camera camera = pvy_default_camera();
    pvy_look_at(&camera, pvy_xyz(2.5, 0.1, 20), pvy_xyz(2.5, 0.1, 0), y_axis);
    pick_hit hit;
    assert_true(pick(&finder, &camera, pvy_xy(camera.width / 2, camera.height / 2), 1, &hit));
    assert_true(hit.placed->is_cap);
    assert_near(hit.depth, 18, 1e-6);
    picker_free(&finder);
    model_free(&model);
}

RUN_TESTS(CASE(caps_have_the_worked_area_at_any_scale_and_place),
          CASE(a_cavity_stays_open_and_shells_that_overlap_are_filled_once),
          CASE(parts_have_caps_of_their_own_that_do_not_overlap),
          CASE(an_open_mesh_has_no_cap_even_where_the_cut_is_a_loop),
          CASE(a_face_in_the_plane_gives_way_to_the_cap),
          CASE(attributes_lines_and_points_are_cut_too),
          CASE(a_pick_finds_the_cap_and_not_what_was_cut_away))
