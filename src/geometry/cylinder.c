#include "geometry/cylinder.h"

#include <stdlib.h>

enum { MOST_TRIANGLES = 100000, AXES_TRIED = 3 };

static const double radius_tolerance = 6e-3; // As a fraction of it.
static const double most_tilt = 0.03;        // Of a wall, from its axis.
static const double flat_cosine = 0.999994;  // 0.2 degrees.

static bool lies_on(const struct circle *rim, const pvy_vec3 corners[3], pvy_vec3 normal) {
    bool lies = fabs(pvy_dot(normal, rim->axis)) < most_tilt;
    for (int i = 0; lies && i < 3; i++) {
        pvy_vec3 offset = radial_offset(rim, corners[i]);
        double error = pvy_length(offset) - rim->radius;
        lies = error < radius_tolerance * rim->radius &&
               error > -radius_tolerance * rim->radius - rim->sagitta &&
               fabs(pvy_dot(pvy_unit(offset), normal)) > cos(WIDEST_CHORD);
    }
    return lies;
}

static bool find_rim(const mesh_features *features, const pvy_vec3 corners[3], pvy_vec3 point,
                     struct circle *found) {
    pvy_vec3 normal = pvy_unit(
        pvy_cross(pvy_subtract(corners[1], corners[0]), pvy_subtract(corners[2], corners[0])));
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < features->circles.count; i++) {
        const struct circle *rim = &features->circles.items[i];
        double distance = pvy_length(pvy_subtract(point, rim->center));
        if (distance < nearest && lies_on(rim, corners, normal)) {
            nearest = distance;
            *found = *rim;
        }
    }
    return isfinite(nearest);
}

// Triangles that are reached from one, across edges where the surface bends no more than a
// cylinder's does.
typedef struct wall {
    const topology *joined;
    bool *reached; // For each triangle of the mesh.
    index_array triangles;
    index_array bends; // The half-edges where it does bend.
} wall;

static void wall_free(wall *grown) {
    free(grown->reached);
    free(grown->triangles.items);
    free(grown->bends.items);
}

static pvy_vec3 unit_normal(const topology *joined, uint32_t triangle) {
    return pvy_unit(triangle_normal(joined, triangle));
}

// With an axis of zero it keeps to the first triangle's plane.
static bool grow_wall(wall *grown, uint32_t first, pvy_vec3 axis) {
    const topology *joined = grown->joined;
    while (grown->triangles.count > 0) {
        grown->reached[grown->triangles.items[--grown->triangles.count]] = false;
    }
    grown->bends.count = 0;
    grown->reached[first] = true;
    bool listed = ARRAY_PUSH(grown->triangles, first);
    for (size_t i = 0; listed && i < 3 * grown->triangles.count; i++) {
        uint32_t edge = 3 * grown->triangles.items[i / 3] + (uint32_t)(i % 3);
        if (!is_manifold_edge(joined, edge)) {
            continue;
        }
        uint32_t other = joined->twins[edge] / 3;
        pvy_vec3 normal = unit_normal(joined, other);
        double cosine =
            pvy_dot(normal, unit_normal(joined, pvy_length(axis) > 0 ? edge / 3 : first));
        bool belongs = cosine > cos(WIDEST_CHORD) && fabs(pvy_dot(normal, axis)) < most_tilt;
        listed = !belongs || cosine > flat_cosine || ARRAY_PUSH(grown->bends, edge);
        if (belongs && !grown->reached[other] && (cosine > flat_cosine || pvy_length(axis) > 0)) {
            grown->reached[other] = true;
            listed = listed && grown->triangles.count < MOST_TRIANGLES &&
                     ARRAY_PUSH(grown->triangles, other);
        }
    }
    return listed;
}

// The direction in which the facets either side of a half-edge meet.
static pvy_vec3 hinge_of(const topology *joined, uint32_t edge) {
    return pvy_cross(unit_normal(joined, edge / 3), unit_normal(joined, joined->twins[edge] / 3));
}

static double length_of(const topology *joined, uint32_t edge) {
    return pvy_length(pvy_subtract(end_point(joined, edge), start_point(joined, edge)));
}

// Takes the direction of the longest bend, and drops all that run that way. Zero if none is left.
static pvy_vec3 take_likely_axis(wall *facet) {
    pvy_vec3 axis = {0, 0, 0};
    double longest = 0;
    for (size_t i = 0; i < facet->bends.count; i++) {
        double length = length_of(facet->joined, facet->bends.items[i]);
        axis = length > longest ? pvy_unit(hinge_of(facet->joined, facet->bends.items[i])) : axis;
        longest = fmax(length, longest);
    }
    for (size_t i = facet->bends.count; i-- > 0;) {
        if (fabs(pvy_dot(axis, pvy_unit(hinge_of(facet->joined, facet->bends.items[i])))) > 0.999) {
            facet->bends.items[i] = facet->bends.items[--facet->bends.count];
        }
    }
    return axis;
}

