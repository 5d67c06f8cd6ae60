#include "scene/seams.h"

#include "base/disjoint_sets.h"
#include "base/ranks.h"

// An edge's ends in the world, in an order that does not depend on its direction.
typedef struct edge_key {
    pvy_vec3 ends[2];
} edge_key;

typedef struct matching {
    const draw_list *list;
    seams *found;
    bool *reversed;    // For each border edge: it runs from its key's second end.
    uint32_t *places;  // For each: a number that those with equal keys share.
    uint32_t *waiting; // For each place and direction: the latest edge there with no partner.
} matching;

static bool is_worth_matching(const draw_list *list, const shell_cache *cache) {
    size_t open_instances = 0;
    size_t work = 0;
    for (size_t i = 0; i < list->instances.count; i++) {
        const mesh_shells *shells = shells_of(cache, &list->instances.items[i]);
        open_instances += shells->open_edges.count > 0 ? 1 : 0;
        work += shells->open_edges.count > 0 ? shells->open_edges.count + shells->count : 0;
    }
    return open_instances > 1 && work <= MOST_SEAM_EDGES;
}

static bool list_border_edges(seams *found, const draw_list *list, const shell_cache *cache) {
    bool listed = true;
    for (uint32_t i = 0; listed && i < list->instances.count; i++) {
        const index_array *open = &shells_of(cache, &list->instances.items[i])->open_edges;
        for (size_t edge = 0; listed && edge < open->count; edge++) {
            listed = ARRAY_PUSH(found->edges, ((border_edge){i, open->items[edge], NO_INDEX}));
        }
    }
    return listed;
}

// Keys are compared as bytes, and adding 0 turns -0 into 0.
static edge_key make_key(const instance *placed, const mesh_shells *shells, uint32_t half_edge,
                         bool *reversed) {
    const pvy_vec3 zero = {0, 0, 0};
    const pvy_mat4 *to_world = &placed->transform;
    pvy_vec3 from = pvy_add(pvy_transform(to_world, start_point(&shells->joined, half_edge)), zero);
    pvy_vec3 to = pvy_add(pvy_transform(to_world, end_point(&shells->joined, half_edge)), zero);
    bool falls =
        from.x != to.x ? from.x > to.x : from.y > to.y || (from.y == to.y && from.z > to.z);
    *reversed = falls != (shells->flipped[half_edge / 3] != mirrors(to_world));
    return (edge_key){{falls ? to : from, falls ? from : to}};
}

static bool number_places(const matching *work, const shell_cache *cache) {
    size_t count = work->found->edges.count;
    edge_key *keys = calloc(count, sizeof *keys);
    if (!keys) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const border_edge *edge = &work->found->edges.items[i];
        const instance *placed = &work->list->instances.items[edge->instance];
        keys[i] = make_key(placed, shells_of(cache, placed), edge->half_edge, &work->reversed[i]);
    }
    bool numbered = rank_keys(keys, count, sizeof *keys, work->places) > 0;
    free(keys);
    return numbered;
}

static uint32_t part_of(const draw_list *list, const border_edge *edge) {
    return list->instances.items[edge->instance].part;
}

static void pair_edges(const matching *work, bool within_parts) {
    border_edge *edges = work->found->edges.items;
    memset(work->waiting, 0xff, 2 * work->found->edges.count * sizeof *work->waiting);
    for (uint32_t i = 0; i < work->found->edges.count; i++) {
        if (edges[i].partner != NO_INDEX) {
            continue;
        }
        uint32_t *waiting = &work->waiting[2 * (size_t)work->places[i]];
        uint32_t other = waiting[!work->reversed[i]];
        if (other != NO_INDEX && edges[other].partner == NO_INDEX &&
            (!within_parts ||
             part_of(work->list, &edges[other]) == part_of(work->list, &edges[i]))) {
            edges[i].partner = other;
            edges[other].partner = i;
        } else {
            waiting[work->reversed[i]] = i;
        }
    }
}

// Two parts that touch may have seams in one place, so a part's own edges pair up first.
static bool match_border_edges(seams *found, const draw_list *list, const shell_cache *cache) {
    size_t count = found->edges.count;
    matching work = {list, found, calloc(count, sizeof(bool)), calloc(count, sizeof(uint32_t)),
                     calloc(2 * count, sizeof(uint32_t))};
    bool ready = work.reversed && work.places && work.waiting && number_places(&work, cache);
    if (ready) {
        pair_edges(&work, true);
        pair_edges(&work, false);
    }
    free(work.reversed);
    free(work.places);
    free(work.waiting);
    return ready;
}

static void find_bodies(seams *found, const draw_list *list, const shell_cache *cache) {
    const border_edge *edges = found->edges.items;
    for (size_t i = 0; i < found->edges.count; i++) {
        if (edges[i].partner != NO_INDEX) {
            join_sets(found->bodies, part_of(list, &edges[i]),
                      part_of(list, &edges[edges[i].partner]));
        }
    }
    for (uint32_t part = 0; part < found->part_count; part++) {
        found->bodies[part] = find_set(found->bodies, part);
    }
    for (size_t i = 0; i < found->edges.count; i++) {
        found->leaks[found->bodies[part_of(list, &edges[i])]] |= edges[i].partner == NO_INDEX;
    }
    for (size_t i = 0; i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        const mesh_shells *shells = shells_of(cache, placed);
        found->leaks[found->bodies[placed->part]] |=
            shells->unbalanced || (shells->open_edges.count > 0 && found->edges.count == 0);
    }
}

bool seams_create(seams *result, const draw_list *list, const shell_cache *cache) {
    size_t count = list->instances.count;
    size_t parts = count > 0 ? list->instances.items[count - 1].part + 1 : 0;
    *result = (seams){.part_count = parts,
                      .bodies = create_sets(parts),
                      .leaks = calloc(parts + 1, sizeof(bool))};
    bool made = result->bodies && result->leaks &&
                (!is_worth_matching(list, cache) || (list_border_edges(result, list, cache) &&
                                                     match_border_edges(result, list, cache)));
    if (made) {
        find_bodies(result, list, cache);
    }
    return made;
}

void seams_free(seams *found) {
    free(found->edges.items);
    free(found->bodies);
    free(found->leaks);
    *found = (seams){0};
}
