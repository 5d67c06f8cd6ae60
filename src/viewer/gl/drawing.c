// The passes of one frame in the window. They are those of render/render.c.
#include "viewer/gl/painter.h"
#include "viewer/gl/program.h"
#include "viewer/gl/uniforms.h"

// A frame's work is counted in primitives. Software OpenGL takes about as long over a draw call as
// over a few dozen, and some hundredths of a second over a slice.
enum { DRAW_CALL_WORK = 32, SLICE_WORK = 50000 };

// One frame's settings, and the OpenGL state set so far, to avoid setting it again.
typedef struct draw_state {
    painter *paint;
    const draw_list *list;
    size_t lod_count; // Meshes with a lower index are drawn from the LOD.
    const paint_settings *settings;
    const canvas *target;
    pvy_camera camera;
    look style;
    bool blends;
    GLuint program;
    int features;
    const instance *placed;
    const struct material *material;
    size_t work_done, work_unasked; // The latter is since `goes_on` was last asked.
    bool given_up;
} draw_state;

static bool is_proxy(const instance *placed) {
    return placed->mesh == NO_INDEX;
}

// An LOD is of the whole mesh, even where a section has trimmed that.
static uint32_t number_of(const draw_state *state, const instance *placed) {
    return placed->uncut_mesh < state->lod_count ? placed->uncut_mesh : placed->mesh;
}

static const struct mesh *mesh_of(const draw_state *state, const instance *placed) {
    return is_proxy(placed) ? state->paint->proxy
                            : draw_list_mesh(state->list, number_of(state, placed));
}

static const mesh_buffers *buffers_of(const draw_state *state, const instance *placed) {
    const painter *paint = state->paint;
    if (is_proxy(placed)) {
        return paint->proxy_buffers.items;
    }
    uint32_t number = number_of(state, placed);
    return &(number < state->lod_count ? &paint->lod : &paint->meshes)->items[number];
}

static void place(const draw_state *state, GLuint program, const instance *placed) {
    pvy_vec3 center = buffers_of(state, placed)->center;
    bool clipped = placed->crosses_plane && number_of(state, placed) == placed->uncut_mesh;
    set_placement(program, placed, center, &state->camera);
    set_clipping(program, placed, center, clipped ? &state->list->plane : NULL);
}

static void set_culling(const draw_state *state, const instance *placed,
                        const struct submesh *submesh) {
    bool culls = submesh->kind == TRIANGLES && !state->settings->marks_backfaces &&
                 culls_backfaces(placed, &state->list->materials[submesh->material]);
    (culls ? glEnable : glDisable)(GL_CULL_FACE);
}

static void fill_block(const painter *paint, GLuint binding, const void *bytes, size_t size) {
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, paint->blocks[binding]);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

// An LOD has normals that its mesh may lack, so the features go by the latter.
static program_key key_for(const draw_state *state, const instance *placed,
                           const struct submesh *submesh) {
    const struct material *material = &state->list->materials[submesh->material];
    const struct mesh *original =
        is_proxy(placed) ? &(struct mesh){0} : draw_list_mesh(state->paint->list, placed->mesh);
    int features = draw_features(&state->style, original, submesh->kind, material);
    bool triangles = submesh->kind == TRIANGLES;
    bool opaque = material->alpha == ALPHA_OPAQUE;
    bool dense = !triangles || placed->uncut_mesh < state->lod_count ||
                 (placed->is_cap && state->target->is_draft);
    return (program_key){features, submesh->kind, triangles && !opaque && !state->blends,
                         dense && opaque && submesh->kind != LINES &&
                             !(features & ~(WITH_LIGHT | WITH_GLOSS)),
                         triangles && state->settings->marks_backfaces && !placed->is_cap};
}

static bool use_program(draw_state *state, program_key key) {
    painter *paint = state->paint;
    model_program *program = find_program(&paint->programs, key);
    if (!program || program->name == state->program) {
        return program != NULL;
    }
    glUseProgram(program->name);
    if (program->stamp != paint->pass_count) {
        program->stamp = paint->pass_count;
        set_view(program->name, &state->style, &state->camera, state->target->depth_order);
        set_integer(program->name, "blends", state->blends);
        glUniform2fv(glGetUniformLocation(program->name, "environment_levels"), ENVIRONMENT_LEVELS,
                     paint->lights.levels[0]);
    }
    state->program = program->name;
    state->features = program->features;
    state->placed = NULL;
    state->material = NULL;
    return true;
}