// The arc is what the widest gap between the points leaves. False if it is too short or too coarse
// to tell from a chamfer.
static bool measure_sweep(const pvy_vec3 *points, size_t count, float *angles,
                          struct circle *circle) {
    for (size_t i = 0; i < count; i++) {
        pvy_vec3 offset = radial_offset(circle, points[i]);
        angles[i] = (float)atan2(pvy_dot(offset, pvy_cross(circle->axis, circle->start)),
                                 pvy_dot(offset, circle->start));
    }
    qsort(angles, count, sizeof *angles, compare_floats);
    size_t gaps = 0;
    size_t wide_gaps = 0;
    double widest = 0;
    double start = 0;
    for (size_t i = 0; i < count; i++) {
        double gap = (double)angles[i] -
                     (i > 0 ? (double)angles[i - 1] : (double)angles[count - 1] - 2 * PVY_PI);
        gaps += gap > 1e-3 ? 1 : 0;
        wide_gaps += gap > WIDEST_CHORD ? 1 : 0;
        start = gap > widest ? (double)angles[i] : start;
        widest = fmax(gap, widest);
    }
    circle->start = pvy_unit(radial_offset(circle, point_on_circle(circle, start)));
    circle->sweep = 2 * PVY_PI - (wide_gaps > 0 ? widest : 0);
    return gaps >= 5 && wide_gaps <= 1 && circle->sweep > 1.2;
}

// Only the ends of the bends are sure to be on the circle. Other vertices may lie within a facet.
static bool fit_wall(const wall *grown, pvy_vec3 rough_axis, struct circle *found) {
    size_t count = 2 * grown->bends.count;
    pvy_vec3 *points = calloc(count + 1, sizeof *points);
    float *angles = calloc(count + 1, sizeof *angles);
    pvy_vec3 axis = {0, 0, 0};
    for (size_t i = 0; points && i < grown->bends.count; i++) {
        uint32_t edge = grown->bends.items[i];
        pvy_vec3 hinge = hinge_of(grown->joined, edge);
        axis = pvy_add_scaled(axis, hinge, pvy_dot(hinge, rough_axis) < 0 ? -1 : 1);
        points[2 * i] = start_point(grown->joined, edge);
        points[2 * i + 1] = end_point(grown->joined, edge);
    }
    bool fits = points && angles && count > 0 &&
                fit_circle(points, count, pvy_unit(axis), found) < radius_tolerance &&
                measure_sweep(points, count, angles, found);
    free(points);
    free(angles);
    return fits;
}

// A hole through a round shaft, or one with rounded rims, has no circle to go by.
static bool fit_cylinder(const topology *joined, uint32_t triangle, const pvy_vec3 corners[3],
                         struct circle *found) {
    wall facet = {joined, calloc(joined->half_edge_count / 3, sizeof(bool)), {0}, {0}};
    wall whole = {joined, calloc(joined->half_edge_count / 3, sizeof(bool)), {0}, {0}};
    bool ready = facet.reached && whole.reached && grow_wall(&facet, triangle, pvy_xyz(0, 0, 0));
    bool fits = false;
    for (int i = 0; ready && !fits && i < AXES_TRIED && facet.bends.count > 0; i++) {
        pvy_vec3 axis = take_likely_axis(&facet);
        fits = grow_wall(&whole, triangle, axis) && fit_wall(&whole, axis, found);
        found->sagitta = found->radius * (1 - cos(WIDEST_CHORD / 2));
        fits = fits && lies_on(found, corners, unit_normal(joined, triangle));
    }
    wall_free(&facet);
    wall_free(&whole);
    return fits;
}

bool find_cylinder(const struct mesh *mesh, const mesh_features *features, size_t first_corner,
                   pvy_vec3 point, struct circle *found) {
    const pvy_vec3 corners[3] = {mesh_position(mesh, first_corner),
                                 mesh_position(mesh, first_corner + 1),
                                 mesh_position(mesh, first_corner + 2)};
    *found = (struct circle){0};
    return find_rim(features, corners, point, found) ||
           (mesh->whole_triangles.count == 0 &&
            fit_cylinder(&features->joined, triangle_at_corner(mesh, first_corner), corners,
                         found));
}
