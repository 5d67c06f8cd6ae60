#include "scene/section.h"

#include "scene/caps.h"

#include <stdlib.h>

// The heights of something's lowest and highest points.
typedef struct height_range {
    double low, high;
} height_range;

typedef struct cutting {
    draw_list *list;
    height_range *ranges; // For each instance.
    seams joins;          // Only if there are to be caps.
    bool *capped;         // For each body, or null.
    failure *why;
} cutting;

// A face that was meant to be at the level is off it by a float's rounding. Left to stand, it
// would z-fight with the cap.
static cutting_plane plane_for(const draw_list *list, struct section cut) {
    double size = pvy_box_diagonal(list->box);
    return (cutting_plane){cut.direction, keeps_lower_side(cut) ? cut.at : -cut.at,
                           1e-7 * (size + fmin(fabs(cut.at), 10 * size))};
}

// True if some are below the plane and some above.
static bool find_ranges(const cutting *work) {
    const draw_list *list = work->list;
    height_range all = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < list->instances.count; i++) {
        pvy_box box = list->box;
        if (list->instances.count > 1) {
            pvy_bounding_box(&list->point_sets[i], 1, &box);
        }
        double a = height_above(&list->plane, box.min);
        double b = height_above(&list->plane, box.max);
        work->ranges[i] = (height_range){fmin(a, b), fmax(a, b)};
        all = (height_range){fmin(all.low, fmin(a, b)), fmax(all.high, fmax(a, b))};
    }
    return all.low < 0 && all.high > 0;
}

// A body is capped if it is closed and reaches past the plane. One that only touches it stays
// whole.
static bool choose_capped_bodies(cutting *work, shell_cache *cache) {
    draw_list *list = work->list;
    if (!shell_cache_update(cache, list) || !seams_create(&work->joins, list, cache)) {
        return false;
    }
    work->capped = calloc(work->joins.part_count, sizeof *work->capped);
    for (size_t i = 0; work->capped && i < list->instances.count; i++) {
        instance *placed = &list->instances.items[i];
        uint32_t body = work->joins.bodies[placed->part];
        work->capped[body] |= work->ranges[i].high > 0 && !work->joins.leaks[body];
        placed->is_cut_open =
            work->ranges[i].low < 0 && work->ranges[i].high > 0 && work->joins.leaks[body];
        list->lacks_caps |= placed->is_cut_open;
    }
    return work->capped != NULL;
}

static bool is_capped(const cutting *work, const instance *placed) {
    return work->capped && work->capped[work->joins.bodies[placed->part]];
}

static void drop_instances_above(const cutting *work) {
    draw_list *list = work->list;
    size_t kept = 0;
    for (size_t i = 0; i < list->instances.count; i++) {
        instance placed = list->instances.items[i];
        height_range range = work->ranges[i];
        placed.crosses_plane = range.high > 0 || (range.high == 0 && is_capped(work, &placed));
        if (range.low <= 0) {
            list->instances.items[kept++] = placed;
        }
    }
    list->instances.count = kept;
}

static bool check_copies(const cutting *work) {
    const draw_list *list = work->list;
    bool *copied = calloc(draw_list_mesh_count(list) + 1, sizeof *copied);
    size_t counts[TRIANGLES + 1] = {0};
    for (size_t i = 0; copied && i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        if (placed->crosses_plane && copied[placed->mesh]) {
            mesh_count_primitives(draw_list_mesh(list, placed->mesh), counts);
        }
        copied[placed->mesh] |= placed->crosses_plane;
    }
    bool counted = copied != NULL;
    free(copied);
    return (counted || out_of_memory(work->why)) &&
           (counts[POINTS] + counts[LINES] + counts[TRIANGLES] <= MOST_RECUT_PRIMITIVES ||
            FAIL(work->why,
                 "has too many instances to cut: those that cross the plane repeat over %d "
                 "primitives",
                 MOST_RECUT_PRIMITIVES));
}

static bool trim_instances(const cutting *work) {
    draw_list *list = work->list;
    size_t kept = 0;
    for (size_t i = 0; i < list->instances.count; i++) {
        instance placed = list->instances.items[i];
        if (placed.crosses_plane) {
            placed.mesh = (uint32_t)draw_list_mesh_count(list);
            if (!ARRAY_RESERVE(list->own_meshes, 1) ||
                !mesh_trim(draw_list_mesh(list, placed.uncut_mesh), &placed.transform, &list->plane,
                           is_capped(work, &placed),
                           &list->own_meshes.items[list->own_meshes.count++])) {
                return out_of_memory(work->why);
            }
        }
        if (draw_list_mesh(list, placed.mesh)->positions.count > 0) {
            list->instances.items[kept++] = placed;
        }
    }
    list->instances.count = kept;
    return true;
}

// Each cap goes after the other instances of its part.
static bool insert_caps(draw_list *list, const instance_list *caps) {
    if (!ARRAY_RESERVE(list->instances, caps->count)) {
        return false;
    }
    instance *instances = list->instances.items;
    size_t others = list->instances.count;
    list->instances.count += caps->count;
    for (size_t left = caps->count; left > 0;) {
        size_t place = others + left - 1;
        bool cap_is_later = others == 0 || caps->items[left - 1].part >= instances[others - 1].part;
        instances[place] = cap_is_later ? caps->items[--left] : instances[--others];
    }
    return true;
}

bool cut_draw_list(draw_list *list, struct section cut, unsigned steps, shell_cache *cache,
                   failure *why) {
    list->plane = plane_for(list, cut);
    cutting work = {list, calloc(list->instances.count + 1, sizeof(height_range)), .why = why};
    instance_list caps = {0};
    bool done = work.ranges != NULL;
    if (done && find_ranges(&work) && steps & SECTION_CAPS) {
        done = choose_capped_bodies(&work, cache);
    }
    if (done) {
        drop_instances_above(&work);
    }
    done = done && (!work.capped || make_caps(list, cache, &work.joins, &caps)) &&
           (!(steps & SECTION_TRIMS) || (check_copies(&work) && trim_instances(&work))) &&
           insert_caps(list, &caps);
    free(list->point_sets);
    list->point_sets = NULL;
    free(caps.items);
    free(work.ranges);
    free(work.capped);
    seams_free(&work.joins);
    return done || out_of_memory(why);
}
