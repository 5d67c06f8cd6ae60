// Allocation that cannot fail. This process has one job, so when memory runs out it aborts, and
// pivotry reports that the memory limit was passed.
#ifndef IMPORT_MEMORY_H
#define IMPORT_MEMORY_H

#include <stdbool.h>
#include <stdlib.h>

static inline void require_memory(bool allocated) {
    if (!allocated) {
        abort();
    }
}

// Zeroed, and released with free.
static inline void *allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) {
        abort();
    }
    return block;
}

#endif
