#include "viewer/gl/painter.h"

#include "viewer/gl/program.h"
#include "viewer/gl/uniforms.h"

#include <stdlib.h>

static const char model_source[] = {
#include "shaders/model.inc"
};

static const char edges_source[] = {
#include "shaders/edges.inc"
};

bool painter_create(painter *paint, failure *why) {
    static const char *const definitions[PROGRAM_COUNT] = {
        "#define TRIANGLES\n#define TEXTURED\n", "#define POINTS\n", "#define LINES\n",
        "#define TRIANGLES\n", "#define TRIANGLES\n#define LIT_BY_VERTEX\n"};
    *paint = (painter){0};
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        paint->programs[i] = build_program(model_source, definitions[i], i == LINES, why);
    }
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

static void unload(painter *paint) {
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
    free(paint->submeshes.items);
    free(paint->triangles.items);
    free(paint->sorted.items);
    glDeleteBuffers(1, &paint->sorted_buffer);
    glDeleteProgram(paint->edges_program);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(paint->programs[i]);
    }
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
    return painter_update_pose(paint, why);
}

bool painter_update_pose(painter *paint, failure *why) {
    const draw_list *list = paint->list;
    if (!list) {
        return true;
    }
    unload_from(&paint->meshes, list->mesh_count);
    return upload(&paint->meshes, list->posed_meshes.items, list->posed_meshes.count) ||
           fail_to_fit(paint, why);
}

void painter_offer_lod(painter *paint, const struct mesh *meshes) {
    if (meshes && paint->list && !paint->lod_meshes) {
        paint->lod_meshes = upload(&paint->lod, meshes, paint->list->mesh_count) ? meshes : NULL;
        unload_from(&paint->lod, paint->lod_meshes ? paint->lod.count : 0);
    }
}

// One frame's settings, and the OpenGL state set so far, to avoid setting it again.
typedef struct draw_state {
    painter *paint;
    const draw_list *list;
    size_t lod_count; // Meshes with a lower index are drawn from the LOD.
    paint_settings settings;
    pvy_camera camera;
    look style;
    bool blends;
    GLuint program;
    const instance *placed;
    const struct material *material;
} draw_state;

static const mesh_buffers *buffers_of(const draw_state *state, const instance *placed) {
    const painter *paint = state->paint;
    return &(placed->mesh < state->lod_count ? &paint->lod : &paint->meshes)->items[placed->mesh];
}

static void prepare(draw_state *state, const instance *placed, const struct submesh *submesh) {
    const painter *paint = state->paint;
    const struct material *material = &state->list->materials[submesh->material];
    bool textured =
        submesh->kind == TRIANGLES && (has_textures(material) || material->alpha != ALPHA_OPAQUE);
    bool lod = submesh->kind == TRIANGLES && placed->mesh < state->lod_count;
    int plain = lod ? LOD_PROGRAM : (int)submesh->kind;
    GLuint program = paint->programs[textured ? TEXTURED_PROGRAM : plain];
    bool switched = program != state->program;
    if (switched) {
        glUseProgram(program);
    }
    if (switched || placed != state->placed) {
        set_placement(program, placed, buffers_of(state, placed)->center, &state->camera);
        set_highlight(program,
                      state->settings.part_marks[placed->part] & state->settings.highlight);
    }
    if (switched || material != state->material) {
        set_material(program, material,
                     material->plain && submesh->kind == LINES ? state->style.plain_line
                                                               : material->base,
                     state->blends);
        (material->cull_backfaces && submesh->kind == TRIANGLES ? glEnable
                                                                : glDisable)(GL_CULL_FACE);
        texture_set_bind(&paint->textures, material);
    }
    state->program = program;
    state->placed = placed;
    state->material = material;
    glVertexAttrib4f(COLOR, 0, 0, 0, 0); // For a mesh with no colours.
}

