// Union-find over the numbers from 0. A set goes by its lowest member.
#ifndef BASE_DISJOINT_SETS_H
#define BASE_DISJOINT_SETS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// Each number alone in its set. Null if memory ran out. Released with free.
static inline uint32_t *create_sets(size_t count) {
    uint32_t *parents = calloc(count + 1, sizeof *parents);
    for (uint32_t i = 0; parents && i < count; i++) {
        parents[i] = i;
    }
    return parents;
}

static inline uint32_t find_set(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        member = parents[member] = parents[parents[member]];
    }
    return member;
}

// False if they were in one set already.
static inline bool join_sets(uint32_t *parents, uint32_t a, uint32_t b) {
    a = find_set(parents, a);
    b = find_set(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
    return a != b;
}

#endif
