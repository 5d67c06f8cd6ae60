// An even sample says where the model is. A pass then adds what lies outside that, however little,
// so that a thin part which the sample missed is judged too. docs/geometry.md has the method.
#include "sieve.h"
#include "strays.h"

#include <assert.h>

static_assert(sizeof(pvy_clustering) <= PVY_SCRATCH_BYTES, "the scratch memory is too small");
static_assert(sizeof(pvy_region) <= sizeof(((pvy_inliers *)0)->region), "a region must fit");

static const double pvy_least_gain = 1.1;        // In the box's diagonal.
static const double pvy_least_ground_ratio = 4;  // Of the ground's width to the model's.
static const double pvy_ground_thickness = 1e-4; // Each way, as a fraction of its width.

typedef struct pvy_outlier_search {
    pvy_meshes meshes;
    pvy_box whole;
    pvy_box ground; // Primitives within it are passed over. It may be empty.
    pvy_clustering *work;
    pvy_box known;       // What lies within it needs no judging.
    size_t seen, stride; // Of those outside it, every stride-th is taken.
} pvy_outlier_search;

static void add_item(pvy_clustering *work, const pvy_mesh *mesh, const pvy_corners *corners,
                     double weight) {
    pvy_item item = {*corners, (float)weight, mesh->primitive == PVY_POINTS, 0};
    work->items[work->item_count++] = item;
}

// True if the sample is all there is.
static bool take_sample(const pvy_outlier_search *search) {
    pvy_clustering *work = search->work;
    size_t total = pvy_count_primitives(search->meshes);
    size_t wanted = total < PVY_SAMPLED_ITEMS ? total : (size_t)PVY_SAMPLED_ITEMS;
    pvy_cursor cursor = {0, 0};
    work->item_count = 0;
    for (size_t i = 0, place = 0; i < wanted; i++) {
        size_t next = pvy_sample_place(i, wanted, total);
        pvy_move_cursor(search->meshes, &cursor, next - place);
        place = next;
        pvy_corners corners;
        if (pvy_read_primitive(search->meshes, cursor, &corners) &&
            !pvy_box_holds(search->ground, pvy_corners_box(&corners))) {
            add_item(work, &search->meshes.items[cursor.mesh], &corners,
                     (double)total / (double)wanted);
        }
    }
    work->sampled_count = work->item_count;
    return wanted == total;
}

// When the items are full, every other one of those from this pass gives way.
static bool take_if_outside(void *context, const pvy_mesh *mesh, const pvy_corners *corners) {
    pvy_outlier_search *search = (pvy_outlier_search *)context;
    pvy_clustering *work = search->work;
    pvy_box box = pvy_corners_box(corners);
    if (pvy_box_holds(search->known, box) || pvy_box_holds(search->ground, box) ||
        (search->seen++ & (search->stride - 1)) != 0) {
        return true;
    }
    add_item(work, mesh, corners, (double)search->stride);
    if (work->item_count == work->sampled_count + PVY_SAMPLED_ITEMS) {
        pvy_item *taken = work->items + work->sampled_count;
        for (size_t i = 0; i < PVY_SAMPLED_ITEMS / 2; i++) {
            taken[i] = taken[2 * i];
            taken[i].weight *= 2;
        }
        work->item_count -= PVY_SAMPLED_ITEMS / 2;
        search->stride *= 2;
    }
    return true;
}

// The sample's own items out there are dropped first, or they would count twice.
static void take_outside(pvy_outlier_search *search, pvy_box known) {
    pvy_clustering *work = search->work;
    work->item_count = 0;
    for (size_t i = 0; i < work->sampled_count; i++) {
        if (pvy_box_holds(known, pvy_corners_box(&work->items[i].corners))) {
            work->items[work->item_count++] = work->items[i];
        }
    }
    work->sampled_count = work->item_count;
    search->known = known;
    search->seen = 0;
    search->stride = 1;
    pvy_box skipped = pvy_is_box(search->ground) && !pvy_is_box(known) ? search->ground : known;
    pvy_vec3 sides = pvy_box_sides(skipped);
    pvy_sieve sieve = {PVY_SIEVE_OUTSIDE, skipped.min,
                       pvy_xyz(1 / sides.x, 1 / sides.y, 1 / sides.z)};
    pvy_cursor start = {0, 0};
    pvy_sift(search->meshes, start, SIZE_MAX, &sieve, take_if_outside, search);
}

static void cut_corners(const pvy_clustering *work, double padding, pvy_region *region) {
    region->is_cut = true;
    for (int i = 0; i < PVY_DIAGONALS; i++) {
        region->low[i] = HUGE_VAL;
        region->high[i] = -HUGE_VAL;
    }
    for (const pvy_item *item = work->items; item < work->items + work->item_count; item++) {
        for (int corner = 0; work->clusters[item->cluster].is_kept && corner < 3; corner++) {
            double along[PVY_DIAGONALS];
            pvy_along_diagonals(item->corners.at[corner], along);
            for (int i = 0; i < PVY_DIAGONALS; i++) {
                region->low[i] = pvy_min(along[i] - 2 * padding, region->low[i]);
                region->high[i] = pvy_max(along[i] + 2 * padding, region->high[i]);
            }
        }
    }
}

