// The light from all round, prefiltered for each roughness.
#ifndef RENDER_ENVIRONMENT_ENVIRONMENT_H
#define RENDER_ENVIRONMENT_ENVIRONMENT_H

#include "base/failure.h"
#include "render/light_map.h"
#include "render/shaders/lighting.h"

// Each level is an octahedral table.
struct environment {
    light_map levels[ENVIRONMENT_LEVELS];
    linear_color *storage;
};

// `panorama` is equirectangular, with +Y at the top, +X in the middle, and +Z three quarters of the
// way across. `sharpest_side` is the side of level 0. Null if memory ran out.
struct environment *environment_create(const light_map *panorama, int sharpest_side, int threads);

// From a Radiance HDR file. Null on failure.
struct environment *environment_load(const char *path, int threads, failure *why);

void environment_free(struct environment *light);

// These two are made while the project is built, by render/tables/. The studio is in view space.
extern const struct environment studio_environment;
// By n.v across and roughness down: the GGX lobe's two terms of the split sum, and the sheen lobe's
// directional albedo.
extern const light_map dfg_table;

#endif
