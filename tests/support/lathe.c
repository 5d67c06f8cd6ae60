#include "support/lathe.h"

#include "support/testing.h"

lathe make_tube(double inner, double outer, double height, int segments) {
    return (lathe){
        {{inner, 0}, {outer, 0}, {outer, height}, {inner, height}}, 4, segments, .scale = 1};
}

lathe make_torus(double major, double minor, int segments) {
    lathe solid = {.count = MOST_PROFILE_POINTS, .segments = segments, .scale = 1};
    for (int i = 0; i < solid.count; i++) {
        double angle = 2 * PVY_PI * i / solid.count;
        solid.profile[i] = pvy_xy(major + minor * cos(angle), minor * sin(angle));
    }
    return solid;
}

// The last segment ends at 2 pi, whose sine is not quite 0.
static void put_vertex(FILE *file, const lathe *solid, int point, int segment) {
    pvy_vec2 at = solid->profile[point % solid->count];
    double angle =
        2 * PVY_PI * (solid->groups ? segment % solid->segments : segment) / solid->segments;
    pvy_vec3 vertex = pvy_add_scaled(
        solid->shift, pvy_xyz(at.x * cos(angle), at.x * sin(angle), at.y), solid->scale);
    fprintf(file, "v %.17g %.17g %.17g\n", vertex.x, vertex.y, vertex.z);
}

void put_lathe(FILE *file, const lathe *solid) {
    for (int point = 0; point < solid->count; point++) {
        if (solid->groups) {
            fprintf(file, "g side%d\n", point);
        }
        for (int segment = 0; segment < solid->segments; segment++) {
            put_vertex(file, solid, point, segment);
            put_vertex(file, solid, point, segment + 1);
            put_vertex(file, solid, point + 1, segment + 1);
            put_vertex(file, solid, point + 1, segment);
            fputs("f -4 -3 -2\nf -4 -2 -1\n", file);
        }
    }
}

void write_lathe(const char *path, const lathe *solid) {
    FILE *file = fopen(path, "w");
    REQUIRE(file, "cannot write %s", path);
    put_lathe(file, solid);
    fclose(file);
}

// A stack of frustums, of which those on the profile's way down are taken away.
double lathe_volume(const lathe *solid) {
    double sum = 0;
    for (int i = 0; i < solid->count; i++) {
        pvy_vec2 a = solid->profile[i];
        pvy_vec2 b = solid->profile[(i + 1) % solid->count];
        sum += (b.y - a.y) * (a.x * a.x + a.x * b.x + b.x * b.x) / 3;
    }
    return sum * solid->segments / 2 * sin(2 * PVY_PI / solid->segments) * pow(solid->scale, 3);
}

double lathe_area(const lathe *solid) {
    double half = PVY_PI / solid->segments;
    double sum = 0;
    for (int i = 0; i < solid->count; i++) {
        pvy_vec2 a = solid->profile[i];
        pvy_vec2 b = solid->profile[(i + 1) % solid->count];
        sum += (a.x + b.x) * sin(half) * hypot(b.y - a.y, (b.x - a.x) * cos(half));
    }
    return sum * solid->segments * pow(solid->scale, 2);
}

double profile_area(const lathe *solid) {
    double sum = 0;
    for (int i = 0; i < solid->count; i++) {
        pvy_vec2 a = solid->profile[i];
        pvy_vec2 b = solid->profile[(i + 1) % solid->count];
        sum += (a.x + b.x) * (b.y - a.y) / 2;
    }
    return sum * pow(solid->scale, 2);
}

lathe worked_solid(int number) {
    const lathe solids[] = {make_tube(0, sqrt(2), 3, 4), make_tube(2, 3, 5, 64),
                            make_torus(3, 1, 96)};
    lathe solid = solids[number % 3];
    solid.scale = number / 3 == 1 ? 1e-6 : 1;
    solid.shift = number / 3 == 2 ? pvy_xyz(512345.5, 6543210.25, 812.5) : solid.shift;
    return solid;
}
