// Numbering a shape's faces so that outlines can tell neighbours apart.
#ifndef FORMATS_CAD_PATCHES_H
#define FORMATS_CAD_PATCHES_H

#include "formats/cad/records.h"

#include <stddef.h>

// Gives each face a `patch_id`, as scene/surface_parameters.h has it. Faces that a seam joins get
// the same one, and other neighbours differ unless none is left. `seed` varies the choice from
// shape to shape. It reorders the boundaries, whose faces must exist. Released with free; null if
// memory ran out.
uint8_t *choose_patches(cad_boundary *boundaries, size_t count, uint32_t face_count, uint32_t seed);

#endif
