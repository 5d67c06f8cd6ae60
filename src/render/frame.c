#include "render/frame.h"

#include "pivotry/fit.h"
#include "pivotry/matrices.h"
#include "render/matcap.h"

#include <stdlib.h>

// A matcap is for many opaque triangles with only positions. Without one they are merely slower.
static int find_matcap(frame *view, const draw *drawn) {
    enum { LEAST_WORTH_A_MATCAP = 20000 };
    const struct material *material = draw_material(view, drawn);
    if (view->purpose == CENTERS_FRAME || drawn->features != WITH_LIGHT ||
        drawn->submesh->kind != TRIANGLES || drawn->submesh->count < LEAST_WORTH_A_MATCAP ||
        drawn->mesh->colors.count > 0 || drawn->mesh->normals.count > 0 ||
        material->alpha != ALPHA_OPAQUE || view->style.edges) {
        return NO_MATCAP;
    }
    for (int i = 0; i < MOST_MATCAPS; i++) {
        view->matcaps[i] =
            view->matcaps[i] ? view->matcaps[i] : matcap_create(&view->style, material);
        if (view->matcaps[i] && view->matcaps[i]->material == material) {
            return i;
        }
    }
    return NO_MATCAP;
}

static bool list_draws(frame *view) {
    const draw_list *list = view->list;
    for (size_t i = 0; i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        const struct mesh *mesh = draw_list_mesh(list, placed->mesh);
        for (size_t submesh = 0; submesh < mesh->submeshes.count; submesh++) {
            draw drawn = {placed, mesh, &mesh->submeshes.items[submesh], view->primitive_count,
                          0,      0};
            drawn.features =
                draw_features(&view->style, mesh, drawn.submesh->kind, draw_material(view, &drawn));
            if (drawn.submesh->count == 0 ||
                (view->purpose == BACKDROP_FRAME && drawn.features & WITH_TRANSMISSION)) {
                continue;
            }
            drawn.matcap = find_matcap(view, &drawn);
            view->primitive_count += (uint32_t)drawn.submesh->count;
            if (!ARRAY_PUSH(view->draws, drawn)) {
                return false;
            }
        }
    }
    return true;
}

bool frame_create(frame *view, const draw_list *list, const pvy_camera *camera,
                  const look_settings *settings, frame_purpose purpose) {
    *view = (frame){.list = list,
                    .camera = *camera,
                    .width = (int)camera->width,
                    .height = (int)camera->height,
                    .purpose = purpose};
    pvy_fit_planes_to_box(&view->camera, list->box);
    look *style = &view->style;
    *style = look_for(list, &view->camera, settings);
    style->light.tone_mapped = purpose == BACKDROP_FRAME ? 0 : 1;
    style->eye_dome &= purpose == PICTURE_FRAME;
    if (purpose == CENTERS_FRAME) {
        style->outlines = style->occlusion = style->has_glass = false;
    }
    view->overlap = style->outlines || style->eye_dome ? (int)style->screen.reach : 0;
    // Reversed depth maps the far plane to zero, where floats have the precision that it needs.
    pvy_mat4 projection = pvy_projection_matrix(&view->camera, PVY_CLIP_VULKAN, PVY_DEPTH_REVERSED);
    pvy_mat4 to_pixels = pvy_mat4_identity();
    to_pixels.m[0] = to_pixels.m[12] = camera->width / 2;
    to_pixels.m[5] = to_pixels.m[13] = camera->height / 2;
    view->view_to_screen = pvy_mat4_multiply(to_pixels, projection);
    view->depth_bias_scale = 1 + style->depth_bias * style->screen.depth_scale;
    view->depth_bias_offset = style->depth_bias * style->screen.depth_offset;
    return list_draws(view);
}

void frame_free(frame *view) {
    free(view->draws.items);
    for (int i = 0; i < MOST_MATCAPS; i++) {
        free(view->matcaps[i]);
    }
}

const draw *frame_find_draw(const frame *view, uint32_t id) {
    const draw *first = view->draws.items;
    for (size_t count = view->draws.count; count > 1;) {
        size_t half = count / 2;
        first += first[half].first_id <= id ? half : 0;
        count -= half;
    }
    return first;
}

void frame_place(const frame *view, const instance *placed, placement *place) {
    if (place->placed != placed) {
        place->placed = placed;
        place->to_view = instance_to_view(placed, &view->camera);
        place->normal_to_view = normal_transform(&place->to_view);
        place->mirrored = mirrors(&placed->transform);
        place->scale = (float)mean_scale(&placed->transform);
        place->to_screen = pvy_mat4_multiply(view->view_to_screen, place->to_view);
    }
}