// False if the submesh is not to be drawn in this pass.
static bool prepare(draw_state *state, const instance *placed, const struct submesh *submesh) {
    const painter *paint = state->paint;
    const struct material *material = &state->list->materials[submesh->material];
    program_key key = key_for(state, placed, submesh);
    if (state->given_up ||
        (state->target == &paint->backdrop && key.features & WITH_TRANSMISSION) ||
        !use_program(state, key)) {
        return false;
    }
    if (placed != state->placed) {
        place(state, state->program, placed);
        set_integer(state->program, "highlighted",
                    !is_proxy(placed) &&
                        (state->settings->part_marks[placed->part] & state->settings->highlight));
    }
    if (material != state->material) {
        fill_block(paint, MATERIAL_BLOCK, &material->factors, sizeof material->factors);
        set_material(state->program, state->features, state->list, material,
                     default_color(&state->style, material, submesh->kind));
        texture_set_bind(&paint->textures, state->list, material, state->features);
    }
    set_culling(state, placed, submesh);
    state->placed = placed;
    state->material = material;
    glVertexAttrib4f(COLOR, 0, 0, 0, 0); // For a mesh with no colours.
    return true;
}

static void count_work(draw_state *state, size_t primitives) {
    const paint_settings *settings = state->settings;
    state->work_done += primitives + DRAW_CALL_WORK;
    state->work_unasked += primitives + DRAW_CALL_WORK;
    if (settings->goes_on && state->work_unasked >= SLICE_WORK) {
        size_t all =
            draw_list_primitives(state->list) + DRAW_CALL_WORK * state->list->instances.count;
        state->work_unasked = 0;
        state->given_up =
            !settings->goes_on(settings->context, (double)state->work_done / (double)all);
    }
}

static void draw_in_slices(draw_state *state, const instance *placed,
                           const struct submesh *submesh) {
    struct submesh part = *submesh;
    for (size_t left = submesh->count; left > 0 && !state->given_up; left -= part.count) {
        part.count = left < SLICE_WORK ? left : SLICE_WORK;
        mesh_buffers_draw(buffers_of(state, placed), &part);
        part.first_corner += part.count * part.kind;
        count_work(state, part.count);
    }
}

