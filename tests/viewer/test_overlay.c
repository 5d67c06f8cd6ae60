// The layout of the caption, the badges and the help, with no window.
#include "viewer/harness.h"
#include "viewer/overlay/elements.h"
#include "viewer/overlay/overlay.h"

static overlay_geometry geometry;

static void resize(double width, double height) {
    send((window_event){.kind = EVENT_RESIZE, .size = {width, height}, .scale = 1});
    settle();
}

static void clear_geometry(void) {
    geometry.letters = geometry.letters ? geometry.letters : font_open();
    geometry.vertices.count = 0;
}

// The vertices of that colour within a part of the window.
static size_t count_vertices(rgba8 color, area place) {
    size_t count = 0;
    for (size_t i = 0; i < geometry.vertices.count; i++) {
        const overlay_vertex *vertex = &geometry.vertices.items[i];
        pvy_vec2 at = {(double)vertex->x - place.x, (double)vertex->y - place.y};
        count += memcmp(&vertex->color, &color, sizeof color) == 0 && at.x >= 0 && at.y >= 0 &&
                 at.x <= place.width && at.y <= place.height;
    }
    return count;
}

static size_t count_in_overlay(rgba8 color, area place) {
    clear_geometry();
    build_overlay(&geometry, &app, viewer_camera(&app));
    return count_vertices(color, place);
}

static size_t count_in_caption(void) {
    clear_geometry();
    overlay_caption(&geometry, &app, viewer_camera(&app));
    return count_vertices(dim_color, viewer_free_area(&app)) +
           count_vertices(bright_color, viewer_free_area(&app));
}

TEST(the_caption_keeps_every_letter_between_open_panels) {
    write_text("mounting_bracket.obj", BOX_OBJ);
    START("mounting_bracket.obj");
    type('l');
    size_t whole = count_in_caption();
    resize(1100, 720);
    type('i');
    type('h');
    assert_true(viewer_panels(&app).left > 0 && viewer_panels(&app).right > 0 && whole > 0);
    assert_int_equal(count_in_caption(), whole);
}

TEST(a_warning_leaves_a_badge_until_it_is_mended) {
    const area corner = {0, 0, 200, 44};
    write_text("red.obj", "mtllib red.mtl\nusemtl a\n" BOX_OBJ);
    START("red.obj");
    settle();
    assert_string_equal(app.notice, "");
    assert_true(count_in_overlay(error_color, corner) > 0);
    start_on_box();
    assert_int_equal(count_in_overlay(error_color, corner), 0);
    record_failure(&app.bad_default, "line 2: unknown option");
    assert_true(count_in_overlay(error_color, corner) > 0);
}

TEST(a_corner_points_to_the_help) {
    start_on_box();
    assert_true(count_in_overlay(dim_color, (area){1280 - 200, 0, 200, 44}) > 0);
}

TEST(all_of_the_help_is_in_view_and_legible) {
    const pvy_vec2 sizes[] = {{1280, 800}, {1100, 720}, {640, 480}};
    start_on_box();
    type('h');
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        resize(sizes[i].x, sizes[i].y);
        clear_geometry();
        assert_in_range(overlay_help(&geometry, &app), 12, TEXT_SIZE);
        assert_int_equal(count_vertices(dim_color, (area){0, 0, sizes[i].x, sizes[i].y}),
                         count_vertices(dim_color, (area){-1e4, -1e4, 2e4, 2e4}));
    }
}

// Fontconfig keeps memory until the process ends, and the sanitizer would call that a leak.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

RUN_TESTS(CASE(the_caption_keeps_every_letter_between_open_panels),
          CASE(a_warning_leaves_a_badge_until_it_is_mended), CASE(a_corner_points_to_the_help),
          CASE(all_of_the_help_is_in_view_and_legible))
