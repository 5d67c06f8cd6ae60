#include "scene/pick.h"

#include <stdlib.h>

enum { LEAST_TOLERANCE = 3 }; // Pixels.

static void drop_meshes_from(picker *finder, size_t first) {
    while (finder->meshes.count > first) {
        mesh_clusters_free(&finder->meshes.items[--finder->meshes.count]);
    }
}

bool picker_update(picker *finder, const draw_list *list) {
    drop_meshes_from(finder, list->mesh_count);
    size_t missing = draw_list_mesh_count(list) - finder->meshes.count;
    bool made = ARRAY_RESERVE(finder->meshes, missing);
    while (made && finder->meshes.count < draw_list_mesh_count(list)) {
        size_t number = finder->meshes.count++;
        made = mesh_clusters_create(&finder->meshes.items[number], draw_list_mesh(list, number));
    }
    static const draw_list nothing;
    finder->list = made ? list : &nothing;
    return made;
}

void picker_free(picker *finder) {
    drop_meshes_from(finder, 0);
    free(finder->meshes.items);
    *finder = (picker){0};
}

// The search is in a sheared camera space, where the pixel's ray is the z axis and z is the depth.
typedef struct search {
    const draw_list *list;
    const pvy_camera *camera;
    const instance *placed;
    bool mirrored;
    // For the current instance. `abs_to_ray` has the absolute values, for transforming box extents.
    pvy_mat4 to_ray, abs_to_ray;
    double tolerance; // Pixels.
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

static bool may_hit(search *state, const struct cluster *cluster) {
    state->work++;
    pvy_vec3 center = pvy_transform(&state->to_ray, cluster->center);
    pvy_vec3 half = pvy_transform(&state->abs_to_ray, cluster->half_size);
    double tolerance = state->tolerance * pvy_pixel_size(state->camera, center.z + half.z);
    return fabs(center.x) <= half.x + tolerance && fabs(center.y) <= half.y + tolerance &&
           center.z - half.z < state->nearest.depth;
}

// NaN for a miss.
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

// NaN for a miss.
static double segment_depth(const search *state, pvy_vec3 from, pvy_vec3 to) {
    pvy_vec3 direction = pvy_subtract(to, from);
    double t = -(from.x * direction.x + from.y * direction.y) /
               (direction.x * direction.x + direction.y * direction.y);
    pvy_vec3 closest = pvy_add_scaled(from, direction, fmin(fmax(t, 0), 1));
    bool near_enough =
        hypot(closest.x, closest.y) <= state->tolerance * pvy_pixel_size(state->camera, closest.z);
    return near_enough ? closest.z : (double)NAN;
}

static void search_cluster(search *state, const struct mesh *mesh, struct submesh primitives) {
    bool cull_backfaces =
        culls_backfaces(state->placed, &state->list->materials[primitives.material]);
    state->work += primitives.count;
    for (size_t i = 0; i < primitives.count; i++) {
        pvy_vec3 stored[3];
        pvy_vec3 corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            size_t number = primitives.first_corner + i * primitives.kind +
                            (corner < primitives.kind ? corner : 0);
            stored[corner] = mesh_position(mesh, number);
            corners[corner] = pvy_transform(&state->to_ray, stored[corner]);
        }
        double depth = primitives.kind == TRIANGLES
                           ? triangle_depth(corners[0], corners[1], corners[2], cull_backfaces,
                                            state->mirrored)
                           : segment_depth(state, corners[0], corners[1]);
        if (depth >= state->camera->lens.near_plane && depth < state->nearest.depth) {
            const pvy_mat4 *to_world = &state->placed->transform;
            state->nearest =
                (pick_hit){depth,
                           {pvy_transform(to_world, stored[0]), pvy_transform(to_world, stored[1]),
                            pvy_transform(to_world, stored[2])},
                           mesh,
                           {primitives.kind, primitives.material,
                            primitives.first_corner + i * primitives.kind, 1},
                           state->placed,
                           0};
        }
    }
}

