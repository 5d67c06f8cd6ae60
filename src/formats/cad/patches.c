// Greedy graph colouring.
#include "formats/cad/patches.h"

#include "base/disjoint_sets.h"
#include "scene/surface_parameters.h"

static int compare_later_faces(const void *first, const void *second) {
    const cad_boundary *a = first;
    const cad_boundary *b = second;
    return (a->faces[1] > b->faces[1]) - (a->faces[1] < b->faces[1]);
}

// Afterwards each boundary is between two sets, the lower first, and they are in order of the
// other.
static void join_seams(cad_boundary *boundaries, size_t count, uint32_t *sets) {
    for (size_t i = 0; i < count; i++) {
        if (boundaries[i].is_seam) {
            join_sets(sets, boundaries[i].faces[0], boundaries[i].faces[1]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t a = find_set(sets, boundaries[i].faces[0]);
        uint32_t b = find_set(sets, boundaries[i].faces[1]);
        boundaries[i] = (cad_boundary){{a < b ? a : b, a < b ? b : a}, a == b};
    }
    qsort(boundaries, count, sizeof *boundaries, compare_later_faces);
}

// Taking the first that is free leaves the others for a face with many neighbours.
static uint8_t first_free(unsigned taken, uint32_t start) {
    uint32_t step = 0;
    while (step < PATCH_COUNT && taken >> (1 + (start + step) % PATCH_COUNT) & 1) {
        step++;
    }
    return (uint8_t)(1 + (start + step) % PATCH_COUNT);
}

// Loose faces, as IGES mostly has, touch without sharing an edge. They take the numbers in turn.
uint8_t *choose_patches(cad_boundary *boundaries, size_t count, uint32_t face_count,
                        uint32_t seed) {
    uint32_t *sets = create_sets(face_count);
    uint8_t *patches = sets ? calloc((size_t)face_count + 1, 1) : NULL;
    if (patches) {
        join_seams(boundaries, count, sets);
    }
    size_t next = 0;
    for (uint32_t face = 0; patches && face < face_count; face++) {
        unsigned taken = 0;
        for (; next < count && boundaries[next].faces[1] == face; next++) {
            taken |= 1U << patches[boundaries[next].faces[0]];
        }
        uint32_t set = find_set(sets, face);
        patches[face] =
            set < face ? patches[set] : first_free(taken, 4 * seed + (count == 0 ? face : 0));
    }
    free(sets);
    return patches;
}