// Finds the region around all but the strays and the ground. False if there is nothing to judge.
static bool find_region(pvy_outlier_search *search, pvy_region *region) {
    pvy_clustering *work = search->work;
    bool complete = take_sample(search);
    bool judged = work->item_count > 0 && pvy_find_clusters(work);
    pvy_verdict verdict = {pvy_empty_box(), false, false};
    verdict = judged ? pvy_judge_clusters(work) : verdict;
    // The padding takes in what the sample missed at the model's edges.
    double padding = judged ? work->cell_size * (complete ? 1e-3 : 0.7) : 0;
    pvy_box known = pvy_padded_box(verdict.box, padding);
    if (!complete && !pvy_box_holds(known, search->whole)) {
        take_outside(search, known);
        judged = work->item_count > 0 && pvy_find_clusters(work);
        verdict = judged ? pvy_judge_clusters(work) : verdict;
        padding = pvy_max(padding, work->cell_size * (search->stride > 1 ? 0.7 : 1e-3));
    }
    memset(region, 0, sizeof *region);
    region->box = pvy_padded_box(verdict.box, padding);
    if (judged && verdict.has_haze) {
        cut_corners(work, padding, region);
    }
    return judged;
}

static pvy_vec3 farthest_corner(const pvy_clustering *work, pvy_vec3 center) {
    pvy_vec3 farthest = center;
    double most = 0;
    for (const pvy_item *item = work->items; item < work->items + work->item_count; item++) {
        for (int corner = 0; work->clusters[item->cluster].is_kept && corner < 3; corner++) {
            pvy_vec3 offset = pvy_subtract(item->corners.at[corner], center);
            farthest = pvy_dot(offset, offset) > most ? item->corners.at[corner] : farthest;
            most = pvy_max(pvy_dot(offset, offset), most);
        }
    }
    return farthest;
}

static bool is_narrow(pvy_box model, pvy_box ground, int axis) {
    pvy_vec3 own = pvy_box_sides(model);
    pvy_vec3 wide = pvy_box_sides(ground);
    int next = (axis + 1) % 3;
    int last = (axis + 2) % 3;
    return pvy_least_ground_ratio * pvy_max(pvy_component(own, next), pvy_component(own, last)) <=
           pvy_min(pvy_component(wide, next), pvy_component(wide, last));
}

// A ground's rim is what lies farthest out. This gives the thin slab across `axis` through that
// rim, if all the items that leave the slab are close together.
static pvy_box guess_ground(const pvy_clustering *work, pvy_box kept, pvy_vec3 rim, int axis) {
    pvy_vec3 normal = pvy_direction(axis);
    double level = pvy_component(rim, axis);
    double thickness = pvy_ground_thickness * pvy_longest_side(kept);
    pvy_box slab = {
        pvy_add_scaled(kept.min, normal, level - thickness - pvy_component(kept.min, axis)),
        pvy_add_scaled(kept.max, normal, level + thickness - pvy_component(kept.max, axis))};
    pvy_box rest = pvy_empty_box();
    for (const pvy_item *item = work->items; item < work->items + work->item_count; item++) {
        pvy_box box = pvy_corners_box(&item->corners);
        if (work->clusters[item->cluster].is_kept && !pvy_box_holds(slab, box)) {
            rest = pvy_box_union(rest, box);
            if (!is_narrow(rest, slab, axis)) {
                return pvy_empty_box();
            }
        }
    }
    return slab;
}

// Narrows the region to what stands on a wide ground, if there is one. Returns the ground's normal.
static pvy_vec3 leave_out_ground(pvy_outlier_search *search, pvy_region *region) {
    pvy_vec3 rim = farthest_corner(search->work, pvy_box_center(region->box));
    for (int axis = 0; axis < 3; axis++) {
        search->ground = guess_ground(search->work, region->box, rim, axis);
        if (!pvy_is_box(search->ground)) {
            continue;
        }
        pvy_region standing;
        if (!find_region(search, &standing) || !is_narrow(standing.box, search->ground, axis) ||
            pvy_component(pvy_box_sides(standing.box), axis) <
                0.1 * pvy_longest_side(standing.box)) {
            break; // What is flat itself is a mark on the sheet, and not a model.
        }
        *region = standing;
        bool above = pvy_component(pvy_box_center(standing.box), axis) > pvy_component(rim, axis);
        return pvy_direction(above ? axis : pvy_opposite(axis));
    }
    return pvy_xyz(0, 0, 0);
}

pvy_status pvy_find_inliers(const pvy_mesh *meshes, size_t mesh_count, void *scratch,
                            size_t scratch_size, pvy_inliers *inliers) {
    pvy_outlier_search search = {{meshes, mesh_count, true},
                                 pvy_empty_box(),
                                 pvy_empty_box(),
                                 (pvy_clustering *)scratch,
                                 pvy_empty_box(),
                                 0,
                                 1};
    pvy_status status = inliers
                            ? pvy_begin_meshes(search.meshes, scratch, scratch_size, &search.whole)
                            : PVY_INVALID;
    if (status != PVY_OK) {
        return status;
    }
    memset(inliers, 0, sizeof *inliers);
    inliers->box = search.whole;
    pvy_region region;
    if (!find_region(&search, &region)) {
        return PVY_OK;
    }
    pvy_inliers found = *inliers;
    found.has_outliers = true;
    found.ground = leave_out_ground(&search, &region);
    memcpy(found.region, &region, sizeof region);
    if (!pvy_box_holds(region.box, search.whole)) {
        found.box = pvy_vertex_box(search.meshes, &found);
    }
    if (pvy_is_box(found.box) &&
        pvy_least_gain * pvy_box_diagonal(found.box) <= pvy_box_diagonal(search.whole)) {
        *inliers = found;
    }
    return PVY_OK;
}
