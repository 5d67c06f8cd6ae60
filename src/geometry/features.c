// The creases are linked into chains, which run as straight on as they can at every vertex. Arcs
// and corners are then looked for along each chain.
#include "geometry/features.h"

#include "geometry/arcs.h"

#include <stdlib.h>

static const double sharp_cosine = 0.906;       // 25 degrees.
static const double straight_cosine = 0.999994; // 0.2 degrees.
enum { MOST_BRANCHES = 16 };                    // No chain runs through a vertex with more.

// Crease c has the ends 2c and 2c + 1.
typedef struct crease_end {
    uint32_t vertex;
    uint32_t next_here; // Another end at this vertex, or NO_INDEX.
    uint32_t onward;    // The one that its chain goes on with, or NO_INDEX.
    bool walked;
} crease_end;

typedef enum vertex_mark { IS_CORNER = 1, IS_ON_CIRCLE = 2 } vertex_mark;

typedef struct chaining {
    mesh_features *features;
    ARRAY(crease_end) ends;
    uint32_t *latest_ends; // For each vertex.
    uint8_t *marks;
    index_array chain;      // The vertices of the one at hand,
    ARRAY(pvy_vec3) points; // and their positions.
} chaining;

static pvy_vec3 position_of(const chaining *work, uint32_t vertex) {
    return widen(work->features->joined.positions[vertex]);
}

static double turn_cosine(const chaining *work, uint32_t before, uint32_t vertex, uint32_t after) {
    pvy_vec3 middle = position_of(work, vertex);
    return pvy_dot(pvy_unit(pvy_subtract(middle, position_of(work, before))),
                   pvy_unit(pvy_subtract(position_of(work, after), middle)));
}

// A triangle with no area has no normal to compare.
static bool is_crease(const topology *joined, uint32_t edge) {
    if (!is_manifold_edge(joined, edge)) {
        return true;
    }
    uint32_t twin = joined->twins[edge];
    pvy_vec3 a = triangle_normal(joined, edge / 3);
    pvy_vec3 b = triangle_normal(joined, twin / 3);
    double agreement =
        joined->starts[edge] == joined->starts[twin] ? -pvy_dot(a, b) : pvy_dot(a, b);
    return agreement < sharp_cosine * pvy_length(a) * pvy_length(b);
}

static bool add_end(chaining *work, uint32_t vertex) {
    crease_end end = {vertex, work->latest_ends[vertex], NO_INDEX, false};
    work->latest_ends[vertex] = (uint32_t)work->ends.count;
    return ARRAY_PUSH(work->ends, end);
}

static bool list_creases(chaining *work) {
    const topology *joined = &work->features->joined;
    memset(work->latest_ends, 0xff, joined->vertex_count * sizeof *work->latest_ends);
    bool listed = true;
    for (uint32_t edge = 0; listed && edge < joined->half_edge_count; edge++) {
        if (stands_for_edge(joined, edge) && is_crease(joined, edge)) {
            listed = add_end(work, joined->starts[edge]) && add_end(work, end_vertex(joined, edge));
        }
    }
    return listed;
}

static void link_straightest_pair(const chaining *work, uint32_t vertex) {
    crease_end *ends = work->ends.items;
    uint32_t here[MOST_BRANCHES];
    size_t count = 0;
    for (uint32_t end = work->latest_ends[vertex]; end != NO_INDEX; end = ends[end].next_here) {
        if (count == MOST_BRANCHES) {
            return;
        }
        here[count++] = end;
    }
    double best = cos(WIDEST_CHORD);
    uint32_t pair[2] = {NO_INDEX, NO_INDEX};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            double cosine =
                turn_cosine(work, ends[here[i] ^ 1].vertex, vertex, ends[here[j] ^ 1].vertex);
            if (cosine > best) {
                best = cosine;
                pair[0] = here[i];
                pair[1] = here[j];
            }
        }
    }
    if (pair[0] != NO_INDEX) {
        ends[pair[0]].onward = pair[1];
        ends[pair[1]].onward = pair[0];
    }
}

// Lists the vertices from one end on, but for those in the middle of a straight run.
static bool walk_chain(chaining *work, uint32_t first) {
    crease_end *ends = work->ends.items;
    index_array *chain = &work->chain;
    chain->count = 0;
    bool listed = ARRAY_PUSH(*chain, ends[first].vertex);
    for (uint32_t end = first; listed && end != NO_INDEX && !ends[end].walked;
         end = ends[end ^ 1].onward) {
        ends[end].walked = ends[end ^ 1].walked = true;
        uint32_t vertex = ends[end ^ 1].vertex;
        if (chain->count > 1 &&
            turn_cosine(work, chain->items[chain->count - 2], chain->items[chain->count - 1],
                        vertex) > straight_cosine) {
            chain->count--;
        }
        listed = ARRAY_PUSH(*chain, vertex);
    }
    return listed;
}

static void reverse(uint32_t *vertices, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        uint32_t other = vertices[count - 1 - i];
        vertices[count - 1 - i] = vertices[i];
        vertices[i] = other;
    }
}

