// A small editor with four viewports. This file is its window and its input; see views.c for the
// cameras.
#include "drawing.h"
#include "views.h"

#include <GLFW/glfw3.h>

static const char title[] = "Click selects, F zooms to it, Shift+drag zooms to a rectangle, "
                            "T follows the cart, 5 switches projection, arrows orbit";

static editor app;
static pvy_vec2 view_size;
static pvy_vec2 pointer;     // In the active view.
static pvy_vec2 band_corner; // Where the rectangle began.
static bool banding;
static int buttons_down;

static void on_move(GLFWwindow *window, double x, double y) {
    (void)window;
    if (buttons_down == 0) {
        app.active = (x < view_size.x ? 0 : 1) + (y < view_size.y ? 0 : 2);
    }
    pointer = pvy_xy(app.active % 2 ? x - view_size.x : x, app.active < 2 ? y : y - view_size.y);
    send_event(&app, pvy_make_event(PVY_EVENT_MOVE, glfwGetTime(), pointer));
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)window;
    const pvy_source sources[] = {PVY_LEFT_BUTTON, PVY_RIGHT_BUTTON, PVY_MIDDLE_BUTTON};
    bool down = action == GLFW_PRESS;
    bool left = button == GLFW_MOUSE_BUTTON_LEFT;
    buttons_down = down ? buttons_down | 1 << button : buttons_down & ~(1 << button);
    if (left && down && (modifiers & GLFW_MOD_SHIFT)) {
        banding = true;
        band_corner = pointer;
    } else if (left && banding) {
        banding = false;
        zoom_to_rectangle(&app, glfwGetTime(), band_corner, pointer);
    } else {
        pvy_event event =
            pvy_make_event(down ? PVY_EVENT_PRESS : PVY_EVENT_RELEASE, glfwGetTime(), pointer);
        event.source = button < 3 ? sources[button] : PVY_SOURCE_NONE;
        event.modifiers = (uint32_t)modifiers; // GLFW has the same bits as pivotry.
        send_event(&app, event);
    }
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    (void)window;
    pvy_event event = pvy_make_event(PVY_EVENT_WHEEL, glfwGetTime(), pointer);
    event.delta = pvy_xy(x, y);
    send_event(&app, event);
}

static void on_key(GLFWwindow *window, int key, int scan_code, int action, int modifiers) {
    (void)window, (void)scan_code, (void)modifiers;
    double time = glfwGetTime();
    pvy_vec2 turn = {15.0 * ((key == GLFW_KEY_RIGHT) - (key == GLFW_KEY_LEFT)),
                     15.0 * ((key == GLFW_KEY_UP) - (key == GLFW_KEY_DOWN))};
    if (action != GLFW_PRESS) {
        return;
    }
    if (key == GLFW_KEY_F) {
        zoom_to_selection(&app, time);
    } else if (key == GLFW_KEY_T) {
        toggle_following(&app, time);
    } else if (key == GLFW_KEY_5) {
        switch_projection(&app, time);
    } else {
        orbit_by(&app, time, turn);
    }
}

static void on_resize(GLFWwindow *window, int width, int height) {
    (void)window;
    view_size = pvy_xy(width / 2.0, height / 2.0);
    resize_views(&app, glfwGetTime(), view_size);
}

static void draw(GLFWwindow *window) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glClearColor(0.15F, 0.16F, 0.18F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int view = 0; view < VIEW_COUNT; view++) {
        const pvy_camera *camera = pvy_controller_camera(&app.views[view]);
        glViewport(view % 2 ? width / 2 : 0, view < 2 ? height / 2 : 0, width / 2, height / 2);
        draw_scene(&app.yard, camera);
        draw_rectangle(camera, pvy_xy(0.5, 0.5), pvy_xy(view_size.x - 0.5, view_size.y - 0.5),
                       pvy_scale(pvy_xyz(1, 1, 1), view == app.active ? 0.7 : 0.05));
        if (banding && view == app.active) {
            draw_rectangle(camera, band_corner, pointer, pvy_xyz(1, 1, 1));
        }
    }
    glfwSwapBuffers(window);
}

int main(void) {
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(1280, 800, title, NULL, NULL) : NULL;
    if (!window) {
        return 1;
    }
    view_size = pvy_xy(640, 400);
    start_editor(&app, glfwGetTime(), view_size);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetKeyCallback(window, on_key);
    glfwSetWindowSizeCallback(window, on_resize);
    while (!glfwWindowShouldClose(window)) {
        glfwPollEvents();
        update_editor(&app, glfwGetTime());
        draw(window);
    }
    glfwTerminate();
    return 0;
}
