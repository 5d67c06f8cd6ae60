// Models whose up axis, front and outliers are beyond doubt.
#ifndef SUPPORT_SHAPES_H
#define SUPPORT_SHAPES_H

#include "pivotry/vector.h"

// To follow a chair: a speck of a triangle far away, and a plane under a chair that stands on Z.
#define STRAY_OBJ "o stray\nv 300 200 100\nv 300.2 200 100\nv 300 200 100.2\nf -3 -2 -1\n"
#define GROUND_OBJ "o ground\nv -60 -60 0\nv 60 -60 0\nv 60 60 0\nv -60 60 0\nf -4 -3 -2 -1\n"

// The part "chair", 9 high and 4 wide, with its feet around the origin. `more` is added as it is.
void write_chair_obj(const char *path, pvy_vec3 up, pvy_vec3 front, const char *more);

// The same chair, standing on Z and facing -Y.
void write_z_chair_obj(const char *path, const char *more);

// "chair.gltf" and "chair.3mf". Their formats declare an up axis, but the chair stands on X.
void write_x_chair_gltf(void);
void write_x_chair_3mf(void);

// 4,000 points with no colour or normal, on a ring of radius 3. `more` is added as it is.
void write_cloud_obj(const char *path, const char *more);

// A floor that is 1 square with Y up, and on its middle a block half as wide and this high. Then
// all is scaled, and moved along each axis.
void write_step_obj(const char *path, double height, double scale, double shift);

// A ball of radius 1 with no normals, of twice as many segments as rings. `statement` precedes its
// faces.
void write_globe_obj(const char *path, int rings, const char *statement);

// A square of 101 x 101 grey points that faces +Z, with the middle half of its columns raised.
void write_stepped_cloud(const char *path);

// A slicer's project with a triangle on "Plate 1" and on "Plate 2".
void write_two_plates(const char *path);

#endif
