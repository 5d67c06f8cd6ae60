#include "geometry/circle.h"

pvy_vec3 any_perpendicular(pvy_vec3 axis) {
    return pvy_unit(pvy_cross(axis, fabs(axis.x) < 0.5 ? pvy_xyz(1, 0, 0) : pvy_xyz(0, 1, 0)));
}

static pvy_vec3 mean_point(const pvy_vec3 *points, size_t count) {
    pvy_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = pvy_add(sum, pvy_subtract(points[i], points[0]));
    }
    return pvy_add_scaled(points[0], sum, 1 / (double)count);
}

double fit_circle(const pvy_vec3 *points, size_t count, pvy_vec3 axis, struct circle *fitted) {
    pvy_vec3 mean = mean_point(points, count);
    pvy_vec3 across = any_perpendicular(axis);
    pvy_vec3 up = pvy_cross(axis, across);
    double xx = 0;
    double xy = 0;
    double yy = 0;
    pvy_vec2 moment = {0, 0};
    for (size_t i = 0; i < count; i++) {
        double x = pvy_dot(pvy_subtract(points[i], mean), across);
        double y = pvy_dot(pvy_subtract(points[i], mean), up);
        xx += x * x;
        xy += x * y;
        yy += y * y;
        moment = pvy_xy(moment.x + x * (x * x + y * y) / 2, moment.y + y * (x * x + y * y) / 2);
    }
    pvy_vec2 center = {(moment.x * yy - moment.y * xy) / (xx * yy - xy * xy),
                       (moment.y * xx - moment.x * xy) / (xx * yy - xy * xy)};
    *fitted = (struct circle){
        pvy_add_scaled(pvy_add_scaled(mean, across, center.x), up, center.y), axis, across,
        .radius = sqrt(center.x * center.x + center.y * center.y + (xx + yy) / (double)count)};
    double error = 0;
    for (size_t i = 0; i < count; i++) {
        error = fmax(error, fabs(pvy_length(radial_offset(fitted, points[i])) - fitted->radius));
    }
    return isfinite(fitted->radius) ? error / fitted->radius : (double)NAN;
}

pvy_vec3 point_on_circle(const struct circle *circle, double angle) {
    return pvy_add_scaled(
        pvy_add_scaled(circle->center, circle->start, circle->radius * cos(angle)),
        pvy_cross(circle->axis, circle->start), circle->radius * sin(angle));
}

bool transform_circle(const pvy_mat4 *transform, struct circle *circle) {
    pvy_vec3 start = transform_direction(transform, circle->start);
    pvy_vec3 onward = transform_direction(transform, pvy_cross(circle->axis, circle->start));
    double scale = pvy_length(start);
    *circle = (struct circle){pvy_transform(transform, circle->center),
                              pvy_unit(pvy_cross(start, onward)),
                              pvy_unit(start),
                              circle->radius * scale,
                              circle->sweep,
                              circle->sagitta * scale};
    return fabs(pvy_length(onward) - scale) < 1e-4 * scale &&
           fabs(pvy_dot(start, onward)) < 1e-4 * scale * scale;
}

bool circle_reaches(const struct circle *circle, pvy_vec3 direction) {
    pvy_vec3 middle = pvy_subtract(point_on_circle(circle, circle->sweep / 2), circle->center);
    double turn = atan2(pvy_length(pvy_cross(middle, direction)), pvy_dot(middle, direction));
    return turn <=
           circle->sweep / 2 + 0.02 + 2 * acos(1 - fmin(circle->sagitta / circle->radius, 1));
}
