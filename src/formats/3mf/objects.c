#include "formats/3mf/objects.h"

#include <inttypes.h>
#include <stdlib.h>

// Up to this many nodes, every component is a part of its own.
enum { MOST_SEPARATE_NODES = 1000000 };

// Roughly, with a node's share of the draw list.
enum { NODE_BYTES = 500, TRIANGLE_BYTES = 50 };

uint32_t objects_enter(object_table *table, int64_t part, uint32_t id) {
    const int64_t key[2] = {part, id};
    uint32_t *number = name_map_enter(&table->numbers, SPAN_OF_VALUE(key));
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

// It only passes on one other object, and so is no part.
static bool is_wrapper(const object *tested) {
    return tested->component_count == 1 && tested->meshes.count == 0 && tested->name == NO_NAME &&
           !tested->settings && tested->filament == 0;
}

// A chain of wrappers makes one node, however long it is.
static void skip_inner_wrapper(object_table *table, object *outer) {
    component *own = is_wrapper(outer) ? &table->components.items[outer->first_component] : NULL;
    const object *inner = own ? &table->objects.items[own->object] : NULL;
    if (inner && is_wrapper(inner)) {
        const component *held = &table->components.items[inner->first_component];
        own->object = held->object;
        own->transform = pvy_mat4_multiply(own->transform, held->transform);
        outer->total.steps = inner->total.steps;
    }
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
        skip_inner_wrapper(table, counted);
        counted->progress = COUNTED;
        if (!ARRAY_PUSH(table->counted, (uint32_t)(counted - table->objects.items))) {
            return out_of_memory(why);
        }
    }
    return (counted->progress == COUNTED && depth + counted->total.depth - 1 <= MOST_NODE_DEPTH) ||
           FAIL(why, "components nest deeper than the limit of %d", MOST_NODE_DEPTH);
}

// An object is flattened where its triangles, stored once, cost less than its components' nodes.
static void choose_flattened(object_table *table) {
    for (size_t i = table->counted.count; i-- > 0;) {
        object *holder = &table->objects.items[table->counted.items[i]];
        holder->flattened = holder->total.primitives * TRIANGLE_BYTES <
                            holder->uses * (double)holder->component_count * NODE_BYTES;
        for (size_t j = 0; j < holder->component_count; j++) {
            const component *held = &table->components.items[holder->first_component + j];
            table->objects.items[held->object].uses += holder->uses;
        }
    }
}

bool objects_count(object_table *table, const struct asset *asset, failure *why) {
    expansion total = {0};
    for (size_t i = 0; i < table->items.count; i++) {
        object *built = &table->objects.items[table->items.items[i].object];
        if (!count(table, asset, built, 1, why)) {
            return false;
        }
        add_expansion(&total, built->total);
        built->uses++;
    }
    if (total.steps > MOST_SEPARATE_NODES) {
        choose_flattened(table);
    }
    // Each step makes a node, even where it makes no instance.
    return check_drawn_totals(total.instances, total.primitives, why) &&
           (total.steps <= MOST_NODES ||
            FAIL(why, "has more than the limit of %d nodes", MOST_NODES));
}

void objects_free(object_table *table) {
    name_map_free(&table->numbers);
    free(table->objects.items);
    free(table->components.items);
    free(table->items.items);
    free(table->counted.items);
}
