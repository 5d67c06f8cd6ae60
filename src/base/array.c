#include "base/array.h"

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
