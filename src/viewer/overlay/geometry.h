// The overlay's triangle list, and the shapes and text that are made of it. Positions are in
// pixels. If memory runs out, shapes are left out.
#ifndef VIEWER_OVERLAY_GEOMETRY_H
#define VIEWER_OVERLAY_GEOMETRY_H

#include "base/array.h"
#include "base/color.h"
#include "pivotry/camera.h"
#include "viewer/area.h"
#include "viewer/overlay/font.h"

typedef struct overlay_vertex {
    float x, y;
    float z;    // Reversed depth: 0 at the far plane, and 1 or more in front of the whole model.
    float u, v; // Texels of the font's atlas.
    rgba8 color;
} overlay_vertex;

// Zero-initialise it, then set `letters`, which it owns.
typedef struct overlay_geometry {
    font *letters;
    ARRAY(overlay_vertex) vertices;
} overlay_geometry;

typedef struct pen {
    double size; // The height of text, or the width of a line.
    rgba8 color;
} pen;

void overlay_box(overlay_geometry *geometry, area place, double corner_radius, rgba8 color);
void overlay_disc(overlay_geometry *geometry, pvy_vec2 center, double radius, rgba8 color);
void overlay_line(overlay_geometry *geometry, pvy_vec2 from, pvy_vec2 to, pen style);

// A line in world space, over the model. It is left out if an end is behind the camera.
void overlay_segment(overlay_geometry *geometry, const pvy_camera *camera, pvy_vec3 from,
                     pvy_vec3 to, pen style);

// A line in world space, depth-tested against the model.
void overlay_world_line(overlay_geometry *geometry, const pvy_camera *camera, pvy_vec3 from,
                        pvy_vec3 to, pen style);

double text_width(overlay_geometry *geometry, const char *text, double size);

// `place` is the middle of the left edge. Text wider than `room` ends in an ellipsis. Returns the
// width.
double overlay_text(overlay_geometry *geometry, pvy_vec2 place, const char *text, pen style,
                    double room);

// Breaks lines at spaces where it can. `place` is the top left. With a fully transparent pen it
// only measures. Returns the height.
double overlay_paragraph(overlay_geometry *geometry, pvy_vec2 place, const char *text, pen style,
                         double room);

void overlay_geometry_free(overlay_geometry *geometry);

#endif
