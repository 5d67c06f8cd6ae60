#include "viewer/gl/painter.h"

#include "pivotry/fit.h"
#include "pivotry/moves.h"
#include "render/look.h"
#include "viewer/gl/program.h"

#include <stdlib.h>

static const char model_source[] = {
#include "shaders/model.inc"
};

bool painter_create(painter *paint, failure *why) {
    static const char *const definitions[] = {[POINTS] = "#define POINTS\n",
                                              [LINES] = "#define LINES\n",
                                              [TRIANGLES] = "#define TRIANGLES\n"};
    *paint = (painter){.depth_order = PVY_DEPTH_STANDARD};
    for (primitive_kind kind = POINTS; kind <= TRIANGLES; kind++) {
        paint->programs[kind] = build_program(model_source, definitions[kind], kind == LINES, why);
    }
    // Reversed depth gains its precision only in a clip space that runs from 0 to 1.
    if (epoxy_has_gl_extension("GL_ARB_clip_control")) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glDepthFunc(GL_GREATER);
        paint->depth_order = PVY_DEPTH_REVERSED;
    }
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_PROGRAM_POINT_SIZE);
    return !has_failed(why);
}

static void free_meshes(painter *paint) {
    while (paint->meshes.count > 0) {
        mesh_buffers_free(&paint->meshes.items[--paint->meshes.count]);
    }
}

void painter_free(painter *paint) {
    free_meshes(paint);
    free(paint->meshes.items);
    for (primitive_kind kind = POINTS; kind <= TRIANGLES; kind++) {
        glDeleteProgram(paint->programs[kind]);
    }
    canvas_free(&paint->sheet);
}

bool painter_set_scene(painter *paint, const scene *model, failure *why) {
    free_meshes(paint);
    paint->model = model;
    bool loaded = ARRAY_RESERVE(paint->meshes, model->meshes.count);
    for (size_t i = 0; loaded && i < model->meshes.count; i++) {
        loaded = mesh_buffers_create(&paint->meshes.items[paint->meshes.count++],
                                     &model->meshes.items[i]);
    }
    return loaded || FAIL(why, "the model does not fit in OpenGL's memory");
}

static pvy_mat4 scaling(double factor) {
    pvy_mat4 matrix = pvy_mat4_identity();
    matrix.m[0] = matrix.m[5] = matrix.m[10] = factor;
    return matrix;
}

static void set_number(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

static void set_matrix(GLuint program, const char *name, pvy_mat4 matrix) {
    pvy_mat4f single = pvy_mat4_to_float(matrix);
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, single.m);
}

static void set_lights(GLuint program, const look *style) {
    float3 directions[LIGHT_COUNT];
    float3 halfways[LIGHT_COUNT];
    float strengths[LIGHT_COUNT];
    for (int i = 0; i < LIGHT_COUNT; i++) {
        directions[i] = style->lights[i].direction;
        halfways[i] = style->lights[i].halfway;
        strengths[i] = style->lights[i].strength;
    }
    glUniform3fv(glGetUniformLocation(program, "light_directions"), LIGHT_COUNT, &directions[0].x);
    glUniform3fv(glGetUniformLocation(program, "light_halfways"), LIGHT_COUNT, &halfways[0].x);
    glUniform1fv(glGetUniformLocation(program, "light_strengths"), LIGHT_COUNT, strengths);
    set_number(program, "from_below", (double)style->from_below);
    set_number(program, "from_above", (double)style->from_above);
}

// The camera as the shaders see it, in units of its distance.
static pvy_camera at_unit_distance(pvy_camera camera) {
    double distance = camera.distance;
    pvy_zoom(&camera, 1 / distance, 0, HUGE_VAL);
    camera.lens.near_plane /= distance;
    camera.lens.far_plane /= distance;
    return camera;
}

static void set_view(const painter *paint, primitive_kind kind, const pvy_camera *camera) {
    GLuint program = paint->programs[kind];
    look style = look_for(paint->model, camera);
    pvy_camera unit = at_unit_distance(*camera);
    pvy_clip_space clip =
        paint->depth_order == PVY_DEPTH_REVERSED ? PVY_CLIP_DIRECT3D : PVY_CLIP_OPENGL;
    linear_color plain = kind == LINES ? style.plain_line : style.plain_surface;
    glUseProgram(program);
    set_matrix(program, "projection", pvy_projection_matrix(&unit, clip, paint->depth_order));
    glUniform1i(glGetUniformLocation(program, "perspective"),
                unit.lens.projection == PVY_PERSPECTIVE);
    glUniform2f(glGetUniformLocation(program, "viewport"), (float)unit.width, (float)unit.height);
    glUniform2f(glGetUniformLocation(program, "planes"), (float)unit.lens.near_plane,
                (float)unit.lens.far_plane);
    glUniform4f(glGetUniformLocation(program, "plain_color"), plain[0], plain[1], plain[2],
                plain[3]);
    set_number(program, "line_width", (double)style.line_width);
    set_number(program, "point_size", (double)style.point_size);
    set_number(program, "lift", (double)style.lift * pvy_pixel_size(&unit, 1));
    set_number(program, "far_point_shade", (double)style.far_point_shade);
    set_lights(program, &style);
}

static void set_placement(GLuint program, const instance *placed, const mesh_buffers *buffers,
                          const pvy_camera *camera) {
    pvy_mat4 to_view = instance_to_view(placed, camera);
    pvy_vec3 center = pvy_transform(&to_view, buffers->center);
    to_view.m[12] = center.x;
    to_view.m[13] = center.y;
    to_view.m[14] = center.z;
    set_matrix(program, "to_view", pvy_mat4_multiply(scaling(1 / camera->distance), to_view));
    pvy_mat4 turn = normal_transform(&to_view);
    float3 columns[3];
    for (size_t i = 0; i < 3; i++) {
        columns[i] = narrow(pvy_xyz(turn.m[4 * i], turn.m[4 * i + 1], turn.m[4 * i + 2]));
    }
    glUniformMatrix3fv(glGetUniformLocation(program, "normal_to_view"), 1, GL_FALSE, &columns[0].x);
    glUniform1i(glGetUniformLocation(program, "has_colors"), buffers->attributes[COLOR] != 0);
}

static void draw_instance(const painter *paint, const instance *placed, const pvy_camera *camera) {
    const mesh *shape = &paint->model->meshes.items[placed->mesh];
    const mesh_buffers *buffers = &paint->meshes.items[placed->mesh];
    for (size_t i = 0; i < shape->parts.count; i++) {
        const mesh_part *part = &shape->parts.items[i];
        if (i == 0 || part->kind != part[-1].kind) {
            glUseProgram(paint->programs[part->kind]);
            set_placement(paint->programs[part->kind], placed, buffers, camera);
        }
        mesh_buffers_draw(buffers, part);
    }
}

void painter_draw(painter *paint, const pvy_camera *camera, rgba8 background) {
    pvy_camera around = *camera;
    pvy_fit_planes_to_box(&around, paint->model->box);
    canvas_begin(&paint->sheet, (int)camera->width, (int)camera->height, background,
                 paint->depth_order == PVY_DEPTH_REVERSED ? 0 : 1);
    for (primitive_kind kind = POINTS; kind <= TRIANGLES; kind++) {
        set_view(paint, kind, &around);
    }
    for (size_t i = 0; i < paint->model->instances.count; i++) {
        draw_instance(paint, &paint->model->instances.items[i], &around);
    }
    canvas_finish(&paint->sheet);
}
