// The ground grid, and the bounding box and sphere.
#include "viewer/overlay/elements.h"

enum { GRID_RADIUS = 16 /* cells */, GRID_SEGMENTS = 16, CIRCLE_STEPS = 96 };

// 1, 2 or 5 times a power of ten, such that 8 to 20 cells span the picture's height.
double grid_spacing(const pvy_camera *camera) {
    return round_length_below(pvy_pixel_size(camera, camera->distance) * camera->height / 8);
}

typedef struct grid {
    pvy_vec3 middle; // Under the target.
    double spacing;
    rgba8 color;
} grid;

// The lines parallel to axes[0], spaced along axes[1]. Each is split into segments that fade with
// distance from the middle.
static void overlay_grid_lines(overlay_geometry *geometry, const viewer *state,
                               const pvy_camera *camera, grid ground, const pvy_vec3 axes[2]) {
    double middle = pvy_dot(ground.middle, axes[1]) / ground.spacing;
    for (int line = -GRID_RADIUS; line <= GRID_RADIUS; line++) {
        double number = round(middle) + line;
        pvy_vec3 through =
            pvy_add_scaled(ground.middle, axes[1], (number - middle) * ground.spacing);
        pvy_vec3 step = pvy_scale(axes[0], 2.0 * GRID_RADIUS / GRID_SEGMENTS * ground.spacing);
        for (int segment = -GRID_SEGMENTS / 2; segment < GRID_SEGMENTS / 2; segment++) {
            double fade =
                1 - hypot((number - middle) / GRID_RADIUS, (segment + 0.5) * 2 / GRID_SEGMENTS);
            pen style = {state->scale, ground.color};
            style.color.a =
                byte_from_fraction(fmin(2 * fade, 1) * fade * (fmod(number, 5) == 0 ? 0.3 : 0.1));
            if (style.color.a > 0) {
                overlay_world_line(geometry, camera, pvy_add_scaled(through, step, segment),
                                   pvy_add_scaled(through, step, segment + 1), style);
            }
        }
    }
}

static rgba8 guide_color(const viewer *state) {
    return viewer_background(state).g < 150 ? (rgba8){190, 198, 212, 255} : (rgba8){0, 0, 0, 255};
}

// The grid lies just under the model, so that it does not z-fight with a flat base.
void overlay_grid(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera) {
    // This box does not follow the pose, so the grid keeps still while an animation plays.
    pvy_box box = state->shown->whole.count > 0 ? state->shown->whole.extent : (pvy_box){0};
    box = has_section(viewer_scene(state)->section)
              ? box_union(box, state->shown->model.drawn.uncut_box)
              : box;
    box = state->shown->whole.trimmed ? state->shown->whole.inliers.box : box;
    pvy_camera front = *camera;
    pvy_set_view(&front, 0, 0);
    pvy_vec3 up = camera->world_up;
    double lowest = HUGE_VAL;
    for (int corner = 0; corner < 8; corner++) {
        lowest = fmin(lowest, pvy_dot(pvy_box_corner(box, corner), up));
    }
    lowest -= pvy_pixel_size(camera, camera->distance);
    pvy_vec3 target = pvy_target(camera);
    grid ground = {pvy_add_scaled(target, up, lowest - pvy_dot(target, up)), grid_spacing(camera),
                   guide_color(state)};
    const pvy_vec3 axes[3] = {pvy_right(&front), pvy_forward(&front), pvy_right(&front)};
    overlay_grid_lines(geometry, state, camera, ground, &axes[0]);
    overlay_grid_lines(geometry, state, camera, ground, &axes[1]);
}

static pvy_vec3 on_circle(pvy_sphere sphere, int axis, int step) {
    double angle = 2 * PVY_PI * step / CIRCLE_STEPS;
    const double components[5] = {0, cos(angle), sin(angle), 0, cos(angle)};
    return pvy_add_scaled(sphere.center,
                          pvy_xyz(components[axis], components[axis + 1], components[axis + 2]),
                          sphere.radius);
}

// The sphere is three great circles.
void overlay_bounds(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera) {
    pvy_box box = state->shown->model.drawn.box;
    pen faint = {state->scale, guide_color(state)};
    faint.color.a = 130;
    for (int axis = 0; axis < 3; axis++) {
        for (int corner = 0; corner < 8; corner++) {
            if (!(corner >> axis & 1)) {
                overlay_world_line(geometry, camera, pvy_box_corner(box, corner),
                                   pvy_box_corner(box, corner | 1 << axis),
                                   (pen){1.25 * state->scale, accent_color});
            }
        }
        for (int step = 0; step < CIRCLE_STEPS; step++) {
            overlay_world_line(geometry, camera, on_circle(state->sphere, axis, step),
                               on_circle(state->sphere, axis, step + 1), faint);
        }
    }
}
