// A line sweeps upward, and keeps the edges that it meets in order (Bentley and Ottmann, 1979). The
// gap between two neighbours is a trapezoid, which ends when either of them changes. Neighbours
// swap only if they are out of order where the first of them ends. That depends on the pair alone,
// so no rounding can make them swap back.
#include "geometry/sweep.h"

#include <stdlib.h>

enum { SPARE_CROSSINGS = 250000 }; // Beyond one for each edge.

typedef struct sweep_edge {
    pvy_vec2 bottom, top;
    uint32_t region;
    int winding;
    // Of the gap on its right: the region that fills it, or NO_INDEX, and where it began.
    uint32_t owner;
    double gap_bottom;
} sweep_edge;

// In the order in which those at one height are handled.
typedef enum event_kind { EDGE_ENDS, EDGE_BEGINS, EDGES_CROSS } event_kind;

typedef struct sweep_event {
    double y;
    event_kind kind;
    uint32_t edge, neighbour;
} sweep_event;

typedef struct region_state {
    double area;
    long winding; // While the gaps are being walked.
} region_state;

typedef struct sweep {
    ARRAY(sweep_edge) edges;
    ARRAY(sweep_event) events; // A binary heap.
    region_state *regions;
    index_array inside; // The regions whose winding is not zero.
    index_array active; // From left to right.
    double y;
    size_t untouched_left, untouched_right; // Active edges that nothing at this height has changed.
    size_t crossings;
    trapezoid_list *filled;
    bool failed;
} sweep;

static bool precedes(sweep_event a, sweep_event b) {
    return a.y < b.y || (a.y == b.y && a.kind < b.kind);
}

