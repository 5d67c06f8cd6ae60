// What a painter keeps in OpenGL's memory. drawing.c draws it.
#include "viewer/gl/painter.h"

#include "viewer/gl/program.h"

#include <stdlib.h>

static const char edges_source[] = {
#include "shaders/edges.inc"
};

bool painter_create(painter *paint, failure *why) {
    *paint = (painter){.backdrop = canvas_create(GL_RGBA16F)};
    glGenBuffers(BLOCK_COUNT, paint->blocks);
    paint->edges_program = build_program(edges_source, "", true, why);
    glGenBuffers(1, &paint->sorted_buffer);
    glEnable(GL_PROGRAM_POINT_SIZE);
    return !has_failed(why);
}

static void unload_from(buffer_list *buffers, size_t first) {
    while (buffers->count > first) {
        mesh_buffers_free(&buffers->items[--buffers->count]);
    }
}

static bool upload(buffer_list *buffers, const struct mesh *meshes, size_t count) {
    bool fits = ARRAY_RESERVE(*buffers, count);
    for (size_t i = 0; fits && i < count; i++) {
        fits = mesh_buffers_create(&buffers->items[buffers->count++], &meshes[i]);
    }
    return fits;
}

static void unload_proxy(painter *paint) {
    unload_from(&paint->proxy_buffers, 0);
    paint->proxy = NULL;
}

static void unload(painter *paint) {
    unload_proxy(paint);
    texture_set_free(&paint->textures);
    unload_from(&paint->meshes, 0);
    unload_from(&paint->lod, 0);
    paint->list = NULL;
    paint->lod_meshes = NULL;
}

void painter_free(painter *paint) {
    unload(paint);
    free(paint->meshes.items);
    free(paint->lod.items);
    free(paint->proxy_buffers.items);
    free(paint->with_proxy.items);
    free(paint->submeshes.items);
    free(paint->triangles.items);
    free(paint->sorted.items);
    glDeleteBuffers(1, &paint->sorted_buffer);
    glDeleteProgram(paint->edges_program);
    glDeleteBuffers(BLOCK_COUNT, paint->blocks);
    program_set_free(&paint->programs);
    light_textures_free(&paint->lights);
    effects_free(&paint->passes);
    canvas_free(&paint->backdrop);
}

static bool fail_to_fit(painter *paint, failure *why) {
    unload(paint);
    return FAIL(why, "the model does not fit in OpenGL's memory");
}

bool painter_set_list(painter *paint, const draw_list *list, failure *why) {
    unload(paint);
    paint->list = list;
    if (list && !(texture_set_create(&paint->textures, list) &&
                  upload(&paint->meshes, list->meshes, list->mesh_count))) {
        return fail_to_fit(paint, why);
    }
    return painter_update_list(paint, list, why);
}

bool painter_update_list(painter *paint, const draw_list *list, failure *why) {
    if (!paint->list) {
        return true;
    }
    paint->list = list;
    unload_proxy(paint);
    unload_from(&paint->meshes, list->mesh_count);
    return upload(&paint->meshes, list->own_meshes.items, list->own_meshes.count) ||
           fail_to_fit(paint, why);
}

static bool place_proxy(painter *paint, const struct mesh *proxy) {
    const draw_list *list = paint->list;
    instance whole = {.transform = pvy_mat4_identity(), .mesh = NO_INDEX};
    memcpy(&whole.transform.m[12], &proxy->origin, sizeof proxy->origin);
    paint->with_proxy.count = 0;
    bool placed = true;
    for (size_t i = 0; placed && i < list->instances.count; i++) {
        const instance *next = &list->instances.items[i];
        whole.crosses_plane |= next->crosses_plane;
        placed = next->uncut_mesh < list->mesh_count || ARRAY_PUSH(paint->with_proxy, *next);
    }
    return placed && ARRAY_PUSH(paint->with_proxy, whole);
}

void painter_offer_lod(painter *paint, const struct mesh *meshes, const struct mesh *proxy) {
    if (meshes && paint->list && !paint->lod_meshes) {
        paint->lod_meshes = upload(&paint->lod, meshes, paint->list->mesh_count) ? meshes : NULL;
        unload_from(&paint->lod, paint->lod_meshes ? paint->lod.count : 0);
    }
    if (proxy != paint->proxy) {
        unload_proxy(paint);
        bool usable = proxy && paint->list && paint->lod_meshes && place_proxy(paint, proxy) &&
                      upload(&paint->proxy_buffers, proxy, 1);
        paint->proxy = usable ? proxy : NULL;
    }
}
