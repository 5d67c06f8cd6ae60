// A hash table with linear probing. Nearly all its time would go to cache misses, so a slot holds
// its key's hash, and is fetched some keys ahead.
#include "base/ranks.h"

#include "base/array.h"

#include <stdlib.h>

enum { LOOKAHEAD = 16, CHUNK_SIZE = 12 };

typedef struct slot {
    uint32_t hash;
    uint32_t first_plus_one; // Where its key first came. 0 in an empty slot.
} slot;

typedef struct table {
    slot *slots;
    size_t size;
} table;

static uint32_t hash_key(const char *key, size_t size) {
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += CHUNK_SIZE) {
        uint64_t wide = 0;
        uint32_t narrow = 0;
        memcpy(&wide, key + at, sizeof wide);
        memcpy(&narrow, key + at + sizeof wide, sizeof narrow);
        hash = (hash ^ wide) * 0x9e3779b97f4a7c15U;
        hash = (hash ^ hash >> 32 ^ (uint64_t)narrow << 32 ^ narrow) * 0xd6e8feb86659fd93U;
        hash ^= hash >> 29;
    }
    return (uint32_t)(hash * 0x9e3779b97f4a7c15U >> 32);
}

static bool are_equal(const char *a, const char *b, size_t size) {
    bool equal = true;
    for (size_t at = 0; at < size; at += CHUNK_SIZE) {
        equal &= memcmp(a + at, b + at, CHUNK_SIZE) == 0;
    }
    return equal;
}

static slot *home_of(table known, uint32_t hash) {
    return &known.slots[(uint64_t)hash * (known.size / 4) >> 30];
}

static slot *next_slot(table known, slot *at) {
    return at + 1 == known.slots + known.size ? known.slots : at + 1;
}

// It frees the old table. The new one has no slots if memory ran out.
static table resize(table old, size_t size) {
    table made = {allocate_large(size * sizeof(slot)), size};
    if (made.slots) {
        memset(made.slots, 0, size * sizeof(slot));
    }
    for (size_t i = 0; made.slots && i < old.size; i++) {
        slot *at = home_of(made, old.slots[i].hash);
        while (old.slots[i].first_plus_one && at->first_plus_one) {
            at = next_slot(made, at);
        }
        *at = old.slots[i].first_plus_one ? old.slots[i] : *at;
    }
    free(old.slots);
    return made;
}

// The table starts with room for an STL, which has each vertex about six times. Until a key has its
// rank, that place holds its hash.
size_t rank_keys(const void *keys, size_t count, size_t key_size, uint32_t *ranks) {
    const char *bytes = keys;
    for (size_t i = 0; i < count; i++) {
        ranks[i] = hash_key(bytes + i * key_size, key_size);
    }
    table known = resize((table){0}, count / 3 + 8);
    size_t distinct = 0;
    for (size_t i = 0; known.slots && i < count; i++) {
        __builtin_prefetch(home_of(known, ranks[i + LOOKAHEAD < count ? i + LOOKAHEAD : i]));
        slot *at = home_of(known, ranks[i]);
        while (at->first_plus_one &&
               (at->hash != ranks[i] || !are_equal(bytes + (at->first_plus_one - 1) * key_size,
                                                   bytes + i * key_size, key_size))) {
            at = next_slot(known, at);
        }
        if (at->first_plus_one) {
            ranks[i] = ranks[at->first_plus_one - 1];
            continue;
        }
        *at = (slot){ranks[i], (uint32_t)i + 1};
        ranks[i] = (uint32_t)distinct++;
        known = 3 * distinct > 2 * known.size ? resize(known, count + count / 2 + 8) : known;
    }
    distinct = known.slots ? distinct : 0;
    free(known.slots);
    return distinct;
}
