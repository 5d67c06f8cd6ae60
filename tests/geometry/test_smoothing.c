// Normals from OBJ's smoothing groups.
#include "support/samples.h"
#include "support/testing.h"

// A roof of two slopes, whose ridge runs from vertex 1 to vertex 2.
#define ROOF "v 0 1 0\nv 0 1 1\nv -1 0 0\nv 1 0 0\n"
#define LEFT "f 1 3 2\n"
#define RIGHT "f 1 2 4\n"

// Of one of a mesh's corners, or zero if it has none.
static pvy_vec3 normal_in(const char *text, size_t mesh_number, size_t corner) {
    struct model model = load_text("a.obj", text);
    const struct mesh *mesh = &model.drawn.meshes[mesh_number];
    size_t index = mesh_index(mesh, NORMAL, corner);
    pvy_vec3 normal = index < mesh->normals.count ? pvy_unit(widen(mesh->normals.items[index]))
                                                  : pvy_xyz(0, 0, 0);
    model_free(&model);
    return normal;
}

TEST(faces_share_a_normal_only_within_a_group) {
    const pvy_vec3 up = {0, 1, 0};
    const pvy_vec3 left = pvy_unit(pvy_xyz(-1, 1, 0));
    assert_point(normal_in(ROOF "s 1\n" LEFT RIGHT, 0, 0), up, 1e-6);
    assert_point(normal_in(ROOF "s on\n" LEFT "s off\nl 1 2\ns 1\n" RIGHT, 0, 5), up, 1e-6);
    assert_point(normal_in(ROOF "s 7\ng a\n" LEFT "g b\n" RIGHT, 1, 0), up, 1e-6);
    assert_point(normal_in(ROOF "s 1\n" LEFT "s 2\n" RIGHT, 0, 0), left, 1e-6);
    assert_point(normal_in(ROOF "s 1\n" LEFT "s 0\n" RIGHT, 0, 3), pvy_xyz(0, 0, 0), 0);
    assert_point(normal_in(ROOF LEFT RIGHT, 0, 0), pvy_xyz(0, 0, 0), 0);
}

TEST(a_files_own_normals_stay) {
    const char *text = ROOF "vn 0 0 1\ns 1\nf 1//1 3//1 2//1\n" RIGHT "s off\nf 1//2 3//2 4//2\n";
    assert_point(normal_in(text, 0, 0), pvy_xyz(0, 0, 1), 0);
    assert_point(normal_in(text, 0, 3), pvy_unit(pvy_xyz(1, 1, 0)), 1e-6);
    assert_point(normal_in(text, 0, 6), pvy_xyz(0, 0, 0), 0);
}

// A corner of the box has one triangle of some faces, and two of others.
TEST(the_cut_of_the_polygons_does_not_matter) {
    for (size_t corner = 0; corner < 36; corner++) {
        pvy_vec3 normal = normal_in("s 1\n" BOX_OBJ, 0, corner);
        assert_near(fabs(normal.x) + fabs(normal.y) + fabs(normal.z), sqrt(3), 1e-6);
    }
}

RUN_TESTS(CASE(faces_share_a_normal_only_within_a_group), CASE(a_files_own_normals_stay),
          CASE(the_cut_of_the_polygons_does_not_matter))