// A loop is made to begin after its longest side, which is the least likely to be part of an arc.
static void rotate_loop(chaining *work) {
    uint32_t *vertices = work->chain.items;
    size_t sides = work->chain.count - 1;
    if (sides > 3 &&
        turn_cosine(work, vertices[sides - 1], vertices[0], vertices[1]) > straight_cosine) {
        vertices[0] = vertices[--sides];
    }
    size_t first = 0;
    double longest = 0;
    for (size_t i = 1; i <= sides; i++) {
        double length = pvy_length(
            pvy_subtract(position_of(work, vertices[i]), position_of(work, vertices[i - 1])));
        first = length > longest ? i : first;
        longest = fmax(length, longest);
    }
    reverse(vertices, first);
    reverse(vertices + first, sides - first);
    reverse(vertices, sides);
    vertices[sides] = vertices[0];
    work->chain.count = sides + 1;
}

static bool add_edges(chaining *work, bool is_loop) {
    const uint32_t *vertices = work->chain.items;
    const float3 *positions = work->features->joined.positions;
    size_t last = work->chain.count - 1;
    work->points.count = 0;
    bool added = true;
    for (size_t i = 0; added && i <= last; i++) {
        bool sharp =
            i == 0 || i == last
                ? !is_loop ||
                      turn_cosine(work, vertices[last - 1], vertices[0], vertices[1]) < sharp_cosine
                : turn_cosine(work, vertices[i - 1], vertices[i], vertices[i + 1]) < sharp_cosine;
        work->marks[vertices[i]] |= sharp ? IS_CORNER : 0;
        added = ARRAY_PUSH(work->points, position_of(work, vertices[i])) &&
                (i == last || ARRAY_PUSH(work->features->edges,
                                         ((feature_edge){positions[vertices[i]],
                                                         positions[vertices[i + 1]], NO_INDEX})));
    }
    return added;
}

static bool add_circles(const chaining *work) {
    mesh_features *features = work->features;
    feature_edge *chords = &features->edges.items[features->edges.count + 1 - work->points.count];
    bool added = true;
    for (arc found = {0};
         added && find_arc(work->points.items, work->points.count, found.last, &found);) {
        for (size_t i = found.first; i < found.last; i++) {
            chords[i].circle = (uint32_t)features->circles.count;
            bool within = i > found.first || found.circle.sweep == 2 * PVY_PI;
            work->marks[work->chain.items[i]] |= within ? IS_ON_CIRCLE : 0;
        }
        added = ARRAY_PUSH(features->circles, found.circle);
    }
    return added;
}

// What is left after the chains with ends are loops.
static bool add_chains(chaining *work, bool loops) {
    bool added = true;
    for (uint32_t end = 0; added && end < work->ends.count; end++) {
        if (!work->ends.items[end].walked && (loops || work->ends.items[end].onward == NO_INDEX)) {
            added = walk_chain(work, end);
            if (added && loops) {
                rotate_loop(work);
            }
            added = added && add_edges(work, loops) && add_circles(work);
        }
    }
    return added;
}

bool mesh_features_create(mesh_features *result, const struct mesh *mesh) {
    *result = (mesh_features){0};
    if (!topology_create(&result->joined, mesh)) {
        return false;
    }
    size_t vertices = result->joined.vertex_count;
    chaining work = {result, .latest_ends = calloc(vertices + 1, sizeof(uint32_t)),
                     .marks = calloc(vertices + 1, 1)};
    bool made = work.latest_ends && work.marks && list_creases(&work);
    for (size_t i = 0; made && i < work.ends.count; i++) {
        if (work.ends.items[i].next_here == NO_INDEX) {
            link_straightest_pair(&work, work.ends.items[i].vertex);
        }
    }
    made = made && add_chains(&work, false) && add_chains(&work, true);
    for (size_t vertex = 0; made && vertex < vertices; vertex++) {
        made = work.marks[vertex] != IS_CORNER ||
               ARRAY_PUSH(result->corners, result->joined.positions[vertex]);
    }
    free(work.ends.items);
    free(work.latest_ends);
    free(work.marks);
    free(work.chain.items);
    free(work.points.items);
    return made;
}

void mesh_features_free(mesh_features *features) {
    topology_free(&features->joined);
    free(features->edges.items);
    free(features->corners.items);
    free(features->circles.items);
    *features = (mesh_features){0};
}

// The count of its neighbours that bend gently away and are not much smaller. `partner` gets a
// neighbour in its plane, other than the one that it holds.
static int count_bends(const topology *joined, uint32_t triangle, uint32_t *partner) {
    pvy_vec3 own = triangle_normal(joined, triangle);
    uint32_t known = *partner;
    int bends = 0;
    *partner = NO_INDEX;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (!is_manifold_edge(joined, edge) || is_crease(joined, edge) ||
            joined->twins[edge] / 3 == known) {
            continue;
        }
        pvy_vec3 other = triangle_normal(joined, joined->twins[edge] / 3);
        if (pvy_length(pvy_cross(pvy_unit(own), pvy_unit(other))) < 1e-3) {
            *partner = joined->twins[edge] / 3;
        } else {
            bends += 4 * pvy_length(other) > pvy_length(own) ? 1 : 0;
        }
    }
    return bends;
}

bool is_facet_of_curve(const mesh_features *features, uint32_t triangle) {
    uint32_t partner = NO_INDEX;
    int bends = count_bends(&features->joined, triangle, &partner);
    uint32_t third = partner == NO_INDEX ? NO_INDEX : triangle;
    bends += partner == NO_INDEX ? 0 : count_bends(&features->joined, partner, &third);
    return bends >= 2 && third == NO_INDEX;
}
