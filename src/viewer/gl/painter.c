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

static void unload_scene(loaded_scene *loaded) {
    for (size_t i = 0; i < loaded->meshes.count; i++) {
        mesh_buffers_free(&loaded->meshes.items[i]);
    }
    free(loaded->meshes.items);
    *loaded = (loaded_scene){0};
}

static bool upload_scene(loaded_scene *loaded, const scene *model) {
    bool fits = ARRAY_RESERVE(loaded->meshes, model->meshes.count);
    for (size_t i = 0; fits && i < model->meshes.count; i++) {
        fits = mesh_buffers_create(&loaded->meshes.items[loaded->meshes.count++],
                                   &model->meshes.items[i]);
    }
    loaded->model = model;
    if (!fits) {
        unload_scene(loaded);
    }
    return fits;
}

void painter_free(painter *paint) {
    painter_set_scene(paint, NULL, NULL);
    free(paint->submeshes.items);
    free(paint->triangles.items);
    free(paint->sorted.items);
    glDeleteBuffers(1, &paint->sorted_buffer);
    glDeleteProgram(paint->edges_program);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(paint->programs[i]);
    }
}

bool painter_set_scene(painter *paint, const scene *model, failure *why) {
    texture_set_free(&paint->textures);
    unload_scene(&paint->whole);
    unload_scene(&paint->lod);
    return !model ||
           (texture_set_create(&paint->textures, model) && upload_scene(&paint->whole, model)) ||
           FAIL(why, "the model does not fit in OpenGL's memory");
}

void painter_offer_lod(painter *paint, const scene *lod) {
    if (lod && paint->whole.model && !paint->lod.model) {
        upload_scene(&paint->lod, lod);
    }
}

// One frame, and what OpenGL has been told so far in it.
typedef struct painting {
    painter *paint;
    const scene *model;
    const mesh_buffers *meshes;
    pvy_camera camera;
    look style;
    bool blends;
    GLuint program;
    const instance *placed;
    const struct material *material;
} painting;

static void prepare(painting *state, const instance *placed, const struct submesh *submesh) {
    const painter *paint = state->paint;
    const struct material *material = &state->model->materials.items[submesh->material];
    bool textured =
        submesh->kind == TRIANGLES && (has_textures(material) || material->alpha != ALPHA_OPAQUE);
    bool lod = submesh->kind == TRIANGLES && state->model == paint->lod.model;
    int plain = lod ? LOD_PROGRAM : (int)submesh->kind;
    GLuint program = paint->programs[textured ? TEXTURED_PROGRAM : plain];
    bool switched = program != state->program;
    if (switched) {
        glUseProgram(program);
    }
    if (switched || placed != state->placed) {
        set_placement(program, placed, state->meshes[placed->mesh].center, &state->camera);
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

// Draws what hides things, and lists the parts that are see-through. If there is no memory to sort
// those, the frame goes without them.
static void draw_solid(painting *state, size_t number) {
    painter *paint = state->paint;
    const instance *placed = &state->model->instances.items[number];
    const struct mesh *mesh = &state->model->meshes.items[placed->mesh];
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        const struct submesh *submesh = &mesh->submeshes.items[i];
        if (submesh->kind != TRIANGLES ||
            solid_alpha(&state->model->materials.items[submesh->material]) <= 1) {
            prepare(state, placed, submesh);
            mesh_buffers_draw(&state->meshes[placed->mesh], submesh);
        }
        if (is_blended(state->model, submesh) && submesh->count > 0 &&
            ARRAY_RESERVE(paint->submeshes, 1)) {
            pvy_mat4 to_view = instance_to_view(placed, &state->camera);
            paint->submeshes.items[paint->submeshes.count++] =
                (layer){layer_submesh_z(&to_view, mesh, submesh), 0, (uint32_t)number, (uint32_t)i};
        }
    }
}

static void draw_blended(painting *state, const instance *placed, size_t submesh_number) {
    painter *paint = state->paint;
    const struct mesh *mesh = &state->model->meshes.items[placed->mesh];
    const mesh_buffers *buffers = &state->meshes[placed->mesh];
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

// Every triangle again, a hair in front of itself.
static void draw_edges(painting *state, const canvas *target) {
    const painter *paint = state->paint;
    float nearer = target->depth_order == PVY_DEPTH_REVERSED ? 1 : -1;
    set_view(paint->edges_program, &state->style, &state->camera, target->depth_order);
    canvas_lay_over(target, true);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, 4 * nearer);
    for (size_t i = 0; i < state->model->instances.count; i++) {
        const instance *placed = &state->model->instances.items[i];
        const struct mesh *mesh = &state->model->meshes.items[placed->mesh];
        set_placement(paint->edges_program, placed, state->meshes[placed->mesh].center,
                      &state->camera);
        for (size_t number = 0; number < mesh->submeshes.count; number++) {
            const struct submesh *submesh = &mesh->submeshes.items[number];
            if (submesh->kind == TRIANGLES) {
                (state->model->materials.items[submesh->material].cull_backfaces
                     ? glEnable
                     : glDisable)(GL_CULL_FACE);
                mesh_buffers_draw(&state->meshes[placed->mesh], submesh);
            }
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void painter_draw(painter *paint, const pvy_camera *camera, const canvas *target, bool edges) {
    const loaded_scene *drawn = target->is_draft && paint->lod.model ? &paint->lod : &paint->whole;
    const scene *model = drawn->model;
    if (!model) {
        return;
    }
    painting state = {.paint = paint,
                      .model = model,
                      .meshes = drawn->meshes.items,
                      .camera = *camera,
                      .style = look_for(model, camera)};
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        set_view(paint->programs[i], &state.style, camera, target->depth_order);
    }
    paint->submeshes.count = 0;
    for (size_t i = 0; i < model->instances.count; i++) {
        draw_solid(&state, i);
    }
    sort_layers(paint->submeshes.items, paint->submeshes.count);
    state.blends = true;
    state.program = 0;
    canvas_lay_over(target, false);
    for (size_t i = 0; i < paint->submeshes.count; i++) {
        draw_blended(&state, &model->instances.items[paint->submeshes.items[i].submesh],
                     paint->submeshes.items[i].id);
    }
    if (edges) {
        draw_edges(&state, target);
    }
}
