#include "formats/3mf/flatten.h"

#include "base/name_map.h"

// A mirror would turn a triangle over, so it swaps two corners.
static size_t placed_corner(size_t corner, bool mirrored) {
    return mirrored && corner % 3 ? corner - corner % 3 + 3 - corner % 3 : corner;
}

static float3 place_point(const struct mesh *source, float3 stored, const pvy_mat4 *transform,
                          const struct mesh *merged) {
    pvy_vec3 placed = pvy_transform(transform, pvy_add(source->origin, widen(stored)));
    return narrow(pvy_subtract(placed, merged->origin));
}

// The copies share their colours and texture coordinates.
static bool begin_copies(const struct mesh *source, const pvy_mat4 *transform,
                         struct mesh *merged) {
    merged->origin = pvy_transform(transform, source->origin);
    return (source->colors.count == 0 ||
            ARRAY_APPEND(merged->colors, source->colors.items, source->colors.count)) &&
           (source->uvs.count == 0 ||
            ARRAY_APPEND(merged->uvs, source->uvs.items, source->uvs.count));
}

static bool add_corner(const struct mesh *source, size_t corner, const pvy_mat4 *transform,
                       struct mesh *merged) {
    float3 stored = source->positions.items[mesh_index(source, POSITION, corner)];
    return ARRAY_PUSH(merged->positions, place_point(source, stored, transform, merged)) &&
           (source->colors.count == 0 ||
            ARRAY_PUSH(merged->indices[COLOR], (uint32_t)mesh_index(source, COLOR, corner))) &&
           (source->uvs.count == 0 ||
            ARRAY_PUSH(merged->indices[UV], (uint32_t)mesh_index(source, UV, corner)));
}

static bool add_copy(const struct mesh *source, const pvy_mat4 *transform, struct mesh *merged) {
    bool mirrored = mirrors(transform);
    bool added = merged->submeshes.count > 0 || begin_copies(source, transform, merged);
    for (size_t i = 0; added && i < source->submeshes.count; i++) {
        const struct submesh *submesh = &source->submeshes.items[i];
        added = mesh_extend(merged, TRIANGLES, submesh->material, submesh->count);
    }
    for (size_t i = 0; added && i < mesh_corner_count(source); i++) {
        added = add_corner(source, placed_corner(i, mirrored), transform, merged);
    }
    for (size_t i = 0; added && i < source->whole_triangles.count; i++) {
        float3 stored = source->whole_triangles.items[placed_corner(i, mirrored)];
        added = ARRAY_PUSH(merged->whole_triangles, place_point(source, stored, transform, merged));
    }
    merged->subdivisions += source->subdivisions;
    return added;
}

// `numbers` has the merged mesh for each source.
static bool flatten_node(struct asset *asset, const struct node *node, name_map *numbers,
                         failure *why) {
    for (uint32_t i = 0; i < node->meshes.count && !collapses(&node->transform); i++) {
        const uint32_t source = node->meshes.first + i;
        uint32_t *merged = name_map_enter(numbers, SPAN_OF_VALUE(source));
        if (merged && *merged == NOT_IN_MAP && asset_add_mesh(asset, &(struct mesh){0}, why)) {
            *merged = (uint32_t)asset->meshes.count - 1;
        }
        if (!merged || *merged == NOT_IN_MAP ||
            !add_copy(&asset->meshes.items[source], &node->transform,
                      &asset->meshes.items[*merged])) {
            return out_of_memory(why);
        }
    }
    return true;
}

bool flatten_nodes(struct asset *asset, uint32_t root, slice *meshes, failure *why) {
    struct node *nodes = asset->nodes.items;
    name_map numbers = {0};
    bool flattened = true;
    meshes->first = (uint32_t)asset->meshes.count;
    for (size_t i = root; flattened && i < asset->nodes.count; i++) {
        if (i > root) {
            nodes[i].transform =
                pvy_mat4_multiply(nodes[nodes[i].parent].transform, nodes[i].transform);
        }
        flattened = flatten_node(asset, &nodes[i], &numbers, why);
    }
    meshes->count = (uint32_t)asset->meshes.count - meshes->first;
    asset->nodes.count = root;
    name_map_free(&numbers);
    return flattened;
}
