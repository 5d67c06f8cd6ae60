// The header of a PCD file, the Point Cloud Library's format.
#ifndef FORMATS_PCD_HEADER_H
#define FORMATS_PCD_HEADER_H

#include "base/bytes.h"
#include "base/lines.h"
#include "formats/cloud.h"

enum { MOST_PCD_FIELDS = 1024, MOST_PCD_RECORD_BYTES = 1 << 20 };

typedef enum pcd_encoding { PCD_ASCII, PCD_BINARY, PCD_COMPRESSED } pcd_encoding;

typedef struct pcd_field {
    char letter;        // I, U or F, for signed, unsigned or floating point.
    size_t size, count; // Of its values.
    number_type type;
    bool is_padding;
} pcd_field;

typedef struct pcd_header {
    pcd_encoding encoding;
    pcd_field fields[MOST_PCD_FIELDS];
    int field_count;
    cloud_columns columns;
    int packed_color; // The field that has blue, green and red in its low bytes, or NO_COLUMN.
    size_t point_count;
    bool is_organized; // The points are the pixels of a picture.
} pcd_header;

// Leaves the file at the first byte of the data.
bool pcd_read_header(line_reader *lines, pcd_header *header);

#endif
