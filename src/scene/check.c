#include "scene/check.h"

#include "base/disjoint_sets.h"
#include "scene/seams.h"

// What is worked out once for all the instances of a mesh. Each is in its stored coordinates.
typedef struct mesh_sums {
    bool has_area, has_solid;
    double area;
    enclosure solid;
} mesh_sums;

typedef struct body_enclosure {
    uint32_t body;
    enclosure closed;
} body_enclosure;

typedef struct checking {
    const draw_list *list;
    shell_cache cache;
    seams joins;
    mesh_sums *sums;
    // The shells of instances with seams are pieces, which the seams join into sets.
    uint32_t *first_pieces; // For each instance, and one more for the count.
    uint32_t *piece_sets;
    ARRAY(enclosure) scratch;
    ARRAY(body_enclosure) solids;
    mesh_check *result;
} checking;

static bool list_edge(const checking *work, const instance *placed, uint32_t half_edge,
                      bool is_open) {
    const topology *joined = &shells_of(&work->cache, placed)->joined;
    faulty_edge edge = {pvy_transform(&placed->transform, start_point(joined, half_edge)),
                        pvy_transform(&placed->transform, end_point(joined, half_edge)), is_open};
    return work->result->listed.count == MOST_LISTED_EDGES ||
           ARRAY_PUSH(work->result->listed, edge);
}

static bool list_edges(const checking *work, const instance *placed, const index_array *half_edges,
                       bool is_open) {
    bool listed = true;
    for (size_t i = 0;
         listed && i < half_edges->count && work->result->listed.count < MOST_LISTED_EDGES; i++) {
        listed = list_edge(work, placed, half_edges->items[i], is_open);
    }
    return listed;
}

static bool count_edges(const checking *work) {
    const instance *instances = work->list->instances.items;
    bool listed = true;
    for (size_t i = 0; listed && i < work->list->instances.count; i++) {
        const mesh_shells *shells = shells_of(&work->cache, &instances[i]);
        work->result->open_edges += shells->open_edges.count;
        work->result->non_manifold_edges += shells->non_manifold_edges.count;
        listed = list_edges(work, &instances[i], &shells->non_manifold_edges, false) &&
                 (work->joins.edges.count > 0 ||
                  list_edges(work, &instances[i], &shells->open_edges, true));
    }
    for (size_t i = 0; listed && i < work->joins.edges.count; i++) {
        const border_edge *edge = &work->joins.edges.items[i];
        work->result->open_edges -= edge->partner != NO_INDEX ? 1 : 0;
        listed = edge->partner != NO_INDEX ||
                 list_edge(work, &instances[edge->instance], edge->half_edge, true);
    }
    return listed;
}

static uint32_t piece_at(const checking *work, const border_edge *edge) {
    const mesh_shells *shells =
        shells_of(&work->cache, &work->list->instances.items[edge->instance]);
    return work->first_pieces[edge->instance] + shells->shell_of[edge->half_edge / 3];
}

static bool count_shells(checking *work) {
    size_t count = work->list->instances.count;
    work->first_pieces = calloc(count + 1, sizeof *work->first_pieces);
    for (size_t i = 0; work->first_pieces && i < count; i++) {
        const mesh_shells *shells = shells_of(&work->cache, &work->list->instances.items[i]);
        bool has_seams = shells->open_edges.count > 0 && work->joins.edges.count > 0;
        work->first_pieces[i + 1] =
            work->first_pieces[i] + (has_seams ? (uint32_t)shells->count : 0);
        work->result->shells += shells->count;
        work->result->flipped_triangles += shells->flipped_count;
    }
    work->piece_sets = work->first_pieces ? create_sets(work->first_pieces[count]) : NULL;
    const border_edge *edges = work->joins.edges.items;
    for (size_t i = 0; work->piece_sets && i < work->joins.edges.count; i++) {
        if (edges[i].partner != NO_INDEX && join_sets(work->piece_sets, piece_at(work, &edges[i]),
                                                      piece_at(work, &edges[edges[i].partner]))) {
            work->result->shells--;
        }
    }
    return work->piece_sets != NULL;
}

static double transformed_area(const topology *joined, const pvy_mat4 *transform) {
    double sum = 0;
    for (uint32_t edge = 0; edge < joined->half_edge_count; edge += 3) {
        pvy_vec3 corner = start_point(joined, edge);
        sum += pvy_length(pvy_cross(
            transform_direction(transform, pvy_subtract(start_point(joined, edge + 1), corner)),
            transform_direction(transform, pvy_subtract(start_point(joined, edge + 2), corner))));
    }
    return sum / 2;
}

static double instance_area(const checking *work, const instance *placed) {
    const topology *joined = &shells_of(&work->cache, placed)->joined;
    if (!keeps_shapes(&placed->transform)) {
        return transformed_area(joined, &placed->transform);
    }
    mesh_sums *sums = &work->sums[placed->mesh];
    pvy_mat4 identity = pvy_mat4_identity();
    sums->area = sums->has_area ? sums->area : transformed_area(joined, &identity);
    sums->has_area = true;
    return sums->area * pow(mean_scale(&placed->transform), 2);
}

