// First the side to face, and then the angle from it. docs/geometry.md has the method.
#include "../rotation.h"
#include "summary.h"

// Degrees. The search starts from the usual view, which is also the programs' default.
enum { PVY_USUAL_AZIMUTH = 30, PVY_USUAL_ELEVATION = 25, PVY_ANGLE_STEP = 5 };

static const double pvy_flat = 0.25; // A flat model is thinner than this, against its other sides.

typedef struct pvy_viewing {
    pvy_summary shape;
    pvy_quat level; // The orientation of the front view.
    int up;         // The direction nearest to the camera's.
    pvy_vec2 room;  // The usable picture's width and height.
} pvy_viewing;

pvy_best_view_options pvy_default_best_view_options(void) {
    pvy_best_view_options options;
    memset(&options, 0, sizeof options);
    options.front_odds = 2;
    return options;
}

static bool is_flat(const pvy_summary *shape, int axis) {
    return shape->sides[axis] <
           pvy_flat * pvy_min(shape->sides[(axis + 1) % 3], shape->sides[(axis + 2) % 3]);
}

static bool is_one_sided(const pvy_summary *shape, int face) {
    return shape->backfaces[pvy_opposite(face)] - shape->backfaces[face] > 0.8;
}

// Above 0 if a face is more worth seeing than the opposite one. It is from -1 to 1.
static double face_advantage(const pvy_summary *shape, int face) {
    int opposite = pvy_opposite(face);
    if (is_one_sided(shape, face) || is_one_sided(shape, opposite)) {
        return shape->backfaces[opposite] - shape->backfaces[face];
    }
    return (shape->relief[face] - shape->relief[opposite]) /
           (shape->relief[face] + shape->relief[opposite] + 0.01);
}

// Sides 0 to 3 are those that face the front, right, back and left views.
static int side_direction(const pvy_viewing *viewing, int side) {
    pvy_vec3 level = pvy_xyz(sin(side * PVY_PI / 2), 0, cos(side * PVY_PI / 2));
    pvy_vec3 toward = pvy_rotated(viewing->level, level);
    pvy_vec3 up = pvy_direction(viewing->up);
    return pvy_nearest_direction(pvy_add_scaled(toward, up, -pvy_dot(toward, up)));
}

// A sign or a relief has its front on a broad side, and on the worked one if they clearly differ.
// Any model that is all backfaces from one side has it on the other.
static double front_likelihood(const pvy_viewing *viewing, int side) {
    const pvy_summary *shape = &viewing->shape;
    int front = side_direction(viewing, side);
    double advantage = face_advantage(shape, front);
    advantage = fabs(advantage) > 0.4 ? advantage : 0;
    bool is_sign = is_flat(shape, front % 3) && (advantage != 0 || shape->sides[front % 3] < 0.1);
    double logit = is_sign || is_one_sided(shape, front) ? 8 + 8 * advantage : 0;
    return shape->fronts[viewing->up][front] * exp(logit);
}

// No prior parts the left side from the right, so the more worked one is favoured. The likelier
// keeps its chance against the front, which a curved back would otherwise win from a flat front.
static void favor_worked_side(const pvy_viewing *viewing, double *right, double *left) {
    double advantage = face_advantage(&viewing->shape, side_direction(viewing, 1));
    double odds = *right / *left * exp(8 * advantage);
    double likelier = pvy_max(*right, *left);
    *right = likelier * pvy_min(odds, 1);
    *left = likelier * pvy_min(1 / odds, 1);
}

// A flat model that lies on its worked face is seen from below. Legs do not count as work.
static bool faces_down(const pvy_viewing *viewing) {
    const pvy_summary *shape = &viewing->shape;
    int axis = viewing->up % 3;
    return is_flat(shape, axis) && face_advantage(shape, viewing->up) < -0.8 &&
           (shape->solidity[axis] > 0.5 || shape->solidity[axis] < 0.01);
}

typedef struct pvy_view {
    pvy_vec2 angles;
    double area; // The logarithm of the silhouette's. It is a blend of those along the axes, as for
                 // a box.
    double zoom; // The logarithm of the scale at which the model fills the picture.
    double score;
} pvy_view;

