// Numbering the distinct keys in an array, as welding needs.
#ifndef BASE_RANKS_H
#define BASE_RANKS_H

#include <stddef.h>
#include <stdint.h>

// Gives equal keys equal ranks, from 0 in the order in which they first come. Keys are compared as
// bytes, and their size is a multiple of 12. Returns how many ranks there are, or 0 if memory ran
// out.
size_t rank_keys(const void *keys, size_t count, size_t key_size, uint32_t *ranks);

#endif
