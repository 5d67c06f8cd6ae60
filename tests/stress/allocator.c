#include "stress/allocator.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif

// The sanitizer calls these before it is ready to check them.
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))
#define REPLACEMENT UNCHECKED __attribute__((visibility("default")))

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the library's own names.
void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *block, size_t size);
void *REAL(memalign)(size_t alignment, size_t size);
void REAL(free)(void *block);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static atomic_long doomed, made, live;
static const void *refused;

void fail_allocation(long number) {
    doomed = number;
    made = 0;
}

long count_allocations(void) {
    return made;
}

const void *failed_caller(void) {
    return refused;
}

// The sanitizer's own strdup and realpath allocate unseen, so leaks are for the plain build to
// find.
long count_live_blocks(void) {
#ifdef __SANITIZE_ADDRESS__
    return 0;
#else
    return live;
#endif
}

UNCHECKED static bool is_granted(const void *caller) {
    if (++made == doomed) {
        refused = caller;
        errno = ENOMEM;
        return false;
    }
    return true;
}

UNCHECKED static void *counted(void *block) {
    live += block != NULL;
    return block;
}

REPLACEMENT void *malloc(size_t size) {
    return is_granted(__builtin_return_address(0)) ? counted(REAL(malloc)(size)) : NULL;
}

REPLACEMENT void *calloc(size_t count, size_t size) {
    return is_granted(__builtin_return_address(0)) ? counted(REAL(calloc)(count, size)) : NULL;
}

REPLACEMENT void *aligned_alloc(size_t alignment, size_t size) {
    return is_granted(__builtin_return_address(0)) ? counted(REAL(memalign)(alignment, size))
                                                   : NULL;
}

REPLACEMENT void *realloc(void *block, size_t size) {
    if (!is_granted(__builtin_return_address(0))) {
        return NULL;
    }
    void *moved = REAL(realloc)(block, size);
    live += (moved && !block) - (block && size == 0);
    return moved;
}

REPLACEMENT void *reallocarray(void *block, size_t count, size_t size) {
    size_t total = 0;
    return __builtin_mul_overflow(count, size, &total) ? NULL : realloc(block, total);
}

REPLACEMENT void free(void *block) {
    live -= block != NULL;
    REAL(free)(block);
}
