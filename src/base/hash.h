// FNV-1a. Users rely on shards and on lists of frames that it made, so it must never change.
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) {
        // The analyser cannot read wider items as bytes.
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
    return hash;
}

#endif
