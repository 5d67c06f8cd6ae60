// What a project of Bambu Studio, OrcaSlicer or PrusaSlicer says of its objects, in files beside
// the model: their names and filaments, which of their volumes are printed, and their plates.
#ifndef FORMATS_3MF_SLICER_H
#define FORMATS_3MF_SLICER_H

#include "base/name_map.h"
#include "formats/3mf/filaments.h"
#include "scene/asset.h"

// A piece of an object: one of its components, or in PrusaSlicer a range of its triangles.
typedef struct slicer_volume {
    uint32_t name;
    uint32_t filament; // From 1, or 0 for its object's.
    bool printed;      // False for a negative volume, a modifier, a blocker or an enforcer.
    size_t component;  // The id of the component's object, or SIZE_MAX.
    index_range triangles;
} slicer_volume;

typedef struct slicer_object {
    uint32_t name, filament;
    slice volumes;
    bool by_triangles; // Its volumes are ranges, in rising order.
} slicer_object;

// A plain 3MF file has nothing in it.
typedef struct slicer_project {
    filament_colors filaments;
    ARRAY(slicer_object) objects;
    ARRAY(slicer_volume) volumes;
    name_map object_numbers, volume_numbers, plates;
} slicer_project;

// Settings that cannot be read are a warning. The project must be freed.
slicer_project read_slicer_project(zip_t *archive, struct asset *asset);
void slicer_project_free(slicer_project *project);

// By its id in the root model. Null if the project says nothing of it.
const slicer_object *slicer_find_object(const slicer_project *project, uint32_t id);

// For the object's component at `index`, whose own object has this id. Null if there is none.
const slicer_volume *slicer_find_volume(const slicer_project *project, const slicer_object *object,
                                        size_t index, uint32_t id);

// The plate, from 1, of the build's nth item of this object, from 0. It is 0 for none.
uint32_t slicer_find_plate(const slicer_project *project, uint32_t id, uint32_t nth);

#endif
