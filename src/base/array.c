#include "base/array.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE_SIZE ((size_t)2 << 20)

// With 4 KiB pages, a model's page faults take longer than reading it. The advice covers all the
// block's pages, since a mapping that is split in two cannot be grown in place.
static void prefer_huge_pages(char *block, size_t size) {
    if (block && size >= 2 * HUGE_PAGE_SIZE) {
        size_t into_page = (uintptr_t)block % (size_t)getpagesize();
        madvise(block - into_page, size + into_page, MADV_HUGEPAGE);
    }
}

void *allocate_large(size_t size) {
    void *block = malloc(size);
    prefer_huge_pages(block, size);
    return block;
}

// A block is taken from the heap, advised, and given back to stay there. Larger blocks keep
// mappings of their own, which can grow in place.
void prefer_huge_heap(void) {
    const int span = 6 * HUGE_PAGE_SIZE;
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TRIM_THRESHOLD, 2 * span);
    mallopt(M_MMAP_THRESHOLD, 2 * span);
    free(allocate_large((size_t)span));
    mallopt(M_MMAP_THRESHOLD, 2 * HUGE_PAGE_SIZE);
}

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = wanted > 2 * *capacity ? wanted : 2 * *capacity;
    void *moved = reallocarray(items, grown, item_size);
    if (!moved) {
        return items;
    }
    prefer_huge_pages(moved, grown * item_size);
    *capacity = grown;
    return moved;
}
