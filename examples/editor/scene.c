#include "scene.h"

static const double track_radius = 12;

scene make_scene(void) {
    scene yard = {.blocks = {{{{0, 0, 0}, {0, 0, 0}}, {0.85, 0.25, 0.2}},
                             {{{-7, 0, -5}, {-1, 4, 1}}, {0.7, 0.73, 0.78}},
                             {{{-6, 4, -4}, {-4.5, 10, -2.5}}, {0.55, 0.58, 0.65}},
                             {{{2, 0, -6}, {6, 2.5, -2}}, {0.35, 0.55, 0.8}},
                             {{{-1, 1.5, -4.3}, {2, 2, -3.8}}, {0.45, 0.7, 0.45}},
                             {{{2, 0, 3}, {4, 1, 5}}, {0.65, 0.5, 0.75}},
                             {{{2.8, 1, 3.8}, {3.2, 1.1, 4.2}}, {0.4, 0.7, 0.7}},
                             {{{2.99, 1.1, 3.99}, {3.01, 1.12, 4.01}}, {0.95, 0.9, 0.6}}},
                  .bounds = {{-track_radius - 1, 0, -track_radius - 1},
                             {track_radius + 1, 10, track_radius + 1}},
                  .selected = NO_BLOCK};
    drive_cart(&yard, 0);
    return yard;
}

void drive_cart(scene *yard, double time) {
    pvy_vec3 place = {track_radius * sin(time / 5), 0.6, track_radius * cos(time / 5)};
    pvy_vec3 half_size = {1, 0.6, 1};
    yard->blocks[CART].box = (pvy_box){pvy_subtract(place, half_size), pvy_add(place, half_size)};
}

// Narrows a ray's interval, (enter, leave), to the slab between two planes.
static pvy_vec2 clip_to_slab(pvy_vec2 interval, double origin, double direction, double low,
                             double high) {
    double one = (low - origin) / direction;
    double other = (high - origin) / direction;
    return pvy_xy(fmax(interval.x, fmin(one, other)), fmin(interval.y, fmax(one, other)));
}

int pick_block(const scene *yard, const pvy_camera *camera, pvy_vec2 pixel, double *depth) {
    pvy_ray ray = pvy_pixel_ray(camera, pixel);
    int found = NO_BLOCK;
    double nearest = HUGE_VAL;
    for (int i = 0; i < BLOCK_COUNT; i++) {
        pvy_box box = yard->blocks[i].box;
        pvy_vec2 interval = {-HUGE_VAL, nearest};
        interval = clip_to_slab(interval, ray.origin.x, ray.direction.x, box.min.x, box.max.x);
        interval = clip_to_slab(interval, ray.origin.y, ray.direction.y, box.min.y, box.max.y);
        interval = clip_to_slab(interval, ray.origin.z, ray.direction.z, box.min.z, box.max.z);
        if (interval.x > 0 && interval.x < interval.y) {
            found = i;
            nearest = interval.x;
            *depth = pvy_depth_of(camera, pvy_add_scaled(ray.origin, ray.direction, nearest));
        }
    }
    return found;
}
