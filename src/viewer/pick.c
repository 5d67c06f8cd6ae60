#include "viewer/pick.h"

#include "render/look.h"

#include <stdlib.h>

enum { CLUSTER_SIZE = 128, GROUP_SIZE = 32, LEAST_REACH = 3 /* pixels */ };

static const pvy_box no_box = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};

static void include(pvy_box *box, pvy_vec3 p) {
    pvy_vec3 low = box->min;
    pvy_vec3 high = box->max;
    box->min =
        pvy_xyz(p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y, p.z < low.z ? p.z : low.z);
    box->max = pvy_xyz(p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y,
                       p.z > high.z ? p.z : high.z);
}

static pick_cluster make_cluster(pvy_box box, struct submesh run) {
    return (pick_cluster){pvy_box_center(box), pvy_scale(pvy_subtract(box.max, box.min), 0.5), run};
}

static bool cluster_mesh(const struct mesh *mesh, pick_mesh *result) {
    pvy_box whole = no_box;
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        struct submesh run = mesh->submeshes.items[i];
        for (size_t left = run.count; left > 0;
             left -= run.count, run.first_corner += run.count * run.kind) {
            run.count = left < CLUSTER_SIZE ? left : CLUSTER_SIZE;
            pvy_box box = no_box;
            for (size_t corner = 0; corner < run.count * run.kind; corner++) {
                include(&box, mesh_position(mesh, run.first_corner + corner));
            }
            include(&whole, box.min);
            include(&whole, box.max);
            if (!ARRAY_PUSH(result->clusters, make_cluster(box, run))) {
                return false;
            }
        }
    }
    result->whole = make_cluster(whole, (struct submesh){0});
    return true;
}

static size_t end_of_group(const pick_mesh *clustered, size_t group) {
    size_t end = (group + 1) * GROUP_SIZE;
    return end < clustered->clusters.count ? end : clustered->clusters.count;
}

// A mesh of one group needs none: its whole box is that.
static bool group_clusters(pick_mesh *clustered) {
    size_t count = clustered->clusters.count;
    for (size_t group = 0; count > GROUP_SIZE && group * GROUP_SIZE < count; group++) {
        pvy_box box = no_box;
        for (size_t i = group * GROUP_SIZE; i < end_of_group(clustered, group); i++) {
            const pick_cluster *cluster = &clustered->clusters.items[i];
            include(&box, pvy_subtract(cluster->center, cluster->half_size));
            include(&box, pvy_add(cluster->center, cluster->half_size));
        }
        if (!ARRAY_PUSH(clustered->groups, make_cluster(box, (struct submesh){0}))) {
            return false;
        }
    }
    return true;
}

bool picker_create(picker *finder, const scene *model) {
    *finder = (picker){model, calloc(model->meshes.count, sizeof *finder->meshes)};
    bool made = finder->meshes != NULL;
    for (size_t i = 0; made && i < model->meshes.count; i++) {
        made = cluster_mesh(&model->meshes.items[i], &finder->meshes[i]) &&
               group_clusters(&finder->meshes[i]);
    }
    return made;
}

void picker_free(picker *finder) {
    for (size_t i = 0; finder->meshes && i < finder->model->meshes.count; i++) {
        free(finder->meshes[i].clusters.items);
        free(finder->meshes[i].groups.items);
    }
    free(finder->meshes);
    *finder = (picker){0};
}

// The search is in a sheared camera space, where the pixel's ray is the z axis and z is the depth.
typedef struct search {
    const scene *model;
    const pvy_camera *camera;
    const instance *placed;
    bool mirrored;
    pvy_mat4 to_ray, spread; // For the instance at hand. `spread` has the entries' sizes.
    double reach;            // Pixels.
    pick_hit nearest;
    size_t work;
} search;

