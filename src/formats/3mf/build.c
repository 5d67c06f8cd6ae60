#include "formats/3mf/build.h"

#include "formats/3mf/flatten.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct build_context {
    const object_table *table;
    const slicer_project *project;
    struct asset *asset;
    uint32_t materials[MOST_FILAMENTS + 1]; // For each filament, or 0 before its first use.
    name_map colored_meshes;                // By the original and the filament.
    uint32_t *filaments;                    // For each original: the one that it has been given.
    name_map flat_numbers;                  // In `flat_meshes`, by the object and the filament.
    ARRAY(slice) flat_meshes;
    bool flattening;
    failure *why;
} build_context;

// What an object takes from whatever holds it.
typedef struct heritage {
    uint32_t parent; // The node.
    uint32_t name;   // In place of its own, unless it is NO_NAME.
    uint32_t filament;
} heritage;

static bool has_filament_colors(const slicer_project *project) {
    static const filament_colors none;
    return memcmp(&project->filaments, &none, sizeof none) != 0;
}

static bool need_material(build_context *work, uint32_t filament) {
    struct material material = plain_material();
    material.factors.base = decode_color(work->project->filaments.colors[filament]);
    material.plain = !is_color(work->project->filaments.colors[filament]);
    return work->materials[filament] != 0 ||
           asset_add_material(work->asset, material, &work->materials[filament]) ||
           out_of_memory(work->why);
}

static void replace_material(struct mesh *mesh, uint32_t old, uint32_t material) {
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        uint32_t *own = &mesh->submeshes.items[i].material;
        *own = *own == old ? material : *own;
    }
}

// Changes `number` to that of the mesh in this filament's colour. The first filament that a mesh is
// used with colours the mesh itself, and each other one gets a copy.
static bool color_mesh(build_context *work, uint32_t filament, uint32_t *number) {
    struct asset *asset = work->asset;
    uint32_t *first_filament = &work->filaments[*number];
    if (*first_filament == filament || !has_filament_colors(work->project)) {
        return true;
    }
    if (!need_material(work, filament)) {
        return false;
    }
    if (*first_filament == 0) {
        *first_filament = filament;
        replace_material(&asset->meshes.items[*number], PLAIN_MATERIAL, work->materials[filament]);
        return true;
    }
    const uint32_t key[2] = {*number, filament};
    uint32_t *known = name_map_enter(&work->colored_meshes, SPAN_OF_VALUE(key));
    if (known && *known == NOT_IN_MAP) {
        struct mesh copy;
        bool copied = mesh_copy(&asset->meshes.items[*number], &copy);
        replace_material(&copy, work->materials[*first_filament], work->materials[filament]);
        *known = asset_add_mesh(asset, &copy, work->why) && copied
                     ? (uint32_t)asset->meshes.count - 1
                     : NOT_IN_MAP;
    }
    *number = known ? *known : NOT_IN_MAP;
    return *number != NOT_IN_MAP || out_of_memory(work->why);
}

static uint32_t first_given(uint32_t first, uint32_t second) {
    return first != 0 ? first : second;
}

static const slicer_volume *volume_of_mesh(const build_context *work, const object *shown,
                                           size_t index) {
    const slicer_object *settings = shown->settings;
    return settings && index < settings->volumes.count
               ? &work->project->volumes.items[settings->volumes.first + index]
               : NULL;
}

static const slicer_volume *volume_of_component(const build_context *work, const object *shown,
                                                size_t index) {
    const component *child = &work->table->components.items[shown->first_component + index];
    return shown->settings ? slicer_find_volume(work->project, shown->settings, index,
                                                work->table->objects.items[child->object].id)
                           : NULL;
}

static bool mesh_shows(const build_context *work, const object *shown, size_t index) {
    return !shown->is_helper &&
           work->asset->meshes.items[shown->meshes.first + index].submeshes.count > 0;
}