// Draws an instance's opaque surfaces, and lists its blended submeshes. If there is no memory to
// sort those, they are left out of the frame.
static void draw_opaque(draw_state *state, size_t number) {
    painter *paint = state->paint;
    const instance *placed = &state->list->instances.items[number];
    const struct mesh *mesh = mesh_of(state, placed);
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        const struct submesh *submesh = &mesh->submeshes.items[i];
        if ((submesh->kind != TRIANGLES ||
             solid_alpha(&state->list->materials[submesh->material]) <= 1) &&
            prepare(state, placed, submesh)) {
            draw_in_slices(state, placed, submesh);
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
    const struct mesh *mesh = mesh_of(state, placed);
    const mesh_buffers *buffers = buffers_of(state, placed);
    const struct submesh *submesh = &mesh->submeshes.items[submesh_number];
    if (!prepare(state, placed, submesh) || !ARRAY_RESERVE(paint->triangles, submesh->count) ||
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
    mesh_buffers_draw_listed(buffers, paint->sorted_buffer, paint->sorted.items,
                             3 * submesh->count);
    count_work(state, submesh->count);
}

// Draws every triangle again as a wireframe, with a small depth bias toward the camera.
static void draw_edges(draw_state *state, const canvas *target) {
    const painter *paint = state->paint;
    float nearer = target->depth_order == PVY_DEPTH_REVERSED ? 1 : -1;
    glUseProgram(paint->edges_program);
    set_view(paint->edges_program, &state->style, &state->camera, target->depth_order);
    canvas_lay_over(target, true);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, 4 * nearer);
    for (size_t i = 0; i < state->list->instances.count && !state->given_up; i++) {
        const instance *placed = &state->list->instances.items[i];
        const struct mesh *mesh = mesh_of(state, placed);
        place(state, paint->edges_program, placed);
        for (size_t number = 0; number < mesh->submeshes.count; number++) {
            const struct submesh *submesh = &mesh->submeshes.items[number];
            if (submesh->kind == TRIANGLES && !placed->is_cap) {
                set_culling(state, placed, submesh);
                draw_in_slices(state, placed, submesh);
            }
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void begin_pass(draw_state *state, bool blends) {
    state->paint->pass_count++;
    state->blends = blends;
    state->program = 0;
}

static void draw_model(draw_state *state, const canvas *target, bool with_effects) {
    painter *paint = state->paint;
    const draw_list *list = state->list;
    state->target = target;
    fill_block(paint, LIGHTING_BLOCK, &state->style.light, sizeof state->style.light);
    effects_draw_shadow(&paint->passes, &state->style, target);
    if (with_effects) {
        canvas_keep_surfaces(target);
    }
    begin_pass(state, false);
    paint->submeshes.count = 0;
    for (size_t i = 0; i < list->instances.count && !state->given_up; i++) {
        draw_opaque(state, i);
    }
    glDisable(GL_CLIP_DISTANCE0);
    if (with_effects && !state->given_up) {
        effects_apply(&paint->passes, &state->style, target);
    }
    sort_layers(paint->submeshes.items, paint->submeshes.count);
    begin_pass(state, true);
    canvas_lay_over(target, false);
    for (size_t i = 0; i < paint->submeshes.count; i++) {
        draw_blended(state, &list->instances.items[paint->submeshes.items[i].submesh],
                     paint->submeshes.items[i].id);
    }
    if (state->style.edges) {
        draw_edges(state, target);
    }
    glDisable(GL_CLIP_DISTANCE0);
}

static void draw_backdrop(draw_state *state, const canvas *target) {
    canvas *behind = &state->paint->backdrop;
    lighting *light = &state->style.light;
    canvas_begin(behind, target->width, target->height, target->background, target->is_draft);
    light_textures_bind(&state->paint->lights, light->environment);
    light->tone_mapped = 0;
    draw_model(state, behind, false);
    light->tone_mapped = 1;
    light->backdrop_width = (float)behind->width;
    light->backdrop_height = (float)behind->height;
    canvas_resolve(behind);
    bind_plainly(BACKDROP_UNIT, GL_TEXTURE_2D, behind->textures[RESOLVED_COLORS]);
    glGenerateMipmap(GL_TEXTURE_2D);
    canvas_resume(target);
}

static bool take_failure(failure *from, failure *why) {
    bool failed = has_failed(from) && !FAIL(why, "%s", from->message);
    *from = (failure){0};
    return failed;
}

bool painter_draw(painter *paint, const pvy_camera *camera, const canvas *target,
                  const paint_settings *settings, failure *why) {
    if (!paint->list) {
        return true;
    }
    bool uses_lod = target->is_draft && paint->lod_meshes;
    draw_list view = *paint->list;
    view.meshes = uses_lod ? paint->lod_meshes : view.meshes;
    view.instances = uses_lod && paint->proxy ? paint->with_proxy : view.instances;
    draw_state state = {.paint = paint,
                        .list = &view,
                        .lod_count = uses_lod ? view.mesh_count : 0,
                        .settings = settings,
                        .camera = *camera,
                        .style = look_for(paint->list, camera, &settings->look)};
    look *style = &state.style;
    // Standard depths are as coarse near the far plane as near the other.
    style->screen.depth_offset += target->depth_order == PVY_DEPTH_STANDARD ? 1e-6F : 0;
    fill_block(paint, SCREEN_BLOCK, &style->screen, sizeof style->screen);
    if (style->has_glass) {
        draw_backdrop(&state, target);
    }
    light_textures_bind(&paint->lights, style->light.environment);
    draw_model(&state, target,
               !target->is_draft && (style->outlines || style->occlusion || style->eye_dome));
    return !take_failure(&paint->programs.why, why) && !take_failure(&paint->passes.why, why);
}
