// The library's passes over ten million points, on one thread.
#include "cgal.h"
#include "measure.h"
#include "pivotry/pivotry.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 10000000, RUNS = 7 };

typedef enum cloud_kind { IN_CUBE, IN_BALL, SCANNED, SORTED, ON_SPHERE, KIND_COUNT } cloud_kind;

static pvy_vec3 random_point(void) {
    return pvy_xyz(2 * drand48() - 1, 2 * drand48() - 1, 2 * drand48() - 1);
}

static pvy_vec3 point_of(cloud_kind kind, double fraction) {
    if (kind == SCANNED) {
        double reach = 1 + 0.4 * cos(2 * PVY_PI * fraction);
        return pvy_xyz(reach * cos(2e4 * fraction), 0.4 * sin(2 * PVY_PI * fraction),
                       reach * sin(2e4 * fraction));
    }
    pvy_vec3 point = random_point();
    while (kind != IN_CUBE && pvy_length(point) > 1) {
        point = random_point();
    }
    if (kind == SORTED) {
        return pvy_scale(pvy_unit(point), fraction); // From the middle outward.
    }
    return kind == ON_SPHERE ? pvy_unit(point) : point;
}

enum { READ, SPHERE, FIT, READ_DOUBLES, FIT_DOUBLES, CGAL, WORK_COUNT };

// Exits if the two spheres differ.
static void time_each(const float *points, const double *doubles, double seconds[WORK_COUNT][RUNS],
                      int run) {
    pvy_point_set set = pvy_float_points(points, COUNT);
    pvy_camera camera = pvy_default_camera();
    pvy_sphere sphere = {{0, 0, 0}, 0};
    pvy_set_viewport(&camera, 1280, 800);
    pvy_set_view(&camera, pvy_radians(30), pvy_radians(25));
    double start = seconds_now();
    pvy_bounding_sphere(&set, 1, &sphere);
    double bounded = seconds_now();
    volatile uint32_t sum = read_plainly(points, 3 * (size_t)COUNT);
    double read = seconds_now();
    pvy_fit_points(&camera, &set, 1, NULL);
    seconds[FIT][run] = seconds_now() - read;
    seconds[READ][run] = read - bounded;
    seconds[SPHERE][run] = bounded - start;
    set = pvy_double_points(doubles, COUNT);
    start = seconds_now();
    sum += read_plainly(doubles, 6 * (size_t)COUNT);
    read = seconds_now();
    pvy_fit_points(&camera, &set, 1, NULL);
    seconds[FIT_DOUBLES][run] = seconds_now() - read;
    seconds[READ_DOUBLES][run] = read - start;
    double radius = cgal_smallest_sphere(points, COUNT, &seconds[CGAL][run]);
    if (!(fabs(sphere.radius / radius - 1) < 1e-9)) {
        fprintf(stderr, "bench: the radius is %.17g, and CGAL's is %.17g (sum %u)\n", sphere.radius,
                radius, sum);
        exit(1);
    }
}

static void measure_cloud(cloud_kind kind, float *points, double *doubles) {
    static const char *const labels[] = {"random, in a cube", "random, in a ball",
                                         "a ring, as scanned", "worst: sorted outward",
                                         "worst: all on a sphere"};
    for (size_t i = 0; i < COUNT; i++) {
        pvy_vec3 point = point_of(kind, (double)i / COUNT);
        memcpy(&doubles[3 * i], &point, sizeof point);
        points[3 * i] = (float)point.x;
        points[3 * i + 1] = (float)point.y;
        points[3 * i + 2] = (float)point.z;
    }
    double seconds[WORK_COUNT][RUNS];
    double ms[WORK_COUNT];
    for (int run = 0; run < RUNS; run++) {
        time_each(points, doubles, seconds, run);
    }
    for (int work = 0; work < WORK_COUNT; work++) {
        ms[work] = 1e3 * median(seconds[work], RUNS);
    }
    printf("| %s | %.1f ms | %.0f ms | %.0f× | %.1f ms | %.1f | %.1f | %.1f |\n", labels[kind],
           ms[SPHERE], ms[CGAL], ms[CGAL] / ms[SPHERE], ms[READ], ms[SPHERE] / ms[READ],
           ms[FIT] / ms[READ], ms[FIT_DOUBLES] / ms[READ_DOUBLES]);
}

void measure_points(void) {
    float *points = calloc(COUNT, 3 * sizeof *points);
    double *doubles = calloc(COUNT, 3 * sizeof *doubles);
    begin_table("10M points | sphere | CGAL | as fast | one read | sphere, in reads | tight fit, "
                "in reads | the same, of doubles");
    for (cloud_kind kind = IN_CUBE; points && doubles && kind < KIND_COUNT; kind++) {
        measure_cloud(kind, points, doubles);
    }
    free(points);
    free(doubles);
}
