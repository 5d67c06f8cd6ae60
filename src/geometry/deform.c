#include "geometry/deform.h"

#include "geometry/transform.h"

#include <stdlib.h>

static void apply_morphs(const struct deformer *deformer, const deformation *pose, size_t vertex,
                         pvy_vec3 *position, pvy_vec3 *normal) {
    for (size_t i = 0; i < deformer->target_count && i < pose->weight_count; i++) {
        double weight = (double)pose->morph_weights[i];
        if (weight != 0) {
            const morph_delta *delta = &deformer->deltas[vertex * deformer->target_count + i];
            *position = pvy_add_scaled(*position, widen(delta->position), weight);
            *normal = pvy_add_scaled(*normal, widen(delta->normal), weight);
        }
    }
}

// The weights are normalised, as quantised ones do not quite add up to 1. A vertex with none
// follows the first joint.
static pvy_mat4 skin_matrix(const struct deformer *deformer, const deformation *pose,
                            size_t vertex) {
    pvy_mat4 sum = {{0}};
    double total = 0;
    for (size_t i = 0; i < deformer->influence_count; i++) {
        influence pull = deformer->influences[vertex * deformer->influence_count + i];
        if (pull.weight > 0 && pull.joint < pose->joint_count) {
            for (int entry = 0; entry < 16; entry++) {
                sum.m[entry] += (double)pull.weight * pose->joints[pull.joint].m[entry];
            }
            total += (double)pull.weight;
        }
    }
    for (int entry = 0; total > 0 && entry < 16; entry++) {
        sum.m[entry] /= total;
    }
    return total > 0 ? sum : pose->joints[0];
}

// Returns whether the vertex has collapsed.
static bool deform_vertex(const struct mesh *mesh, const deformation *pose, size_t vertex,
                          struct mesh *posed) {
    bool has_normal = vertex < mesh->normals.count;
    pvy_vec3 position = pvy_add(widen(mesh->positions.items[vertex]), mesh->origin);
    pvy_vec3 normal = has_normal ? widen(mesh->normals.items[vertex]) : pvy_xyz(0, 0, 0);
    apply_morphs(mesh->deformer, pose, vertex, &position, &normal);
    bool collapsed = false;
    if (pose->joint_count > 0) {
        pvy_mat4 skin = skin_matrix(mesh->deformer, pose, vertex);
        position = pvy_transform(&skin, position);
        collapsed = collapses(&skin);
        if (has_normal) {
            pvy_mat4 turn = normal_transform(&skin);
            normal = pvy_transform(&turn, normal);
            normal = isfinite(pvy_dot(normal, normal)) ? normal : pvy_xyz(0, 0, 0);
        }
        if (vertex < mesh->tangents.count) {
            posed->tangents.items[vertex] = transform_tangent(&skin, mesh->tangents.items[vertex]);
        }
    }
    posed->positions.items[vertex] = narrow(pvy_subtract(position, posed->origin));
    if (has_normal) {
        posed->normals.items[vertex] = narrow(normal);
    }
    return collapsed;
}

static bool has_standing_corner(const struct mesh *mesh, const struct submesh *submesh,
                                size_t first_corner, const void *context) {
    const bool *collapsed = context;
    bool all = true;
    for (size_t corner = first_corner; corner < first_corner + submesh->kind; corner++) {
        all &= collapsed[mesh_index(mesh, POSITION, corner)];
    }
    return !all;
}

bool mesh_deform(const struct mesh *mesh, const deformation *pose, struct mesh *posed) {
    bool *collapsed = mesh_copy(mesh, posed) ? calloc(mesh->positions.count + 1, 1) : NULL;
    if (!collapsed) {
        return false;
    }
    if (pose->joint_count > 0) {
        posed->origin = pvy_transform(&pose->joints[0], mesh->origin);
    }
    bool any_collapsed = false;
    for (size_t vertex = 0; vertex < mesh->positions.count; vertex++) {
        collapsed[vertex] = deform_vertex(mesh, pose, vertex, posed);
        any_collapsed |= collapsed[vertex];
    }
    size_t dropped = 0;
    bool made = (!any_collapsed || mesh_filter(posed, has_standing_corner, collapsed, &dropped)) &&
                mesh_keep_drawn(posed, &dropped);
    free(collapsed);
    return made;
}
