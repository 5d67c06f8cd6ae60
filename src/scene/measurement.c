#include "scene/measurement.h"

static const double parallel_sine = 1e-3;

static void add_length(measurement *result, const char *name, double value) {
    result->readings[result->count++] = (reading){name, .value = value};
}

static void add_angle(measurement *result, const char *name, double radians) {
    result->readings[result->count++] = (reading){name, pvy_degrees(radians), .in_degrees = true};
}

static void add_size(measurement *result, const struct circle *circle, bool as_diameter) {
    add_length(result, as_diameter ? "Diameter" : "Radius", (as_diameter ? 2 : 1) * circle->radius);
}

measurement measure_one(const snap_target *target) {
    measurement result = {.from = target->point, .to = target->point, .base = target->point};
    if (target->kind == SNAP_CIRCLE) {
        add_size(&result, &target->circle, is_mostly_round(&target->circle));
        add_size(&result, &target->circle, !is_mostly_round(&target->circle));
    } else if (target->kind == SNAP_EDGE) {
        add_length(&result, "Edge length",
                   pvy_length(pvy_subtract(target->ends[1], target->ends[0])));
    }
    static const char *const names[2][3] = {{"X", "Y", "Z"}, {"Centre X", "Centre Y", "Centre Z"}};
    const double coordinates[3] = {target->point.x, target->point.y, target->point.z};
    for (int axis = 0; axis < 3; axis++) {
        result.readings[result.count++] = (reading){names[target->kind == SNAP_CIRCLE][axis],
                                                    coordinates[axis], .is_coordinate = true};
    }
    return result;
}

static bool are_parallel(const snap_target *a, const snap_target *b) {
    return pvy_length(pvy_cross(a->direction, b->direction)) < parallel_sine;
}

static bool are_perpendicular(const snap_target *a, const snap_target *b) {
    return fabs(pvy_dot(a->direction, b->direction)) < parallel_sine;
}

static double angle_between(pvy_vec3 a, pvy_vec3 b) {
    return atan2(pvy_length(pvy_cross(a, b)), pvy_dot(a, b));
}

// The shortest way from a thing to a face's plane, an edge's line or a circle's axis.
typedef struct perpendicular {
    const char *name; // Null if it would depend on where the two were clicked.
    pvy_vec3 offset;
} perpendicular;

static perpendicular drop_perpendicular(const snap_target *from, const snap_target *base) {
    pvy_vec3 offset = pvy_subtract(base->point, from->point);
    pvy_vec3 along = pvy_scale(base->direction, pvy_dot(offset, base->direction));
    bool alike = from->kind == base->kind;
    if (base->kind == SNAP_POINT || (base->is_curved && !(alike && are_parallel(from, base))) ||
        (alike && !are_parallel(from, base)) ||
        (base->kind == SNAP_FACE && from->kind == SNAP_EDGE && !are_perpendicular(from, base)) ||
        (base->kind == SNAP_CIRCLE && !alike)) {
        return (perpendicular){NULL, offset};
    }
    if (base->kind == SNAP_FACE) {
        return (perpendicular){alike ? "Between faces" : "To the face", along};
    }
    const char *to_edge = alike ? "Between edges" : "To the edge";
    return (perpendicular){base->kind == SNAP_EDGE ? to_edge : "Between axes",
                           pvy_subtract(offset, along)};
}

// The least distance between the two along the line of their centres, where each arc is.
static double wall_between_arcs(const snap_target *round, const snap_target *base,
                                pvy_vec3 offset) {
    double least = HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        double own_side = i % 2 ? 1 : -1;
        double other_side = i / 2 ? 1 : -1;
        if (circle_reaches(&round->circle, pvy_scale(offset, own_side)) &&
            (base->kind != SNAP_CIRCLE ||
             circle_reaches(&base->circle, pvy_scale(offset, other_side)))) {
            least = fmin(least, fabs(pvy_length(offset) + other_side * base->circle.radius -
                                     own_side * round->circle.radius));
        }
    }
    return isfinite(least) ? least : 0;
}

