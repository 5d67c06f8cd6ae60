#include "scene/asset.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_WARNINGS = 20 };

bool check_drawn_totals(double instances, double primitives, failure *why) {
    if (primitives > MOST_PRIMITIVES) {
        return FAIL(why, "draws more than the limit of %d triangles, lines and points",
                    MOST_PRIMITIVES);
    }
    return instances <= MOST_INSTANCES ||
           FAIL(why, "has more than the limit of %d instances", MOST_INSTANCES);
}

bool asset_add_material(struct asset *asset, struct material material, uint32_t *number) {
    *number = (uint32_t)asset->materials.count;
    return ARRAY_PUSH(asset->materials, material);
}

void asset_set_texture(struct asset *asset, struct material *material, texture_slot slot,
                       texture map) {
    if (map.image != NO_INDEX && asset_note_memory(asset, ARRAY_PUSH(asset->textures, map))) {
        material->textures[slot] = (uint32_t)asset->textures.count - 1;
        material->texture_bits |= 1 << slot;
    }
}

bool asset_add_mesh(struct asset *asset, struct mesh *mesh, failure *why) {
    if (!ARRAY_PUSH(asset->meshes, *mesh)) {
        mesh_free(mesh);
        return out_of_memory(why);
    }
    *mesh = (struct mesh){0};
    return true;
}

uint32_t asset_add_name(struct asset *asset, span text) {
    text = span_trimmed(text);
    size_t length = span_length(text) < MOST_NAME_BYTES ? span_length(text) : MOST_NAME_BYTES;
    size_t offset = asset->names.count > 0 ? asset->names.count : 1;
    if (length == 0 || offset + length >= UINT32_MAX ||
        !asset_note_memory(asset, ARRAY_RESERVE(asset->names, length + 2))) {
        return NO_NAME;
    }
    asset->names.items[0] = asset->names.items[offset + length] = '\0';
    memcpy(asset->names.items + offset, text.start, length);
    asset->names.count = offset + length + 1;
    return (uint32_t)offset;
}

bool asset_add_node(struct asset *asset, const struct node *node, failure *why) {
    if (asset->nodes.count >= MOST_NODES) {
        return FAIL(why, "has more than the limit of %d nodes", MOST_NODES);
    }
    return ARRAY_PUSH(asset->nodes, *node) || out_of_memory(why);
}

bool asset_add_mesh_node(struct asset *asset, struct mesh *mesh, uint32_t parent, uint32_t name,
                         failure *why) {
    struct node node = make_node(parent, name);
    node.meshes = (slice){(uint32_t)asset->meshes.count, 1};
    return asset_add_mesh(asset, mesh, why) && asset_add_node(asset, &node, why);
}

void asset_warn(struct asset *asset, const char *format, ...) {
    if (asset->warnings.count > MOST_WARNINGS) {
        return;
    }
    char text[512] = "there are more warnings than these";
    if (asset->warnings.count < MOST_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
    }
    for (size_t i = 0; i < asset->warnings.count; i++) {
        if (strcmp(asset->warnings.items[i], text) == 0) {
            return;
        }
    }
    asset_note_memory(asset, text_list_add(&asset->warnings, span_of(text)));
}

static bool never_shows(const struct material *material) {
    return is_invisible(material) && !material->has_variants;
}

static bool is_visible(const struct mesh *mesh, const struct submesh *submesh, size_t first_corner,
                       const void *materials) {
    (void)mesh, (void)first_corner;
    return !never_shows(&((const struct material *)materials)[submesh->material]);
}

static bool drop_invisible(struct mesh *mesh, const struct material *materials) {
    size_t dropped = 0;
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        if (never_shows(&materials[mesh->submeshes.items[i].material])) {
            return mesh_filter(mesh, is_visible, materials, &dropped);
        }
    }
    return true;
}

bool asset_drop_undrawn(struct asset *asset, failure *why) {
    size_t dropped = 0;
    for (size_t i = 0; i < asset->meshes.count; i++) {
        struct mesh *mesh = &asset->meshes.items[i];
        if (!drop_invisible(mesh, asset->materials.items) || !mesh_keep_drawn(mesh, &dropped)) {
            return out_of_memory(why);
        }
    }
    if (dropped > 0) {
        asset_warn(asset, "left out %zu primitive%s whose coordinates are not finite", dropped,
                   dropped == 1 ? "" : "s");
    }
    return true;
}

static bool has_primitives(const struct asset *asset, const struct node *node) {
    for (size_t i = 0; i < node->meshes.count; i++) {
        if (asset->meshes.items[node->meshes.first + i].positions.count > 0) {
            return true;
        }
    }
    return false;
}

typedef struct node_role {
    uint32_t drawing_children;
    bool is_part;
    uint32_t part; // The node's own, or else the nearest one above it.
} node_role;

bool asset_find_parts(struct asset *asset, failure *why) {
    node_role *roles = calloc(asset->nodes.count + 1, sizeof *roles);
    for (size_t i = asset->nodes.count; roles && i-- > 0;) {
        const struct node *node = &asset->nodes.items[i];
        roles[i].is_part = has_primitives(asset, node) ||
                           roles[i].drawing_children > (node->name == NO_NAME ? 1U : 0U);
        if (node->parent != NO_INDEX && (roles[i].is_part || roles[i].drawing_children > 0)) {
            roles[node->parent].drawing_children++;
        }
    }
    bool found = roles != NULL;
    asset->parts.count = 0;
    for (uint32_t i = 0; found && i < asset->nodes.count; i++) {
        uint32_t parent = asset->nodes.items[i].parent;
        uint32_t id = (uint32_t)asset->parts.count;
        struct part part = {i, parent == NO_INDEX ? NO_INDEX : roles[parent].part, id + 1};
        roles[i].part = roles[i].is_part ? id : part.parent;
        found = !roles[i].is_part || ARRAY_PUSH(asset->parts, part);
    }
    struct part *parts = asset->parts.items;
    for (size_t id = asset->parts.count; id-- > 0;) {
        if (parts[id].parent != NO_INDEX && parts[parts[id].parent].end < parts[id].end) {
            parts[parts[id].parent].end = parts[id].end;
        }
    }
    free(roles);
    return found || out_of_memory(why);
}

void asset_free(struct asset *asset) {
    for (size_t i = 0; i < asset->meshes.count; i++) {
        mesh_free(&asset->meshes.items[i]);
    }
    for (size_t i = 0; i < asset->images.count; i++) {
        image_free(&asset->images.items[i]);
    }
    for (size_t i = 0; i < asset->animations.count; i++) {
        free(asset->animations.items[i].tracks.items);
    }
    for (size_t i = 0; i < asset->keyframes.count; i++) {
        free(asset->keyframes.items[i]);
    }
    void *arrays[] = {
        asset->meshes.items,        asset->materials.items,       asset->images.items,
        asset->names.items,         asset->nodes.items,           asset->joints.items,
        asset->morph_weights.items, asset->copies.items,          asset->animations.items,
        asset->keyframes.items,     asset->parts.items,           asset->textures.items,
        asset->variants.items,      asset->variant_mappings.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    text_list_free(&asset->warnings);
    *asset = (struct asset){0};
}
