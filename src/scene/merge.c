#include "scene/merge.h"

#include "base/name_map.h"

#include <stdio.h>
#include <stdlib.h>

static bool add_root(struct asset *whole, struct asset *added, const char *name, failure *why) {
    if (whole->nodes.count == 0) {
        memcpy(whole->format, added->format, sizeof whole->format);
        whole->up = added->up;
        whole->up_source = added->up_source;
    } else if (strcmp(whole->format, added->format) != 0) {
        snprintf(whole->format, sizeof whole->format, "mixed");
    }
    whole->unit = whole->unit ? whole->unit : added->unit;
    struct node root = make_node(NO_INDEX, asset_add_name(whole, span_of(name)));
    double scale = added->unit ? millimeters_in(added->unit) / millimeters_in(whole->unit) : 1;
    root.transform.m[0] = root.transform.m[5] = root.transform.m[10] = scale;
    for (size_t i = 0; i < added->materials.count; i++) {
        added->materials.items[i].factors.absorption /= (float)scale;
    }
    return asset_add_node(whole, &root, why);
}

// The next three change the references in `added` to what they will be at the end of `whole`.
static void renumber_surfaces(const struct asset *whole, struct asset *added) {
    for (size_t i = 0; i < added->meshes.count; i++) {
        struct mesh *mesh = &added->meshes.items[i];
        for (size_t j = 0; j < mesh->submeshes.count; j++) {
            mesh->submeshes.items[j].material += (uint32_t)whole->materials.count;
        }
    }
    for (size_t i = 0; i < added->materials.count; i++) {
        for (int slot = 0; slot < TEXTURE_SLOTS; slot++) {
            added->materials.items[i].textures[slot] += (uint32_t)whole->textures.count;
        }
    }
    for (size_t i = 0; i < added->textures.count; i++) {
        added->textures.items[i].image += (uint32_t)whole->images.count;
    }
}

// Variants of one name stay apart, and are chosen together by that name.
static void renumber_variants(const struct asset *whole, struct asset *added) {
    for (size_t i = 0; i < added->variants.count; i++) {
        uint32_t *name = &added->variants.items[i];
        *name += *name == NO_NAME ? 0 : (uint32_t)whole->names.count;
    }
    for (size_t i = 0; i < added->variant_mappings.count; i++) {
        variant_mapping *mapping = &added->variant_mappings.items[i];
        mapping->variant += (uint32_t)whole->variants.count;
        mapping->replaced += (uint32_t)whole->materials.count;
        mapping->material += (uint32_t)whole->materials.count;
    }
}

static void renumber_nodes(struct asset *whole, struct asset *added) {
    uint32_t first_node = (uint32_t)whole->nodes.count;
    for (size_t i = 0; i < added->nodes.count; i++) {
        struct node *node = &added->nodes.items[i];
        node->parent = node->parent == NO_INDEX ? first_node - 1 : first_node + node->parent;
        node->name += node->name == NO_NAME ? 0 : (uint32_t)whole->names.count;
        node->meshes.first += (uint32_t)whole->meshes.count;
        node->joints.first += (uint32_t)whole->joints.count;
        node->morph_weights.first += (uint32_t)whole->morph_weights.count;
        node->copies.first += (uint32_t)whole->copies.count;
    }
    for (size_t i = 0; i < added->joints.count; i++) {
        added->joints.items[i].node += first_node;
    }
    for (size_t i = 0; i < added->animations.count; i++) {
        struct animation *clip = &added->animations.items[i];
        clip->name += clip->name == NO_NAME ? 0 : (uint32_t)whole->names.count;
        for (size_t j = 0; j < clip->tracks.count; j++) {
            clip->tracks.items[j].node += first_node;
        }
    }
}

// Whatever the items own goes with them.
#define MOVE_ITEMS(from, to)                                                                       \
    ((from).count == 0 ||                                                                          \
     (ARRAY_APPEND(to, (from).items, (from).count) && ((from).count = 0, true)))
#define MOVE(array) MOVE_ITEMS(added->array, whole->array)

static bool move_clip(struct asset *whole, struct animation *clip, const name_map *earlier) {
    uint32_t same = name_map_find(earlier, span_of(asset_name(whole, clip->name)));
    if (same == NOT_IN_MAP) {
        same = (uint32_t)whole->animations.count;
        if (!ARRAY_PUSH(whole->animations, (struct animation){.name = clip->name})) {
            return false;
        }
    }
    struct animation *merged = &whole->animations.items[same];
    merged->seconds = fmax(merged->seconds, clip->seconds);
    return MOVE_ITEMS(clip->tracks, merged->tracks);
}

static bool move_animations(struct asset *whole, struct asset *added) {
    name_map earlier = {0};
    bool moved = true;
    for (uint32_t i = 0; moved && added->animations.count > 0 && i < whole->animations.count; i++) {
        uint32_t name = whole->animations.items[i].name;
        uint32_t *number =
            name == NO_NAME ? NULL : name_map_enter(&earlier, span_of(asset_name(whole, name)));
        moved = number || name == NO_NAME;
        if (number && *number == NOT_IN_MAP) {
            *number = i;
        }
    }
    for (size_t i = 0; moved && i < added->animations.count; i++) {
        moved = move_clip(whole, &added->animations.items[i], &earlier);
    }
    name_map_free(&earlier);
    return moved;
}

static bool move_arrays(struct asset *whole, struct asset *added) {
    return MOVE(meshes) && MOVE(materials) && MOVE(images) && MOVE(names) && MOVE(nodes) &&
           MOVE(joints) && MOVE(morph_weights) && MOVE(copies) && MOVE(keyframes) &&
           MOVE(textures) && MOVE(variants) && MOVE(variant_mappings) &&
           move_animations(whole, added);
}

bool asset_merge(struct asset *whole, struct asset *added, const char *name, failure *why) {
    bool merged = add_root(whole, added, name, why) &&
                  (whole->nodes.count + added->nodes.count <= MOST_NODES ||
                   FAIL(why, "brings the scene over the limit of %d nodes", MOST_NODES));
    if (merged) {
        renumber_surfaces(whole, added);
        renumber_variants(whole, added);
        renumber_nodes(whole, added);
        whole->texel_count += added->texel_count;
        merged = move_arrays(whole, added) || out_of_memory(why);
    }
    asset_free(added);
    return merged;
}
