// The colours of a slicer project's filaments.
#ifndef FORMATS_3MF_FILAMENTS_H
#define FORMATS_3MF_FILAMENTS_H

#include "base/color.h"
#include "base/failure.h"
#include "formats/3mf/package.h"

enum { MOST_FILAMENTS = 64 };

// Slicers number filaments, or extruders, from 1, so item 0 is not used. An item is all zero where
// the project gives no colour.
typedef struct filament_colors {
    rgba8 colors[MOST_FILAMENTS + 1];
} filament_colors;

// From the settings of Bambu Studio, OrcaSlicer, PrusaSlicer or Cura. Those that cannot be read
// give no colours.
filament_colors read_filament_colors(zip_t *archive, failure *why);

#endif
