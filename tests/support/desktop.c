#include "support/desktop.h"

#include "base/bytes.h"
#include "support/programs.h"
#include "support/testing.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 25000, QUIET_POLLS = 10, MOST_POLLS = 2400 };

static pid_t server, viewer;

static void stop(pid_t *process) {
    if (*process) {
        kill(*process, SIGTERM);
        wait_for_exit(*process);
        *process = 0;
    }
}

// The server names its display once it is ready.
static void start_server(void) {
    char command[256];
    snprintf(command, sizeof command,
             "exec Xvfb -displayfd 3 -screen 0 %dx%dx24 -fbdir . -nocursor -noreset -nolisten tcp "
             "3>>display 2>xvfb.log",
             SCREEN_WIDTH, SCREEN_HEIGHT);
    write_text("display", "");
    server = start_shell(command);
    for (int poll = 0; poll < MOST_POLLS; poll++) {
        char *text = read_bytes("display", NULL);
        bool ready = strchr(text, '\n') != NULL;
        snprintf(command, sizeof command, ":%ld", strtol(text, NULL, 10));
        free(text);
        if (ready) {
            setenv("DISPLAY", command, 1);
            unsetenv("WAYLAND_DISPLAY");
            return;
        }
        usleep(POLL_MICROSECONDS);
    }
    fail_msg("Xvfb did not start");
}

// The server keeps its screen in an XWD file, whose last bytes are the pixels.
picture take_screenshot(void) {
    size_t size = 0;
    char *bytes = read_bytes("Xvfb_screen0", &size);
    size_t count = (size_t)SCREEN_WIDTH * SCREEN_HEIGHT;
    picture image = {SCREEN_WIDTH, SCREEN_HEIGHT, calloc(count, sizeof(rgba8))};
    const uint8_t *stored = (const uint8_t *)bytes + size - 4 * count;
    for (size_t i = 0; i < count; i++, stored += 4) {
        image.pixels[i] = (rgba8){stored[2], stored[1], stored[0], 255};
    }
    free(bytes);
    return image;
}

static int color_gap(rgba8 a, rgba8 b) {
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

enum { BLOCK = 4, NOTICE = 44, CAPTION = 60 /* of two lines */, GIZMO = 104 };

// The sum of the channels' differences, between the means of a block in two pictures.
static double block_gap(const picture *a, const picture *b, int left, int top) {
    linear_color sum = {0};
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        rgba8 first = pixel_at(a, left + i % BLOCK, top + i / BLOCK);
        rgba8 second = pixel_at(b, left + i % BLOCK, top + i / BLOCK);
        sum += (linear_color){first.r, first.g, first.b, 0} -
               (linear_color){second.r, second.g, second.b, 0};
    }
    return (fabsf(sum[0]) + fabsf(sum[1]) + fabsf(sum[2])) / (BLOCK * BLOCK);
}

// The greatest difference between two pixels that are side by side, in and around a block.
static int contrast_near(const picture *image, int left, int top) {
    int most = 0;
    for (int y = top - 1; y < top + BLOCK; y++) {
        for (int x = left > 0 ? left - 1 : 0; x < left + BLOCK && x + 1 < image->width; x++) {
            int across = color_gap(pixel_at(image, x, y), pixel_at(image, x + 1, y));
            int down = color_gap(pixel_at(image, x, y), pixel_at(image, x, y + 1));
            most = across > most ? across : most;
            most = down > most ? down : most;
        }
    }
    return most;
}

// The two have their samples in different places, so a block may differ by a little of the contrast
// that both show there. A thing that only one of them shows gets no such allowance.
int count_differences(const char *path) {
    picture shown = take_screenshot();
    picture drawn = load_png(path);
    assert_true(drawn.width == SCREEN_WIDTH && drawn.height == SCREEN_HEIGHT);
    int covered = 0;
    int different = 0;
    for (int y = NOTICE; y < SCREEN_HEIGHT - CAPTION; y += BLOCK) {
        for (int x = 0; x < SCREEN_WIDTH - (y < SCREEN_HEIGHT - GIZMO ? 0 : GIZMO); x += BLOCK) {
            double contrast = fmin(contrast_near(&drawn, x, y), contrast_near(&shown, x, y));
            covered += color_gap(pixel_at(&drawn, x, y), drawn.pixels[0]) > 0 ? 1 : 0;
            different += block_gap(&drawn, &shown, x, y) > 7 + 0.2 * contrast ? 1 : 0;
        }
    }
    free(shown.pixels);
    free(drawn.pixels);
    print_message("%d of %d blocks differ\n", different, covered);
    assert_true(covered > 1000);
    return different;
}

void assert_window_shows(const char *path) {
    assert_in_range(count_differences(path), 0, MOST_DIFFERENCES);
}

double viewer_seconds(void) {
    clockid_t clock = 0;
    struct timespec used;
    REQUIRE(clock_getcpuclockid(viewer, &clock) == 0 && clock_gettime(clock, &used) == 0,
            "the viewer has gone");
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static bool screen_is_black(void) {
    picture image = take_screenshot();
    rgba8 corner = pixel_at(&image, SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1);
    free(image.pixels);
    return corner.r + corner.g + corner.b == 0;
}

// At rest the viewer sleeps, so this is also the check that it uses no processor time then.
void wait_for_rest(void) {
    double before = viewer_seconds();
    for (int poll = 0, quiet = 0; quiet < QUIET_POLLS; poll++) {
        REQUIRE(poll < MOST_POLLS, "the viewer did not come to rest");
        usleep(POLL_MICROSECONDS);
        double now = viewer_seconds();
        quiet = now == before && !screen_is_black() ? quiet + 1 : 0;
        before = now;
    }
}

void start_desktop(void) {
    stop(&viewer);
    if (!server) {
        start_server();
    }
}

void open_viewer(const char *arguments) {
    start_desktop();
    remove("saved.json");
    // Mesa and Xlib keep memory until the process ends, and the sanitizer would call that a leak.
    char command[1024];
    snprintf(
        command, sizeof command,
        "ASAN_OPTIONS=detect_leaks=0 exec \"$pivotry\" --size %dx%d --save-camera saved.json %s",
        SCREEN_WIDTH, SCREEN_HEIGHT, arguments);
    viewer = start_shell(command);
    wait_for_rest();
}

void drive(const char *format, ...) {
    char steps[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(steps, sizeof steps, format, arguments);
    va_end(arguments);
    const outcome *result = run_shell("xdotool %s", steps);
    REQUIRE(result->status == 0, "xdotool %s: %s", steps, result->err);
    wait_for_rest();
}

pvy_camera close_viewer(void) {
    kill(viewer, SIGTERM);
    int status = wait_for_exit(viewer);
    viewer = 0;
    assert_int_equal(status, 0);
    return load_camera("saved.json");
}

int stop_desktop(void) {
    stop(&server);
    int status = wait_for_exit(viewer);
    viewer = 0;
    return status;
}
