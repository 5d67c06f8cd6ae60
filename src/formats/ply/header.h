// The header of a PLY file: its elements, and what each of their properties means.
#ifndef FORMATS_PLY_HEADER_H
#define FORMATS_PLY_HEADER_H

#include "base/array.h"
#include "base/bytes.h"
#include "base/lines.h"
#include "base/text_list.h"

enum { MOST_PLY_TEXTURES = 4096 };

typedef enum ply_encoding { PLY_ASCII, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_encoding;

typedef enum ply_role {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NORMAL_X,
    PLY_NORMAL_Y,
    PLY_NORMAL_Z,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_ALPHA,
    PLY_SPLAT_RED, // These three are a Gaussian splat's spherical harmonics of degree 0.
    PLY_SPLAT_GREEN,
    PLY_SPLAT_BLUE,
    PLY_PACKED_POSITION,
    PLY_U,
    PLY_V,
    PLY_TEXTURE_NUMBER,
    PLY_EDGE_START,
    PLY_EDGE_END,
    PLY_CORNERS, // This and the next are the only lists.
    PLY_CORNER_UVS,
    PLY_UNUSED,
    PLY_ROLE_COUNT
} ply_role;

typedef struct ply_property {
    ply_role role;
    bool is_list;
    number_type length_type, type;
} ply_property;

typedef enum ply_kind { PLY_VERTICES, PLY_FACES, PLY_STRIPS, PLY_EDGES, PLY_OTHER } ply_kind;

typedef struct ply_element {
    ply_kind kind;
    char name[32];
    size_t count;
    ARRAY(ply_property) properties;
    bool has[PLY_ROLE_COUNT];
    bool lists_vertices; // It has vertex indices, even if it is of no kind that is drawn.
    number_type color_type;
} ply_element;

typedef struct ply_header {
    ply_encoding encoding;
    ARRAY(ply_element) elements;
    size_t vertex_count;
    text_list textures; // Their file names.
} ply_header;

// Whether the element has all of `count` consecutive roles.
static inline bool ply_has(const ply_element *element, ply_role first, size_t count) {
    return !memchr(&element->has[first], false, count);
}

// Likewise, for any element of this kind that has records.
bool ply_any_has(const ply_header *header, ply_kind kind, ply_role first, size_t count);

// Leaves the file at the first byte of the data. Refuses counts that the file is too small for.
// The header must be freed either way.
bool ply_read_header(line_reader *lines, ply_header *header);

void ply_free_header(ply_header *header);

#endif
