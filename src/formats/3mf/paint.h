// A triangle that was painted with filaments in PrusaSlicer, Bambu Studio or OrcaSlicer.
#ifndef FORMATS_3MF_PAINT_H
#define FORMATS_3MF_PAINT_H

#include "formats/3mf/filaments.h"
#include "geometry/builder.h"

// Adds the triangle between these vertices of the builder's mesh, subdivided and coloured as `code`
// says. False, having added nothing, if the code is not valid.
bool add_painted_triangle(mesh_builder *builder, const uint32_t vertices[3], span code,
                          const filament_colors *filaments);

// The index of this colour in the builder's mesh, or NO_INDEX for none. Corners in a row mostly
// have one colour, and then share its entry.
uint32_t enter_color(mesh_builder *builder, rgba8 color);

#endif
