// The data of a PLY file, one record at a time, in text or in either byte order.
#ifndef FORMATS_PLY_RECORDS_H
#define FORMATS_PLY_RECORDS_H

#include "formats/lookahead.h"
#include "formats/ply/materials.h"
#include "geometry/builder.h"

typedef struct ply_reader {
    line_reader lines;
    ply_header header;
    mesh_builder builder;
    const ply_element *element;    // The element being read.
    lookahead *ahead;              // For that element, or null.
    size_t record;                 // The index of its current record.
    double values[PLY_ROLE_COUNT]; // That record's scalar values.
    index_array corners;           // Its vertex indices. NO_INDEX restarts a strip.
    ARRAY(double) corner_uvs;      // Its texture coordinates: u and v for each corner.
    ply_materials materials;
    bool faces_have_colors; // The mesh's colours are the faces' and edges', not the vertices'.
    bool faces_have_uvs, vertices_have_uvs; // Neither unless there is a texture, and never both.
    double least_alpha, most_alpha;
} ply_reader;

// Call it once, after the header has been read.
void ply_choose_attributes(ply_reader *reader);

// The first fills in the current record's values and lists, and the second adds those to the mesh.
bool ply_read_record(ply_reader *reader);
bool ply_use_record(ply_reader *reader);

// For the current record's primitives.
uint32_t ply_choose_material(ply_reader *reader);

#endif
