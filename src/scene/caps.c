#include "scene/caps.h"

#include "geometry/sweep.h"
#include "scene/cap_color.h"

#include <stdlib.h>

typedef struct capping {
    draw_list *list;
    pvy_vec3 origin, across, up; // The plane's own coordinates. It faces along across x up.
    double grid;
    ARRAY(outline_edge) outlines; // Each one's region is its body.
} capping;

// Points are snapped to a grid that is far finer than a float. An edge that should be level then
// is, and any other rises enough for its crossings to be put in order.
static capping lay_out_plane(draw_list *list) {
    pvy_vec3 normal = list->plane.normal;
    pvy_vec3 across = {normal.z, normal.x, normal.y};
    pvy_vec3 middle = pvy_box_center(list->box);
    pvy_vec3 in_plane = pvy_add_scaled(middle, normal, -pvy_dot(middle, normal));
    return (capping){list,
                     pvy_add_scaled(in_plane, normal, list->plane.level),
                     across,
                     pvy_cross(normal, across),
                     ldexp(1, ilogb(pvy_box_diagonal(list->box)) - 36),
                     {0}};
}

static pvy_vec2 find_crossing(const capping *work, pvy_vec3 below, pvy_vec3 above) {
    const cutting_plane *plane = &work->list->plane;
    pvy_vec3 offset = interpolate_points(
        pvy_subtract(below, work->origin), pvy_subtract(above, work->origin),
        crossing_fraction(height_above(plane, below), height_above(plane, above)));
    return pvy_xy(work->grid * round(pvy_dot(offset, work->across) / work->grid),
                  work->grid * round(pvy_dot(offset, work->up) / work->grid));
}

// A triangle's outline edge runs from where its winding dips below the plane to where it rises.
static outline_edge cross_triangle(const capping *work, const instance *placed,
                                   const mesh_shells *shells, uint32_t triangle,
                                   const bool *below) {
    const topology *joined = &shells->joined;
    bool reversed = shells->flipped[triangle] != mirrors(&placed->transform);
    outline_edge crossed = {0};
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        bool rises = below[joined->starts[edge]];
        if (rises != below[end_vertex(joined, edge)]) {
            pvy_vec3 from = pvy_transform(&placed->transform, start_point(joined, edge));
            pvy_vec3 to = pvy_transform(&placed->transform, end_point(joined, edge));
            *(rises != reversed ? &crossed.to : &crossed.from) =
                rises ? find_crossing(work, from, to) : find_crossing(work, to, from);
        }
    }
    return crossed;
}

// A vertex on the plane counts as above it, so the outlines are those just under the plane.
static bool add_outlines(capping *work, const instance *placed, const mesh_shells *shells,
                         uint32_t body) {
    const topology *joined = &shells->joined;
    bool *below = calloc(joined->vertex_count + 1, sizeof *below);
    bool added = below != NULL;
    for (size_t i = 0; added && i < joined->vertex_count; i++) {
        below[i] = height_above(&work->list->plane,
                                pvy_transform(&placed->transform, widen(joined->positions[i]))) < 0;
    }
    for (uint32_t triangle = 0; added && triangle < joined->half_edge_count / 3; triangle++) {
        const uint32_t *corners = &joined->starts[3 * (size_t)triangle];
        if (below[corners[0]] != below[corners[1]] || below[corners[1]] != below[corners[2]]) {
            outline_edge crossed = cross_triangle(work, placed, shells, triangle, below);
            crossed.region = body;
            added = ARRAY_PUSH(work->outlines, crossed);
        }
    }
    free(below);
    return added;
}

// Its normals are given, since those of slivers would be noisy. They do not count as the file's.
static bool add_vertices(const capping *work, const point_list *points, rgba8 color,
                         struct mesh *cap) {
    pvy_vec2 first = points->items[0];
    cap->origin =
        pvy_add_scaled(pvy_add_scaled(work->origin, work->across, first.x), work->up, first.y);
    cap->smoothed = true;
    bool added = true;
    for (size_t i = 0; added && i < points->count; i++) {
        pvy_vec3 position = pvy_add_scaled(pvy_scale(work->across, points->items[i].x - first.x),
                                           work->up, points->items[i].y - first.y);
        added = ARRAY_PUSH(cap->positions, narrow(position)) && ARRAY_PUSH(cap->colors, color) &&
                ARRAY_PUSH(cap->normals, narrow(work->list->plane.normal));
    }
    return added;
}

static double total_area(const struct trapezoid *trapezoids, size_t count) {
    double area = 0;
    for (const struct trapezoid *shape = trapezoids; shape < trapezoids + count; shape++) {
        area += (shape->right[0] - shape->left[0] + shape->right[1] - shape->left[1]) *
                (shape->y[1] - shape->y[0]) / 2;
    }
    return area;
}

static bool add_cap(const capping *work, const struct trapezoid *trapezoids, size_t count,
                    instance_list *caps) {
    draw_list *list = work->list;
    uint32_t number = (uint32_t)draw_list_mesh_count(list);
    instance placed = {pvy_mat4_identity(), number, trapezoids->region, number, .is_cap = true};
    struct mesh cap = {0};
    point_list points = {0};
    bool made = triangulate_trapezoids(trapezoids, count, &points, &cap.indices[POSITION]);
    size_t triangles = cap.indices[POSITION].count / 3;
    if (made && triangles > 0) {
        made = add_vertices(work, &points, cap_color(list, placed.part), &cap) &&
               mesh_extend(&cap, TRIANGLES, PLAIN_MATERIAL, triangles) &&
               mesh_keep_drawn(&cap, &(size_t){0});
        placed.transform.m[12] = cap.origin.x;
        placed.transform.m[13] = cap.origin.y;
        placed.transform.m[14] = cap.origin.z;
        made = made && ARRAY_PUSH(*caps, placed) && ARRAY_PUSH(list->own_meshes, cap);
        list->cap_area += total_area(trapezoids, count);
    }
    if (!made || triangles == 0) {
        mesh_free(&cap);
    }
    free(points.items);
    return made;
}

static int compare_regions(const void *first, const void *second) {
    const struct trapezoid *a = first;
    const struct trapezoid *b = second;
    return (a->region > b->region) - (a->region < b->region);
}

// All the bodies are filled in one sweep, so that where they overlap only one cap lies in the
// plane.
bool make_caps(draw_list *list, const shell_cache *cache, const seams *joins, instance_list *caps) {
    capping work = lay_out_plane(list);
    bool made = true;
    for (size_t i = 0; made && i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        uint32_t body = joins->bodies[placed->part];
        made = !placed->crosses_plane || joins->leaks[body] ||
               add_outlines(&work, placed, shells_of(cache, placed), body);
    }
    trapezoid_list filled = {0};
    made =
        made && fill_outlines(work.outlines.items, work.outlines.count, joins->part_count, &filled);
    if (made && filled.count > 0) {
        qsort(filled.items, filled.count, sizeof *filled.items, compare_regions);
    }
    for (size_t first = 0, end = 0; made && first < filled.count; first = end) {
        while (end < filled.count && filled.items[end].region == filled.items[first].region) {
            end++;
        }
        made = add_cap(&work, &filled.items[first], end - first, caps);
    }
    free(filled.items);
    free(work.outlines.items);
    return made;
}