// What lies between a cylinder and a face, an edge or another cylinder beside it or around it.
// Not above 0 if they meet, or are askew.
static double wall_between(const snap_target *round, const snap_target *base,
                           perpendicular shortest) {
    bool beside = base->kind == SNAP_FACE
                      ? are_perpendicular(round, base)
                      : are_parallel(round, base) || are_perpendicular(round, base);
    if (round->kind != SNAP_CIRCLE || !shortest.name || !beside) {
        return 0;
    }
    pvy_vec3 offset = radial_offset(&round->circle, pvy_add(round->circle.center, shortest.offset));
    double apart = pvy_length(offset);
    double radius = round->circle.radius;
    double other = base->kind == SNAP_CIRCLE ? base->circle.radius : 0;
    bool are_whole =
        round->circle.sweep > 1.9 * PVY_PI && (other == 0 || base->circle.sweep > 1.9 * PVY_PI);
    if (!are_whole && apart > 1e-3 * radius) {
        return wall_between_arcs(round, base, offset);
    }
    return base->kind == SNAP_CIRCLE ? fmax(apart - radius - other, fabs(radius - other) - apart)
                                     : apart - radius;
}

static void add_distance(measurement *result, pvy_vec3 offset) {
    add_length(result, "Distance", pvy_length(offset));
    static const char *const names[] = {"ΔX", "ΔY", "ΔZ"};
    const double steps[] = {fabs(offset.x), fabs(offset.y), fabs(offset.z)};
    for (int axis = 0; axis < 3;
         axis++) { // What is lost in the distance's digits is only rounding.
        add_length(result, names[axis], steps[axis] > 1e-5 * pvy_length(offset) ? steps[axis] : 0);
    }
}

// The greater is measured to: a face before an edge, and an edge before a circle.
static int rank_as_base(snap_kind kind) {
    static const int ranks[] = {[SNAP_CIRCLE] = 1, [SNAP_EDGE] = 2, [SNAP_FACE] = 3};
    return ranks[kind];
}

// The faces' normals point out of the sides that were seen, so the angle is that within a corner:
// 135 degrees at a chamfer.
static void add_angles(measurement *result, const snap_target *a, const snap_target *b) {
    if (a->kind == b->kind && (a->kind == SNAP_FACE || a->kind == SNAP_EDGE) &&
        !are_parallel(a, b)) {
        double turn = angle_between(a->direction, b->direction);
        turn = a->kind == SNAP_FACE ? turn : fmin(turn, PVY_PI - turn);
        add_angle(result, "Angle", PVY_PI - turn);
        if (!are_perpendicular(a, b)) {
            add_angle(result, "Supplement", turn);
        }
    }
}

measurement measure_between(const snap_target *first, const snap_target *second) {
    bool swaps = rank_as_base(first->kind) > rank_as_base(second->kind);
    const snap_target *from = swaps ? second : first;
    const snap_target *base = swaps ? first : second;
    measurement result = {.from = from->point, .to = base->point, .base = base->point};
    pvy_vec3 offset = pvy_subtract(base->point, from->point);
    perpendicular shortest = drop_perpendicular(from, base);
    double size = pvy_length(offset) + from->circle.radius + base->circle.radius;
    double gap = pvy_length(shortest.offset);
    double wall = wall_between(from, base, shortest);
    bool has_gap = shortest.name && gap > 1e-4 * size;
    bool has_wall = wall > 1e-4 * size;
    bool concentric = has_wall && pvy_length(offset) < 1e-3 * size;
    bool gap_leads = has_gap && from->kind != SNAP_POINT && !concentric;
    if (concentric) {
        add_length(&result, "Wall or gap", wall);
        result.from = point_on_circle(&from->circle, from->circle.sweep / 2);
        result.base = result.to = pvy_add_scaled(
            base->point, pvy_unit(pvy_subtract(result.from, from->point)), base->circle.radius);
    } else if (gap_leads) {
        add_length(&result, shortest.name, gap);
        result.to = pvy_add(from->point, shortest.offset);
    }
    add_angles(&result, from, base);
    add_distance(&result, pvy_length(offset) > 1e-5 * size ? offset : pvy_xyz(0, 0, 0));
    if (has_gap && from->kind == SNAP_POINT) {
        add_length(&result, shortest.name, gap);
    }
    if (has_wall && !concentric) {
        add_length(&result, "Wall or gap", wall);
    }
    for (int i = 0; i < 2; i++) {
        const snap_target *end = i == 0 ? first : second;
        if (end->kind == SNAP_CIRCLE) {
            add_size(&result, &end->circle, is_mostly_round(&end->circle));
        }
    }
    return result;
}
