// Solids of revolution about Z, whose volumes and areas can be worked out by hand.
#ifndef SUPPORT_LATHE_H
#define SUPPORT_LATHE_H

#include "pivotry/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { MOST_PROFILE_POINTS = 48 };

typedef struct lathe {
    // A polygon of radii and heights. Counter-clockwise, the solid faces outward.
    pvy_vec2 profile[MOST_PROFILE_POINTS];
    int count, segments;
    double scale;
    pvy_vec3 shift;
    bool groups; // Each side of the profile makes a part of its own.
} lathe;

// An `inner` of 0 gives a solid prism, and 4 segments then make a box.
lathe make_tube(double inner, double outer, double height, int segments);

// Its middle is at a height of 0.
lathe make_torus(double major, double minor, int segments);

// A box, a tube and a torus: as they are, at a scale of 1e-6, and at map coordinates.
enum { WORKED_SOLIDS = 9 };
lathe worked_solid(int number);

// As OBJ, with no vertex shared between faces, as in STL.
void put_lathe(FILE *file, const lathe *solid);
void write_lathe(const char *path, const lathe *solid);

// Of the polyhedron, not of the smooth solid.
double lathe_volume(const lathe *solid);
double lathe_area(const lathe *solid);
double profile_area(const lathe *solid);

#endif
