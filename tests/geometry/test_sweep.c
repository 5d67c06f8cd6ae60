// Random outlines are filled, and points in them are judged by counting crossings.
#include "camera/random.h"
#include "geometry/point_tree.h"
#include "geometry/sweep.h"
#include "support/testing.h"

enum { REGIONS = 3, MOST_EDGES = 200 };

typedef struct drawing {
    outline_edge edges[MOST_EDGES];
    size_t count;
    double areas[REGIONS];
} drawing;

// On a coarse grid, edges often are level, coincide, or cross at a corner.
static pvy_vec2 random_corner(int grid) {
    pvy_vec3 point = random_point();
    return pvy_xy(round(point.x * grid) / grid, round(point.y * grid) / grid);
}

static drawing random_drawing(int grid) {
    drawing made = {0};
    for (int loops = 1 + random_below(6); loops > 0; loops--) {
        uint32_t region = (uint32_t)random_below(REGIONS);
        pvy_vec2 first = random_corner(grid);
        pvy_vec2 from = first;
        for (int sides = 3 + random_below(8); sides > 0; sides--) {
            pvy_vec2 to = sides > 1 ? random_corner(grid) : first;
            made.edges[made.count++] = (outline_edge){from, to, region};
            made.areas[region] += (from.x * to.y - to.x * from.y) / 2;
            from = to;
        }
    }
    return made;
}

static bool is_inside(const drawing *made, uint32_t region, pvy_vec2 point) {
    int winding = 0;
    for (const outline_edge *edge = made->edges; edge < made->edges + made->count; edge++) {
        bool rises = edge->to.y > point.y;
        if (edge->region == region && rises != (edge->from.y > point.y) &&
            rises == (orient2d(edge->from, edge->to, point) > 0)) {
            winding += rises ? 1 : -1;
        }
    }
    return winding != 0;
}

static int count_covers(const point_list *points, const index_array *indices, pvy_vec2 point) {
    int covers = 0;
    for (size_t i = 0; i < indices->count; i += 3) {
        bool inside = true;
        for (size_t side = 0; side < 3; side++) {
            inside &= orient2d(points->items[indices->items[i + side]],
                               points->items[indices->items[i + (side + 1) % 3]], point) > 0;
        }
        covers += inside ? 1 : 0;
    }
    return covers;
}

static void check_point(const drawing *made, const trapezoid_list *filled, pvy_vec2 point,
                        int covers) {
    double least_area = HUGE_VAL;
    for (uint32_t region = 0; region < REGIONS; region++) {
        least_area = is_inside(made, region, point) ? fmin(least_area, fabs(made->areas[region]))
                                                    : least_area;
    }
    assert_int_equal(covers, isfinite(least_area) ? 1 : 0);
    for (const struct trapezoid *shape = filled->items;
         shape && shape < filled->items + filled->count; shape++) {
        double t = (point.y - shape->y[0]) / (shape->y[1] - shape->y[0]);
        if (t > 0 && t < 1 && point.x > shape->left[0] + t * (shape->left[1] - shape->left[0]) &&
            point.x < shape->right[0] + t * (shape->right[1] - shape->right[0])) {
            assert_true(is_inside(made, shape->region, point));
            assert_near(fabs(made->areas[shape->region]), least_area, 1e-9);
        }
    }
}

TEST(each_point_is_covered_once_by_the_smallest_region_around_it) {
    const int grids[] = {2, 3, 7, 1 << 30};
    for (int trial = 0; trial < 1200; trial++) {
        drawing made = random_drawing(grids[trial % 4]);
        trapezoid_list filled = {0};
        point_list points = {0};
        index_array indices = {0};
        assert_true(fill_outlines(made.edges, made.count, REGIONS, &filled));
        assert_true(triangulate_trapezoids(filled.items, filled.count, &points, &indices));
        for (int i = 0; i < 40; i++) {
            pvy_vec3 place = random_point();
            pvy_vec2 point = {place.x, place.y};
            check_point(&made, &filled, point, count_covers(&points, &indices, point));
        }
        free(filled.items);
        free(points.items);
        free(indices.items);
    }
}

TEST(outlines_that_cross_too_often_are_given_up) {
    enum { SIDES = 1500 };
    static outline_edge edges[SIDES];
    for (size_t i = 0; i < SIDES; i++) {
        edges[i].from = edges[(i + SIDES - 1) % SIDES].to =
            pvy_xy(random_fraction(), (double)(i % 2));
    }
    trapezoid_list filled = {0};
    assert_true(fill_outlines(edges, SIDES, 1, &filled));
    assert_int_equal(filled.count, 0);
    free(filled.items);
}

RUN_TESTS(CASE(each_point_is_covered_once_by_the_smallest_region_around_it),
          CASE(outlines_that_cross_too_often_are_given_up))
