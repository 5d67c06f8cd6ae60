// Numbers looked up by name, in logarithmic time whatever the names. A map starts zeroed.
#ifndef BASE_NAME_MAP_H
#define BASE_NAME_MAP_H

#include "base/span.h"

#include <stdint.h>

#define NOT_IN_MAP UINT32_MAX

typedef struct name_map {
    void *root;
} name_map;

uint32_t name_map_find(const name_map *map, span name);

// Finds or inserts a name. Returns a pointer to its value, which is NOT_IN_MAP for a new name. Null
// if memory ran out.
uint32_t *name_map_enter(name_map *map, span name);

void name_map_free(name_map *map);

#endif