static bool add_solid(checking *work, const instance *placed, enclosure closed) {
    return ARRAY_PUSH(work->solids, ((body_enclosure){work->joins.bodies[placed->part], closed}));
}

// A mirror reverses the winding too, so a mirrored instance faces as its mesh does.
static bool add_closed_instance(checking *work, const instance *placed) {
    const mesh_shells *shells = shells_of(&work->cache, placed);
    mesh_sums *sums = &work->sums[placed->mesh];
    if (!sums->has_solid) {
        if (!ARRAY_RESERVE(work->scratch, shells->count)) {
            return false;
        }
        pvy_mat4 identity = pvy_mat4_identity();
        enclose_shells(shells, &identity, start_point(&shells->joined, 0), work->scratch.items);
        sums->solid = nest_enclosures(work->scratch.items, shells->count);
        sums->has_solid = true;
    }
    return add_solid(work, placed,
                     (enclosure){sums->solid.volume * fabs(determinant(&placed->transform)),
                                 transform_box(&placed->transform, sums->solid.box)});
}

// Going backward, all of a set has been added to its lowest piece by the time that is reached.
static bool add_pieces(checking *work) {
    const draw_list *list = work->list;
    bool added =
        ARRAY_RESERVE(work->scratch, (size_t)work->first_pieces[list->instances.count] + 1);
    enclosure *pieces = work->scratch.items;
    for (size_t i = 0; added && i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        if (work->first_pieces[i + 1] > work->first_pieces[i]) {
            enclose_shells(shells_of(&work->cache, placed), &placed->transform,
                           pvy_box_center(list->box), &pieces[work->first_pieces[i]]);
        }
    }
    for (size_t i = list->instances.count; added && i-- > 0;) {
        for (uint32_t piece = work->first_pieces[i + 1];
             added && piece-- > work->first_pieces[i];) {
            enclosure *whole = &pieces[find_set(work->piece_sets, piece)];
            if (whole == &pieces[piece]) {
                added = add_solid(work, &list->instances.items[i], *whole);
            } else {
                whole->volume += pieces[piece].volume;
                whole->box = box_union(whole->box, pieces[piece].box);
            }
        }
    }
    return added;
}

static int compare_bodies(const void *first, const void *second) {
    const body_enclosure *a = first;
    const body_enclosure *b = second;
    return (a->body > b->body) - (a->body < b->body);
}

// A cavity belongs to its own body: a part inside another is a solid.
static bool sum_volume(checking *work) {
    bool added = add_pieces(work);
    for (size_t i = 0; added && i < work->list->instances.count; i++) {
        const instance *placed = &work->list->instances.items[i];
        const mesh_shells *shells = shells_of(&work->cache, placed);
        added =
            shells->count == 0 || shells->open_edges.count > 0 || add_closed_instance(work, placed);
    }
    const body_enclosure *solids = work->solids.items;
    added = added && solids;
    if (added) {
        qsort(work->solids.items, work->solids.count, sizeof *solids, compare_bodies);
    }
    for (size_t i = 0; added && i < work->solids.count; i++) {
        added = ARRAY_PUSH(work->scratch, solids[i].closed);
        if (added && (i + 1 == work->solids.count || solids[i + 1].body != solids[i].body)) {
            double volume = nest_enclosures(work->scratch.items, work->scratch.count).volume;
            work->result->volume += fabs(volume);
            work->result->inside_out_parts += volume < 0 ? 1 : 0;
            work->scratch.count = 0;
        }
    }
    return added;
}

bool check_draw_list(const draw_list *list, mesh_check *result, failure *why) {
    *result = (mesh_check){0};
    checking work = {.list = list,
                     .sums = calloc(draw_list_mesh_count(list) + 1, sizeof(mesh_sums)),
                     .result = result};
    bool done = work.sums && shell_cache_update(&work.cache, list) &&
                seams_create(&work.joins, list, &work.cache) && count_edges(&work) &&
                count_shells(&work);
    for (size_t i = 0; done && i < list->instances.count; i++) {
        result->area += instance_area(&work, &list->instances.items[i]);
    }
    result->watertight =
        done && result->shells > 0 && result->open_edges + result->non_manifold_edges == 0;
    done = done && (!result->watertight || sum_volume(&work));
    shell_cache_free(&work.cache);
    seams_free(&work.joins);
    free(work.sums);
    free(work.first_pieces);
    free(work.piece_sets);
    free(work.scratch.items);
    free(work.solids.items);
    return done || out_of_memory(why);
}

void mesh_check_free(mesh_check *result) {
    free(result->listed.items);
    *result = (mesh_check){0};
}
