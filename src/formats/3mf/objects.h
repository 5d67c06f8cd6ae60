// The objects of a 3MF file, from all its model parts, and the build that places them.
#ifndef FORMATS_3MF_OBJECTS_H
#define FORMATS_3MF_OBJECTS_H

#include "base/name_map.h"
#include "formats/3mf/slicer.h"

typedef struct component {
    uint32_t object;
    bool printed; // False for an item of the build that a slicer has set aside.
    pvy_mat4 transform;
} component;

// What an object comes to once its components are expanded.
typedef struct expansion {
    double instances, primitives, steps;
    int depth;
} expansion;

typedef struct object {
    uint32_t id;
    bool defined; // It may be referred to before it is met.
    uint32_t name;
    uint32_t filament; // From 1, or 0 for that of whatever holds it.
    bool is_helper;    // Cura's blockers and modifiers are objects, and are not printed.
    const slicer_object *settings; // Or null.
    // The asset's: none or one, but if its settings go by triangles, one for each volume and then
    // one for the triangles in none.
    slice meshes;
    size_t first_component, component_count;
    enum { NOT_COUNTED, BEING_COUNTED, COUNTED } progress;
    expansion total;
    double uses;    // How often the build places it, once components are expanded.
    bool flattened; // Its components are to be merged into meshes, and be no parts of their own.
} object;

// It starts zeroed.
typedef struct object_table {
    name_map numbers;
    ARRAY(object) objects;
    ARRAY(component) components;
    ARRAY(component) items; // Of the build.
    index_array counted;    // The objects that the build leads to, each after its components'.
} object_table;

// The number of the object with this id in this entry of the archive. NO_INDEX if memory ran out.
uint32_t objects_enter(object_table *table, int64_t part, uint32_t id);

// Checks for cycles and limits, and sets `total` and `flattened` in each object that the build
// places.
bool objects_count(object_table *table, const struct asset *asset, failure *why);

void objects_free(object_table *table);

#endif
