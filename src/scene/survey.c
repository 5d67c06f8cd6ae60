#include "scene/survey.h"

#include <stdlib.h>

typedef ARRAY(pvy_mesh) mesh_views;

static pvy_mesh view_submesh(const struct mesh *mesh, const struct submesh *submesh,
                             pvy_point_set vertices) {
    const index_array *indices = &mesh->indices[POSITION];
    if (indices->count == 0) {
        vertices.data = mesh->positions.items + submesh->first_corner;
        vertices.count = submesh->count * submesh->kind;
    }
    pvy_mesh view = pvy_triangle_mesh(
        vertices, indices->count ? indices->items + submesh->first_corner : NULL, submesh->count);
    view.primitive = (pvy_primitive)(TRIANGLES - submesh->kind);
    return view;
}

// Submeshes that differ only in material become one view.
static bool add_views(mesh_views *views, const struct mesh *mesh, pvy_point_set vertices) {
    bool added = true;
    for (size_t i = 0; added && i < mesh->submeshes.count;) {
        struct submesh joined = mesh->submeshes.items[i++];
        for (; i < mesh->submeshes.count && mesh->submeshes.items[i].kind == joined.kind; i++) {
            joined.count += mesh->submeshes.items[i].count;
        }
        added = ARRAY_PUSH(*views, view_submesh(mesh, &joined, vertices));
    }
    return added;
}

static void survey_views(mesh_views views, bool finds_outliers, void *scratch, pvy_inliers *inliers,
                         pvy_shape *shape) {
    if (finds_outliers && pvy_find_inliers(views.items, views.count, scratch, pvy_scratch_size(),
                                           inliers) == PVY_OK) {
        for (size_t i = 0; i < views.count; i++) {
            views.items[i].vertices.inliers = inliers;
        }
    }
    if (shape) {
        pvy_measure_shape(views.items, views.count, scratch, pvy_scratch_size(), shape);
    }
}

bool survey_draw_list(const struct scene *scene, const draw_list *drawn, bool focus_only,
                      pvy_inliers *inliers, pvy_shape *shape, failure *why) {
    *inliers = (pvy_inliers){0};
    if (shape) {
        *shape = (pvy_shape){0};
    }
    mesh_views views = {0};
    void *scratch = malloc(pvy_scratch_size());
    bool listed = scratch != NULL;
    size_t step = (drawn->instances.count + MOST_SURVEYED_INSTANCES - 1) / MOST_SURVEYED_INSTANCES;
    for (size_t i = 0; listed && i < drawn->instances.count; i += step) {
        const instance *placed = &drawn->instances.items[i];
        if (!focus_only || scene_includes(scene, placed->part, MARK_FOCUSED)) {
            listed = add_views(&views, draw_list_mesh(drawn, placed->mesh), drawn->point_sets[i]);
        }
    }
    if (listed) {
        survey_views(views, step == 1, scratch, inliers, shape);
    }
    free(views.items);
    free(scratch);
    return listed || out_of_memory(why);
}

pvy_vec3 choose_up_axis(const struct asset *asset, const draw_list *drawn, const pvy_shape *shape) {
    pvy_vec3 up = asset->up;
    pvy_up_prior prior = pvy_usual_up_prior(up);
    if (asset->up_source == UP_PRINTED) {
        prior = pvy_printed_up_prior(up);
    } else if (drawn->counts[POINTS] > 0 && drawn->counts[TRIANGLES] == 0) {
        prior = pvy_scanned_up_prior(up);
    }
    if (asset->up_source != UP_DECLARED) {
        pvy_choose_up(shape, &prior, &up, NULL);
    }
    return up;
}
