#include "render/look.h"

static light make_light(pvy_vec3 toward, float strength) {
    pvy_vec3 direction = pvy_unit(toward);
    return (light){narrow(direction), narrow(pvy_unit(pvy_add(direction, pvy_xyz(0, 0, 1)))),
                   strength};
}

// A few points are large enough to find, and many are small enough to tell apart.
static double choose_point_size(size_t points, double side) {
    double spacing = side / sqrt((double)points + 1);
    return fmax(fmin(0.6 * spacing, side / 64), 1.5);
}

look look_for(const scene *model, const pvy_camera *camera) {
    double side = fmin(camera->width, camera->height);
    double line_width = fmax(side / 400, 1.25);
    // A product photograph's rig: a key light high on the left, a fill low on the right, and a rim
    // light behind. From the usual views it gives each face of a box its own shade.
    return (look){.lights = {make_light(pvy_xyz(-0.45, 0.6, 0.66), 0.86F),
                             make_light(pvy_xyz(0.7, -0.1, 0.7), 0.17F),
                             make_light(pvy_xyz(0.65, 0.45, -0.6), 0.3F)},
                  .from_below = 0.05F,
                  .from_above = 0.24F,
                  .line_width = (float)line_width,
                  .point_size = (float)choose_point_size(model->counts[POINTS], side),
                  .lift = (float)(2 * line_width),
                  .far_point_shade = 0.08F,

                  .plain_line = decode_color((rgba8){104, 112, 126, 255}),
                  .edge_color = {0.01F, 0.012F, 0.016F, 0.8F},
                  .edge_width = (float)(0.8 * line_width)};
}

static float cosine_between(float3 a, float3 b) {
    return saturate(a.x * b.x + a.y * b.y + a.z * b.z);
}

// Lambert's law, and a highlight with the GGX distribution. The viewer is taken to be far away, so
// a flat face has one colour.
linear_color light_surface(const look *style, const finish *local, float3 normal) {
    // The lights are points, which a mirror would show as nothing at all.
    float roughness = local->roughness > 0.2F ? local->roughness : 0.2F;
    float spread = roughness * roughness * roughness * roughness;
    float upward = (normal.y + 1) / 2;
    float diffuse = style->from_below + (style->from_above - style->from_below) * upward;
    float highlight = 0;
    for (const light *lamp = style->lights; lamp < style->lights + LIGHT_COUNT; lamp++) {
        float received = lamp->strength * cosine_between(normal, lamp->direction);
        float aligned = cosine_between(normal, lamp->halfway);
        float falloff = aligned * aligned * (spread - 1) + 1;
        diffuse += received;
        highlight += received * spread / (4 * falloff * falloff);
    }
    // A metal has no diffuse light, but it mirrors a room that is not there. Some stands in for
    // that.
    diffuse *= 1 - local->metalness * (0.55F - 0.25F * roughness);
    linear_color reflectance = 0.04F + (local->base - 0.04F) * local->metalness;
    linear_color lit = local->base * diffuse + reflectance * highlight + local->emission;
    return (linear_color){saturate(lit[0]), saturate(lit[1]), saturate(lit[2]), local->base[3]};
}
