// Building an asset from a scan's points, whatever their format.
#ifndef FORMATS_CLOUD_H
#define FORMATS_CLOUD_H

#include "formats/reader.h"
#include "geometry/builder.h"

typedef enum cloud_field {
    CLOUD_X,
    CLOUD_Y,
    CLOUD_Z,
    CLOUD_RED, // Colours run to 1, 255 or 65535.
    CLOUD_GREEN,
    CLOUD_BLUE,
    CLOUD_NORMAL_X,
    CLOUD_NORMAL_Y,
    CLOUD_NORMAL_Z,
    CLOUD_INTENSITY, // On any scale.
    CLOUD_FIELD_COUNT
} cloud_field;

enum { NO_COLUMN = -1 };

// Where in a record each field is, from 0, or NO_COLUMN.
typedef struct cloud_columns {
    int of[CLOUD_FIELD_COUNT];
} cloud_columns;

cloud_columns no_cloud_columns(void);

// Finds the fields by the names that scanners and their programs give them, such as "X", "Easting
// (m)" or "normal_x".
cloud_columns find_cloud_columns(const span *names, int count);

// Whether there is a column for this field and for the next two.
static inline bool has_three_columns(const cloud_columns *columns, cloud_field first) {
    return columns->of[first] != NO_COLUMN && columns->of[first + 1] != NO_COLUMN &&
           columns->of[first + 2] != NO_COLUMN;
}

// Copies each field that has a column from a record's numbers. False if there are too few.
static inline bool pick_cloud_values(const cloud_columns *columns, const double *numbers, int count,
                                     double values[CLOUD_FIELD_COUNT]) {
    for (cloud_field field = CLOUD_X; field < CLOUD_FIELD_COUNT; field++) {
        int column = columns->of[field];
        if (column >= count) {
            return false;
        }
        values[field] = column == NO_COLUMN ? 0 : numbers[column];
    }
    return true;
}

// A reader sets the first three fields, and zeroes the rest.
struct cloud {
    bool has_colors, has_normals, has_intensities;
    bool is_colored; // A colour other than black has come. Many scans fill the fields with zeros.
    mesh_builder builder;
    ARRAY(float) intensities;
};

static inline struct cloud cloud_with_columns(const cloud_columns *columns) {
    return (struct cloud){.has_colors = has_three_columns(columns, CLOUD_RED),
                          .has_normals = has_three_columns(columns, CLOUD_NORMAL_X),
                          .has_intensities = columns->of[CLOUD_INTENSITY] != NO_COLUMN};
}

bool cloud_add(struct cloud *cloud, const double values[CLOUD_FIELD_COUNT], failure *why);

// For colours that turn out to be something else.
void cloud_drop_colors(struct cloud *cloud);

// Gives the points to the asset. If they have no colours they show their intensities, or else are
// lit by their normals, or else show their heights along the asset's up axis. At map coordinates
// that axis is taken as declared.
bool cloud_finish(struct cloud *cloud, reading *source);

void cloud_free(struct cloud *cloud);

#endif
