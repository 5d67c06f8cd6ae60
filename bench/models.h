// The generated models that are measured. These exit if a file cannot be written.
#ifndef BENCH_MODELS_H
#define BENCH_MODELS_H

#include <stdio.h>

typedef enum ring_format {
    BINARY_STL,
    ASCII_STL,
    OBJ,
    PLY,
    ASCII_PLY,
    GLB,
    THREE_MF,
    OFF,
    POINTS_PLY,
    XYZ,
    PCD,
    LAS,
    SPLAT
} ring_format;

// A rippled ring with this many triangles, to within a row. Each `variant` has other ripples. As
// points, it has half as many.
void write_ring(const char *path, ring_format format, int triangles, int variant);

// A glTF file with one tiny mesh at this many nodes.
void write_nodes(FILE *file, int count);

FILE *create_model(const char *path);
void close_model(FILE *file);

#endif
