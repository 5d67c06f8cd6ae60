#include "scene/scene.h"

#include "pivotry/matrices.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 20 };

pvy_mat4 instance_to_view(const instance *placed, const pvy_camera *camera) {
    pvy_mat4 linear = placed->transform;
    pvy_vec3 origin = pvy_xyz(linear.m[12], linear.m[13], linear.m[14]);
    linear.m[12] = linear.m[13] = linear.m[14] = 0;
    return pvy_mat4_multiply(pvy_view_matrix_from(camera, origin), linear);
}

// The cofactors, which unlike the inverse exist even for a transform that flattens.
pvy_mat4 normal_transform(const pvy_mat4 *transform) {
    const double *m = transform->m;
    pvy_vec3 x = pvy_cross(pvy_xyz(m[4], m[5], m[6]), pvy_xyz(m[8], m[9], m[10]));
    pvy_vec3 y = pvy_cross(pvy_xyz(m[8], m[9], m[10]), pvy_xyz(m[0], m[1], m[2]));
    pvy_vec3 z = pvy_cross(pvy_xyz(m[0], m[1], m[2]), pvy_xyz(m[4], m[5], m[6]));
    double scale = 1 / sqrt(pvy_dot(x, x) + pvy_dot(y, y) + pvy_dot(z, z));
    x = pvy_scale(x, scale);
    y = pvy_scale(y, scale);
    z = pvy_scale(z, scale);
    return (pvy_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
}

bool mirrors(const pvy_mat4 *transform) {
    const double *m = transform->m;
    return pvy_dot(pvy_xyz(m[0], m[1], m[2]),
                   pvy_cross(pvy_xyz(m[4], m[5], m[6]), pvy_xyz(m[8], m[9], m[10]))) < 0;
}

bool check_drawn_totals(double instances, double primitives, failure *why) {
    if (primitives > MOST_PRIMITIVES) {
        return FAIL(why, "draws more than the limit of %d triangles, lines and points",
                    MOST_PRIMITIVES);
    }
    return instances <= MOST_INSTANCES ||
           FAIL(why, "has more than the limit of %d instances", MOST_INSTANCES);
}

bool scene_add_material(scene *model, struct material material, uint32_t *number) {
    *number = (uint32_t)model->materials.count;
    return ARRAY_PUSH(model->materials, material);
}

bool scene_add_mesh(scene *model, struct mesh *mesh, failure *why) {
    if (!ARRAY_PUSH(model->meshes, *mesh)) {
        mesh_free(mesh);
        return out_of_memory(why);
    }
    *mesh = (struct mesh){0};
    return true;
}

// A scale of zero is how a file hides something.
static bool collapses(const pvy_mat4 *transform) {
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        sum += fabs(transform->m[i]);
    }
    return sum == 0;
}

bool scene_add_instance(scene *model, size_t mesh_number, pvy_mat4 transform, failure *why) {
    pvy_vec3 origin = pvy_transform(&transform, model->meshes.items[mesh_number].origin);
    transform.m[12] = origin.x;
    transform.m[13] = origin.y;
    transform.m[14] = origin.z;
    for (int i = 0; i < 16; i++) {
        if (!isfinite(transform.m[i])) {
            return FAIL(why, "has a transform that is not finite");
        }
    }
    instance placed = {transform, mesh_number};
    return collapses(&transform) || ARRAY_PUSH(model->instances, placed) || out_of_memory(why);
}

bool scene_add_placed_mesh(scene *model, struct mesh *mesh, failure *why) {
    return scene_add_mesh(model, mesh, why) &&
           scene_add_instance(model, model->meshes.count - 1, pvy_mat4_identity(), why);
}

void scene_warn(scene *model, const char *format, ...) {
    if (model->warnings.count > MOST_WARNINGS) {
        return;
    }
    char text[512] = "there are more warnings than these";
    if (model->warnings.count < MOST_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
    }
    for (size_t i = 0; i < model->warnings.count; i++) {
        if (strcmp(model->warnings.items[i], text) == 0) {
            return;
        }
    }
    text_list_add(&model->warnings, span_of(text));
}

static bool keep_drawn(scene *model, failure *why) {
    size_t dropped = 0;
    for (size_t i = 0; i < model->meshes.count; i++) {
        if (!mesh_keep_drawn(&model->meshes.items[i], &dropped)) {
            return out_of_memory(why);
        }
    }
    if (dropped > 0) {
        scene_warn(model, "left out %zu primitive%s whose coordinates are not finite", dropped,
                   dropped == 1 ? "" : "s");
    }
    return true;
}

static bool count_primitives(scene *model, failure *why) {
    size_t total = 0;
    for (size_t i = 0; i < model->instances.count; i++) {
        const struct mesh *mesh = &model->meshes.items[model->instances.items[i].mesh];
        for (size_t submesh = 0; submesh < mesh->submeshes.count; submesh++) {
            model->counts[mesh->submeshes.items[submesh].kind] +=
                mesh->submeshes.items[submesh].count;
            total += mesh->submeshes.items[submesh].count;
        }
        if (!check_drawn_totals((double)model->instances.count, (double)total, why)) {
            return false;
        }
    }
    return total > 0 || FAIL(why, "holds nothing to draw");
}

static bool find_bounds(scene *model, failure *why) {
    model->point_sets = calloc(model->instances.count, sizeof *model->point_sets);
    if (!model->point_sets) {
        return out_of_memory(why);
    }
    for (size_t i = 0; i < model->instances.count; i++) {
        const instance *placed = &model->instances.items[i];
        const struct mesh *mesh = &model->meshes.items[placed->mesh];
        model->point_sets[i] =
            pvy_float_points((const float *)mesh->positions.items, mesh->positions.count);
        model->point_sets[i].transform = &placed->transform;
    }
    // The bound on the size leaves room to square it.
    if (pvy_bounding_box(model->point_sets, model->instances.count, &model->box) != PVY_OK ||
        !(pvy_length(model->box.min) + pvy_length(model->box.max) < 1e100)) {
        return FAIL(why, "has coordinates too large to work with");
    }
    return true;
}

bool scene_finish(scene *model, failure *why) {
    return keep_drawn(model, why) && count_primitives(model, why) && find_bounds(model, why);
}

void scene_free(scene *model) {
    for (size_t i = 0; i < model->meshes.count; i++) {
        mesh_free(&model->meshes.items[i]);
    }
    for (size_t i = 0; i < model->images.count; i++) {
        image_free(&model->images.items[i]);
    }
    free(model->images.items);
    free(model->materials.items);
    free(model->meshes.items);
    free(model->instances.items);
    text_list_free(&model->warnings);
    free(model->point_sets);
    *model = (scene){0};
}
