#include "base/name_map.h"

#include <search.h>
#include <stdlib.h>

typedef struct map_entry {
    span name;
    uint32_t value;
    char text[];
} map_entry;

static int compare_entries(const void *a, const void *b) {
    span first = ((const map_entry *)a)->name;
    span second = ((const map_entry *)b)->name;
    if (span_length(first) != span_length(second)) {
        return span_length(first) < span_length(second) ? -1 : 1;
    }
    return memcmp(first.start, second.start, span_length(first));
}

uint32_t name_map_find(const name_map *map, span name) {
    map_entry **found = tfind(&(map_entry){.name = name}, &map->root, compare_entries);
    return found ? (*found)->value : NOT_IN_MAP;
}

uint32_t *name_map_enter(name_map *map, span name) {
    map_entry *added = malloc(sizeof *added + span_length(name));
    if (!added) {
        return NULL;
    }
    *added = (map_entry){{added->text, added->text + span_length(name)}, NOT_IN_MAP};
    memcpy(added->text, name.start, span_length(name));
    map_entry **kept = tsearch(added, &map->root, compare_entries);
    if (!kept || *kept != added) {
        free(added);
    }
    return kept ? &(*kept)->value : NULL;
}

void name_map_free(name_map *map) {
    tdestroy(map->root, free);
    map->root = NULL;
}