static pvy_mat4 view_to_ray(const pvy_camera *camera, pvy_vec2 pixel) {
    pvy_camera at_origin = *camera;
    at_origin.eye = pvy_xyz(0, 0, 0);
    at_origin.orientation = (pvy_quat){0, 0, 0, 1};
    pvy_vec3 start = pvy_unproject(&at_origin, pixel, 0);
    pvy_vec3 step = pvy_subtract(pvy_unproject(&at_origin, pixel, 1), start);
    return (pvy_mat4){{1, 0, 0, 0, 0, 1, 0, 0, step.x, step.y, -1, 0, -start.x, -start.y, 0, 1}};
}

static bool may_hit(search *state, const pick_cluster *cluster) {
    state->work++;
    pvy_vec3 center = pvy_transform(&state->to_ray, cluster->center);
    pvy_vec3 half = pvy_transform(&state->spread, cluster->half_size);
    double reach = state->reach * pvy_pixel_size(state->camera, center.z + half.z);
    return fabs(center.x) <= half.x + reach && fabs(center.y) <= half.y + reach &&
           center.z - half.z < state->nearest.depth;
}

// These two give NaN for a miss.
static double triangle_depth(pvy_vec3 a, pvy_vec3 b, pvy_vec3 c, bool cull_backfaces,
                             bool mirrored) {
    pvy_vec3 weights = {pvy_cross(b, c).z, pvy_cross(c, a).z, pvy_cross(a, b).z};
    bool counter_clockwise = weights.x >= 0 && weights.y >= 0 && weights.z >= 0;
    bool clockwise = weights.x <= 0 && weights.y <= 0 && weights.z <= 0;
    bool inside = (counter_clockwise && !(cull_backfaces && mirrored)) ||
                  (clockwise && !(cull_backfaces && !mirrored));
    return inside ? pvy_dot(weights, pvy_xyz(a.z, b.z, c.z)) / (weights.x + weights.y + weights.z)
                  : (double)NAN;
}

static double segment_depth(const search *state, pvy_vec3 from, pvy_vec3 to) {
    pvy_vec3 way = pvy_subtract(to, from);
    double t = -(from.x * way.x + from.y * way.y) / (way.x * way.x + way.y * way.y);
    pvy_vec3 closest = pvy_add_scaled(from, way, fmin(fmax(t, 0), 1));
    bool near_enough =
        hypot(closest.x, closest.y) <= state->reach * pvy_pixel_size(state->camera, closest.z);
    return near_enough ? closest.z : (double)NAN;
}

static void search_run(search *state, const struct mesh *mesh, struct submesh run) {
    bool cull_backfaces = state->model->materials.items[run.material].cull_backfaces;
    state->work += run.count;
    for (size_t i = 0; i < run.count; i++) {
        pvy_vec3 stored[3];
        pvy_vec3 corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            size_t number = run.first_corner + i * run.kind + (corner < run.kind ? corner : 0);
            stored[corner] = mesh_position(mesh, number);
            corners[corner] = pvy_transform(&state->to_ray, stored[corner]);
        }
        double depth = run.kind == TRIANGLES ? triangle_depth(corners[0], corners[1], corners[2],
                                                              cull_backfaces, state->mirrored)
                                             : segment_depth(state, corners[0], corners[1]);
        if (depth >= state->camera->lens.near_plane && depth < state->nearest.depth) {
            const pvy_mat4 *to_world = &state->placed->transform;
            state->nearest =
                (pick_hit){depth,
                           {pvy_transform(to_world, stored[0]), pvy_transform(to_world, stored[1]),
                            pvy_transform(to_world, stored[2])},
                           mesh,
                           {run.kind, run.material, run.first_corner + i * run.kind, 1},
                           0};
        }
    }
}