static pvy_view try_view(const pvy_viewing *viewing, double azimuth, double elevation) {
    pvy_vec3 level = pvy_xyz(sin(azimuth), 0, cos(azimuth));
    pvy_vec3 toward = pvy_rotated(viewing->level, pvy_add_scaled(pvy_scale(level, cos(elevation)),
                                                                 pvy_xyz(0, 1, 0), sin(elevation)));
    pvy_vec3 right = pvy_rotated(viewing->level, pvy_xyz(level.z, 0, -level.x));
    pvy_vec3 up = pvy_cross(toward, right);
    const pvy_summary *shape = &viewing->shape;
    double area = 1e-6;
    for (int axis = 0; axis < 3; axis++) {
        area += fabs(pvy_component(toward, axis)) * shape->areas[axis];
    }
    pvy_box seen = pvy_padded_box(pvy_point_box(pvy_xyz(0, 0, 0)), 1e-3);
    for (const pvy_vec3 *point = shape->hull; point < shape->hull + PVY_HULL_POINTS; point++) {
        seen = pvy_box_union(
            seen, pvy_point_box(pvy_xyz(pvy_dot(*point, right), pvy_dot(*point, up), 0)));
    }
    pvy_vec3 extent = pvy_box_sides(seen);
    double zoom = pvy_min(viewing->room.x / extent.x, viewing->room.y / extent.y);
    pvy_view view = {{azimuth, elevation}, log(area), log(zoom), 0};
    return view;
}

static pvy_view better_of(pvy_view first, pvy_view second) {
    return second.score > first.score ? second : first;
}

// Leaving the usual angles has a cost, so a view does so only for a real gain.
static double cost_of_angles(int turn, int rise) {
    double sideways = (turn - PVY_USUAL_AZIMUTH) / 60.0;
    double upward = (rise - PVY_USUAL_ELEVATION) / 40.0;
    return sideways * sideways + upward * upward + 0.15 * (fabs(sideways) + 2 * fabs(upward));
}

// `facing` is the front's azimuth, and `senses` the signs of the turn from it and of the elevation.
static pvy_view search_angles(const pvy_viewing *viewing, int facing, pvy_vec2 senses) {
    pvy_view best = {{0, 0}, 0, 0, -HUGE_VAL};
    for (int turn = 20; turn <= 60; turn += PVY_ANGLE_STEP) {
        for (int rise = 15; rise <= 50; rise += PVY_ANGLE_STEP) {
            pvy_view view = try_view(viewing, pvy_radians(facing + senses.x * turn),
                                     pvy_radians(senses.y * rise));
            view.score = view.area + 0.6 * view.zoom - cost_of_angles(turn, rise);
            best = better_of(best, view);
        }
    }
    return best;
}

// A three-quarter view faces one side and shows a second. It is as good as the chance that one of
// them is the front, together with how much it shows.
static pvy_vec2 choose_angles(const pvy_viewing *viewing, double front_odds) {
    double chances[4];
    for (int side = 0; side < 4; side++) {
        chances[side] = front_likelihood(viewing, side) * (side == 0 ? front_odds : 1);
    }
    favor_worked_side(viewing, &chances[1], &chances[3]);
    pvy_view best = {{0, 0}, 0, 0, -HUGE_VAL};
    for (int pair = 0; pair < 8; pair++) {
        int side = pair % 4;
        bool leftward = pair >= 4;
        pvy_view view = search_angles(viewing, 90 * side,
                                      pvy_xy(leftward ? -1 : 1, faces_down(viewing) ? -1 : 1));
        double shown = chances[side] + 0.7 * chances[(side + (leftward ? 3 : 1)) % 4];
        view.score += view.area + log(shown) - (leftward ? 0.15 : 0) - 0.01 * side;
        best = better_of(best, view);
    }
    return best.angles;
}

pvy_status pvy_set_best_view(pvy_camera *camera, const pvy_shape *shape,
                             const pvy_best_view_options *options) {
    pvy_best_view_options chosen = options ? *options : pvy_default_best_view_options();
    pvy_insets insets = chosen.insets;
    pvy_viewing viewing;
    if (!pvy_is_camera(camera) || !pvy_open_shape(shape, &viewing.shape) ||
        !pvy_is_positive(chosen.front_odds) ||
        !(insets.top >= 0 && insets.right >= 0 && insets.bottom >= 0 && insets.left >= 0)) {
        return PVY_INVALID;
    }
    viewing.level = pvy_front_orientation(camera->world_up);
    viewing.up = pvy_nearest_direction(camera->world_up);
    viewing.room = pvy_xy(camera->width - insets.left - insets.right,
                          camera->height - insets.top - insets.bottom);
    if (!(viewing.room.x > 0 && viewing.room.y > 0)) {
        return PVY_INVALID;
    }
    pvy_vec2 angles = choose_angles(&viewing, chosen.front_odds);
    return pvy_set_view(camera, angles.x, angles.y);
}
