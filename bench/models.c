#include "models.h"

#include "pivotry/vector.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void place_vertex(int row, int column, int rows, float xyz[3]) {
    double around = PVY_PI * (column % (2 * rows)) / rows;
    double across = 2 * PVY_PI * (row % rows) / rows;
    double thickness = 0.4 + 0.04 * sin(9 * around) * cos(7 * across);
    xyz[0] = (float)((1 + thickness * cos(across)) * cos(around));
    xyz[1] = (float)((1 + thickness * cos(across)) * sin(around));
    xyz[2] = (float)(thickness * sin(across));
}

void write_ring_stl(const char *path, int triangles) {
    static const int steps[2][3][2] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};
    int rows = (int)lround(sqrt(triangles / 4.0));
    uint32_t header[21] = {[20] = (uint32_t)(4 * rows * rows)};
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    fwrite(header, sizeof header, 1, file);
    for (int i = 0; i < 4 * rows * rows; i++) {
        float facet[13] = {0};
        for (size_t corner = 0; corner < 3; corner++) {
            const int *step = steps[i % 2][corner];
            place_vertex(i / (4 * rows) + step[0], i / 2 % (2 * rows) + step[1], rows,
                         &facet[3 + 3 * corner]);
        }
        fwrite(facet, 50, 1, file);
    }
    if (fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}
