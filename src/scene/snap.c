#include "scene/snap.h"

#include "geometry/cylinder.h"

#include <stdlib.h>

enum { QUICK_CORNERS = 600000, RAYS_AROUND = 24 };

static const double edge_reach = 0.7; // Of a point's, so that a narrow face can still be clicked.

void feature_cache_drop_from(feature_cache *cache, size_t first) {
    while (cache->meshes.count > first) {
        mesh_features *features = cache->meshes.items[--cache->meshes.count];
        if (features) {
            mesh_features_free(features);
            free(features);
        }
    }
}

void feature_cache_free(feature_cache *cache) {
    feature_cache_drop_from(cache, 0);
    free(cache->meshes.items);
    *cache = (feature_cache){0};
}

typedef struct candidate {
    snap_target target;
    double pixels; // From the pointer.
} candidate;

typedef struct snapping {
    const snap_query *query;
    feature_cache *cache;
    candidate point, edge; // The nearest so far. A circle's centre is a point, and its rim an edge.
    size_t work;
    bool gave_up;
} snapping;

// Null for a cap, whose rim is that of the mesh that it closes.
static const mesh_features *features_of(snapping *state, const instance *placed) {
    feature_cache *cache = state->cache;
    const struct mesh *mesh = draw_list_mesh(state->query->finder->list, placed->mesh);
    while (cache->meshes.count <= placed->mesh) {
        if (!ARRAY_PUSH(cache->meshes, NULL)) {
            return NULL;
        }
    }
    mesh_features **known = &cache->meshes.items[placed->mesh];
    state->gave_up |= !*known && state->query->hurries && mesh_corner_count(mesh) > QUICK_CORNERS;
    if (!*known && !placed->is_cap && !state->gave_up) {
        *known = malloc(sizeof **known);
        if (*known && !mesh_features_create(*known, mesh)) {
            mesh_features_free(*known);
            free(*known);
            *known = NULL;
        }
    }
    return *known;
}

static bool cast(snapping *state, pvy_vec2 pixel, pick_hit *hit) {
    const snap_query *query = state->query;
    bool found = pick(query->finder, query->camera, pixel, query->point_size, hit);
    state->work += hit->work;
    return found;
}

// Infinite for a point behind the camera.
static double pixels_to(const snapping *state, pvy_vec3 point, pvy_vec2 *pixel) {
    return pvy_project(state->query->camera, point, pixel) == PVY_OK
               ? hypot(pixel->x - state->query->pixel.x, pixel->y - state->query->pixel.y)
               : HUGE_VAL;
}

// Of two things at one pixel, the nearer wins; and of two circles about one centre, the smaller.
static void consider(snapping *state, candidate *best, snap_target target, pvy_vec3 place) {
    const pvy_camera *camera = state->query->camera;
    pvy_vec2 pixel;
    double pixels = pixels_to(state, place, &pixel);
    double depth = pvy_depth_of(camera, place);
    pixels += 1e-2 * (depth + target.circle.radius) / camera->distance;
    pick_hit hit;
    if (pixels < best->pixels && state->work < 4 * (size_t)PICK_BUDGET &&
        (!cast(state, pixel, &hit) || hit.depth > depth - 1.5 * pvy_pixel_size(camera, depth))) {
        *best = (candidate){target, pixels};
    }
}

static snap_target circle_target(const instance *placed, struct circle circle) {
    bool round = transform_circle(&placed->transform, &circle);
    return (snap_target){round ? SNAP_CIRCLE : SNAP_NONE, circle.center, circle.axis,
                         .circle = circle};
}

// The point of the edge that is nearest to the pointer's ray. One that looks short may be a piece
// of any curve, and counts as its nearer end.
static snap_target edge_target(const snapping *state, pvy_vec3 from, pvy_vec3 to) {
    const snap_query *query = state->query;
    pvy_vec3 origin = pvy_unproject(query->camera, query->pixel, 0);
    pvy_vec3 ray = pvy_unit(
        pvy_subtract(pvy_unproject(query->camera, query->pixel, query->camera->distance), origin));
    pvy_vec3 run = pvy_subtract(to, from);
    pvy_vec3 across = pvy_add_scaled(run, ray, -pvy_dot(run, ray));
    double t = pvy_dot(pvy_subtract(origin, from), across) / pvy_dot(across, across);
    pvy_vec3 point = interpolate_points(from, to, fmin(fmax(t, 0), 1));
    bool is_long =
        pvy_length(run) >
        2 * query->reach * pvy_pixel_size(query->camera, pvy_depth_of(query->camera, point));
    pvy_vec3 end = t < 0.5 ? from : to;
    return (snap_target){is_long ? SNAP_EDGE : SNAP_POINT,
                         is_long ? point : end,
                         pvy_unit(run),
                         {from, to},
                         .circle = {.radius = 0}};
}

static void consider_features(snapping *state, const instance *placed,
                              const mesh_features *features) {
    const pvy_mat4 *to_world = &placed->transform;
    for (size_t i = 0; i < features->corners.count; i++) {
        pvy_vec3 corner = pvy_transform(to_world, widen(features->corners.items[i]));
        consider(state, &state->point, (snap_target){SNAP_POINT, .point = corner}, corner);
    }
    for (size_t i = 0; i < features->circles.count; i++) {
        snap_target round = circle_target(placed, features->circles.items[i]);
        // A fillet's centre lies on a plain face, where nothing would explain the snap.
        if (round.kind == SNAP_CIRCLE && is_mostly_round(&round.circle)) {
            consider(state, &state->point, round, round.point);
        }
    }
    for (size_t i = 0; i < features->edges.count; i++) {
        const feature_edge *edge = &features->edges.items[i];
        snap_target straight = edge_target(state, pvy_transform(to_world, widen(edge->from)),
                                           pvy_transform(to_world, widen(edge->to)));
        snap_target round = edge->circle == NO_INDEX
                                ? straight
                                : circle_target(placed, features->circles.items[edge->circle]);
        consider(state, &state->edge, round.kind == SNAP_NONE ? straight : round, straight.point);
    }
}

