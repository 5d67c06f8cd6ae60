// The controller in a GLFW window. Left orbits, right pans and the wheel zooms.
#include "coil.h"

#include <GLFW/glfw3.h>

static pvy_controller controller;

static pvy_event event_now(GLFWwindow *window, pvy_event_kind kind) {
    pvy_vec2 pixel;
    glfwGetCursorPos(window, &pixel.x, &pixel.y);
    return pvy_make_event(kind, glfwGetTime(), pixel);
}

static void on_move(GLFWwindow *window, double x, double y) {
    (void)window;
    pvy_controller_event(&controller, pvy_make_event(PVY_EVENT_MOVE, glfwGetTime(), pvy_xy(x, y)));
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    const pvy_source sources[] = {PVY_LEFT_BUTTON, PVY_RIGHT_BUTTON, PVY_MIDDLE_BUTTON};
    pvy_event event = event_now(window, action == GLFW_PRESS ? PVY_EVENT_PRESS : PVY_EVENT_RELEASE);
    event.source = button < 3 ? sources[button] : PVY_SOURCE_NONE;
    event.modifiers = (uint32_t)modifiers; // GLFW has the same bits as pivotry.
    pvy_controller_event(&controller, event);
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    pvy_event event = event_now(window, PVY_EVENT_WHEEL);
    event.delta = pvy_xy(x, y);
    pvy_controller_event(&controller, event);
}

static void on_resize(GLFWwindow *window, int width, int height) {
    pvy_controller_set_viewport(&controller, glfwGetTime(), width, height);
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
}

static void draw(const pvy_camera *camera, const pvy_point_set *coil) {
    glClear(GL_COLOR_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixd(pvy_projection_matrix(camera, PVY_CLIP_OPENGL, PVY_DEPTH_STANDARD).m);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixd(pvy_view_matrix(camera).m);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, coil->data);
    glDrawArrays(GL_LINE_STRIP, 0, COIL_POINTS);
}

int main(void) {
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(800, 600, "pivotry", NULL, NULL) : NULL;
    if (!window) {
        return 1;
    }
    static float points[COIL_POINTS][3];
    pvy_point_set coil = make_coil(points);
    start_on_coil(&controller, &coil, points, PVY_FIT_TIGHT);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetWindowSizeCallback(window, on_resize);
    on_resize(window, 800, 600);
    while (!glfwWindowShouldClose(window)) {
        bool moving = pvy_controller_update(&controller, glfwGetTime());
        draw(pvy_controller_camera(&controller), &coil);
        glfwSwapBuffers(window);
        (moving ? glfwPollEvents : glfwWaitEvents)();
    }
    glfwTerminate();
    return 0;
}
