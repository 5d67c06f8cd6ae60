#include "scene/evaluate.h"

#include "geometry/deform.h"
#include "scene/pose.h"

#include <stdlib.h>

typedef struct evaluation {
    const struct asset *asset;
    struct pose pose;
    ARRAY(pvy_mat4) joints; // Of the node at hand.
    draw_list *list;
    size_t subdivisions; // They are not in the counts, but the limit holds for them too.
    failure *why;
} evaluation;

// `transform` is from the file's coordinates for the mesh to the world.
static bool add_instance(evaluation *work, instance placed) {
    draw_list *list = work->list;
    const struct mesh *mesh = draw_list_mesh(list, placed.mesh);
    pvy_vec3 origin = pvy_transform(&placed.transform, mesh->origin);
    placed.transform.m[12] = origin.x;
    placed.transform.m[13] = origin.y;
    placed.transform.m[14] = origin.z;
    for (int i = 0; i < 16; i++) {
        if (!isfinite(placed.transform.m[i])) {
            return FAIL(work->why, "has a transform that is not finite");
        }
    }
    // Only a mesh with variants is still here if it is invisible, and that has one submesh.
    if (collapses(&placed.transform) || mesh->positions.count == 0 ||
        (mesh->submeshes.count == 1 &&
         is_invisible(&list->materials[mesh->submeshes.items[0].material]))) {
        return true;
    }
    mesh_count_primitives(mesh, list->counts);
    work->subdivisions += mesh->subdivisions;
    size_t total = work->subdivisions + draw_list_primitives(list);
    placed.uncut_mesh = placed.mesh;
    return check_drawn_totals((double)list->instances.count + 1, (double)total, work->why) &&
           (ARRAY_PUSH(list->instances, placed) || out_of_memory(work->why));
}

static bool add_copies(evaluation *work, const struct node *node, instance placed) {
    bool added = node->copies.count > 0 || add_instance(work, placed);
    const pvy_mat4 to_world = placed.transform;
    for (size_t i = 0; added && i < node->copies.count; i++) {
        placed.transform = pvy_mat4_multiply(
            to_world, trs_to_matrix(&work->asset->copies.items[node->copies.first + i]));
        added = add_instance(work, placed);
    }
    return added;
}

// Joints take a skinned mesh straight to the world, but its winding still follows its node's
// transform. So under a node that mirrors, it is skinned into a mirrored world and mirrored back by
// `transform`, which this replaces.
static bool prepare_joints(evaluation *work, const struct node *node, pvy_mat4 *transform) {
    pvy_mat4 mirror = pvy_mat4_identity();
    mirror.m[0] = mirrors(transform) ? -1 : 1;
    *transform = mirror;
    if (!ARRAY_RESERVE(work->joints, node->joints.count)) {
        return out_of_memory(work->why);
    }
    for (size_t i = 0; i < node->joints.count; i++) {
        const struct joint *joint = &work->asset->joints.items[node->joints.first + i];
        work->joints.items[i] = pvy_mat4_multiply(
            mirror, pvy_mat4_multiply(work->pose.to_world[joint->node], joint->inverse_bind));
    }
    return true;
}

// Changes `number` to that of the posed copy.
static bool pose_mesh(evaluation *work, const struct node *node, uint32_t *number) {
    draw_list *list = work->list;
    deformation pose = {&work->pose.morph_weights[node->morph_weights.first],
                        node->morph_weights.count, work->joints.items, node->joints.count};
    const struct mesh *mesh = &list->meshes[*number];
    *number = (uint32_t)draw_list_mesh_count(list);
    return (ARRAY_RESERVE(list->own_meshes, 1) &&
            mesh_deform(mesh, &pose, &list->own_meshes.items[list->own_meshes.count++])) ||
           out_of_memory(work->why);
}

static bool add_part(evaluation *work, uint32_t part) {
    uint32_t number = work->asset->parts.items[part].node;
    const struct node *node = &work->asset->nodes.items[number];
    pvy_mat4 transform = work->pose.to_world[number];
    bool deforms = node->joints.count + node->morph_weights.count > 0;
    bool added = node->joints.count == 0 || prepare_joints(work, node, &transform);
    for (uint32_t i = 0; added && i < node->meshes.count; i++) {
        instance placed = {.transform = transform, .mesh = node->meshes.first + i, .part = part};
        added = (!deforms || !work->list->meshes[placed.mesh].deformer ||
                 pose_mesh(work, node, &placed.mesh)) &&
                add_copies(work, node, placed);
    }
    return added;
}

static bool find_bounds(draw_list *list, failure *why) {
    list->box = (pvy_box){0};
    list->point_sets = calloc(list->instances.count + 1, sizeof *list->point_sets);
    if (!list->point_sets) {
        return out_of_memory(why);
    }
    for (size_t i = 0; i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        const struct mesh *mesh = draw_list_mesh(list, placed->mesh);
        list->point_sets[i] = pvy_float_points(&mesh->positions.items->x, mesh->positions.count);
        list->point_sets[i].transform = &placed->transform;
    }
    // The bound on the size leaves room to square it.
    return list->instances.count == 0 ||
           (pvy_bounding_box(list->point_sets, list->instances.count, &list->box) == PVY_OK &&
            pvy_length(list->box.min) + pvy_length(list->box.max) < 1e100) ||
           FAIL(why, "has coordinates too large to work with");
}

static bool apply_section(const struct scene *scene, unsigned steps, draw_list *list,
                          failure *why) {
    list->uncut_box = list->box;
    if (!steps || !has_section(scene->section)) {
        return true;
    }
    return cut_draw_list(list, scene->section, steps, scene->shells, why) &&
           (!(steps & SECTION_TRIMS) || find_bounds(list, why));
}

static bool evaluate(const struct scene *scene, double time, const bool *wanted, unsigned steps,
                     draw_list *list, failure *why) {
    const struct asset *asset = &scene->asset;
    const draw_list empty = {.meshes = asset->meshes.items,
                             .materials =
                                 scene->materials ? scene->materials : asset->materials.items,
                             .textures = asset->textures.items,
                             .images = asset->images.items,
                             .mesh_count = asset->meshes.count,
                             .image_count = asset->images.count};
    *list = empty;
    evaluation work = {.asset = asset, .list = list, .why = why};
    bool listed = pose_create(&work.pose, asset, scene->animation, time) || out_of_memory(why);
    for (uint32_t part = 0; listed && part < asset->parts.count; part++) {
        listed = !scene_shows(scene, part) || (wanted && !wanted[part]) || add_part(&work, part);
    }
    pose_free(&work.pose);
    free(work.joints.items);
    listed = listed && find_bounds(list, why) && apply_section(scene, steps, list, why);
    if (!listed) {
        draw_list_free(list);
        *list = empty;
    }
    return listed;
}

bool scene_evaluate(const struct scene *scene, double time, const bool *wanted, draw_list *list,
                    failure *why) {
    return evaluate(scene, time, wanted, SECTION_TRIMS | (wanted ? 0 : SECTION_CAPS), list, why);
}

bool scene_evaluate_uncut(const struct scene *scene, draw_list *list, failure *why) {
    return evaluate(scene, scene->time, NULL, 0, list, why);
}

bool scene_evaluate_preview(const struct scene *scene, draw_list *list, failure *why) {
    return evaluate(scene, scene->time, NULL, SECTION_CAPS, list, why);
}
