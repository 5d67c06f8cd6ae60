// The cameras of one model's pictures: one, a sheet of views, a turntable, or a data set.
#ifndef SCENE_SERIES_H
#define SCENE_SERIES_H

#include "scene/framing.h"

enum { MOST_VIEWS = 64, MOST_FRAMES = 100000 };

// At most one kind is asked for. With none there is one camera.
typedef struct series_settings {
    pvy_vec2 views[MOST_VIEWS]; // Azimuth and elevation, in degrees. More than one make a sheet.
    int view_count;
    int turntable, around; // Frames, or 0.
    pvy_vec2 elevations;   // Of the views around: the lowest and the highest, in degrees.
    uint32_t seed;         // Of the views around.
} series_settings;

// How a sheet's picture is divided. One view has one cell.
typedef struct sheet_layout {
    int columns, rows;
    int width, height; // Of a cell.
} sheet_layout;

sheet_layout lay_out_sheet(int view_count, int width, int height);

int camera_count(const series_settings *series);

// What place_cameras needs of its points.
fit_wishes wishes_for(const framing_settings *framing, const series_settings *series);

// Fills in camera_count cameras.
bool place_cameras(const framing_settings *framing, const series_settings *series,
                   const fit_points *points, pvy_camera *cameras, failure *why);

#endif
