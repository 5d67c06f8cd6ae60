// The points cannot be reordered and nothing may be allocated, which rules out Welzl's algorithm.
// This algorithm solves a small working set exactly, by pivoting on its farthest point (Gaertner,
// 1999), and adds to the set the points that fall outside its ball until a whole pass finds none
// (Clarkson, 1995). A sample goes first, so that few points of the full pass are outside. The
// points are split into partitions. A pass records a bounding sphere for each, so that a later pass
// can skip most of them.
#include "ball.h"

enum {
    PVY_WORKING_SET_SIZE = 64,
    PVY_PARTITION_COUNT = 256,

    // Exact arithmetic needs neither cap. The caps end the cycles that rounding can cause among
    // tied points.
    PVY_MOST_PIVOTS = 64,
    PVY_MOST_PASSES = 48
};

// A point is outside when its squared distance exceeds the squared radius by this factor.
static const double pvy_outside_factor = 1 + 1e-13;

typedef struct pvy_ball {
    pvy_vec3 center;
    double squared_radius;
    pvy_vec3 support[4]; // The points on its surface that define it.
    int support_count;
} pvy_ball;

typedef struct pvy_ball_search {
    pvy_ball ball;
    pvy_vec3 working_set[PVY_WORKING_SET_SIZE]; // A ring buffer of the latest points found outside.
    size_t added;
} pvy_ball_search;

static double squared_distance(pvy_vec3 a, pvy_vec3 b) {
    pvy_vec3 gap = pvy_subtract(a, b);
    return pvy_dot(gap, gap);
}

// The point in the affine hull of `points` that is equidistant from them all, by Gram-Schmidt: each
// point moves the centre orthogonally to the earlier edges. False if the points are affinely
// dependent.
static bool circumcenter(const pvy_vec3 *points, int count, pvy_vec3 *center) {
    pvy_vec3 directions[3];
    pvy_vec3 offset = pvy_xyz(0, 0, 0);
    for (int i = 1; i < count; i++) {
        pvy_vec3 edge = pvy_subtract(points[i], points[0]);
        pvy_vec3 orthogonal = edge;
        for (int before = 0; before < i - 1; before++) {
            orthogonal = pvy_add_scaled(orthogonal, directions[before],
                                        -pvy_dot(orthogonal, directions[before]));
        }
        double height = pvy_length(orthogonal);
        if (!(height > 1e-14 * pvy_length(edge))) {
            return false;
        }
        directions[i - 1] = pvy_scale(orthogonal, 1 / height);
        double step = (pvy_dot(edge, edge) / 2 - pvy_dot(edge, offset)) / height;
        offset = pvy_add_scaled(offset, directions[i - 1], step);
    }
    *center = pvy_add(points[0], offset);
    return true;
}

// The smallest ball around the old support and a point outside it, which must lie on its surface.
// Each subset of the support proposes a centre, and the one that needs the least radius to hold all
// the points is kept. There is no containment test, so degenerate subsets need no tolerance: they
// never give a smaller radius.
static pvy_ball pivot_on(const pvy_ball *old, pvy_vec3 point) {
    pvy_ball best = *old;
    best.squared_radius = HUGE_VAL;
    for (unsigned subset = 0; subset < 1U << old->support_count && subset < 15; subset++) {
        pvy_ball trial = {point, 0, {point, point, point, point}, 1};
        for (int i = 0; i < old->support_count; i++) {
            if (subset >> i & 1) {
                trial.support[trial.support_count++] = old->support[i];
            }
        }
        if (!circumcenter(trial.support, trial.support_count, &trial.center)) {
            continue;
        }
        trial.squared_radius = squared_distance(point, trial.center);
        for (int i = 0; i < old->support_count; i++) {
            trial.squared_radius =
                fmax(trial.squared_radius, squared_distance(old->support[i], trial.center));
        }
        if (trial.squared_radius < best.squared_radius) {
            best = trial;
        }
    }
    return best;
}

static pvy_vec3 farthest_in_working_set(const pvy_ball_search *search) {
    pvy_vec3 farthest = search->working_set[0];
    double most = 0;
    for (size_t i = 0; i < search->added && i < PVY_WORKING_SET_SIZE; i++) {
        double squared = squared_distance(search->working_set[i], search->ball.center);
        if (squared > most) {
            most = squared;
            farthest = search->working_set[i];
        }
    }
    return farthest;
}

static void add_to_working_set(pvy_ball_search *search, pvy_vec3 point) {
    search->working_set[search->added++ % PVY_WORKING_SET_SIZE] = point;
    for (int pivots = 0; pivots < PVY_MOST_PIVOTS; pivots++) {
        search->ball = pivot_on(&search->ball, point);
        point = farthest_in_working_set(search);
        if (squared_distance(point, search->ball.center) <=
            search->ball.squared_radius * pvy_outside_factor) {
            return;
        }
    }
    search->ball.squared_radius = squared_distance(point, search->ball.center);
}

