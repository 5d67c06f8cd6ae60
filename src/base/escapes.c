#include "base/escapes.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>

span decode_base64(span text, char *decoded) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256];
    memset(values, UINT8_MAX, sizeof values);
    for (uint8_t value = 0; value < 64; value++) {
        values[(uint8_t)digits[value]] = value;
    }
    char *end = decoded;
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *at = text.start; at < text.end; at++) {
        uint8_t value = values[(uint8_t)*at];
        if (value < 64) {
            bits = bits << 6 | value;
            bit_count += 6;
        } else if (*at != '=' && !is_blank(*at)) {
            return (span){NULL, NULL};
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            *end++ = (char)(bits >> bit_count);
        }
    }
    return (span){decoded, end};
}

span decode_percents(span text, char *decoded) {
    char *end = decoded;
    for (const char *at = text.start; at < text.end; at++) {
        if (*at == '%' && text.end - at > 2 && isxdigit((uint8_t)at[1]) &&
            isxdigit((uint8_t)at[2])) {
            *end++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *end++ = *at;
        }
    }
    return (span){decoded, end};
}

span escape_non_ascii(span text, char *escaped) {
    static const char digits[] = "0123456789ABCDEF";
    char *end = escaped;
    for (const char *at = text.start; at < text.end; at++) {
        uint8_t byte = (uint8_t)*at;
        if (byte < 128) {
            *end++ = *at;
        } else {
            end = mempcpy(end, (char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3);
        }
    }
    return (span){escaped, end};
}
