// The desktop's scale, in the real window.
#include "support/desktop.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

// Along the top edge, only the information panel is darker than the background.
static int panel_width(const char *resources) {
    write_text("box.obj", BOX_OBJ);
    start_desktop();
    assert_int_equal(run_shell("echo '%s' | xrdb -nocpp -load", resources)->status, 0);
    open_viewer("box.obj");
    drive("mousemove 9 9 key i");
    picture screen = take_screenshot();
    int width = 0;
    while (width < SCREEN_WIDTH && pixel_at(&screen, width, 1).g < 32) {
        width++;
    }
    free(screen.pixels);
    close_viewer();
    return width;
}

TEST(xft_dpi_sets_the_scale) {
    assert_near(panel_width("Xft.dpi: 120"), 1.25 * panel_width("Xft.dpi: 96"), 2);
}

RUN_TESTS(CASE(xft_dpi_sets_the_scale))