// Draws an instance's opaque surfaces, and lists its blended submeshes. If there is no memory to
// sort those, they are left out of the frame.
static void draw_opaque(draw_state *state, size_t number) {
    painter *paint = state->paint;
    const instance *placed = &state->list->instances.items[number];
    const struct mesh *mesh = draw_list_mesh(state->list, placed->mesh);
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        const struct submesh *submesh = &mesh->submeshes.items[i];
        if (submesh->kind != TRIANGLES ||
            solid_alpha(&state->list->materials[submesh->material]) <= 1) {
            prepare(state, placed, submesh);
            mesh_buffers_draw(buffers_of(state, placed), submesh);
        }
        if (is_blended(state->list, submesh) && submesh->count > 0 &&
            ARRAY_RESERVE(paint->submeshes, 1)) {
            pvy_mat4 to_view = instance_to_view(placed, &state->camera);
            paint->submeshes.items[paint->submeshes.count++] =
                (layer){layer_submesh_z(&to_view, mesh, submesh), 0, (uint32_t)number, (uint32_t)i};
        }
    }
}

static void draw_blended(draw_state *state, const instance *placed, size_t submesh_number) {
    painter *paint = state->paint;
    const struct mesh *mesh = draw_list_mesh(state->list, placed->mesh);
    const mesh_buffers *buffers = buffers_of(state, placed);
    const struct submesh *submesh = &mesh->submeshes.items[submesh_number];
    if (!ARRAY_RESERVE(paint->triangles, submesh->count) ||
        !ARRAY_RESERVE(paint->sorted, 3 * submesh->count)) {
        return;
    }
    pvy_mat4 to_view = instance_to_view(placed, &state->camera);
    for (size_t i = 0; i < submesh->count; i++) {
        paint->triangles.items[i] =
            (layer){.z = layer_z(&to_view, mesh, submesh, i), .id = (uint32_t)i};
    }
    sort_layers(paint->triangles.items, submesh->count);
    for (size_t i = 0; i < 3 * submesh->count; i++) {
        size_t corner =
            submesh->first_corner + 3 * (size_t)paint->triangles.items[i / 3].id + i % 3;
        paint->sorted.items[i] = mesh_buffers_vertex(buffers, mesh, corner);
    }
    prepare(state, placed, submesh);
    mesh_buffers_draw_listed(buffers, paint->sorted_buffer, paint->sorted.items,
                             3 * submesh->count);
}

// Draws every triangle again as a wireframe, with a small depth bias toward the camera.
static void draw_edges(draw_state *state, const canvas *target) {
    const painter *paint = state->paint;
    float nearer = target->depth_order == PVY_DEPTH_REVERSED ? 1 : -1;
    set_view(paint->edges_program, &state->style, &state->camera, target->depth_order);
    canvas_lay_over(target, true);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, 4 * nearer);
    for (size_t i = 0; i < state->list->instances.count; i++) {
        const instance *placed = &state->list->instances.items[i];
        const struct mesh *mesh = draw_list_mesh(state->list, placed->mesh);
        set_placement(paint->edges_program, placed, buffers_of(state, placed)->center,
                      &state->camera);
        for (size_t number = 0; number < mesh->submeshes.count; number++) {
            const struct submesh *submesh = &mesh->submeshes.items[number];
            if (submesh->kind == TRIANGLES) {
                (state->list->materials[submesh->material].cull_backfaces ? glEnable : glDisable)(
                    GL_CULL_FACE);
                mesh_buffers_draw(buffers_of(state, placed), submesh);
            }
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void painter_draw(painter *paint, const pvy_camera *camera, const canvas *target,
                  paint_settings settings) {
    if (!paint->list) {
        return;
    }
    bool uses_lod = target->is_draft && paint->lod_meshes;
    draw_list view = *paint->list;
    view.meshes = uses_lod ? paint->lod_meshes : view.meshes;
    const draw_list *list = &view;
    draw_state state = {.paint = paint,
                        .list = list,
                        .lod_count = uses_lod ? list->mesh_count : 0,
                        .settings = settings,
                        .camera = *camera,
                        .style = look_for(list, camera, settings.cue_box)};
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        set_view(paint->programs[i], &state.style, camera, target->depth_order);
    }
    paint->submeshes.count = 0;
    for (size_t i = 0; i < list->instances.count; i++) {
        draw_opaque(&state, i);
    }
    sort_layers(paint->submeshes.items, paint->submeshes.count);
    state.blends = true;
    state.program = 0;
    canvas_lay_over(target, false);
    for (size_t i = 0; i < paint->submeshes.count; i++) {
        draw_blended(&state, &list->instances.items[paint->submeshes.items[i].submesh],
                     paint->submeshes.items[i].id);
    }
    if (settings.edges) {
        draw_edges(&state, target);
    }
}
