// The colours of a mesh's faults, in the real window.
#include "support/desktop.h"
#include "support/samples.h"
#include "support/testing.h"

typedef struct fault_pixels {
    int open, non_manifold, back;
} fault_pixels;

// Above the gizmo, whose axes have such colours.
static fault_pixels count_fault_pixels(void) {
    picture image = take_screenshot();
    fault_pixels count = {0};
    for (int i = 0; i < SCREEN_WIDTH * (SCREEN_HEIGHT - 110); i++) {
        rgba8 color = image.pixels[i];
        count.open += color.r > 240 && color.g < 60 && color.b < 50;
        count.non_manifold += color.b > 240 && color.r < 50;
        count.back += color.r > 3 * color.g + 60 && color.b > 2 * color.g + 50;
    }
    free(image.pixels);
    return count;
}

TEST(a_key_shows_open_edges_and_back_faces) {
    char lidless[] = BOX_OBJ;
    *strstr(lidless, "f 5 6 7 8") = '#';
    write_text("open.obj", lidless);
    open_viewer("open.obj");
    fault_pixels count = count_fault_pixels();
    assert_int_equal(count.open + count.non_manifold + count.back, 0);
    drive("key w");
    count = count_fault_pixels();
    assert_true(count.open > 1000 && count.non_manifold == 0 && count.back > 20000);
    close_viewer();
}

TEST(a_closed_mesh_shows_none_even_if_cut_and_a_fin_shows_its_root) {
    write_text("box.obj", BOX_OBJ);
    open_viewer("box.obj --section x");
    drive("key w");
    fault_pixels count = count_fault_pixels();
    assert_true(count.non_manifold == 0 && count.back == 0);
    write_text("fin.obj", BOX_OBJ "v 4 0 2\nf 6 9 7\n");
    open_viewer("fin.obj");
    drive("key w");
    assert_true(count_fault_pixels().non_manifold > 200);
    close_viewer();
}

RUN_TESTS(CASE(a_key_shows_open_edges_and_back_faces),
          CASE(a_closed_mesh_shows_none_even_if_cut_and_a_fin_shows_its_root))
