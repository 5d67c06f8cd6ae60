// A cluster is a body if it is a fair fraction of the whole, a piece if it is a small thing of its
// own, and else a speck. Bodies are always kept, and pieces and specks when they are near enough.
#include "strays.h"

enum { PVY_MOST_ROUNDS = 64, PVY_MOST_SPECKS = 100 };

static const double pvy_body_weight = 0.02;
static const double pvy_piece_weight = 0.002;
static const double pvy_body_area = 0.05;
static const double pvy_most_stray_weight = 0.3;

// The widest gaps between a cluster and what is kept so far, as multiples of the latter's size.
static const double pvy_piece_gap = 10;
static const double pvy_speck_gap = 0.2;
static const double pvy_cloud_speck_gap = 0.08;
static const double pvy_gap_per_weight = 30; // Times a speck's fraction of the primitives.
static const double pvy_piece_gap_in_own_sizes = 150;

static pvy_cluster sum_clusters(const pvy_clustering *work, bool kept_only) {
    pvy_cluster sum = {pvy_empty_box(), 0, 0, 0, false, false, false};
    for (const pvy_cluster *next = work->clusters; next < work->clusters + work->cluster_count;
         next++) {
        if (next->is_kept || !kept_only) {
            sum.box = pvy_box_union(sum.box, next->box);
            sum.area += next->area;
            sum.weight += next->weight;
            sum.item_count = (uint16_t)(sum.item_count + next->item_count);
        }
    }
    return sum;
}

// Four triangles are the fewest that make a solid. A scan has many small clumps of debris.
static bool counts_as_piece(const pvy_cluster *cluster, const pvy_cluster *all) {
    return cluster->is_cloud ? cluster->item_count >= 12 &&
                                   (double)cluster->weight >= pvy_piece_weight * (double)all->weight
                             : cluster->item_count >= 4;
}

static bool counts_as_body(const pvy_cluster *cluster, const pvy_cluster *all) {
    return (cluster->item_count > 4 &&
            (double)cluster->weight >= pvy_body_weight * (double)all->weight) ||
           (cluster->item_count > 1 && cluster->area > pvy_body_area * all->area);
}

// In a model of very few primitives, each was most likely put there on purpose.
static double speck_gap(const pvy_cluster *cluster, const pvy_cluster *all) {
    return pvy_clamp(pvy_gap_per_weight * (double)(cluster->weight / all->weight),
                     cluster->is_cloud ? pvy_cloud_speck_gap : pvy_speck_gap, 1);
}

static bool is_near_enough(const pvy_cluster *cluster, const pvy_cluster *all, pvy_box kept,
                           bool takes_specks) {
    double gap = pvy_box_gap(cluster->box, kept);
    double size = pvy_longest_side(kept);
    double reach = pvy_piece_gap_in_own_sizes * pvy_longest_side(cluster->box);
    return (takes_specks && gap <= speck_gap(cluster, all) * size) ||
           (cluster->is_piece &&
            gap <= pvy_clamp(reach, pvy_speck_gap * size, pvy_piece_gap * size));
}

// What is taken brings more into reach, so a dotted line is followed to its end.
static pvy_box take_near(pvy_clustering *work, const pvy_cluster *all, bool takes_specks) {
    pvy_box kept = sum_clusters(work, true).box;
    bool grew = true;
    for (int round = 0; grew && round < PVY_MOST_ROUNDS; round++) {
        const pvy_box before = kept;
        for (pvy_cluster *next = work->clusters; next < work->clusters + work->cluster_count;
             next++) {
            if (!next->is_kept && is_near_enough(next, all, before, takes_specks)) {
                next->is_kept = true;
                kept = pvy_box_union(kept, next->box);
            }
        }
        grew = !pvy_box_holds(before, kept);
    }
    return kept;
}

static pvy_box keep_bodies_and_pieces(pvy_clustering *work, const pvy_cluster *all) {
    for (size_t i = 0; i < work->cluster_count; i++) {
        work->clusters[i].is_kept = counts_as_body(&work->clusters[i], all);
        work->clusters[i].is_piece = counts_as_piece(&work->clusters[i], all);
    }
    return take_near(work, all, false);
}

// Specks that belong to the model, such as a thinly sampled aerial, are few and lead one way or
// two. A haze widens the box on most sides.
static bool took_haze(const pvy_clustering *work, pvy_box before, pvy_box after) {
    pvy_box allowed = pvy_padded_box(before, 0.08 * pvy_longest_side(before));
    int widened_sides = 0;
    for (int axis = 0; axis < 3; axis++) {
        widened_sides += pvy_component(after.min, axis) < pvy_component(allowed.min, axis);
        widened_sides += pvy_component(after.max, axis) > pvy_component(allowed.max, axis);
    }
    int specks = 0;
    for (const pvy_cluster *next = work->clusters; next < work->clusters + work->cluster_count;
         next++) {
        specks += next->is_kept && !next->is_piece && !pvy_box_holds(allowed, next->box);
    }
    return widened_sides >= 3 || specks > PVY_MOST_SPECKS;
}

// A few lone triangles are strays at any size. Many with much area are a thinly sampled surface.
// Beside a model of one or two triangles only their area can show that they are minor.
static bool are_strays_minor(const pvy_cluster *kept, const pvy_cluster *all) {
    bool are_few = all->item_count - kept->item_count < 8;
    bool are_light = (double)kept->weight >= (1 - pvy_most_stray_weight) * (double)all->weight;
    bool are_small = kept->area >= (1 - pvy_body_area) * all->area;
    return (are_light && (are_few || are_small)) || (are_few && are_small && kept->area > 0);
}

pvy_verdict pvy_judge_clusters(pvy_clustering *work) {
    const pvy_cluster all = sum_clusters(work, false);
    pvy_box solid = keep_bodies_and_pieces(work, &all);
    bool has_haze = pvy_is_box(solid) && took_haze(work, solid, take_near(work, &all, true));
    if (has_haze) {
        keep_bodies_and_pieces(work, &all);
    }
    const pvy_cluster kept = sum_clusters(work, true);
    if (kept.item_count < all.item_count && are_strays_minor(&kept, &all)) {
        pvy_verdict verdict = {kept.box, true, has_haze};
        return verdict;
    }
    for (size_t i = 0; i < work->cluster_count; i++) {
        work->clusters[i].is_kept = true;
    }
    pvy_verdict clean = {all.box, false, false};
    return clean;
}
