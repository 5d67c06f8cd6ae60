#include "camera/random.h"
#include "geometry/envelope.h"
#include "support/testing.h"

enum { CAPACITY = 1 << 14, SET_SIZE = 5000, SET_COUNT = 40 };

static double reach_of(const pvy_point_set *sets, size_t count, pvy_vec3 direction) {
    double reach = -HUGE_VAL;
    for (const pvy_point_set *set = sets; set < sets + count; set++) {
        for (size_t i = 0; i < set->count; i++) {
            reach = fmax(reach,
                         pvy_dot(direction, pvy_transform(set->transform,
                                                          widen(((const float3 *)set->data)[i]))));
        }
    }
    return reach;
}

// A ball that drifts, at map coordinates, so that the box grows between thinnings.
TEST(it_keeps_the_box_and_nearly_the_hull_in_bounded_memory) {
    static float3 ball[SET_SIZE];
    static pvy_mat4 places[SET_COUNT];
    pvy_point_set sets[SET_COUNT];
    for (int i = 0; i < SET_SIZE; i++) {
        ball[i] = narrow(random_direction());
    }
    envelope hull = {.capacity = CAPACITY};
    for (int i = 0; i < SET_COUNT; i++) {
        places[i] = pvy_mat4_identity();
        places[i].m[12] = 5e6 + i * 0.1;
        places[i].m[13] = sin(i * 0.1);
        sets[i] = pvy_float_points(&ball->x, SET_SIZE);
        sets[i].transform = &places[i];
        assert_true(envelope_add(&hull, &sets[i]));
    }
    assert_true(hull.points.count <= CAPACITY);
    pvy_point_set kept = envelope_points(&hull);
    pvy_box boxes[2];
    assert_false(pvy_bounding_box(sets, SET_COUNT, &boxes[0]) ||
                 pvy_bounding_box(&kept, 1, &boxes[1]));
    assert_point(boxes[1].min, boxes[0].min, 1e-6);
    assert_point(boxes[1].max, boxes[0].max, 1e-6);
    double allowed = 7 / sqrt(CAPACITY) * (boxes[0].max.x - boxes[0].min.x);
    for (int trial = 0; trial < 50; trial++) {
        pvy_vec3 direction = random_direction();
        assert_near(reach_of(&kept, 1, direction), reach_of(sets, SET_COUNT, direction), allowed);
    }
    envelope_free(&hull);
}

RUN_TESTS(CASE(it_keeps_the_box_and_nearly_the_hull_in_bounded_memory))
