// Depth, normals and ids, beside rays that are cast by brute force.
#include "camera/random.h"
#include "support/shapes.h"
#include "support/squares.h"
#include "support/testing.h"

enum { EVERY_OUTPUT = (1 << OUTPUT_KINDS) - 1, SOUP_SIZE = 300 };

static render_buffers draw_planes(const struct model *model, const pvy_camera *camera,
                                  unsigned kinds, render_settings settings) {
    render_buffers buffers;
    failure why = {0};
    REQUIRE(render_buffers_allocate(&buffers, (int)camera->width, (int)camera->height, kinds) &&
                render_draw_list(&model->drawn, camera, &settings, &buffers, &why),
            "%s", why.message);
    return buffers;
}

typedef struct hit {
    int id;
    double depth;
    pvy_vec3 normal;
} hit;

static hit hit_at(const render_buffers *buffers, int pixel) {
    return (hit){((int32_t *)buffers->planes[OUTPUT_ID])[pixel],
                 ((float *)buffers->planes[OUTPUT_DEPTH])[pixel],
                 widen(((float3 *)buffers->planes[OUTPUT_NORMAL])[pixel])};
}

// Each triangle is a part. Most are a pixel or two across. The corners come back as they are
// stored.
static struct model make_soup(double scale, pvy_vec3 center, pvy_vec3 corners[3 * SOUP_SIZE]) {
    FILE *file = fopen("soup.obj", "w");
    for (int i = 0; i < SOUP_SIZE; i++) {
        pvy_vec3 middle = pvy_add_scaled(center, random_point(), scale);
        for (int corner = 0; corner < 3; corner++) {
            pvy_vec3 at = pvy_add_scaled(middle, random_point(), scale * (i % 30 ? 0.08 : 1));
            fprintf(file, "v %.17g %.17g %.17g\n", at.x, at.y, at.z);
        }
        fprintf(file, "o p%d\nf -3 -2 -1\n", i);
    }
    fclose(file);
    struct model model = load_file("soup.obj");
    assert_int_equal(model.drawn.instances.count, SOUP_SIZE);
    for (size_t i = 0; i < (size_t)3 * SOUP_SIZE; i++) {
        const instance *placed = &model.drawn.instances.items[i / 3];
        corners[i] = pvy_transform(
            &placed->transform, mesh_position(draw_list_mesh(&model.drawn, placed->mesh), i % 3));
    }
    return model;
}

static hit cast_ray(const pvy_camera *camera, pvy_vec2 pixel, const pvy_vec3 *corners) {
    pvy_ray ray = pvy_pixel_ray(camera, pixel);
    hit nearest = {NO_PART, 0, {0, 0, 0}};
    for (int i = 0; i < SOUP_SIZE; i++, corners += 3) {
        pvy_vec3 normal = pvy_unit(
            pvy_cross(pvy_subtract(corners[1], corners[0]), pvy_subtract(corners[2], corners[0])));
        double facing = pvy_dot(normal, ray.direction);
        pvy_vec3 at =
            pvy_add_scaled(ray.origin, ray.direction,
                           pvy_dot(normal, pvy_subtract(corners[0], ray.origin)) / facing);
        double depth = pvy_depth_of(camera, at);
        bool inside =
            depth > camera->lens.near_plane && (nearest.id == NO_PART || depth < nearest.depth);
        for (int edge = 0; inside && edge < 3; edge++) {
            pvy_vec3 side = pvy_subtract(corners[(edge + 1) % 3], corners[edge]);
            inside = pvy_dot(pvy_cross(side, pvy_subtract(at, corners[edge])), normal) >= 0;
        }
        nearest = inside ? (hit){i, depth, pvy_scale(normal, facing > 0 ? -1 : 1)} : nearest;
    }
    return nearest;
}

// Half the cameras stand among the triangles, so that some cross the near plane.
TEST(each_pixel_has_what_the_ray_through_its_center_hits) {
    enum { WIDTH = 50, HEIGHT = 37 };
    int covered = 0;
    int wrong = 0;
    for (int trial = 0; trial < 30; trial++) {
        double scale = trial % 5 ? random_scale() : 5;
        pvy_vec3 center = trial % 5 ? pvy_xyz(0, 0, 0) : pvy_xyz(9.1e6, 8.3e6, 200);
        pvy_vec3 corners[3 * SOUP_SIZE];
        struct model model = make_soup(scale, center, corners);
        pvy_camera camera = random_camera(scale / 2);
        camera.eye = pvy_add(camera.eye, center);
        pvy_set_viewport(&camera, WIDTH, HEIGHT);
        assert_false(trial % 2 && pvy_fit_box(&camera, model.drawn.box, NULL));
        assert_false(pvy_fit_planes_to_box(&camera, model.drawn.box));
        render_buffers buffers = draw_planes(&model, &camera, EVERY_OUTPUT - trial / 2 % 2,
                                             (render_settings){.threads = 2});
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int row = i / WIDTH;
            hit wanted = cast_ray(&camera, pvy_xy(i % WIDTH + 0.5, row + 0.5), corners);
            hit found = hit_at(&buffers, i);
            covered += wanted.id != NO_PART;
            wrong += found.id != wanted.id;
            if (found.id == wanted.id) {
                assert_near(found.depth, wanted.depth, 2e-7 * (fabs(wanted.depth) + scale));
                assert_point(found.normal, wanted.normal, 1e-6);
            }
        }
        render_buffers_free(&buffers);
        model_free(&model);
    }
    assert_true(covered > 10000);
    assert_in_range(wrong, 0, 3); // A centre within rounding of an edge.
}

