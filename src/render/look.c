#include "render/look.h"

#include "pivotry/fit.h"

static light make_light(pvy_vec3 toward, float strength) {
    pvy_vec3 direction = pvy_unit(toward);
    return (light){narrow(direction), narrow(pvy_unit(pvy_add(direction, pvy_xyz(0, 0, 1)))),
                   strength};
}

// Sparse points are drawn large, to be visible, and dense ones small, to stay distinct.
float point_size_for(const draw_list *list, const pvy_camera *camera) {
    double side = fmin(camera->width, camera->height);
    double spacing = side / sqrt((double)list->counts[POINTS] + 1);
    return (float)fmax(fmin(0.6 * spacing, side / 64), 1.5);
}

look look_for(const draw_list *list, const pvy_camera *camera, pvy_box cue_box) {
    pvy_camera cued = *camera;
    pvy_fit_planes_to_box(&cued, pvy_box_diagonal(cue_box) > 0 ? cue_box : list->box);
    double side = fmin(camera->width, camera->height);
    double line_width = fmax(side / 400, 1.25);
    // Three-point lighting: a key light high on the left, a fill light low on the right, and a rim
    // light behind. From the usual views it gives each face of a box its own shade.
    return (look){.lights = {make_light(pvy_xyz(-0.45, 0.6, 0.66), 0.86F),
                             make_light(pvy_xyz(0.7, -0.1, 0.7), 0.17F),
                             make_light(pvy_xyz(0.65, 0.45, -0.6), 0.3F)},
                  .ambient_below = 0.05F,
                  .ambient_above = 0.24F,
                  .line_width = (float)line_width,
                  .point_size = point_size_for(list, camera),
                  .depth_bias = (float)(2 * line_width),
                  .far_point_shade = 0.08F,
                  .cue_near = cued.lens.near_plane,
                  .cue_far = cued.lens.far_plane,

                  .plain_line = decode_color((rgba8){104, 112, 126, 255}),
                  .edge_color = {0.01F, 0.012F, 0.016F, 0.8F},
                  .edge_width = (float)(0.8 * line_width)};
}

linear_color light_surface(const look *style, const surface_parameters *local, float3 normal) {
    return apply_light(local, evaluate_lights(style, local->roughness, local->metalness, normal));
}
