#include "camera/random.h"
#include "render/render.h"
#include "support/samples.h"
#include "support/testing.h"

static picture draw(const struct model *model, const pvy_camera *camera) {
    return draw_with(
        model, camera,
        (render_settings){.look = {.outlines = EFFECT_OFF, .occlusion = EFFECT_OFF}, .threads = 2});
}

// A pixel is a unit, and the origin is the picture's bottom left.
static pvy_camera flat_camera(int side) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, side, side);
    pvy_set_orthographic(&camera, side);
    camera.eye = pvy_xyz(side / 2.0, side / 2.0, 100);
    return camera;
}

enum { SOUP_SIZE = 7 };

// The triangles' colours are the seven mixtures of full red, green and blue.
static struct model make_soup(double scale, pvy_vec3 center, pvy_vec3 corners[3 * SOUP_SIZE]) {
    FILE *file = fopen("soup.obj", "w");
    for (int i = 0; i < 3 * SOUP_SIZE; i++) {
        corners[i] = pvy_add_scaled(center, random_point(), scale);
        int mixture = i / 3 + 1;
        fprintf(file, "v %.17g %.17g %.17g %d %d %d\n%s", corners[i].x, corners[i].y, corners[i].z,
                mixture & 1, mixture >> 1 & 1, mixture >> 2, i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    fclose(file);
    struct model model = load_file("soup.obj");
    remove("soup.obj");
    return model;
}

// The mixture of the nearest triangle on the ray, or 0.
static int cast_ray(pvy_ray ray, const pvy_vec3 *corners) {
    int mixture = 0;
    double nearest = INFINITY;
    for (int i = 0; i < SOUP_SIZE; i++, corners += 3) {
        pvy_vec3 normal =
            pvy_cross(pvy_subtract(corners[1], corners[0]), pvy_subtract(corners[2], corners[0]));
        double along =
            pvy_dot(normal, pvy_subtract(corners[0], ray.origin)) / pvy_dot(normal, ray.direction);
        pvy_vec3 hit = pvy_add_scaled(ray.origin, ray.direction, along);
        bool inside = along > 0 && along < nearest;
        for (int edge = 0; edge < 3; edge++) {
            pvy_vec3 side = pvy_subtract(corners[(edge + 1) % 3], corners[edge]);
            inside &= pvy_dot(pvy_cross(side, pvy_subtract(hit, corners[edge])), normal) >= 0;
        }
        mixture = inside ? i + 1 : mixture;
        nearest = inside ? along : nearest;
    }
    return mixture;
}

static int mixture_of(rgba8 color) {
    int most = color.r > color.g ? color.r : color.g;
    most = most > color.b ? most : color.b;
    return color.a < 255 ? -color.a
                         : (color.r == most) | (color.g == most) << 1 | (color.b == most) << 2;
}

// Half the cameras stand among the triangles, so that some cross the near plane.
TEST(pixels_show_what_their_rays_hit) {
    int covered = 0;
    int wrong = 0;
    for (int trial = 0; trial < 60; trial++) {
        double scale = trial % 5 ? random_scale() : 5;
        pvy_vec3 center = trial % 5 ? pvy_xyz(0, 0, 0) : pvy_xyz(9.1e6, 8.3e6, 200);
        pvy_vec3 corners[3 * SOUP_SIZE];
        struct model model = make_soup(scale, center, corners);
        pvy_camera camera = random_camera(scale / 2);
        camera.eye = pvy_add(camera.eye, center);
        pvy_set_viewport(&camera, 90, 70);
        assert_false(trial % 2 ? pvy_fit_box(&camera, model.drawn.box, NULL)
                               : pvy_fit_planes_to_box(&camera, model.drawn.box));
        picture image = draw(&model, &camera);
        for (int i = 0; i < 90 * 70; i++) {
            int x = i % 90;
            int y = i / 90;
            int hit = cast_ray(pvy_pixel_ray(&camera, pvy_xy(x + 0.5, y + 0.5)), corners);
            bool plain = true;
            for (int corner = 0; corner < 4; corner++) {
                plain &= hit == cast_ray(pvy_pixel_ray(&camera,
                                                       pvy_xy(x + (corner & 1), y + (corner >> 1))),
                                         corners);
            }
            covered += plain && hit ? 1 : 0;
            wrong += plain && hit != mixture_of(pixel_at(&image, x, y)) ? 1 : 0;
        }
        free(image.pixels);
        model_free(&model);
    }
    // The tip of a triangle can slip between a pixel's five rays.
    assert_true(covered > 50000);
    assert_in_range(wrong, 0, covered / 200);
}

static struct model make_ball(int rings) {
    FILE *file = fopen("ball.obj", "w");
    for (int i = 0; i < (rings + 1) * rings; i++) {
        int ring = i / rings;
        double down = PVY_PI * ring / rings;
        double around = 2 * PVY_PI * (i % rings) / rings;
        double radius = ring % rings ? sin(down) * random_between(0.9, 1) : 0;
        fprintf(file, "v %.9g %.9g %.9g %.2f 0.5 0\n", radius * cos(around), cos(down),
                radius * sin(around), random_fraction());
        int next = i - i % rings + (i + 1) % rings;
        if (ring > 0) {
            fprintf(file, "f %d %d %d %d\n", i + 1, next + 1, next + 1 - rings, i + 1 - rings);
        }
    }
    fputs(rings < 15 ? "" : "l 1 50 200\np 7 90\n", file);
    fclose(file);
    return load_file("ball.obj");
}

// In the coarsest balls, long edges lie between a triangle that is clipped and one that is not.
TEST(from_inside_a_closed_surface_no_sample_is_missed) {
    for (int trial = 0; trial < 32; trial++) {
        struct model model = make_ball((int[]){120, 15, 15, 8}[trial % 4]);
        pvy_camera camera = pvy_default_camera();
        pvy_set_viewport(&camera, trial % 4 == 3 ? 3001 : 301, 203);
        pvy_set_perspective(&camera, pvy_radians(trial % 3 ? 150 : 0.05));
        camera.eye = pvy_scale(random_point(), 0.45);
        camera.orientation = random_rotation();
        picture image = draw(&model, &camera);
        for (int i = 0; i < image.width * image.height; i++) {
            assert_int_equal(image.pixels[i].a, 255);
        }
        free(image.pixels);
        model_free(&model);
    }
}

TEST(threads_and_vector_code_change_no_byte) {
    struct model model = make_ball(150);
    for (int trial = 0; trial < 4; trial++) {
        pvy_camera camera = random_camera(0.5);
        pvy_set_viewport(&camera, 333, 217);
        assert_false(trial % 2 && pvy_fit_box(&camera, model.drawn.box, NULL));
        picture plain =
            draw_with(&model, &camera, (render_settings){.threads = 1, .portable = true});
        picture quick = draw_with(&model, &camera, (render_settings){.threads = 1 + 2 * trial});
        assert_memory_equal(plain.pixels, quick.pixels, sizeof(rgba8) * 333 * 217);
        free(plain.pixels);
        free(quick.pixels);
    }
    model_free(&model);
}

// With no colours, a large submesh is shaded eight triangles at a time.
TEST(a_matcap_gives_the_same_picture) {
    struct model model = make_ball(150);
    struct mesh *mesh = model.scene.asset.meshes.items;
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, 333, 217);
    pvy_fit_box(&camera, model.drawn.box, NULL);
    memset(mesh->colors.items, 0, mesh->colors.count * sizeof(rgba8));
    picture singly = draw(&model, &camera);
    mesh->colors.count = 0;
    picture looked_up = draw(&model, &camera);
    picture quick = draw_with(&model, &camera, (render_settings){.threads = 2});
    picture portable =
        draw_with(&model, &camera, (render_settings){.threads = 1, .portable = true});
    assert_memory_equal(quick.pixels, portable.pixels, sizeof(rgba8) * 333 * 217);
    for (int i = 0; i < 333 * 217; i++) {
        // The fewer samples a pixel has, the less they filter the matcap.
        assert_color(looked_up.pixels[i], singly.pixels[i], singly.pixels[i].a == 255 ? 2 : 8);
    }
    free(singly.pixels);
    free(looked_up.pixels);
    free(quick.pixels);
    free(portable.pixels);
    model_free(&model);
}

// Triangles of a pixel or two are drawn by one kernel, and the longer ones at the poles by another.
TEST(small_triangles_leave_no_cracks_among_large_ones) {
    struct model model = make_ball(150);
    for (int side = 30; side < 300; side += 37) {
        pvy_camera camera = flat_camera(side);
        camera.eye = pvy_xyz(0, 0, 0);
        camera.orientation = random_rotation();
        pvy_set_perspective(&camera, pvy_radians(100));
        picture image = draw(&model, &camera);
        for (int i = 0; i < side * side; i++) {
            assert_int_equal(image.pixels[i].a, 255);
        }
        free(image.pixels);
    }
    model_free(&model);
}

static double covered_area(const char *text) {
    struct model model = load_text("flat.obj", text);
    pvy_camera camera = flat_camera(256);
    picture image = draw(&model, &camera);
    double area = 0;
    for (int i = 0; i < 256 * 256; i++) {
        area += image.pixels[i].a / 255.0;
    }
    free(image.pixels);
    model_free(&model);
    return area;
}

TEST(alpha_adds_up_to_the_area_covered) {
    assert_near(covered_area("v 10 20 0\nv 210 50 0\nv 40 230 0\nf 1 2 3\n"),
                (200 * 210 - 30 * 30) / 2.0, 5);
    assert_near(covered_area("v 3 5 0\nv 250 201 0\nv 250 201.5 0\nf 1 2 3\n"), 247 * 0.5 / 2, 3);
    assert_near(covered_area("v 20 30 0\nv 140 190 0\nl 1 2\n"), (200 + 1.25) * 1.25, 5);
    assert_near(covered_area("v 77.3 15.8 0\n"), PVY_PI * 2 * 2, 1);
}

TEST(edges_are_clean_and_mixed_as_light) {
    struct model model =
        load_text("half.obj", "v 0 0 0\nv 8.5 0 0\nv 8.5 16 0\nv 0 16 0\nf 1 2 3 4\n");
    pvy_camera camera = flat_camera(16);
    picture clear = draw(&model, &camera);
    rgba8 inside = pixel_at(&clear, 4, 8);
    assert_color(pixel_at(&clear, 8, 8), (rgba8){inside.r, inside.g, inside.b, 128}, 0);
    assert_color(pixel_at(&clear, 9, 8), (rgba8){0}, 0);

    picture black = draw_with(
        &model, &camera,
        (render_settings){.look = {.outlines = EFFECT_OFF}, .background = {0, 0, 0, 255}});
    double light = pow((inside.g / 255.0 + 0.055) / 1.055, 2.4) / 2;
    assert_near(pixel_at(&black, 8, 8).g, 255 * (1.055 * pow(light, 1 / 2.4) - 0.055), 1);
    free(clear.pixels);
    free(black.pixels);
    model_free(&model);
}

TEST(both_sides_are_lit_alike_and_a_line_shows_on_its_face) {
    struct model model =
        load_text("sides.obj", "v 0 0 0\nv 16 0 0\nv 16 16 0\nv 0 16 0\nv 0 8.5 0\nv 16 8.5 0\n"
                               "f 1 2 3\nf 1 4 3\nl 5 6\n");
    pvy_camera camera = flat_camera(16);
    picture image = draw(&model, &camera);
    assert_color(pixel_at(&image, 2, 2), pixel_at(&image, 13, 13), 0);
    assert_true(pixel_at(&image, 2, 2).g > 150);
    assert_true(pixel_at(&image, 3, 7).g < 120);
    free(image.pixels);
    model_free(&model);
}

TEST(the_faces_of_a_box_each_have_one_shade_of_their_own) {
    struct model model = load_text("box.obj", BOX_OBJ);
    pvy_camera camera = pvy_default_camera();
    pvy_set_view(&camera, pvy_radians(30), pvy_radians(25));
    pvy_fit_box(&camera, model.drawn.box, NULL);
    picture image = draw(&model, &camera);
    const pvy_vec3 spots[] = {{0, 2, 0}, {2, 2, -2}, {0, 1, 1}, {2, -1, 1}, {3, 1, 0}, {3, -1, -2}};
    int shades[6];
    for (int i = 0; i < 6; i++) {
        pvy_vec2 pixel;
        pvy_project(&camera, spots[i], &pixel);
        shades[i] = pixel_at(&image, (int)pixel.x, (int)pixel.y).g;
    }
    assert_true(shades[0] == shades[1] && shades[2] == shades[3] && shades[4] == shades[5]);
    assert_true(shades[0] > shades[2] + 20 && shades[2] > shades[4] + 20);
    free(image.pixels);
    model_free(&model);
}

RUN_TESTS(CASE(pixels_show_what_their_rays_hit),
          CASE(from_inside_a_closed_surface_no_sample_is_missed),
          CASE(threads_and_vector_code_change_no_byte), CASE(a_matcap_gives_the_same_picture),
          CASE(small_triangles_leave_no_cracks_among_large_ones),
          CASE(alpha_adds_up_to_the_area_covered), CASE(edges_are_clean_and_mixed_as_light),
          CASE(both_sides_are_lit_alike_and_a_line_shows_on_its_face),
          CASE(the_faces_of_a_box_each_have_one_shade_of_their_own))
