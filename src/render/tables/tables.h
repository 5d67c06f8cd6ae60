// The sources of the tables that the renderers have built in.
#ifndef RENDER_TABLES_TABLES_H
#define RENDER_TABLES_TABLES_H

#include "base/color.h"

// The studio's light from a direction in view space.
double studio_radiance(pvy_vec3 direction);

// An entry of dfg_table.
linear_color integrate_lobes(double n_dot_v, double roughness);

#endif
