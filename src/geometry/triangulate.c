// Ear clipping (Meisters, 1975). A convex corner is an ear if no corner that is not convex lies in
// its triangle. The non-convex corners are kept in a tree. A corner is retested only when a
// neighbour is clipped, and then joins the back of a queue. This keeps triangles small. It is
// quadratic where long ears pass close by many corners, so past a budget a sweep takes over.
#include "geometry/triangulate.h"

#include "geometry/monotone.h"
#include "geometry/point_tree.h"

#include <stdlib.h>

enum { MOST_VISITS_A_CORNER = 256 };

typedef struct ring_link {
    uint32_t previous, next;
    // The index of the corner's latest queue entry, or SIZE_MAX once it is clipped.
    size_t queue_position;
} ring_link;

typedef struct clipper {
    pvy_vec2 *points; // Counter-clockwise.
    ring_link *ring;
    uint32_t *queue;
    size_t queue_front, queue_end;
    point_tree blockers;
    size_t most_visits; // To that tree's nodes.
} clipper;

// The polygon's area-weighted normal, on the side from which its winding is counter-clockwise.
static pvy_vec3 area_normal(const pvy_vec3 *outline, size_t count) {
    pvy_vec3 sum = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        sum = pvy_add(sum, pvy_cross(pvy_subtract(outline[i - 1], outline[0]),
                                     pvy_subtract(outline[i], outline[0])));
    }
    return sum;
}

bool fan_will_do(const pvy_vec3 *outline, size_t count) {
    pvy_vec3 normal = area_normal(outline, count);
    for (size_t i = 2; i < count; i++) {
        if (pvy_dot(area_normal((pvy_vec3[]){outline[0], outline[i - 1], outline[i]}, 3), normal) <
            0) {
            return false;
        }
    }
    return true;
}

// Drops a coordinate instead of rotating, so that collinear corners stay exactly collinear.
static void project_to_plane(const pvy_vec3 *outline, size_t count, pvy_vec2 *points) {
    pvy_vec3 normal = area_normal(outline, count);
    double most = fmax(fabs(normal.x), fmax(fabs(normal.y), fabs(normal.z)));
    for (size_t i = 0; i < count; i++) {
        pvy_vec3 point = outline[i];
        if (fabs(normal.x) == most) {
            points[i] = pvy_xy(point.y, normal.x > 0 ? point.z : -point.z);
        } else if (fabs(normal.y) == most) {
            points[i] = pvy_xy(point.z, normal.y > 0 ? point.x : -point.x);
        } else {
            points[i] = pvy_xy(point.x, normal.z > 0 ? point.y : -point.y);
        }
    }
}

static double orientation_at(const clipper *state, uint32_t corner) {
    ring_link link = state->ring[corner];
    return orient2d(state->points[link.previous], state->points[corner], state->points[link.next]);
}

static bool is_ear(clipper *state, uint32_t corner) {
    ring_link link = state->ring[corner];
    pvy_vec2 ear[3] = {state->points[link.previous], state->points[corner],
                       state->points[link.next]};
    // A corner in the middle of a straight edge waits until a neighbour is clipped.
    return is_spike(ear[0], ear[1], ear[2]) ||
           (orient2d(ear[0], ear[1], ear[2]) > 0 && !point_tree_touches(&state->blockers, ear));
}

static void enqueue(clipper *state, uint32_t corner) {
    state->ring[corner].queue_position = state->queue_end;
    state->queue[state->queue_end++] = corner;
    if (orientation_at(state, corner) > 0) {
        point_tree_remove(&state->blockers, corner);
    }
}

// An outline that crosses itself can run out of ears. The fallback is a convex corner near `live`.
static uint32_t next_ear(clipper *state, uint32_t live) {
    while (state->queue_front < state->queue_end && state->blockers.visits <= state->most_visits) {
        uint32_t corner = state->queue[state->queue_front];
        if (state->ring[corner].queue_position == state->queue_front++ && is_ear(state, corner)) {
            return corner;
        }
    }
    for (int tries = 0; tries < 64 && orientation_at(state, live) < 0; tries++) {
        live = state->ring[live].next;
    }
    return live;
}

// False if it passed its budget.
static bool clip_ears(clipper *state, uint32_t count, uint32_t *triangles) {
    for (uint32_t i = 0; i < count; i++) {
        state->ring[i] = (ring_link){i ? i - 1 : count - 1, i + 1 < count ? i + 1 : 0, 0};
        enqueue(state, i);
    }
    uint32_t live = 0;
    for (uint32_t left = count; left > 2; left--) {
        uint32_t ear = next_ear(state, live);
        ring_link link = state->ring[ear];
        *triangles++ = link.previous;
        *triangles++ = ear;
        *triangles++ = link.next;
        state->ring[link.previous].next = link.next;
        state->ring[link.next].previous = link.previous;
        state->ring[ear].queue_position = SIZE_MAX;
        point_tree_remove(&state->blockers, ear);
        enqueue(state, link.previous);
        enqueue(state, link.next);
        live = link.next;
    }
    return state->blockers.visits <= state->most_visits;
}

bool triangulate(const pvy_vec3 *outline, size_t count, uint32_t *triangles) {
    pvy_vec2 *points = calloc(count, sizeof *points);
    ring_link *ring = calloc(count, sizeof *ring);
    uint32_t *queue = calloc(3 * count, sizeof *queue);
    point_tree blockers = {0};
    bool ready = points && ring && queue;
    if (ready) {
        project_to_plane(outline, count, points);
        ready = point_tree_build(&blockers, points, count);
    }
    if (ready) {
        clipper state = {.points = points,
                         .ring = ring,
                         .queue = queue,
                         .blockers = blockers,
                         .most_visits = MOST_VISITS_A_CORNER * count};
        ready = clip_ears(&state, (uint32_t)count, triangles) ||
                triangulate_by_sweep(points, (uint32_t)count, triangles);
    }
    point_tree_free(&blockers);
    free(points);
    free(ring);
    free(queue);
    return ready;
}
