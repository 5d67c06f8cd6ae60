// Models to look at, put together from blocks and sheets. Each stands on +Y and faces +Z.
#ifndef TESTS_SOLIDS_H
#define TESTS_SOLIDS_H

#include "check.h"
#include "random.h"

enum { MOST_CORNERS = 450000 };

// Three corners for each triangle, or else a point cloud. One model is built at a time.
static pvy_vec3 corners[MOST_CORNERS];
static size_t corner_count;
static int cuts = 1; // Each quadrilateral is cut into this many strips each way.

static inline void begin_model(int strips) {
    corner_count = 0;
    cuts = strips;
}

static inline void add_point(pvy_vec3 point) {
    if (corner_count == MOST_CORNERS) {
        abort();
    }
    corners[corner_count++] = point;
}

static inline void add_triangle(pvy_vec3 a, pvy_vec3 b, pvy_vec3 c) {
    add_point(a);
    add_point(b);
    add_point(c);
}

// It faces toward across x along.
static inline void add_sheet(pvy_vec3 corner, pvy_vec3 across, pvy_vec3 along) {
    for (int row = 0; row < cuts; row++) {
        for (int column = 0; column < cuts; column++) {
            pvy_vec3 at[4];
            for (int i = 0; i < 4; i++) {
                double u = (double)(column + (i == 1 || i == 2)) / cuts;
                double v = (double)(row + (i >= 2)) / cuts;
                at[i] = pvy_add_scaled(pvy_add_scaled(corner, across, u), along, v);
            }
            int first = (row + column + cuts) % 2; // Which diagonal.
            add_triangle(at[first], at[first + 1], at[first + 2]);
            add_triangle(at[first], at[first + 2], at[(first + 3) % 4]);
        }
    }
}

static inline void add_block(pvy_vec3 low, pvy_vec3 high) {
    const pvy_vec3 sides[3] = {
        {high.x - low.x, 0, 0}, {0, high.y - low.y, 0}, {0, 0, high.z - low.z}};
    for (int axis = 0; axis < 3; axis++) {
        add_sheet(low, sides[(axis + 2) % 3], sides[(axis + 1) % 3]);
        add_sheet(pvy_add(low, sides[axis]), sides[(axis + 1) % 3], sides[(axis + 2) % 3]);
    }
}

static inline void add_cube(pvy_vec3 low, double side) {
    add_block(low, pvy_add(low, pvy_xyz(side, side, side)));
}

// It is 1 wide and deep about the origin, and 2 high.
static inline void add_chair(void) {
    for (int leg = 0; leg < 4; leg++) {
        pvy_vec3 foot = {leg % 2 ? 0.39 : -0.5, 0, leg < 2 ? 0.39 : -0.5};
        add_block(foot, pvy_add(foot, pvy_xyz(0.11, 0.9, 0.11)));
    }
    add_block(pvy_xyz(-0.5, 0.9, -0.5), pvy_xyz(0.5, 1.01, 0.5));
    add_block(pvy_xyz(-0.5, 1.01, -0.5), pvy_xyz(0.5, 2, -0.39));
}

static inline pvy_vec3 terrain_point(int row, int column) {
    double x = column / 20.0 - 1;
    double z = row / 20.0 - 1;
    double hills = 0.3 * exp(-9 * (pow(x - 0.3, 2) + pow(z + 0.2, 2))) +
                   0.2 * exp(-14 * (pow(x + 0.5, 2) + pow(z - 0.4, 2)));
    return pvy_xyz(x, hills + 0.015 * sin(9 * x) * cos(7 * z), z);
}

static inline void add_terrain(void) {
    for (int row = 0; row < 40; row++) {
        for (int column = 0; column < 40; column++) {
            pvy_vec3 left = terrain_point(row + 1, column);
            pvy_vec3 right = terrain_point(row, column + 1);
            add_triangle(terrain_point(row, column), left, right);
            add_triangle(left, terrain_point(row + 1, column + 1), right);
        }
    }
}

