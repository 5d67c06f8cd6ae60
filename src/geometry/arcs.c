#include "geometry/arcs.h"

enum { FEWEST_CHORDS = 4 };

// As fractions of the radius. A short piece of any smooth curve is nearly an arc, so an arc must
// fit closely and turn far. A whole loop leaves less doubt, and may be a scan's.
static const double arc_tolerance = 5e-4, loop_tolerance = 6e-3;
static const double least_sweep = 1.2; // Radians.

static double chord_angle(const struct circle *circle, pvy_vec3 from, pvy_vec3 to) {
    return 2 * asin(fmin(pvy_length(pvy_subtract(to, from)) / (2 * circle->radius), 1));
}

// As a fraction of the radius, and negative inside.
static double error_of(const struct circle *circle, pvy_vec3 point) {
    double radial = pvy_length(radial_offset(circle, point)) - circle->radius;
    double axial = pvy_dot(pvy_subtract(point, circle->center), circle->axis);
    return copysign(hypot(radial, axial), radial) / circle->radius;
}

// Sets the start, the sweep and the sagitta. False if a chord is too wide.
static bool measure_chords(const pvy_vec3 *points, arc *span) {
    struct circle *circle = &span->circle;
    double widest = 0;
    circle->start = pvy_unit(radial_offset(circle, points[span->first]));
    circle->sweep = 0;
    for (size_t i = span->first; i < span->last; i++) {
        double angle = chord_angle(circle, points[i], points[i + 1]);
        circle->sweep += angle;
        widest = fmax(widest, angle);
    }
    circle->sagitta = circle->radius * (1 - cos(widest / 2));
    return widest <= WIDEST_CHORD;
}

static bool fit_arc(const pvy_vec3 *points, size_t first, size_t last, double tolerance,
                    arc *fitted) {
    pvy_vec3 normal = {0, 0, 0};
    for (size_t i = first + 1; i < last; i++) {
        normal = pvy_add(normal, pvy_cross(pvy_subtract(points[i], points[first]),
                                           pvy_subtract(points[i + 1], points[first])));
    }
    arc trial = {.first = first, .last = last};
    bool fits =
        fit_circle(&points[first], last - first + 1, pvy_unit(normal), &trial.circle) <= tolerance;
    for (size_t i = first; fits && i <= last; i++) {
        fits = fabs(error_of(&trial.circle, points[i])) <= tolerance;
    }
    fits = fits && measure_chords(points, &trial);
    *fitted = fits ? trial : *fitted;
    return fits;
}

// Doubles its steps while they fit, and then halves them.
static void lengthen(const pvy_vec3 *points, size_t count, arc *found) {
    bool doubling = true;
    for (size_t step = 1; step > 0; step = doubling ? 2 * step : step / 2) {
        bool fits = found->last + step < count &&
                    fit_arc(points, found->first, found->last + step, arc_tolerance, found);
        doubling = doubling && fits;
    }
}

// An end of the polyline may be where a cut has halved a chord.
static bool continues(const struct circle *circle, pvy_vec3 from, pvy_vec3 to, bool is_end) {
    double error = error_of(circle, to);
    return error <= arc_tolerance &&
           error >= -arc_tolerance - (is_end ? circle->sagitta / circle->radius : 0) &&
           chord_angle(circle, from, to) <= WIDEST_CHORD;
}

// The first and last points may only just fit, so the circle is that of those between. The arc then
// takes in all that lie on it.
static void settle(const pvy_vec3 *points, size_t count, size_t from, arc *found) {
    if (found->last - found->first > FEWEST_CHORDS) {
        fit_arc(points, found->first + 1, found->last - 1, arc_tolerance, found);
    }
    const struct circle *circle = &found->circle;
    while (found->first > from &&
           continues(circle, points[found->first], points[found->first - 1], found->first == 1)) {
        found->first--;
    }
    while (
        found->last + 1 < count &&
        continues(circle, points[found->last], points[found->last + 1], found->last + 2 == count)) {
        found->last++;
    }
    measure_chords(points, found);
}

bool find_arc(const pvy_vec3 *points, size_t count, size_t from, arc *found) {
    if (from == 0 && count > FEWEST_CHORDS &&
        pvy_length(pvy_subtract(points[0], points[count - 1])) == 0 &&
        fit_arc(points, 0, count - 1, loop_tolerance, found)) {
        found->circle.sweep = 2 * PVY_PI;
        return true;
    }
    for (size_t first = from; first + FEWEST_CHORDS < count; first++) {
        if (!fit_arc(points, first, first + FEWEST_CHORDS, arc_tolerance, found)) {
            continue;
        }
        lengthen(points, count, found);
        if (found->circle.sweep >= least_sweep) {
            settle(points, count, from, found);
            return true;
        }
        first += (found->last - first) / 4;
    }
    return false;
}