static void search_mesh(search *state, const struct mesh *mesh, const mesh_clusters *clustered) {
    for (size_t group = 0; group * CLUSTERS_PER_GROUP < clustered->clusters.count; group++) {
        if (clustered->groups.count > 0 && !may_hit(state, &clustered->groups.items[group])) {
            continue;
        }
        for (size_t i = group * CLUSTERS_PER_GROUP; i < end_of_group(clustered, group); i++) {
            if (may_hit(state, &clustered->clusters.items[i])) {
                search_cluster(state, mesh, clustered->clusters.items[i].primitives);
            }
        }
    }
}

bool pick(const picker *finder, const pvy_camera *camera, pvy_vec2 pixel, double point_size,
          pick_hit *hit) {
    const draw_list *list = finder->list;
    pvy_mat4 shear = view_to_ray(camera, pixel);
    search state = {.list = list,
                    .camera = camera,
                    .tolerance = fmax(LEAST_TOLERANCE, point_size / 2),
                    .nearest = {.depth = HUGE_VAL}};
    for (size_t i = 0; i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        const mesh_clusters *clustered = &finder->meshes.items[placed->mesh];
        state.placed = placed;
        state.mirrored = mirrors(&placed->transform);
        state.to_ray = pvy_mat4_multiply(shear, instance_to_view(placed, camera));
        for (int entry = 0; entry < 12; entry++) {
            state.abs_to_ray.m[entry] = fabs(state.to_ray.m[entry]);
        }
        if (may_hit(&state, &clustered->whole)) {
            search_mesh(&state, draw_list_mesh(list, placed->mesh), clustered);
        }
    }
    *hit = state.nearest;
    hit->work = state.work;
    return isfinite(hit->depth);
}

void hit_barycentrics(const pick_hit *hit, pvy_vec3 point, double barycentrics[3]) {
    const pvy_vec3 *corners = hit->corners;
    pvy_vec3 normal = hit_normal(hit);
    for (int i = 0; i < 3; i++) {
        pvy_vec3 opposite = pvy_cross(pvy_subtract(corners[(i + 1) % 3], point),
                                      pvy_subtract(corners[(i + 2) % 3], point));
        barycentrics[i] = fmin(fmax(pvy_dot(opposite, normal) / pvy_dot(normal, normal), 0), 1);
    }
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

static bool intersects_frustum(const pvy_frustum *frustum, const struct cluster *cluster) {
    pvy_box box = {pvy_subtract(cluster->center, cluster->half_size),
                   pvy_add(cluster->center, cluster->half_size)};
    return pvy_frustum_test_box(frustum, box) != PVY_OUTSIDE;
}

static size_t count_cluster_inside(const struct mesh *mesh, struct submesh primitives,
                                   const pvy_frustum *frustum) {
    size_t count = 0;
    for (size_t corner = 0; corner < primitives.count * primitives.kind; corner++) {
        pvy_sphere vertex = {mesh_position(mesh, primitives.first_corner + corner), 0};
        count += pvy_frustum_test_sphere(frustum, vertex) == PVY_INSIDE ? 1 : 0;
    }
    return count;
}

size_t count_vertices_inside(const picker *finder, const pvy_frustum *frustum, size_t enough) {
    const draw_list *list = finder->list;
    size_t count = 0;
    for (size_t i = 0; i < list->instances.count && count < enough; i++) {
        const instance *placed = &list->instances.items[i];
        const mesh_clusters *clustered = &finder->meshes.items[placed->mesh];
        pvy_frustum local = frustum_for(placed, *frustum);
        size_t clusters =
            intersects_frustum(&local, &clustered->whole) ? clustered->clusters.count : 0;
        for (size_t j = 0; j < clusters && count < enough; j++) {
            const struct cluster *cluster = &clustered->clusters.items[j];
            if (intersects_frustum(&local, cluster)) {
                count += count_cluster_inside(draw_list_mesh(list, placed->mesh),
                                              cluster->primitives, &local);
            }
        }
    }
    return count;
}
