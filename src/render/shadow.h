// A soft shadow on the ground, from light that comes from all over the sky. It does not depend on
// the camera, so it is made once for a pose, on the CPU, for both renderers.
#ifndef RENDER_SHADOW_H
#define RENDER_SHADOW_H

#include "render/light_map.h"
#include "scene/ground.h"

struct ground_shadow {
    pvy_vec3 corner, across, along; // Of the square in the world that the table covers.
    pvy_vec3 up;
    light_map table; // Of black, with an alpha.
    linear_color texels[];
};

// Released with free. Null if memory ran out, or if `progress`, which may be null, was cancelled.
struct ground_shadow *cast_shadow(const draw_list *list, const struct ground *floor, int threads,
                                  const read_progress *progress);

// Gives the rows of the matrix from a pixel to the table's homogeneous coordinates. False if the
// camera does not see the ground from above.
bool project_shadow(const struct ground_shadow *shadow, const pvy_camera *camera,
                    linear_color rows[3]);

#endif
