#include "render/frame.h"

#include "base/workers.h"
#include "pivotry/fit.h"
#include "pivotry/matrices.h"
#include "render/layers.h"

#include <stdlib.h>

// A matcap is for opaque triangles with only positions. Without one they are merely slower.
static bool suits_matcap(const frame *view, const draw *drawn) {
    return drawn->features == WITH_LIGHT && drawn->submesh->kind == TRIANGLES &&
           drawn->mesh->colors.count == 0 && drawn->mesh->normals.count == 0 &&
           draw_material(view, drawn)->alpha == ALPHA_OPAQUE && !view->style.edges;
}

typedef struct material_use {
    uint32_t triangles; // That suit a matcap.
    int matcap;
} material_use;

// A matcap costs as much as shading a triangle for each of its texels. False if memory ran out.
static bool make_matcaps(frame *view) {
    size_t count = 0;
    for (size_t i = 0; i < view->draws.count; i++) {
        size_t material = view->draws.items[i].submesh->material;
        count = material < count ? count : material + 1;
    }
    material_use *uses = calloc(count + 1, sizeof *uses);
    for (size_t i = 0; uses && i < view->draws.count; i++) {
        const draw *drawn = &view->draws.items[i];
        uses[drawn->submesh->material].triangles +=
            suits_matcap(view, drawn) ? (uint32_t)drawn->submesh->count : 0;
    }
    bool made = uses != NULL;
    for (size_t i = 0; made && i < count && view->matcaps.count < MOST_MATCAPS; i++) {
        if (uses[i].triangles >= WORK_SIZE(MATCAP_TEXELS, 20)) {
            uses[i].matcap = matcap_add(&view->matcaps, &view->style, &view->list->materials[i]);
            made = uses[i].matcap != NO_MATCAP;
        }
    }
    for (size_t i = 0; made && i < view->draws.count; i++) {
        draw *drawn = &view->draws.items[i];
        drawn->matcap =
            suits_matcap(view, drawn) ? uses[drawn->submesh->material].matcap : NO_MATCAP;
    }
    free(uses);
    return made;
}

static bool is_repeat(const instance *placed, const instance *earlier) {
    bool same = earlier && placed->is_cut_open == earlier->is_cut_open;
    for (size_t i = 0; same && i < COUNT_OF(placed->transform.m); i++) {
        same = placed->transform.m[i] == earlier->transform.m[i];
    }
    return same;
}

// A repeat of an instance loses every depth test to it, and so shows only where it blends.
static bool add_draws(frame *view, const instance *placed, bool repeats) {
    const struct mesh *mesh = draw_list_mesh(view->list, placed->mesh);
    for (size_t submesh = 0; submesh < mesh->submeshes.count; submesh++) {
        draw drawn = {placed, mesh, &mesh->submeshes.items[submesh], view->primitive_count, 0, 0};
        drawn.features =
            draw_features(&view->style, mesh, drawn.submesh->kind, draw_material(view, &drawn));
        if (drawn.submesh->count == 0 || (repeats && !is_blended(view->list, drawn.submesh)) ||
            (view->purpose == BACKDROP_FRAME && drawn.features & WITH_TRANSMISSION)) {
            continue;
        }
        view->primitive_count += (uint32_t)drawn.submesh->count;
        if (!ARRAY_PUSH(view->draws, drawn)) {
            return false;
        }
    }
    return true;
}

static bool list_draws(frame *view) {
    const draw_list *list = view->list;
    // Each mesh's instance before this one.
    const instance **latest = calloc(draw_list_mesh_count(list) + 1, sizeof(const instance *));
    bool listed = latest != NULL;
    for (size_t i = 0; listed && i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        listed = add_draws(view, placed, is_repeat(placed, latest[placed->mesh]));
        latest[placed->mesh] = placed;
    }
    free(latest);
    return listed;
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
    return list_draws(view) && (purpose == CENTERS_FRAME || make_matcaps(view));
}

void frame_free(frame *view) {
    free(view->draws.items);
    free(view->matcaps.texels);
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