static void search_mesh(search *state, const struct mesh *mesh, const pick_mesh *clustered) {
    for (size_t group = 0; group * GROUP_SIZE < clustered->clusters.count; group++) {
        if (clustered->groups.count > 0 && !may_hit(state, &clustered->groups.items[group])) {
            continue;
        }
        for (size_t i = group * GROUP_SIZE; i < end_of_group(clustered, group); i++) {
            if (may_hit(state, &clustered->clusters.items[i])) {
                search_run(state, mesh, clustered->clusters.items[i].run);
            }
        }
    }
}

bool pick(const picker *finder, const pvy_camera *camera, pvy_vec2 pixel, pick_hit *hit) {
    const scene *model = finder->model;
    pvy_mat4 shear = view_to_ray(camera, pixel);
    search state = {.model = model,
                    .camera = camera,
                    .reach = fmax(LEAST_REACH, (double)look_for(model, camera).point_size / 2),
                    .nearest = {.depth = HUGE_VAL}};
    for (size_t i = 0; i < model->instances.count; i++) {
        const instance *placed = &model->instances.items[i];
        const pick_mesh *clustered = &finder->meshes[placed->mesh];
        state.placed = placed;
        state.mirrored = mirrors(&placed->transform);
        state.to_ray = pvy_mat4_multiply(shear, instance_to_view(placed, camera));
        for (int entry = 0; entry < 12; entry++) {
            state.spread.m[entry] = fabs(state.to_ray.m[entry]);
        }
        if (may_hit(&state, &clustered->whole)) {
            search_mesh(&state, &model->meshes.items[placed->mesh], clustered);
        }
    }
    *hit = state.nearest;
    hit->work = state.work;
    return isfinite(hit->depth);
}

// The same planes in an instance's stored coordinates. Their normals lose their unit length, which
// a test of a box or a point does not need.
static pvy_frustum frustum_for(const instance *placed, pvy_frustum frustum) {
    const double *m = placed->transform.m;
    for (pvy_plane *plane = frustum.planes; plane < frustum.planes + 6; plane++) {
        pvy_vec3 normal = plane->normal;
        plane->offset += pvy_dot(normal, pvy_xyz(m[12], m[13], m[14]));
        plane->normal = pvy_xyz(pvy_dot(normal, pvy_xyz(m[0], m[1], m[2])),
                                pvy_dot(normal, pvy_xyz(m[4], m[5], m[6])),
                                pvy_dot(normal, pvy_xyz(m[8], m[9], m[10])));
    }
    return frustum;
}

static bool reaches_into(const pvy_frustum *frustum, const pick_cluster *cluster) {
    pvy_box box = {pvy_subtract(cluster->center, cluster->half_size),
                   pvy_add(cluster->center, cluster->half_size)};
    return pvy_frustum_test_box(frustum, box) != PVY_OUTSIDE;
}

static size_t count_run_inside(const struct mesh *mesh, struct submesh run,
                               const pvy_frustum *frustum) {
    size_t count = 0;
    for (size_t corner = 0; corner < run.count * run.kind; corner++) {
        pvy_sphere vertex = {mesh_position(mesh, run.first_corner + corner), 0};
        count += pvy_frustum_test_sphere(frustum, vertex) == PVY_INSIDE ? 1 : 0;
    }
    return count;
}

size_t count_vertices_inside(const picker *finder, const pvy_frustum *frustum, size_t enough) {
    const scene *model = finder->model;
    size_t count = 0;
    for (size_t i = 0; i < model->instances.count && count < enough; i++) {
        const instance *placed = &model->instances.items[i];
        const pick_mesh *clustered = &finder->meshes[placed->mesh];
        pvy_frustum local = frustum_for(placed, *frustum);
        size_t clusters = reaches_into(&local, &clustered->whole) ? clustered->clusters.count : 0;
        for (size_t j = 0; j < clusters && count < enough; j++) {
            const pick_cluster *cluster = &clustered->clusters.items[j];
            if (reaches_into(&local, cluster)) {
                count += count_run_inside(&model->meshes.items[placed->mesh], cluster->run, &local);
            }
        }
    }
    return count;
}
