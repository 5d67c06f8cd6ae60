#include "formats/groups.h"

#include <stdlib.h>

uint32_t groups_add(mesh_groups *table, uint32_t parent, uint32_t name) {
    group added = {parent, name};
    return ARRAY_PUSH(table->groups, added) ? (uint32_t)table->groups.count - 1 : NO_INDEX;
}

// Drops the range if it turns out empty.
static void end_range(mesh_groups *table, size_t corner) {
    if (table->ranges.count > 0) {
        corner_range *last = &table->ranges.items[table->ranges.count - 1];
        last->end = corner;
        table->ranges.count -= last->first == corner ? 1 : 0;
    }
}

bool groups_enter(mesh_groups *table, uint32_t number, size_t corner) {
    end_range(table, corner);
    corner_range range = {.first = corner, .end = corner, .piece = number};
    return number != NO_INDEX && ARRAY_PUSH(table->ranges, range);
}

bool groups_add_nodes(mesh_groups *table, struct mesh *mesh, struct asset *asset, failure *why) {
    end_range(table, mesh_corner_count(mesh));
    struct mesh *pieces = calloc(table->groups.count + 1, sizeof *pieces);
    bool added = (pieces && mesh_split(mesh, table->ranges.items, table->ranges.count, pieces)) ||
                 out_of_memory(why);
    uint32_t first_node = (uint32_t)asset->nodes.count;
    for (size_t i = 0; pieces && i < table->groups.count; i++) {
        group named = table->groups.items[i];
        struct node node =
            make_node(named.parent == NO_INDEX ? NO_INDEX : first_node + named.parent, named.name);
        added = added && (pieces[i].submeshes.count > 0
                              ? asset_add_mesh_node(asset, &pieces[i], node.parent, node.name, why)
                              : asset_add_node(asset, &node, why));
        mesh_free(&pieces[i]);
    }
    free(pieces);
    return added;
}

void groups_free(mesh_groups *table) {
    free(table->groups.items);
    free(table->ranges.items);
}
