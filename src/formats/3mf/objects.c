#include "formats/3mf/objects.h"

#include <inttypes.h>
#include <stdlib.h>

uint32_t objects_enter(object_table *table, int64_t part, uint32_t id) {
    const int64_t key[2] = {part, id};
    uint32_t *number =
        name_map_enter(&table->numbers, (span){(const char *)key, (const char *)(key + 2)});
    object added = {.id = id};
    if (number && *number == NOT_IN_MAP && ARRAY_PUSH(table->objects, added)) {
        *number = (uint32_t)table->objects.count - 1;
    }
    return number ? *number : NO_INDEX;
}

static void add_expansion(expansion *sum, expansion part) {
    sum->instances += part.instances;
    sum->primitives += part.primitives;
    sum->steps += 1 + (part.instances > 0 ? part.steps : 0);
    sum->depth = part.depth >= sum->depth ? part.depth + 1 : sum->depth;
}

// NOLINTNEXTLINE(misc-no-recursion): it stops at MOST_NODE_DEPTH.
static bool count(object_table *table, const struct asset *asset, object *counted, int depth,
                  failure *why) {
    if (!counted->defined) {
        return FAIL(why, "refers to object %" PRIu32 ", which is not there", counted->id);
    }
    if (counted->progress == BEING_COUNTED) {
        return FAIL(why, "object %" PRIu32 " is in a cycle of components", counted->id);
    }
    if (counted->progress == NOT_COUNTED && depth <= MOST_NODE_DEPTH) {
        counted->progress = BEING_COUNTED;
        counted->total = (expansion){.depth = 1};
        for (size_t i = 0; !counted->is_helper && i < counted->meshes.count; i++) {
            size_t corners = mesh_corner_count(&asset->meshes.items[counted->meshes.first + i]);
            counted->total.instances += corners > 0;
            counted->total.primitives += (double)corners / 3;
        }
        counted->total.steps = counted->meshes.count > 1 ? counted->meshes.count : 0;
        for (size_t i = 0; i < counted->component_count; i++) {
            object *child =
                &table->objects.items[table->components.items[counted->first_component + i].object];
            if (!count(table, asset, child, depth + 1, why)) {
                return false;
            }
            add_expansion(&counted->total, child->total);
        }
        counted->progress = COUNTED;
    }
    return (counted->progress == COUNTED && depth + counted->total.depth - 1 <= MOST_NODE_DEPTH) ||
           FAIL(why, "components nest deeper than the limit of %d", MOST_NODE_DEPTH);
}

bool objects_count(object_table *table, const struct asset *asset, failure *why) {
    expansion total = {0};
    for (size_t i = 0; i < table->items.count; i++) {
        object *built = &table->objects.items[table->items.items[i].object];
        if (!count(table, asset, built, 1, why)) {
            return false;
        }
        add_expansion(&total, built->total);
    }
    // Each step makes a node, even where it makes no instance.
    return check_drawn_totals(fmax(total.instances, total.steps * MOST_INSTANCES / MOST_NODES),
                              total.primitives, why);
}

void objects_free(object_table *table) {
    name_map_free(&table->numbers);
    free(table->objects.items);
    free(table->components.items);
    free(table->items.items);
}