static void push_event(sweep *line, sweep_event event) {
    if (!ARRAY_RESERVE(line->events, 1)) {
        line->failed = true;
        return;
    }
    sweep_event *heap = line->events.items;
    size_t place = line->events.count++;
    for (; place > 0 && precedes(event, heap[(place - 1) / 2]); place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = event;
}

static sweep_event pop_event(sweep *line) {
    sweep_event *heap = line->events.items;
    sweep_event first = heap[0];
    sweep_event last = heap[--line->events.count];
    size_t place = 0;
    for (size_t child = 1; child < line->events.count; place = child, child = 2 * place + 1) {
        child += child + 1 < line->events.count && precedes(heap[child + 1], heap[child]) ? 1 : 0;
        if (!precedes(heap[child], last)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = last;
    return first;
}

static sweep_edge *active_edge(const sweep *line, size_t place) {
    return &line->edges.items[line->active.items[place]];
}

static double x_at(const sweep_edge *edge, double y) {
    double t = (y - edge->bottom.y) / (edge->top.y - edge->bottom.y);
    return t >= 1 ? edge->top.x : edge->bottom.x + t * (edge->top.x - edge->bottom.x);
}

// How far `a` is to the right of `b`, where the first of them ends.
static double final_lead(const sweep_edge *a, const sweep_edge *b) {
    double y = fmin(a->top.y, b->top.y);
    return x_at(a, y) - x_at(b, y);
}

// Where the edge belongs among the active ones.
static size_t search_place(const sweep *line, const sweep_edge *edge) {
    double x = x_at(edge, line->y);
    size_t low = 0;
    for (size_t high = line->active.count; low < high;) {
        const sweep_edge *middle = active_edge(line, (low + high) / 2);
        double lead = x - x_at(middle, line->y);
        if (lead > 0 || (lead == 0 && final_lead(edge, middle) > 0)) {
            low = (low + high) / 2 + 1;
        } else {
            high = (low + high) / 2;
        }
    }
    return low;
}

// Where an active edge is. Rounding may have left it a little way from where it belongs.
static size_t find_place(const sweep *line, uint32_t edge) {
    size_t near = search_place(line, &line->edges.items[edge]);
    for (size_t step = 0;; step++) {
        if (near + step < line->active.count && line->active.items[near + step] == edge) {
            return near + step;
        }
        if (step < near && line->active.items[near - step - 1] == edge) {
            return near - step - 1;
        }
    }
}

// Ends the gap on the left of this place, and begins another.
static void close_gap(sweep *line, size_t place) {
    if (place == 0) {
        return;
    }
    sweep_edge *left = active_edge(line, place - 1);
    if (place < line->active.count && left->owner != NO_INDEX && left->gap_bottom < line->y) {
        const sweep_edge *right = active_edge(line, place);
        struct trapezoid gap = {left->owner,
                                {left->gap_bottom, line->y},
                                {x_at(left, left->gap_bottom), x_at(left, line->y)},
                                {x_at(right, left->gap_bottom), x_at(right, line->y)}};
        line->failed |= !ARRAY_PUSH(*line->filled, gap);
    }
    left->gap_bottom = line->y;
}

// The edges either side of this place have become neighbours.
static void note_neighbours(sweep *line, size_t place) {
    size_t beyond = line->active.count - place;
    line->untouched_left = place < line->untouched_left ? place : line->untouched_left;
    line->untouched_right = beyond < line->untouched_right ? beyond : line->untouched_right;
    if (place == 0 || beyond == 0) {
        return;
    }
    const sweep_edge *left = active_edge(line, place - 1);
    const sweep_edge *right = active_edge(line, place);
    double overshoot = final_lead(left, right);
    double end = fmin(left->top.y, right->top.y);
    if (overshoot > 0 && end > line->y) {
        double gap = fmax(x_at(right, line->y) - x_at(left, line->y), 0);
        double y = line->y + (end - line->y) * (gap / (gap + overshoot));
        if (y < end) {
            push_event(line, (sweep_event){y, EDGES_CROSS, line->active.items[place - 1],
                                           line->active.items[place]});
        }
    }
}

static void begin_edge(sweep *line, uint32_t edge) {
    uint32_t *active = line->active.items;
    size_t place = search_place(line, &line->edges.items[edge]);
    close_gap(line, place);
    memmove(&active[place + 1], &active[place], (line->active.count++ - place) * sizeof *active);
    active[place] = edge;
    push_event(line, (sweep_event){line->edges.items[edge].top.y, EDGE_ENDS, edge, 0});
    note_neighbours(line, place);
    note_neighbours(line, place + 1);
}

static void end_edge(sweep *line, uint32_t edge) {
    uint32_t *active = line->active.items;
    size_t place = find_place(line, edge);
    close_gap(line, place);
    close_gap(line, place + 1);
    memmove(&active[place], &active[place + 1], (--line->active.count - place) * sizeof *active);
    note_neighbours(line, place);
}

static void cross_edges(sweep *line, sweep_event event) {
    uint32_t *active = line->active.items;
    size_t place = find_place(line, event.edge);
    if (place + 1 == line->active.count || active[place + 1] != event.neighbour) {
        return;
    }
    for (size_t i = 0; i < 3; i++) {
        close_gap(line, place + i);
    }
    active[place] = event.neighbour;
    active[place + 1] = event.edge;
    note_neighbours(line, place);
    note_neighbours(line, place + 2);
    line->crossings++;
}

// Steps over an edge from left to right, and returns the region that shows there.
static uint32_t step_over(sweep *line, const sweep_edge *edge) {
    uint32_t *inside = line->inside.items;
    if (line->regions[edge->region].winding == 0) {
        inside[line->inside.count++] = edge->region;
    }
    line->regions[edge->region].winding += edge->winding;
    uint32_t owner = NO_INDEX;
    for (size_t i = line->inside.count; i-- > 0;) {
        const region_state *region = &line->regions[inside[i]];
        double margin =
            owner == NO_INDEX ? 1 : fabs(line->regions[owner].area) - fabs(region->area);
        if (region->winding == 0) {
            inside[i] = inside[--line->inside.count];
        } else if (margin > 0 || (margin == 0 && inside[i] < owner)) {
            owner = inside[i];
        }
    }
    return owner;
}

// Walks the edges that have changed, from an empty gap before them to one after.
static void assign_gaps(sweep *line) {
    size_t place = line->untouched_left;
    while (place > 0 && active_edge(line, place - 1)->owner != NO_INDEX) {
        place--;
    }
    for (; place < line->active.count &&
           (place + line->untouched_right < line->active.count || line->inside.count > 0);
         place++) {
        sweep_edge *edge = active_edge(line, place);
        uint32_t owner = step_over(line, edge);
        if (owner != edge->owner) {
            close_gap(line, place + 1);
            edge->owner = owner;
        }
    }
    while (line->inside.count > 0) {
        line->regions[line->inside.items[--line->inside.count]].winding = 0;
    }
}

static void sweep_level(sweep *line) {
    line->y = line->events.items[0].y;
    line->untouched_left = line->untouched_right = line->active.count;
    while (line->events.count > 0 && line->events.items[0].y == line->y &&
           line->crossings <= line->edges.count + SPARE_CROSSINGS) {
        sweep_event event = pop_event(line);
        if (event.kind == EDGES_CROSS) {
            cross_edges(line, event);
        } else {
            (event.kind == EDGE_BEGINS ? begin_edge : end_edge)(line, event.edge);
        }
    }
    assign_gaps(line);
}

// A level edge bounds no gap, and is left out.
static void add_edge(sweep *line, outline_edge edge) {
    bool rises = edge.to.y > edge.from.y;
    if (edge.to.y != edge.from.y) {
        sweep_edge added = {rises ? edge.from : edge.to,
                            rises ? edge.to : edge.from,
                            edge.region,
                            rises ? -1 : 1,
                            NO_INDEX,
                            fmin(edge.from.y, edge.to.y)};
        push_event(line,
                   (sweep_event){added.bottom.y, EDGE_BEGINS, (uint32_t)line->edges.count, 0});
        line->edges.items[line->edges.count++] = added;
        line->regions[edge.region].area +=
            (edge.from.x + edge.to.x) * (edge.to.y - edge.from.y) / 2;
    }
}

bool fill_outlines(const outline_edge *edges, size_t count, size_t region_count,
                   trapezoid_list *filled) {
    sweep line = {.regions = calloc(region_count + 1, sizeof *line.regions), .filled = filled};
    line.failed = !line.regions || !ARRAY_RESERVE(line.edges, count) ||
                  !ARRAY_RESERVE(line.active, count) || !ARRAY_RESERVE(line.inside, count);
    for (size_t i = 0; !line.failed && i < count; i++) {
        add_edge(&line, edges[i]);
    }
    while (!line.failed && line.events.count > 0) {
        sweep_level(&line);
        if (line.crossings > line.edges.count + SPARE_CROSSINGS) {
            filled->count = line.events.count = 0;
        }
    }
    free(line.edges.items);
    free(line.events.items);
    free(line.regions);
    free(line.inside.items);
    free(line.active.items);
    return !line.failed;
}
