// Numbers in binary files, at any alignment.
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the readers need a little-endian host");

typedef enum number_type {
    NUMBER_INT8,
    NUMBER_UINT8,
    NUMBER_INT16,
    NUMBER_UINT16,
    NUMBER_INT32,
    NUMBER_UINT32,
    NUMBER_FLOAT,
    NUMBER_DOUBLE,
    NUMBER_INT64,
    NUMBER_UINT64
} number_type;

static inline size_t number_size(number_type type) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 4, 8, 8, 8};
    return sizes[type];
}

static inline bool is_integer_type(number_type type) {
    return type != NUMBER_FLOAT && type != NUMBER_DOUBLE;
}

// The value that represents 1 when the type is normalised, as in a colour channel.
static inline double number_full_scale(number_type type) {
    static const double scales[] = {127, 255, 32767, 65535, 255, 255, 1, 1, 255, 255};
    return scales[type];
}

#define DEFINE_LOAD(name, type)                                                                    \
    static inline type name(const void *bytes) {                                                   \
        type value;                                                                                \
        memcpy(&value, bytes, sizeof value);                                                       \
        return value;                                                                              \
    }
DEFINE_LOAD(load_uint16, uint16_t)
DEFINE_LOAD(load_uint32, uint32_t)
DEFINE_LOAD(load_uint64, uint64_t)
DEFINE_LOAD(load_float, float)
DEFINE_LOAD(load_double, double)
#undef DEFINE_LOAD

// Reads a little-endian number.
static inline double load_number(const void *bytes, number_type type) {
    switch (type) {
    case NUMBER_INT8:
        return *(const int8_t *)bytes;
    case NUMBER_UINT8:
        return *(const uint8_t *)bytes;
    case NUMBER_INT16:
        return (int16_t)load_uint16(bytes);
    case NUMBER_UINT16:
        return load_uint16(bytes);
    case NUMBER_INT32:
        return (int32_t)load_uint32(bytes);
    case NUMBER_UINT32:
        return load_uint32(bytes);
    case NUMBER_INT64:
        return (double)(int64_t)load_uint64(bytes);
    case NUMBER_UINT64:
        return (double)load_uint64(bytes);
    case NUMBER_FLOAT:
        return (double)load_float(bytes);
    case NUMBER_DOUBLE:
        break;
    }
    return load_double(bytes);
}

#endif
