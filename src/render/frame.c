#include "render/frame.h"

#include "pivotry/fit.h"
#include "pivotry/matrices.h"

#include <stdlib.h>

static bool is_flat_shaded(const frame *view, const draw *drawn) {
    enum { LEAST_WORTH_A_BATCH = 20000 };
    const struct material *material = draw_material(view, drawn);
    return drawn->submesh->kind == TRIANGLES && drawn->submesh->count >= LEAST_WORTH_A_BATCH &&
           drawn->mesh->colors.count == 0 && drawn->mesh->normals.count == 0 &&
           material->alpha == ALPHA_OPAQUE && !material->unlit && !has_textures(material) &&
           !view->edges;
}

static bool list_draws(frame *view) {
    const draw_list *list = view->list;
    for (size_t i = 0; i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        const struct mesh *mesh = draw_list_mesh(list, placed->mesh);
        for (size_t submesh = 0; submesh < mesh->submeshes.count; submesh++) {
            draw drawn = {placed, mesh, &mesh->submeshes.items[submesh], view->primitive_count,
                          false};
            drawn.flat_shaded = is_flat_shaded(view, &drawn);
            view->primitive_count += (uint32_t)drawn.submesh->count;
            if (drawn.submesh->count > 0 && !ARRAY_PUSH(view->draws, drawn)) {
                return false;
            }
        }
    }
    return true;
}

// Screen z is a + b * depth, or a + b / depth in perspective, where a pixel's size is also
// proportional to depth. In both cases a bias of some pixels is a scale and an offset of z.
static void set_depth_bias(frame *view, const pvy_mat4 *projection) {
    double nearer = (double)view->style.depth_bias * pvy_pixel_size(&view->camera, 1);
    bool perspective = view->camera.lens.projection == PVY_PERSPECTIVE;
    view->depth_bias_scale = (float)(perspective ? 1 + nearer : 1);
    view->depth_bias_offset = (float)(nearer * projection->m[10]);
}

bool frame_create(frame *view, const draw_list *list, const pvy_camera *camera,
                  const render_settings *settings) {
    *view = (frame){.list = list,
                    .camera = *camera,
                    .width = (int)camera->width,
                    .height = (int)camera->height,
                    .style = look_for(list, camera, settings->cue_box),
                    .edges = settings->edges};
    pvy_fit_planes_to_box(&view->camera, list->box);
    // Reversed depth maps the far plane to zero, where floats have the precision that it needs.
    pvy_mat4 projection = pvy_projection_matrix(&view->camera, PVY_CLIP_VULKAN, PVY_DEPTH_REVERSED);
    pvy_mat4 to_pixels = pvy_mat4_identity();
    to_pixels.m[0] = to_pixels.m[12] = camera->width / 2;
    to_pixels.m[5] = to_pixels.m[13] = camera->height / 2;
    view->view_to_screen = pvy_mat4_multiply(to_pixels, projection);
    set_depth_bias(view, &projection);
    return list_draws(view);
}

void frame_free(frame *view) {
    free(view->draws.items);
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
        place->to_screen = pvy_mat4_multiply(view->view_to_screen, place->to_view);
    }
}
