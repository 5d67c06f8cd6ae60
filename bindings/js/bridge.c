// What the WebAssembly modules need beside the library: callbacks that lead back to JavaScript, one
// loop that is slow there, and the functions of libm that JavaScript's Math cannot stand in for.
#include "pivotry/controller_options.h"

#include <stddef.h>
#include <stdint.h>

// Imported.
pvy_pick_function host_pick;
pvy_detail_function host_has_detail;

pvy_pick_function *pvy_host_pick(void);
pvy_detail_function *pvy_host_has_detail(void);

pvy_pick_function *pvy_host_pick(void) {
    return host_pick;
}

pvy_detail_function *pvy_host_has_detail(void) {
    return host_has_detail;
}

// Sets the flag of each vertex that an index names. There is one flag more, for indices past them.
void pvy_mark_used(const uint32_t *indices, size_t count, uint8_t *flags, size_t vertex_count);

void pvy_mark_used(const uint32_t *indices, size_t count, uint8_t *flags, size_t vertex_count) {
    for (size_t i = 0; i < count; i++) {
        flags[indices[i] < vertex_count ? indices[i] : vertex_count] = 1;
    }
}

double fmin(double x, double y) {
    return y < x || x != x ? y : x;
}

double fmax(double x, double y) {
    return y > x || x != x ? y : x;
}