// A pixel is a unit, and the origin is the picture's bottom left.
static pvy_camera flat_camera(int side) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, side, side);
    pvy_set_orthographic(&camera, side);
    camera.eye = pvy_xyz(side / 2.0, side / 2.0, 100);
    return camera;
}

// Every vertex and many edges lie on centres, and small triangles meet large ones.
TEST(a_sheet_of_triangles_has_no_cracks) {
    static const double lines[] = {-1.5, 0.5, 1.5, 2.5, 9.5, 11.5, 12.5, 20.5, 33.5};
    FILE *file = fopen("sheet.obj", "w");
    for (size_t i = 0; i < 64; i++) {
        for (size_t corner = 0; corner < 4; corner++) {
            double x = lines[i % 8 + (corner + 1) / 2 % 2];
            fprintf(file, "v %g %g %g\n", x, lines[i / 8 + corner / 2], x / 4);
        }
        fputs("f -4 -3 -2 -1\n", file);
    }
    fclose(file);
    struct model model = load_file("sheet.obj");
    pvy_camera camera = flat_camera(32);
    render_buffers buffers = draw_planes(&model, &camera, EVERY_OUTPUT, (render_settings){0});
    for (int i = 0; i < 32 * 32; i++) {
        assert_near(hit_at(&buffers, i).depth, 100 - (i % 32 + 0.5) / 4, 0);
    }
    render_buffers_free(&buffers);
    model_free(&model);
}

TEST(points_and_lines_have_their_own_depth_and_vertex_normals_are_blended) {
    struct model model =
        load_text("mixed.obj",
                  "o dot\nv 4.2 27.4 7\np 1\no wire\nv 0 20.6 0\nv 32 20.6 8\nl 2 3\n"
                  "o face\nv 0 0 0\nv 31 0 0\nv 0 16 0\nvn -1 0 -1\nvn 1 0 -1\nf 4//1 5//2 6//1\n");
    pvy_camera camera = flat_camera(32);
    render_buffers buffers = draw_planes(&model, &camera, EVERY_OUTPUT, (render_settings){0});
    const int pixels[] = {4 * 32 + 4, 11 * 32 + 9, 30 * 32 + 15, 4 * 32 + 6, 12 * 32 + 9};
    const hit wanted[] = {{0, 93, {0, 0, 0}},
                          {1, 100 - 9.5 / 4, {0, 0, 0}},
                          {2, 100, {0, 0, 1}},
                          {NO_PART, 0, {0, 0, 0}},
                          {NO_PART, 0, {0, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        assert_int_equal(hit_at(&buffers, pixels[i]).id, wanted[i].id);
        assert_near(hit_at(&buffers, pixels[i]).depth, wanted[i].depth, 1e-5);
        assert_point(hit_at(&buffers, pixels[i]).normal, wanted[i].normal, 1e-6);
    }
    render_buffers_free(&buffers);
    model_free(&model);
}

TEST(holes_in_a_texture_have_no_depth_and_a_tinted_pane_has) {
    write_quarters("base.png",
                   (rgba8[]){{9, 9, 9, 255}, {9, 9, 9, 80}, {9, 9, 9, 10}, {9, 9, 9, 0}});
    write_text("square.mtl", "newmtl a\nmap_Kd base.png\nmap_d base.png\n");
    struct model model = load_text(
        "square.obj", "mtllib square.mtl\nusemtl a\nv 0 0 0\nv 32 0 0\nv 32 32 0\nv 0 32 0\n"
                      "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    struct material *material = &model.scene.asset.materials.items[1];
    material->texture_bits = 1 << BASE_TEXTURE;
    material->cutoff = 0.5F;
    pvy_camera camera = flat_camera(32);
    for (alpha_mode mode = ALPHA_OPAQUE; mode <= ALPHA_BLEND; mode++) {
        static const int solid_quarters[] = {
            [ALPHA_OPAQUE] = 4, [ALPHA_MASK] = 1, [ALPHA_BLEND] = 2};
        material->alpha = mode;
        render_buffers buffers = draw_planes(&model, &camera, EVERY_OUTPUT, (render_settings){0});
        for (int i = 0; i < 4; i++) {
            assert_near(hit_at(&buffers, (8 + i / 2 * 16) * 32 + 8 + i % 2 * 16).depth,
                        i < solid_quarters[mode] ? 100 : 0, 0);
        }
        render_buffers_free(&buffers);
    }
    model_free(&model);
}

TEST(no_plane_depends_on_the_others_or_on_the_threads_or_the_kernels) {
    write_globe_obj("globe.obj", 110, "");
    struct model model = load_file("globe.obj");
    pvy_camera camera = random_camera(1);
    pvy_set_viewport(&camera, 131, 97);
    pvy_fit_box(&camera, model.drawn.box, NULL);
    render_buffers all =
        draw_planes(&model, &camera, EVERY_OUTPUT, (render_settings){.threads = 3});
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        render_buffers one =
            draw_planes(&model, &camera, 1U << kind, (render_settings){.portable = true});
        assert_false(render_buffers_are_blank(&one, (rgba8){0}));
        assert_memory_equal(one.planes[kind], all.planes[kind], output_pixel_size(kind) * 131 * 97);
        render_buffers_free(&one);
    }
    render_buffers_free(&all);
    model_free(&model);
}

RUN_TESTS(CASE(each_pixel_has_what_the_ray_through_its_center_hits),
          CASE(a_sheet_of_triangles_has_no_cracks),
          CASE(points_and_lines_have_their_own_depth_and_vertex_normals_are_blended),
          CASE(holes_in_a_texture_have_no_depth_and_a_tinted_pane_has),
          CASE(no_plane_depends_on_the_others_or_on_the_threads_or_the_kernels))
