// The cameras of one model's pictures: one, a sheet of views, a turn, or views from all round.
#ifndef CLI_PICTURES_CAMERAS_H
#define CLI_PICTURES_CAMERAS_H

#include "app/options.h"

// How a sheet's picture is divided. One view has one cell.
typedef struct sheet_layout {
    int columns, rows;
    int width, height; // Of a cell.
} sheet_layout;

sheet_layout lay_out_sheet(const options *chosen);

int camera_count(const options *chosen);

// Fills in camera_count cameras.
bool place_cameras(const options *chosen, const scene *model, pvy_camera *cameras, failure *why);

#endif