// Returns the squared distance of the block's farthest point, and grows the ball if `may_grow` is
// set and that point is outside.
static double visit_block(pvy_ball_search *search, const pvy_block *block, bool may_grow) {
    double squares[PVY_BLOCK_SIZE];
    pvy_vec3 center = search->ball.center;
    for (size_t i = 0; i < block->count; i++) {
        squares[i] = squared_distance(pvy_block_point(block, i), center);
    }
    double most = pvy_max_of(squares, block->count);
    if (may_grow && most > search->ball.squared_radius * pvy_outside_factor) {
        add_to_working_set(search,
                           pvy_block_point(block, pvy_index_of(squares, block->count, most)));
    }
    return most;
}

typedef struct pvy_screening {
    const pvy_ball *ball;
    double *reach; // The greatest distance from the centre in any skipped chunk.
} pvy_screening;

static bool may_be_outside(const void *context, const pvy_chunk *chunk) {
    const pvy_screening *screening = (const pvy_screening *)context;
    if (screening->ball->squared_radius < 0) {
        return true;
    }
    double radius = sqrt(screening->ball->squared_radius);
    double reach = pvy_chunk_max_distance(chunk, screening->ball->center, 0.99 * radius);
    *screening->reach = reach <= radius && reach > *screening->reach ? reach : *screening->reach;
    return !(reach <= radius);
}

// Grows the ball around the scanned points if `may_grow` is set. Returns a bounding sphere of those
// points, which is infinite if the centre moved during the scan.
static pvy_sphere visit_points(pvy_ball_search *search, pvy_scan *scan, bool may_grow) {
    double reach = 0;
    pvy_screening screening = {&search->ball, &reach};
    scan->context = &screening;
    size_t added_before = search->added;
    double most = 0;
    pvy_block block;
    while (pvy_scan_next(scan, &block)) {
        most = fmax(most, visit_block(search, &block, may_grow));
    }
    scan->context = NULL;
    pvy_sphere bound = {search->ball.center,
                        search->added == added_before ? fmax(sqrt(most), reach) : HUGE_VAL};
    return bound;
}

static double reach_of(pvy_sphere bound, pvy_vec3 center) {
    return bound.radius + sqrt(squared_distance(bound.center, center));
}

// Scans each partition whose bounding sphere is not inside the ball. Returns the greatest distance
// that any of those spheres reaches from the ball's centre.
static double enclose(pvy_ball_search *search, const pvy_cloud *cloud,
                      pvy_sphere bounds[PVY_PARTITION_COUNT], bool may_grow) {
    size_t total = pvy_cloud_size(cloud);
    size_t length = (total / PVY_PARTITION_COUNT / PVY_CHUNK_SIZE + 1) * PVY_CHUNK_SIZE;
    pvy_scan scan = pvy_scan_all(cloud, may_be_outside, NULL);
    double most = 0;
    for (size_t i = 0; i * length < total; i++) {
        if (reach_of(bounds[i], search->ball.center) <=
            sqrt(fmax(search->ball.squared_radius, 0) * pvy_outside_factor)) {
            scan.point += length;
        } else {
            scan.left = length;
            bounds[i] = visit_points(search, &scan, may_grow);
        }
        most = fmax(most, reach_of(bounds[i], search->ball.center));
    }
    return most;
}

pvy_sphere pvy_smallest_ball(const pvy_cloud *cloud) {
    pvy_ball_search search;
    search.ball.center = pvy_xyz(0, 0, 0);
    search.ball.squared_radius = -1;
    search.ball.support_count = 0;
    search.added = 0;
    pvy_sphere result = {search.ball.center, HUGE_VAL};
    pvy_sphere bounds[PVY_PARTITION_COUNT];
    for (size_t i = 0; i < PVY_PARTITION_COUNT; i++) {
        bounds[i] = result;
    }
    for (int pass = 0; pass < PVY_MOST_PASSES && isinf(result.radius); pass++) {
        pvy_scan sample = pvy_scan_sample(cloud);
        result = visit_points(&search, &sample, true);
    }
    result.radius = HUGE_VAL;
    for (int pass = 0; pass <= PVY_MOST_PASSES && isinf(result.radius); pass++) {
        result.radius = enclose(&search, cloud, bounds, pass < PVY_MOST_PASSES);
    }
    result.center = search.ball.center;
    result.radius = fmax(result.radius, sqrt(search.ball.squared_radius));
    return result;
}
