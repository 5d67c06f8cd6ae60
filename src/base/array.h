// Dynamic arrays. An array starts zeroed, and is released with free(array.items).
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof(__typeof__(*(fixed_array))))

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

// Makes room for `extra` more items. False if memory ran out; the array is then as it was.
#define ARRAY_RESERVE(array, extra)                                                                \
    ((array).capacity - (array).count >= (extra) ||                                                \
     ((array).items = array_grow((array).items, &(array).capacity, (array).count + (extra),        \
                                 sizeof(__typeof__(*(array).items))),                              \
      (array).capacity - (array).count >= (extra)))

// Appends copies of several items. False if memory ran out.
#define ARRAY_APPEND(array, added, extra)                                                          \
    (ARRAY_RESERVE(array, extra) &&                                                                \
     (memcpy((array).items + (array).count, (added), (extra) * sizeof *(array).items),             \
      (array).count += (extra), true))

// Appends an item. False if memory ran out.
#define ARRAY_PUSH(array, item)                                                                    \
    (ARRAY_RESERVE(array, 1) && ((array).items[(array).count++] = (item), true))

// For qsort, in rising order.
static inline int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// As malloc, for a block that may be many megabytes and will be filled at once.
void *allocate_large(size_t size);

// For a program that is about to draw one picture. It puts the start of the heap, where a small
// picture's buffers all lie, on huge pages too. Their page faults would otherwise take an eighth of
// the whole run.
void prefer_huge_heap(void);

// Returns the reallocated items. On failure it returns the old pointer, and `capacity` is
// unchanged.
void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#endif