// Null if the component draws nothing or is not printed.
static const component *shown_component(const build_context *work, const object *shown,
                                        size_t index) {
    const component *child = &work->table->components.items[shown->first_component + index];
    const slicer_volume *volume = volume_of_component(work, shown, index);
    const object *held = &work->table->objects.items[child->object];
    return held->total.instances > 0 && (!volume || volume->printed) ? child : NULL;
}

// The number of an object's meshes and components that show.
static size_t count_pieces(const build_context *work, const object *shown) {
    size_t count = 0;
    for (size_t i = 0; i < shown->meshes.count; i++) {
        count += mesh_shows(work, shown, i) ? 1 : 0;
    }
    for (size_t i = 0; i < shown->component_count; i++) {
        count += shown_component(work, shown, i) ? 1 : 0;
    }
    return count;
}

static heritage pass_to_volume(heritage held, const slicer_volume *volume) {
    held.name = first_given(held.name, volume ? volume->name : NO_NAME);
    held.filament = first_given(volume ? volume->filament : 0, held.filament);
    return held;
}

// A lone mesh is drawn by its object's own node. Each of several gets a node below that.
static bool add_meshes(build_context *work, const object *shown, heritage held) {
    bool added = true;
    for (uint32_t i = 0; added && i < shown->meshes.count; i++) {
        if (!mesh_shows(work, shown, i)) {
            continue;
        }
        heritage own = pass_to_volume(held, volume_of_mesh(work, shown, i));
        struct node node = make_node(own.parent, own.name);
        node.meshes = (slice){shown->meshes.first + i, 1};
        added = color_mesh(work, own.filament, &node.meshes.first);
        if (shown->meshes.count > 1) {
            added = added && asset_add_node(work->asset, &node, work->why);
            continue;
        }
        struct node *holder = &work->asset->nodes.items[held.parent];
        holder->meshes = node.meshes;
        holder->name = first_given(holder->name, node.name);
    }
    return added;
}

static bool add_object(build_context *work, const component *placed, heritage given);

// Builds the object once, in its own coordinates, and keeps only its meshes.
// NOLINTNEXTLINE(misc-no-recursion): nothing within it is flattened again.
static bool flatten_object(build_context *work, uint32_t number, uint32_t filament) {
    uint32_t root = (uint32_t)work->asset->nodes.count;
    slice meshes = {0};
    asset_warn(work->asset, "has over a million parts, so repeated groups of them are merged");
    work->flattening = true;
    bool added = add_object(work, &(component){number, true, pvy_mat4_identity()},
                            (heritage){NO_INDEX, NO_NAME, filament});
    work->flattening = false;
    return added && flatten_nodes(work->asset, root, &meshes, work->why) &&
           (ARRAY_PUSH(work->flat_meshes, meshes) || out_of_memory(work->why));
}

// NOLINTNEXTLINE(misc-no-recursion): as flatten_object.
static bool add_flat_object(build_context *work, const component *placed, heritage given) {
    const uint32_t key[2] = {placed->object, given.filament};
    uint32_t *known = name_map_enter(&work->flat_numbers, SPAN_OF_VALUE(key));
    if (known && *known == NOT_IN_MAP && flatten_object(work, placed->object, given.filament)) {
        *known = (uint32_t)work->flat_meshes.count - 1;
    }
    if (!known || *known == NOT_IN_MAP) {
        return out_of_memory(work->why);
    }
    struct node node = make_node(given.parent, given.name);
    node.transform = placed->transform;
    node.meshes = work->flat_meshes.items[*known];
    return asset_add_node(work->asset, &node, work->why);
}