// Replaces the triangles by points that are spread evenly over them.
static inline void scan_model(size_t count) {
    const size_t end = corner_count;
    double most = 0;
    for (size_t i = 0; i < end; i += 3) {
        most = fmax(most, pvy_length(pvy_cross(pvy_subtract(corners[i + 1], corners[i]),
                                               pvy_subtract(corners[i + 2], corners[i]))));
    }
    while (corner_count < end + count) {
        const pvy_vec3 *at = corners + 3 * (size_t)random_below((int)(end / 3));
        pvy_vec3 across = pvy_subtract(at[1], at[0]);
        pvy_vec3 along = pvy_subtract(at[2], at[0]);
        double u = random_fraction();
        double v = random_fraction();
        if (u + v < 1 && random_fraction() * most < pvy_length(pvy_cross(across, along))) {
            add_point(pvy_add_scaled(pvy_add_scaled(at[0], across, u), along, v));
        }
    }
    memmove(corners, corners + end, count * sizeof *corners);
    corner_count = count;
}

static inline pvy_mesh as_cloud(void) {
    return pvy_point_cloud(pvy_double_points(&corners[0].x, corner_count));
}

static inline pvy_mesh as_triangles(void) {
    return pvy_triangle_mesh(as_cloud().vertices, NULL, corner_count / 3);
}

// The same vertices in the one buffer of floats.
static inline pvy_mesh in_floats(pvy_mesh mesh) {
    static float stored[MOST_CORNERS][3];
    for (size_t i = 0; i < corner_count; i++) {
        stored[i][0] = (float)corners[i].x;
        stored[i][1] = (float)corners[i].y;
        stored[i][2] = (float)corners[i].z;
    }
    mesh.vertices.data = stored;
    mesh.vertices.scalar = PVY_FLOAT;
    mesh.vertices.stride = sizeof *stored;
    return mesh;
}

// The library's sieve passes over meshes this small, so they get the exact pass alone.
static inline const pvy_mesh *in_crumbs(pvy_mesh mesh, size_t *count) {
    enum { CRUMB = 20 };
    static pvy_mesh crumbs[MOST_CORNERS / CRUMB + 1];
    const size_t each = mesh.primitive == PVY_POINTS ? 1 : 3;
    *count = 0;
    for (size_t first = 0; first < mesh.count; first += CRUMB) {
        pvy_mesh *crumb = &crumbs[(*count)++];
        *crumb = mesh;
        crumb->count = mesh.count - first < CRUMB ? mesh.count - first : CRUMB;
        crumb->vertices.count = crumb->count * each;
        crumb->vertices.data =
            (const char *)mesh.vertices.data + first * each * mesh.vertices.stride;
    }
    return crumbs;
}

static inline pvy_mat4 placing(pvy_quat turn, double scale, pvy_vec3 shift) {
    pvy_vec3 x = pvy_rotate(turn, pvy_xyz(scale, 0, 0));
    pvy_vec3 y = pvy_rotate(turn, pvy_xyz(0, scale, 0));
    pvy_vec3 z = pvy_rotate(turn, pvy_xyz(0, 0, scale));
    return (pvy_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, shift.x, shift.y, shift.z, 1}};
}

// One of the 24 rotations that take axes to axes. The first four keep +Y up.
static inline pvy_quat axis_rotation(int number) {
    const int tilt = number / 4;
    pvy_quat tip = tilt < 4 ? pvy_quat_about(pvy_xyz(1, 0, 0), tilt * PVY_PI / 2)
                            : pvy_quat_about(pvy_xyz(0, 0, 1), (tilt - 4.5) * PVY_PI);
    return pvy_quat_multiply(tip, pvy_quat_about(pvy_xyz(0, 1, 0), number % 4 * PVY_PI / 2));
}

// It is full of rubbish for each call.
static inline void *dirty_scratch(void) {
    static double scratch[1 << 18];
    static int filling;
    return memset(scratch, filling += 89, sizeof scratch);
}

#endif
