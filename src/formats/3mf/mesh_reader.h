// The `mesh` element of a 3MF object.
#ifndef FORMATS_3MF_MESH_READER_H
#define FORMATS_3MF_MESH_READER_H

#include "formats/3mf/plain_elements.h"
#include "formats/3mf/properties.h"
#include "formats/3mf/slicer.h"
#include "geometry/builder.h"
#include "geometry/split.h"

// A triangle of the file that paint has split.
typedef struct subdivided_triangle {
    size_t first_corner, end_corner; // Of its pieces.
    uint32_t vertices[3];
} subdivided_triangle;

// It starts zeroed but for its first five fields.
typedef struct mesh_reader {
    const property_table *properties;
    const slicer_project *project;
    const slicer_object *settings; // Null unless its volumes are ranges of triangles.
    property usual;                // What triangles have unless they say otherwise,
    char usual_group[24];          // and the group that their indices are into.

    mesh_builder builder;
    size_t vertex_count, triangle_count; // In the file, so far.
    uint32_t volume;                     // The first that does not end before the latest triangle.
    ARRAY(corner_range) ranges;
    ARRAY(subdivided_triangle) subdivided;
} mesh_reader;

void read_vertex(mesh_reader *reader, const char **attributes, failure *why);
void read_triangle(mesh_reader *reader, const char **attributes, failure *why);

// Adds a run whose leader was the last to be read. False, with nothing added, if its elements must
// be read one by one.
bool read_plain_run(mesh_reader *reader, const plain_elements *found, const plain_run *run);

// Adds the meshes to the asset, as an object's `meshes` describes them.
bool finish_mesh(mesh_reader *reader, struct asset *asset, slice *meshes, failure *why);

// Frees what has been read, and keeps the first five fields.
void mesh_reader_clear(mesh_reader *reader);

#endif
