// A series as a COLMAP text model: its lens, its poses, and points from its pictures.
#ifndef CLI_PICTURES_COLMAP_H
#define CLI_PICTURES_COLMAP_H

#include "cli/pictures/destination.h"

typedef struct seen_point {
    pvy_vec3 position;
    pvy_vec2 pixel;
    rgba8 color;
    int frame;
} seen_point;

typedef ARRAY(seen_point) seen_points;

// Adds the frame's part of the points, spread over all that it shows. The buffers must have colours
// and depth, and the frames must come in order. False if memory ran out.
bool sample_points(seen_points *points, const render_buffers *buffers, const pvy_camera *camera,
                   int frame, int frame_count);

// The cameras must share one perspective lens.
bool add_colmap_model(output_set *outputs, destination place, const char *output,
                      const pvy_camera *cameras, const seen_points *points, failure *why);

#endif
