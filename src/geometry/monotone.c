// A line sweeps upward and divides the polygon into monotone pieces (Lee and Preparata, 1977), each
// of which is triangulated as it is swept (Garey, Johnson, Preparata and Tarjan, 1978). Both work
// on one ring of corners: a corner that the line reaches clips the ears that it sees behind it.
#include "geometry/monotone.h"

#include "base/splay_tree.h"
#include "geometry/point_tree.h"

#include <stdlib.h>

typedef struct ring_corner {
    uint32_t point;
    uint32_t previous, next;
    // The regions that the edges to those two bound, once their other ends have been swept.
    uint32_t region_of_previous, region_of_next;
    bool swept;
} ring_corner;

// A stretch of the line that is inside the polygon.
typedef struct region {
    uint32_t left_bottom, left_top, right_top; // Corners of the edges at its ends.
    uint32_t helper;                           // The latest corner that was swept in it.
} region;

typedef struct polygon_sweep {
    const pvy_vec2 *points;
    ring_corner *ring;
    region *regions;
    uint32_t ring_count, region_count;
    splay_tree order; // Of the regions, from left to right.
    uint32_t current; // The corner that the line is at.
    uint32_t *triangles;
    uint32_t triangles_left;
} polygon_sweep;

static pvy_vec2 position(const polygon_sweep *line, uint32_t corner) {
    return line->points[line->ring[corner].point];
}

static double turn_at(const polygon_sweep *line, uint32_t corner) {
    return orient2d(position(line, line->ring[corner].previous), position(line, corner),
                    position(line, line->ring[corner].next));
}

static void join(polygon_sweep *line, uint32_t from, uint32_t to) {
    line->ring[from].next = to;
    line->ring[to].previous = from;
}

// An outline that crosses itself can yield too many triangles, but never too few.
static void clip(polygon_sweep *line, uint32_t corner) {
    ring_corner ear = line->ring[corner];
    if (line->triangles_left > 0) {
        line->triangles_left--;
        *line->triangles++ = line->ring[ear.previous].point;
        *line->triangles++ = ear.point;
        *line->triangles++ = line->ring[ear.next].point;
    }
    join(line, ear.previous, ear.next);
}

static bool is_ear(const polygon_sweep *line, uint32_t corner) {
    const ring_corner *ear = &line->ring[corner];
    return ear->swept && line->ring[ear->previous].swept && line->ring[ear->next].swept &&
           turn_at(line, corner) > 0;
}

static void advance_region(polygon_sweep *line, uint32_t number, uint32_t corner) {
    line->regions[number].helper = corner;
    while (is_ear(line, line->ring[corner].previous)) {
        clip(line, line->ring[corner].previous);
    }
    while (is_ear(line, line->ring[corner].next)) {
        clip(line, line->ring[corner].next);
    }
}

// The outline runs down a region's left end, and up its right.
static void set_left_edge(polygon_sweep *line, uint32_t number, uint32_t bottom) {
    line->regions[number].left_bottom = bottom;
    line->regions[number].left_top = line->ring[bottom].previous;
    line->ring[line->ring[bottom].previous].region_of_next = number;
}

static void set_right_edge(polygon_sweep *line, uint32_t number, uint32_t top) {
    line->regions[number].right_top = top;
    line->ring[top].region_of_previous = number;
}

// Where the current corner lies on the edge, as at a bridge to a hole, its own edges decide.
static bool begins_left_of_current(const void *context, uint32_t number) {
    const polygon_sweep *line = context;
    const ring_corner *corner = &line->ring[line->current];
    pvy_vec2 bottom = position(line, line->regions[number].left_bottom);
    pvy_vec2 top = position(line, line->regions[number].left_top);
    double side = orient2d(bottom, top, position(line, line->current));
    return side < 0 || (side == 0 && orient2d(bottom, top, position(line, corner->previous)) +
                                             orient2d(bottom, top, position(line, corner->next)) <
                                         0);
}

static uint32_t copy_corner(polygon_sweep *line, uint32_t corner) {
    line->ring[line->ring_count] = line->ring[corner];
    return line->ring_count++;
}

// A diagonal to the helper cuts the ring in two.
static void split_region(polygon_sweep *line, uint32_t left, uint32_t right, uint32_t corner) {
    uint32_t helper = line->regions[left].helper;
    uint32_t right_corner = copy_corner(line, corner);
    uint32_t right_helper = copy_corner(line, helper);
    join(line, line->ring[corner].previous, right_corner);
    join(line, right_corner, right_helper);
    join(line, right_helper, line->ring[helper].next);
    join(line, helper, corner);
    set_left_edge(line, right, right_corner);
    set_right_edge(line, right, line->regions[left].right_top);
    set_right_edge(line, left, line->ring[corner].next);
    advance_region(line, left, corner);
    advance_region(line, right, right_corner);
}

