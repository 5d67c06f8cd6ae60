// Writes the project's sample model, a gyroscope on a stand, as a PLY file on standard output.
#include "pivotry/vector.h"

#include <stdio.h>

enum { STEPS = 128, ROUND_STEPS = 24, MOST_BANDS = 512 };

// One straight segment of a part's profile, which is revolved about the part's Y axis.
typedef struct band {
    pvy_vec2 ends[2], normals[2]; // As (radius, height).
    pvy_quat turn;
    const char *color;
} band;

static band bands[MOST_BANDS];
static int band_count;

static void add_profile(const pvy_vec2 *points, int count, pvy_quat turn, const char *color) {
    for (int i = 1; i < count; i++) {
        pvy_vec2 normal = {points[i].y - points[i - 1].y, points[i - 1].x - points[i].x};
        bands[band_count++] = (band){{points[i - 1], points[i]}, {normal, normal}, turn, color};
    }
}

// A torus, or a sphere if the centre is on the axis.
static void add_round(pvy_vec2 center, double radius, pvy_quat turn, const char *color) {
    for (int i = 0; i < (center.x > 0 ? ROUND_STEPS : ROUND_STEPS / 2); i++) {
        band *added = &bands[band_count++];
        *added = (band){.turn = turn, .color = color};
        for (int end = 0; end < 2; end++) {
            double angle = 2 * PVY_PI * (i + end) / ROUND_STEPS;
            added->normals[end] = pvy_xy(sin(angle), -cos(angle));
            added->ends[end] =
                pvy_xy(center.x + radius * sin(angle), center.y - radius * cos(angle));
        }
    }
}

static void add_gyroscope(void) {
    const char *steel = "205 210 218";
    const char *brass = "240 178 70";
    const pvy_vec2 stand[] = {{0, -1.62},    {0.72, -1.62}, {0.72, -1.53}, {0.66, -1.48},
                              {0.16, -1.44}, {0.07, -1.34}, {0.07, -1.2}};
    const pvy_vec2 wheel[] = {{0, -0.12},   {0.13, -0.12}, {0.17, -0.03}, {0.56, -0.03},
                              {0.6, -0.1},  {0.76, -0.1},  {0.8, -0.06},  {0.8, 0.06},
                              {0.76, 0.1},  {0.6, 0.1},    {0.56, 0.03},  {0.17, 0.03},
                              {0.13, 0.12}, {0, 0.12}};
    const pvy_vec2 axle[] = {{0.035, -1}, {0.035, 1}};
    const pvy_vec2 pins[] = {{0.03, -1.2}, {0.03, -1}, {0.03, 1}, {0.03, 1.2}};
    pvy_quat on_edge = pvy_quat_about(pvy_xyz(1, 0, 0), PVY_PI / 2);
    pvy_quat on_side = pvy_quat_about(pvy_xyz(0, 0, 1), PVY_PI / 2);
    pvy_quat lean = pvy_quat_about(pvy_xyz(1, 0, 0), 0.6);
    add_profile(stand, 7, pvy_quat_about(pvy_xyz(0, 1, 0), 0), "70 78 92");
    add_round(pvy_xy(1.2, 0), 0.065, on_edge, "52 132 228");
    add_round(pvy_xy(1, 0), 0.055, pvy_quat_multiply(lean, on_edge), "232 92 70");
    add_profile(wheel, 14, lean, brass);
    add_profile(axle, 2, lean, steel);
    for (int side = 0; side < 2; side++) {
        add_profile(side ? &pins[2] : pins, 2, on_side, steel);
        add_round(pvy_xy(0, side ? 1.2 : -1.2), 0.1, on_side, steel);
        add_round(pvy_xy(0, side ? 1 : -1), 0.09, lean, steel);
    }
}

static pvy_vec3 swept(const band *piece, pvy_vec2 point, int step) {
    double angle = 2 * PVY_PI * step / STEPS;
    return pvy_rotate(piece->turn, pvy_xyz(point.x * sin(angle), point.y, point.x * cos(angle)));
}

int main(void) {
    add_gyroscope();
    printf("ply\nformat ascii 1.0\nelement vertex %d\n"
           "property float x\nproperty float y\nproperty float z\n"
           "property float nx\nproperty float ny\nproperty float nz\n"
           "property uchar red\nproperty uchar green\nproperty uchar blue\n"
           "element face %d\nproperty list uchar int vertex_indices\nend_header\n",
           2 * STEPS * band_count, STEPS * band_count);
    for (int i = 0; i < 2 * STEPS * band_count; i++) {
        const band *piece = &bands[i / (2 * STEPS)];
        pvy_vec3 p = swept(piece, piece->ends[i % 2], i / 2 % STEPS);
        pvy_vec3 n = pvy_unit(swept(piece, piece->normals[i % 2], i / 2 % STEPS));
        printf("%.5f %.5f %.5f %.3f %.3f %.3f %s\n", p.x, p.y, p.z, n.x, n.y, n.z, piece->color);
    }
    for (int i = 0; i < STEPS * band_count; i++) {
        int next = i - i % STEPS + (i + 1) % STEPS;
        printf("4 %d %d %d %d\n", 2 * i, 2 * next, 2 * next + 1, 2 * i + 1);
    }
    return fflush(stdout) == 0 ? 0 : 1;
}