// An object of one piece is one part. Its own node stays unnamed, and the piece takes its name.
// NOLINTNEXTLINE(misc-no-recursion): counting has checked the depth.
static bool add_object(build_context *work, const component *placed, heritage given) {
    const object *shown = &work->table->objects.items[placed->object];
    const slicer_object *settings = shown->settings;
    uint32_t name =
        first_given(given.name, first_given(settings ? settings->name : NO_NAME, shown->name));
    if (shown->flattened && !work->flattening) {
        return add_flat_object(work, placed, (heritage){given.parent, name, given.filament});
    }
    // Names are lost in flattening, so there a named wrapper needs no node either.
    if (work->flattening && given.parent != NO_INDEX && shown->component_count == 1 &&
        shown->meshes.count == 0 && !settings) {
        component inner = work->table->components.items[shown->first_component];
        inner.transform = pvy_mat4_multiply(placed->transform, inner.transform);
        given.filament = first_given(shown->filament, given.filament);
        return add_object(work, &inner, given);
    }
    bool is_one_piece = count_pieces(work, shown) == 1;
    // A component with a name of its own keeps it, and is a part below this one.
    for (size_t i = 0; is_one_piece && !settings && i < shown->component_count; i++) {
        const component *child = shown_component(work, shown, i);
        is_one_piece = !child || work->table->objects.items[child->object].name == NO_NAME;
    }
    struct node node = make_node(given.parent, is_one_piece ? NO_NAME : name);
    node.transform = placed->transform;
    heritage held = {(uint32_t)work->asset->nodes.count, is_one_piece ? name : NO_NAME,
                     first_given(settings ? settings->filament : shown->filament, given.filament)};
    bool added = asset_add_node(work->asset, &node, work->why) && add_meshes(work, shown, held);
    for (size_t i = 0; added && i < shown->component_count; i++) {
        const component *child = shown_component(work, shown, i);
        added = !child ||
                add_object(work, child, pass_to_volume(held, volume_of_component(work, shown, i)));
    }
    return added;
}

typedef struct plated_item {
    uint32_t plate, item;
} plated_item;

static int compare_items(const void *a, const void *b) {
    const plated_item *first = a;
    const plated_item *second = b;
    // Plate 0, which is none, goes last.
    uint64_t keys[2] = {(uint64_t)(first->plate - 1) << 32 | first->item,
                        (uint64_t)(second->plate - 1) << 32 | second->item};
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

// Lists the items that are printed, plate by plate. If none is, it lists them all.
static size_t list_items(const build_context *work, uint32_t *placements, plated_item *listed) {
    const object_table *table = work->table;
    bool any_printed = false;
    for (size_t i = 0; i < table->items.count; i++) {
        any_printed |= table->items.items[i].printed;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < table->items.count; i++) {
        const component *item = &table->items.items[i];
        const object *shown = &table->objects.items[item->object];
        listed[count] = (plated_item){
            slicer_find_plate(work->project, shown->id, placements[item->object]++), i};
        count += (item->printed || !any_printed) && shown->total.instances > 0 ? 1 : 0;
    }
    qsort(listed, count, sizeof *listed, compare_items);
    return count;
}

static bool add_items(build_context *work, const plated_item *listed, size_t count) {
    heritage given = {NO_INDEX, NO_NAME, 1};
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        if (listed[i].plate == 0) {
            given.parent = NO_INDEX;
        } else if (i == 0 || listed[i].plate != listed[i - 1].plate) {
            char name[32];
            snprintf(name, sizeof name, "Plate %" PRIu32, listed[i].plate);
            struct node plate = make_node(NO_INDEX, asset_add_name(work->asset, span_of(name)));
            given.parent = (uint32_t)work->asset->nodes.count;
            work->asset->plate_count++;
            added = asset_add_node(work->asset, &plate, work->why);
        }
        added = added && add_object(work, &work->table->items.items[listed[i].item], given);
    }
    return added;
}

bool add_build(const object_table *table, const slicer_project *project, struct asset *asset,
               failure *why) {
    build_context work = {.table = table,
                          .project = project,
                          .asset = asset,
                          .filaments = calloc(asset->meshes.count + 1, sizeof(uint32_t)),
                          .why = why};
    uint32_t *placements = calloc(table->objects.count + 1, sizeof *placements);
    plated_item *listed = calloc(table->items.count + 1, sizeof *listed);
    bool added = work.filaments && placements && listed
                     ? add_items(&work, listed, list_items(&work, placements, listed))
                     : out_of_memory(why);
    name_map_free(&work.colored_meshes);
    name_map_free(&work.flat_numbers);
    free(work.flat_meshes.items);
    free(work.filaments);
    free(placements);
    free(listed);
    return added;
}
