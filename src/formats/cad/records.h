// What pivotry-cad answers after its heading (see formats/child.h): a cad_node for each node, depth
// first. Both programs come from one build, so these are written as they lie in memory.
#ifndef FORMATS_CAD_RECORDS_H
#define FORMATS_CAD_RECORDS_H

#include <stdint.h>

// Its name follows, and then its shapes if this is their first use.
typedef struct cad_node {
    double rows[3][4]; // Its transform to its parent's coordinates.
    uint32_t depth;
    uint32_t name_size;
    uint32_t first_shape, shape_count; // They are numbered from 0 in the order in which they come.
} cad_node;

// One solid, or all of a part that is in no solid. Solids that touch must not be welded together.
// Arrays follow in this order: cad_face, cad_boundary, cad_vertex, and the corners' vertex numbers
// as uint32_t: three for each triangle, face by face, and then two for each line.
typedef struct cad_shape {
    uint32_t face_count, boundary_count, vertex_count, triangle_count, line_count;
} cad_shape;

typedef struct cad_face {
    float color[4]; // Linear. All zero for none.
    uint32_t triangle_count;
} cad_face;

// Two faces that share an edge.
typedef struct cad_boundary {
    uint32_t faces[2];
    uint32_t is_seam; // They are pieces of one surface, such as the halves of a cylinder.
} cad_boundary;

typedef struct cad_vertex {
    double position[3], normal[3];
} cad_vertex;

#endif
