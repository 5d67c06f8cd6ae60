#include "drawing.h"

#include <GLFW/glfw3.h>

static void set_color(pvy_vec3 color) {
    glColor3d(color.x, color.y, color.z);
}

static void draw_grid(void) {
    set_color(pvy_xyz(0.24, 0.26, 0.3));
    glBegin(GL_LINES);
    for (int line = -GRID_REACH; line <= GRID_REACH; line += 4) {
        glVertex3i(line, 0, -GRID_REACH);
        glVertex3i(line, 0, GRID_REACH);
        glVertex3i(-GRID_REACH, 0, line);
        glVertex3i(GRID_REACH, 0, line);
    }
    glEnd();
}

static void draw_box(pvy_box box, pvy_vec3 color) {
    static const int faces[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    static const double shades[3] = {0.6, 1, 0.8};
    glBegin(GL_QUADS);
    for (int face = 0; face < 6; face++) {
        set_color(pvy_scale(color, shades[face / 2]));
        for (int i = 0; i < 4; i++) {
            pvy_vec3 corner = pvy_box_corner(box, faces[face][i]);
            glVertex3d(corner.x, corner.y, corner.z);
        }
    }
    glEnd();
}

void draw_scene(const scene *yard, const pvy_camera *camera) {
    glEnable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixd(pvy_projection_matrix(camera, PVY_CLIP_OPENGL, PVY_DEPTH_STANDARD).m);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixd(pvy_view_matrix(camera).m);
    draw_grid();
    pvy_frustum frustum = pvy_camera_frustum(camera);
    for (int i = 0; i < BLOCK_COUNT; i++) {
        const block *each = &yard->blocks[i];
        if (pvy_frustum_test_box(&frustum, each->box) != PVY_OUTSIDE) {
            draw_box(each->box, i == yard->selected ? pvy_xyz(1, 0.72, 0.28) : each->color);
        }
    }
}

void draw_rectangle(const pvy_camera *camera, pvy_vec2 corner, pvy_vec2 opposite, pvy_vec3 color) {
    glDisable(GL_DEPTH_TEST);
    glLoadIdentity();
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, camera->width, camera->height, 0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    set_color(color);
    glBegin(GL_LINE_LOOP);
    glVertex2d(corner.x, corner.y);
    glVertex2d(opposite.x, corner.y);
    glVertex2d(opposite.x, opposite.y);
    glVertex2d(corner.x, opposite.y);
    glEnd();
}
