// One mesh in place of very many instances.
#include "scene/lod.h"
#include "support/testing.h"

#include <unistd.h>

enum { SIDE = 120, COUNT = SIDE * SIDE };

static const double far = 5e6; // As at map coordinates.

// Squares that face up and tile a plane. The left half's are mirrored, and have another material.
static draw_list make_tiles(struct mesh meshes[2]) {
    static const float3 corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0},
                                     {0, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    draw_list list = {.meshes = meshes, .mesh_count = 2, .counts[TRIANGLES] = (size_t)2 * COUNT};
    list.uncut_box = (pvy_box){{far, far, 0}, {far + SIDE, far + SIDE, 0}};
    for (uint32_t i = 0; i < 2; i++) {
        meshes[i] = (struct mesh){0};
        assert_true(ARRAY_APPEND(meshes[i].positions, corners, COUNT_OF(corners)) &&
                    mesh_extend(&meshes[i], TRIANGLES, 7 + i, 2));
    }
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE;
        uint32_t is_left = i % SIDE < SIDE / 2;
        instance tile = {.transform = pvy_mat4_identity(), .mesh = is_left, .uncut_mesh = is_left};
        tile.transform.m[0] = is_left ? -1 : 1;
        tile.transform.m[12] = far + i % SIDE + is_left;
        tile.transform.m[13] = far + row;
        assert_true(ARRAY_PUSH(list.instances, tile));
    }
    return list;
}

static const struct mesh *wait_for_proxy(const lod_job *lod) {
    for (int tries = 0; !lod_proxy(lod) && tries < 6000; tries++) {
        usleep(5000);
    }
    assert_non_null(lod_proxy(lod));
    return lod_proxy(lod);
}

// What the submesh covers from above, less what faces down. All of it must lie between the two x,
// but for being enlarged.
static double area_between(const struct mesh *proxy, size_t number, double low, double high) {
    const struct submesh *submesh = &proxy->submeshes.items[number];
    double area = 0;
    for (size_t i = 0; i < 3 * submesh->count; i++) {
        size_t first = submesh->first_corner + i / 3 * 3;
        pvy_vec3 corner = mesh_position(proxy, first);
        area += pvy_cross(pvy_subtract(mesh_position(proxy, first + 1), corner),
                          pvy_subtract(mesh_position(proxy, first + 2), corner))
                    .z /
                6;
        double x = proxy->origin.x + mesh_position(proxy, first + i % 3).x - far;
        assert_true(x >= low - 3 && x <= high + 3);
    }
    return area;
}

TEST(a_proxy_covers_what_the_instances_do_while_they_stay) {
    struct mesh meshes[2];
    draw_list list = make_tiles(meshes);
    lod_job *lod = lod_start(&list, 0.1);
    const struct mesh *proxy = wait_for_proxy(lod);
    assert_int_equal(proxy->submeshes.count, 2);
    assert_true(proxy->submeshes.items[0].material == 7 && proxy->submeshes.items[1].material == 8);
    assert_in_range(mesh_corner_count(proxy) / 3, COUNT / 7, COUNT / 4);
    assert_near(area_between(proxy, 0, SIDE / 2.0, SIDE), COUNT / 2.0, COUNT / 16.0);
    assert_near(area_between(proxy, 1, 0, SIDE / 2.0), COUNT / 2.0, COUNT / 16.0);

    lod_note_list(lod, &list);
    assert_ptr_equal(lod_proxy(lod), proxy);
    for (size_t i = 0; i < COUNT; i++) {
        list.instances.items[i].transform.m[12] += SIDE;
    }
    lod_note_list(lod, &list);
    assert_null(lod_proxy(lod));
    for (int tries = 0; !lod_proxy(lod) && tries < 6000; tries++, usleep(5000)) {
        lod_renew(lod, &list);
    }
    assert_near(area_between(wait_for_proxy(lod), 1, SIDE, 1.5 * SIDE), COUNT / 2.0, COUNT / 16.0);
    list.instances.count--;
    lod_note_list(lod, &list);
    assert_null(lod_proxy(lod));
    lod_free(lod);
    draw_list_free(&list);
    mesh_free(&meshes[0]);
    mesh_free(&meshes[1]);
}

RUN_TESTS(CASE(a_proxy_covers_what_the_instances_do_while_they_stay))
