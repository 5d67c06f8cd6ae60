#include "geometry/shells.h"

#include "base/disjoint_sets.h"
#include "geometry/transform.h"

#include <stdlib.h>

// Whether two half-edges of one edge run the same way, once their triangles are flipped.
static bool run_alike(const mesh_shells *shells, uint32_t a, uint32_t b) {
    return (shells->joined.starts[a] == shells->joined.starts[b]) ==
           (shells->flipped[a / 3] == shells->flipped[b / 3]);
}

// Spreads from a triangle across manifold edges, and winds all that it reaches one way. `queue` has
// room for every triangle.
static void grow_patch(mesh_shells *shells, uint32_t seed, uint32_t *queue) {
    const topology *joined = &shells->joined;
    size_t end = 1;
    size_t flips = 0;
    queue[0] = seed;
    shells->shell_of[seed] = (uint32_t)shells->count;
    for (size_t i = 0; i < end; i++) {
        for (uint32_t edge = 3 * queue[i]; edge < 3 * queue[i] + 3; edge++) {
            uint32_t twin = joined->twins[edge];
            if (shells->shell_of[twin / 3] == NO_INDEX && joined->twins[twin] == edge) {
                shells->shell_of[twin / 3] = (uint32_t)shells->count;
                shells->flipped[twin / 3] = run_alike(shells, edge, twin);
                flips += shells->flipped[twin / 3] ? 1 : 0;
                queue[end++] = twin / 3;
            }
        }
    }
    for (size_t i = 0; 2 * flips > end && i < end; i++) {
        shells->flipped[queue[i]] = !shells->flipped[queue[i]];
    }
    shells->flipped_count += 2 * flips > end ? end - flips : flips;
    shells->count++;
}

static bool find_patches(mesh_shells *shells) {
    size_t triangles = shells->joined.half_edge_count / 3;
    uint32_t *queue = allocate_large(triangles * sizeof *queue);
    shells->shell_of = allocate_large(triangles * sizeof *shells->shell_of);
    shells->flipped = calloc(triangles, sizeof *shells->flipped);
    bool ready = queue && shells->shell_of && shells->flipped;
    if (ready) {
        memset(shells->shell_of, 0xff, triangles * sizeof *shells->shell_of);
    }
    for (uint32_t seed = 0; ready && seed < triangles; seed++) {
        if (shells->shell_of[seed] == NO_INDEX &&
            shells->joined.twins[3 * (size_t)seed] != NO_INDEX) {
            grow_patch(shells, seed, queue);
        }
    }
    free(queue);
    return ready;
}

static bool add_non_manifold_edge(mesh_shells *shells, uint32_t edge, uint32_t *patches) {
    const uint32_t *twins = shells->joined.twins;
    long balance = 1;
    for (uint32_t other = twins[edge]; other != edge; other = twins[other]) {
        balance += run_alike(shells, edge, other) ? 1 : -1;
        join_sets(patches, shells->shell_of[edge / 3], shells->shell_of[other / 3]);
    }
    shells->unbalanced |= balance != 0;
    return ARRAY_PUSH(shells->non_manifold_edges, edge);
}

static bool list_faults(mesh_shells *shells, uint32_t *patches) {
    const topology *joined = &shells->joined;
    bool listed = true;
    for (uint32_t edge = 0; listed && edge < joined->half_edge_count; edge++) {
        uint32_t twin = joined->twins[edge];
        if (twin == edge) {
            listed = ARRAY_PUSH(shells->open_edges, edge);
        } else if (stands_for_edge(joined, edge) &&
                   (joined->twins[twin] != edge || run_alike(shells, edge, twin))) {
            listed = add_non_manifold_edge(shells, edge, patches);
        }
    }
    return listed;
}

// Patches that meet at a non-manifold edge are one shell.
static void number_shells(mesh_shells *shells, uint32_t *patches) {
    uint32_t count = 0;
    for (uint32_t patch = 0; patch < shells->count; patch++) {
        patches[patch] = patches[patch] == patch ? count++ : patches[patches[patch]];
    }
    for (size_t i = 0; count < shells->count && i < shells->joined.half_edge_count / 3; i++) {
        uint32_t *shell = &shells->shell_of[i];
        *shell = *shell == NO_INDEX ? NO_INDEX : patches[*shell];
    }
    shells->count = count;
}

bool mesh_shells_create(mesh_shells *result, const struct mesh *mesh) {
    *result = (mesh_shells){0};
    if (!topology_create(&result->joined, mesh) ||
        (result->joined.half_edge_count > 0 && !find_patches(result))) {
        return false;
    }
    uint32_t *patches = create_sets(result->count);
    bool made = patches && list_faults(result, patches);
    if (made) {
        number_shells(result, patches);
    }
    free(patches);
    return made;
}

void mesh_shells_free(mesh_shells *shells) {
    topology_free(&shells->joined);
    free(shells->shell_of);
    free(shells->flipped);
    free(shells->open_edges.items);
    free(shells->non_manifold_edges.items);
    *shells = (mesh_shells){0};
}

void enclose_shells(const mesh_shells *shells, const pvy_mat4 *to_world, pvy_vec3 apex,
                    enclosure *enclosures) {
    const topology *joined = &shells->joined;
    pvy_vec3 shift = pvy_subtract(matrix_column(to_world, 3), apex);
    bool mirrored = mirrors(to_world);
    for (size_t i = 0; i < shells->count; i++) {
        enclosures[i] = (enclosure){0, EMPTY_BOX};
    }
    for (uint32_t triangle = 0; triangle < joined->half_edge_count / 3; triangle++) {
        if (shells->shell_of[triangle] == NO_INDEX) {
            continue;
        }
        enclosure *found = &enclosures[shells->shell_of[triangle]];
        pvy_vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            corners[i] = pvy_add(
                transform_direction(to_world, start_point(joined, 3 * triangle + i)), shift);
            found->box = box_with_point(found->box, pvy_add(corners[i], apex));
        }
        // With the edges, and not three long vectors, a far apex costs few digits.
        double volume = pvy_dot(corners[0], pvy_cross(pvy_subtract(corners[1], corners[0]),
                                                      pvy_subtract(corners[2], corners[0])));
        found->volume += shells->flipped[triangle] != mirrored ? -volume : volume;
    }
    for (size_t i = 0; i < shells->count; i++) {
        enclosures[i].volume /= 6;
    }
}

static int compare_by_falling_size(const void *a, const void *b) {
    double gap = fabs(((const enclosure *)b)->volume) - fabs(((const enclosure *)a)->volume);
    return (gap > 0) - (gap < 0);
}

static bool holds(pvy_box outer, pvy_box inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

enclosure nest_enclosures(enclosure *enclosures, size_t count) {
    size_t budget = 100000000; // Tests of boxes. Past it, the rest count as they face.
    qsort(enclosures, count, sizeof *enclosures, compare_by_falling_size);
    bool inward = enclosures[0].volume < 0;
    bool mixed = false; // Until one faces the other way, all are solid.
    enclosure total = {0, EMPTY_BOX};
    for (size_t i = 0; i < count; i++) {
        mixed |= (enclosures[i].volume < 0) != inward;
        size_t outer = 0;
        while (mixed && budget > 0 && outer < i &&
               !holds(enclosures[outer].box, enclosures[i].box)) {
            outer++;
            budget--;
        }
        bool reversed = (enclosures[budget > 0 ? outer : 0].volume < 0) != inward;
        total.volume += reversed ? -enclosures[i].volume : enclosures[i].volume;
        total.box = box_union(total.box, enclosures[i].box);
    }
    return total;
}
