// Numbers looked up by name, in logarithmic time whatever the names. A map starts zeroed.
#ifndef BASE_NAME_MAP_H
#define BASE_NAME_MAP_H

#include "base/span.h"

#include <stdint.h>

#define NOT_IN_MAP UINT32_MAX

// The bytes of a variable that has no padding, as a name.
#define SPAN_OF_VALUE(variable)                                                                    \
    ((span){(const char *)&(variable), (const char *)&(variable) + sizeof(variable)})

typedef struct name_map {
    void *root;
} name_map;

uint32_t name_map_find(const name_map *map, span name);

// Finds or inserts a name. Returns a pointer to its value, which is NOT_IN_MAP for a new name. Null
// if memory ran out.
uint32_t *name_map_enter(name_map *map, span name);

void name_map_free(name_map *map);

#endif