static void begin_region(polygon_sweep *line, uint32_t corner) {
    uint32_t left = splay_find_last(&line->order, begins_left_of_current, line);
    uint32_t added = ++line->region_count;
    splay_insert(&line->order, added, left);
    if (left && turn_at(line, corner) < 0) {
        split_region(line, left, added, corner);
        return;
    }
    set_left_edge(line, added, corner);
    set_right_edge(line, added, line->ring[corner].next);
    line->regions[added].helper = corner;
}

// Two regions merge, or one closes.
static void end_region(polygon_sweep *line, uint32_t corner) {
    const ring_corner *top = &line->ring[corner];
    splay_remove(&line->order, top->region_of_next);
    if (top->region_of_previous != top->region_of_next) {
        set_right_edge(line, top->region_of_previous, line->regions[top->region_of_next].right_top);
        advance_region(line, top->region_of_previous, corner);
        return;
    }
    while (top->next != top->previous) {
        clip(line, top->next);
    }
}

static void sweep_corner(polygon_sweep *line, uint32_t corner) {
    ring_corner *reached = &line->ring[corner];
    bool after_previous = line->ring[reached->previous].swept;
    bool after_next = line->ring[reached->next].swept;
    line->current = corner;
    reached->swept = true;
    if (after_previous == after_next) {
        (after_next ? end_region : begin_region)(line, corner);
    } else if (after_previous) {
        set_right_edge(line, reached->region_of_previous, reached->next);
        advance_region(line, reached->region_of_previous, corner);
    } else {
        set_left_edge(line, reached->region_of_next, corner);
        advance_region(line, reached->region_of_next, corner);
    }
}

// Clips repeated corners and spikes, which turn neither way. Returns a corner that is left.
static uint32_t clip_spikes(polygon_sweep *line) {
    uint32_t corner = 0;
    for (size_t unseen = line->ring_count; unseen > 0 && line->triangles_left > 0;) {
        ring_corner seen = line->ring[corner];
        if (is_spike(position(line, seen.previous), position(line, corner),
                     position(line, seen.next))) {
            clip(line, corner);
            corner = seen.previous;
            unseen += 2;
        } else {
            corner = seen.next;
            unseen--;
        }
    }
    return corner;
}

typedef struct event {
    pvy_vec2 point;
    uint32_t rank; // Among the corners at that point.
    uint32_t corner;
} event;

static bool is_below(pvy_vec2 a, pvy_vec2 b) {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

static int compare_events(const void *first, const void *second) {
    const event *a = first;
    const event *b = second;
    int order = (int)is_below(b->point, a->point) - (int)is_below(a->point, b->point);
    order = order ? order : (int)a->rank - (int)b->rank;
    return order ? order : (a->corner > b->corner) - (a->corner < b->corner);
}

// Where the outline touches itself, regions end before others begin. The gap that a split opens
// comes before the region that begins in it.
static event event_at(const polygon_sweep *line, uint32_t corner) {
    pvy_vec2 point = position(line, corner);
    uint32_t rising = (uint32_t)is_below(point, position(line, line->ring[corner].previous)) +
                      (uint32_t)is_below(point, position(line, line->ring[corner].next));
    return (event){point, 2 * rising + ((turn_at(line, corner) > 0) == (rising == 2)), corner};
}

static void sweep_ring(polygon_sweep *line, event *events) {
    for (uint32_t i = 0; i < line->ring_count; i++) {
        line->ring[i].point = i;
        join(line, i, (i + 1) % line->ring_count);
    }
    uint32_t corner = clip_spikes(line);
    uint32_t count = line->triangles_left + 2;
    for (uint32_t i = 0; i < count; i++, corner = line->ring[corner].next) {
        events[i] = event_at(line, corner);
    }
    qsort(events, count, sizeof *events, compare_events);
    for (uint32_t i = 0; i < count; i++) {
        sweep_corner(line, events[i].corner);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through `line`.
bool triangulate_by_sweep(const pvy_vec2 *points, uint32_t count, uint32_t *triangles) {
    // At most every other corner begins a region, and a split copies two corners.
    polygon_sweep line = {.points = points,
                          .ring = calloc(count, 2 * sizeof(ring_corner)),
                          .regions = calloc(count, sizeof(region)),
                          .ring_count = count,
                          .order = {calloc(count, sizeof(splay_node)), 0},
                          .triangles = triangles,
                          .triangles_left = count - 2};
    event *events = calloc(count, sizeof *events);
    bool ready = line.ring && line.regions && line.order.nodes && events;
    if (ready) {
        sweep_ring(&line, events);
    }
    free(line.ring);
    free(line.regions);
    free(line.order.nodes);
    free(events);
    return ready;
}
