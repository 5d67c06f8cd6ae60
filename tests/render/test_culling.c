// Leaving out what is hidden changes no pixel. In a shuffled mesh no packet is compact enough to be
// left out, so that is the reference.
#include "camera/random.h"
#include "support/shapes.h"
#include "support/testing.h"

enum { WIDTH = 151, HEIGHT = 97, GLOBES = 5 };

static render_buffers draw_list_of(const draw_list *list, const pvy_camera *camera,
                                   unsigned kinds) {
    render_buffers buffers;
    REQUIRE(render_buffers_allocate(&buffers, WIDTH, HEIGHT, kinds) &&
                render_draw_list(list, camera, &(render_settings){.threads = 2}, &buffers,
                                 &(failure){0}),
            "out of memory");
    return buffers;
}

static void shuffle_triangles(struct mesh *mesh) {
    uint32_t(*triangles)[3] = (uint32_t(*)[3])mesh->indices[POSITION].items;
    for (int i = (int)mesh->submeshes.items[0].count - 1; i > 0; i--) {
        int other = random_below(i + 1);
        uint32_t kept[3];
        memcpy(kept, triangles[i], sizeof kept);
        memmove(triangles[i], triangles[other], sizeof kept);
        memcpy(triangles[other], kept, sizeof kept);
    }
}

// A sample on the very edge between two triangles may have the same depth in both.
static void assert_same_planes(render_buffers a, render_buffers b) {
    int differing = 0;
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        for (int i = 0; a.planes[kind] && i < WIDTH * HEIGHT; i++) {
            differing += ((int32_t *)a.planes[kind])[i] != ((int32_t *)b.planes[kind])[i];
        }
    }
    assert_false(render_buffers_are_blank(&a, (rgba8){0}));
    assert_in_range(differing, 0, 3);
    render_buffers_free(&a);
    render_buffers_free(&b);
}

// The globes cut into each other, some are mirrored, and each has holes that show its inside.
TEST(a_mesh_in_order_looks_as_it_does_shuffled) {
    for (int trial = 0; trial < 9; trial++) {
        write_globe_obj("globe.obj", (int[]){12, 50, 130}[trial % 3], "");
        struct model model = load_file("globe.obj");
        struct mesh *mesh = model.scene.asset.meshes.items;
        for (size_t corner = 0; corner < mesh->indices[POSITION].count; corner++) {
            mesh->indices[POSITION].items[corner] *= corner / 3 % 211 < 200;
        }
        instance globes[GLOBES];
        for (uint32_t i = 0; i < GLOBES; i++) {
            pvy_vec3 at = pvy_scale(random_point(), 0.7);
            globes[i] = (instance){
                .part = i,
                .transform = trs_to_matrix(
                    &(trs){{at.x, at.y, at.z}, {at.z, at.x, 1, at.y}, {i % 3 ? 1 : -1, 0.9, 0.8}})};
        }
        draw_list list = model.drawn;
        list.instances = (instance_list){globes, GLOBES, GLOBES};
        list.box = (pvy_box){{-2, -2, -2}, {2, 2, 2}};
        pvy_camera camera = pvy_default_camera();
        pvy_set_viewport(&camera, WIDTH, HEIGHT);
        pvy_look_at(&camera, pvy_scale(random_direction(), trial < 6 ? 6 : 0.9), pvy_xyz(0, 0, 0),
                    random_direction());
        unsigned kinds =
            (unsigned[]){1 << OUTPUT_COLOR, 1 << OUTPUT_DEPTH | 1 << OUTPUT_ID,
                         1 << OUTPUT_COLOR | 1 << OUTPUT_DEPTH}[(trial + trial / 3) % 3];
        render_buffers in_order = draw_list_of(&list, &camera, kinds);
        shuffle_triangles(mesh);
        assert_same_planes(in_order, draw_list_of(&list, &camera, kinds));
        model_free(&model);
    }
}

// Past some millions of primitives, instances have no bins finer than clusters.
TEST(the_last_of_very_many_instances_are_drawn_as_the_first) {
    enum { COPIES = 1000 };
    write_globe_obj("globe.obj", 50, "");
    struct model model = load_file("globe.obj");
    static instance copies[COPIES];
    for (size_t i = 0; i < COPIES; i++) {
        copies[i] = model.drawn.instances.items[0];
        copies[i].transform.m[12] =
            i + 2 < COPIES ? 100 + (double)i / COPIES : (double)(COPIES - i) - 1.5;
    }
    draw_list list = model.drawn;
    list.box = (pvy_box){{-2, -2, -2}, {102, 2, 2}};
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, WIDTH, HEIGHT);
    pvy_look_at(&camera, pvy_xyz(0, 1, 5), pvy_xyz(0, 0, 0), pvy_xyz(0, 1, 0));
    list.instances = (instance_list){copies, COPIES, COPIES};
    render_buffers last = draw_list_of(&list, &camera, 1 << OUTPUT_DEPTH);
    list.instances = (instance_list){copies + COPIES - 2, 2, 2};
    assert_same_planes(last, draw_list_of(&list, &camera, 1 << OUTPUT_DEPTH));
    model_free(&model);
}

// Drawn one by one, these would take far longer than a test may.
TEST(repeats_of_an_instance_show_only_where_they_blend) {
    enum { COPIES = 200000 };
    write_globe_obj("globe.obj", 50, "");
    struct model model = load_file("globe.obj");
    static instance copies[COPIES];
    for (uint32_t i = 0; i < COPIES; i++) {
        copies[i] = model.drawn.instances.items[0];
        copies[i].part = i;
        copies[i].transform.m[13] = i + 1 < COPIES ? 0 : 0.5;
    }
    draw_list list = model.drawn;
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, WIDTH, HEIGHT);
    pvy_look_at(&camera, pvy_xyz(0, 1, 7), pvy_xyz(0, 0, 0), pvy_xyz(0, 1, 0));
    list.instances = (instance_list){copies, COPIES, COPIES};
    render_buffers all = draw_list_of(&list, &camera, 1 << OUTPUT_ID);
    int counts[2] = {0};
    for (const int32_t *id = all.planes[OUTPUT_ID], *end = id + (ptrdiff_t)WIDTH * HEIGHT; id < end;
         id++) {
        assert_true(*id <= 0 || *id == COPIES - 1);
        counts[*id > 0] += *id >= 0;
    }
    assert_true(counts[0] > 100 && counts[1] > 100);
    render_buffers_free(&all);

    struct material *material = model.scene.asset.materials.items;
    material->alpha = ALPHA_BLEND;
    material->factors.base[3] = 0.2F;
    for (size_t count = 1; count <= 2; count++) { // The ray goes in and out of each.
        list.instances.count = count;
        render_buffers seen = draw_list_of(&list, &camera, 1 << OUTPUT_COLOR);
        rgba8 middle = ((rgba8 *)seen.planes[OUTPUT_COLOR])[HEIGHT / 2 * WIDTH + WIDTH / 2];
        assert_true(fabs(middle.a / 255.0 - (1 - pow(0.8, 2.0 * (double)count))) < 0.01);
        render_buffers_free(&seen);
    }
    model_free(&model);
}

RUN_TESTS(CASE(repeats_of_an_instance_show_only_where_they_blend),
          CASE(a_mesh_in_order_looks_as_it_does_shuffled),
          CASE(the_last_of_very_many_instances_are_drawn_as_the_first))