static bool is_near_pointer(const snapping *state, const instance *placed) {
    const struct cluster *whole = &state->query->finder->meshes.items[placed->mesh].whole;
    pvy_box stored = {pvy_subtract(whole->center, whole->half_size),
                      pvy_add(whole->center, whole->half_size)};
    pvy_box seen = EMPTY_BOX;
    for (int corner = 0; corner < 8; corner++) {
        pvy_vec2 pixel;
        if (pvy_project(state->query->camera,
                        pvy_transform(&placed->transform, pvy_box_corner(stored, corner)),
                        &pixel) != PVY_OK) {
            return true;
        }
        seen = box_with_point(
            seen, pvy_xyz(pixel.x - state->query->pixel.x, pixel.y - state->query->pixel.y, 0));
    }
    return fmax(fmax(seen.min.x, seen.min.y), -fmin(seen.max.x, seen.max.y)) < state->query->reach;
}

static snap_target cylinder_target(snapping *state, const pick_hit *hit, pvy_vec3 point) {
    size_t first_corner = hit->primitive.first_corner;
    double barycentrics[3];
    hit_barycentrics(hit, point, barycentrics);
    pvy_vec3 stored = {0, 0, 0};
    for (size_t i = 0; i < 3; i++) {
        stored =
            pvy_add_scaled(stored, mesh_position(hit->mesh, first_corner + i), barycentrics[i]);
    }
    const mesh_features *features = features_of(state, hit->placed);
    struct circle wall;
    return features && find_cylinder(hit->mesh, features, first_corner, stored, &wall)
               ? circle_target(hit->placed, wall)
               : (snap_target){.kind = SNAP_NONE};
}

static snap_target surface_target(snapping *state, const pick_hit *hit) {
    const snap_query *query = state->query;
    const pvy_vec3 *corners = hit->corners;
    if (hit->primitive.kind != TRIANGLES) {
        return hit->primitive.kind == LINES ? edge_target(state, corners[0], corners[1])
                                            : (snap_target){SNAP_POINT, .point = corners[0]};
    }
    pvy_vec3 point = pvy_unproject(query->camera, query->pixel, hit->depth);
    snap_target wall = cylinder_target(state, hit, point);
    if (wall.kind == SNAP_CIRCLE) {
        return wall;
    }
    pvy_vec3 normal = pvy_unit(hit_normal(hit));
    bool away =
        pvy_dot(normal, pvy_subtract(point, pvy_unproject(query->camera, query->pixel, 0))) > 0;
    const mesh_features *features = features_of(state, hit->placed);
    bool is_curved =
        features && hit->mesh->whole_triangles.count == 0 &&
        is_facet_of_curve(features, triangle_at_corner(hit->mesh, hit->primitive.first_corner));
    return (snap_target){SNAP_FACE, point, .direction = pvy_scale(normal, away ? -1 : 1),
                         .is_curved = is_curved};
}

// Rays around the pointer find the vertices that are in view, those on an outline too, where the
// pointer itself may just miss. A vertex amid a flat face still stands for that face.
static snap_target nearest_vertex(snapping *state, snap_target under) {
    const snap_query *query = state->query;
    candidate best = {under, query->reach};
    bool flat = under.kind == SNAP_FACE;
    for (int ray = 0; ray <= RAYS_AROUND && !(query->hurries && state->work > PICK_BUDGET); ray++) {
        double radius = query->reach * sqrt((double)ray / RAYS_AROUND);
        pick_hit hit;
        if (!cast(state,
                  pvy_xy(query->pixel.x + radius * cos(2.4 * ray),
                         query->pixel.y + radius * sin(2.4 * ray)),
                  &hit)) {
            continue;
        }
        for (int i = 0; i < 3 && !hit.placed->is_cap; i++) {
            pvy_vec3 side = pvy_unit(pvy_subtract(hit.corners[i], hit.corners[(i + 1) % 3]));
            flat &= fabs(pvy_dot(side, under.direction)) < 1e-3;
            double pixels = pixels_to(state, hit.corners[i], &(pvy_vec2){0});
            best = pixels < best.pixels ? (candidate){{SNAP_POINT, .point = hit.corners[i]}, pixels}
                                        : best;
        }
    }
    return flat ? (snap_target){SNAP_FACE, best.target.point, .direction = under.direction,
                                .is_curved = under.is_curved}
                : best.target;
}

snap_target snap(const snap_query *query, feature_cache *cache) {
    const draw_list *list = query->finder->list;
    snapping state = {query, cache, .point.pixels = query->reach,
                      .edge.pixels = edge_reach * query->reach};
    for (size_t i = 0; i < list->instances.count && !state.gave_up; i++) {
        const instance *placed = &list->instances.items[i];
        const mesh_features *features =
            is_near_pointer(&state, placed) ? features_of(&state, placed) : NULL;
        if (features) {
            consider_features(&state, placed, features);
        }
    }
    snap_target found = {.kind = SNAP_NONE};
    if (state.gave_up) {
        return found;
    }
    if (state.point.target.kind != SNAP_NONE || state.edge.target.kind != SNAP_NONE) {
        return state.point.target.kind != SNAP_NONE ? state.point.target : state.edge.target;
    }
    pick_hit hit;
    found = cast(&state, query->pixel, &hit) ? surface_target(&state, &hit) : found;
    return found.kind == SNAP_CIRCLE ? found : nearest_vertex(&state, found);
}
