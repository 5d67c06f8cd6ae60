#include "viewer/gl/uniforms.h"

#include "pivotry/moves.h"

#include <string.h>

static pvy_mat4 scaling(double factor) {
    pvy_mat4 matrix = pvy_mat4_identity();
    matrix.m[0] = matrix.m[5] = matrix.m[10] = factor;
    return matrix;
}

static void set_number(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

static void set_color(GLuint program, const char *name, linear_color color) {
    glUniform4f(glGetUniformLocation(program, name), color[0], color[1], color[2], color[3]);
}

static void set_matrix(GLuint program, const char *name, pvy_mat4 matrix) {
    pvy_mat4f single = pvy_mat4_to_float(matrix);
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, single.m);
}

static void set_lights(GLuint program, const look *style) {
    float3 directions[LIGHT_COUNT];
    float3 half_vectors[LIGHT_COUNT];
    float strengths[LIGHT_COUNT];
    for (int i = 0; i < LIGHT_COUNT; i++) {
        directions[i] = style->lights[i].direction;
        half_vectors[i] = style->lights[i].half_vector;
        strengths[i] = style->lights[i].strength;
    }
    glUniform3fv(glGetUniformLocation(program, "light_directions"), LIGHT_COUNT, &directions[0].x);
    glUniform3fv(glGetUniformLocation(program, "light_half_vectors"), LIGHT_COUNT,
                 &half_vectors[0].x);
    glUniform1fv(glGetUniformLocation(program, "light_strengths"), LIGHT_COUNT, strengths);
    set_number(program, "ambient_below", (double)style->ambient_below);
    set_number(program, "ambient_above", (double)style->ambient_above);
}

// The camera as the shaders see it, in units of its distance.
static pvy_camera at_unit_distance(pvy_camera camera) {
    double distance = camera.distance;
    pvy_zoom(&camera, 1 / distance, 0, HUGE_VAL);
    camera.lens.near_plane /= distance;
    camera.lens.far_plane /= distance;
    return camera;
}

void set_view(GLuint program, const look *style, const pvy_camera *camera, pvy_depth_order order) {
    pvy_camera unit = at_unit_distance(*camera);
    pvy_clip_space clip = order == PVY_DEPTH_REVERSED ? PVY_CLIP_DIRECT3D : PVY_CLIP_OPENGL;
    glUseProgram(program);
    set_matrix(program, "projection", pvy_projection_matrix(&unit, clip, order));
    glUniform1i(glGetUniformLocation(program, "perspective"),
                unit.lens.projection == PVY_PERSPECTIVE);
    glUniform2f(glGetUniformLocation(program, "viewport"), (float)unit.width, (float)unit.height);
    set_number(program, "near_plane", unit.lens.near_plane);
    set_number(program, "cue_near", style->cue_near / camera->distance);
    set_number(program, "cue_far", style->cue_far / camera->distance);
    set_number(program, "line_width", (double)style->line_width);
    set_number(program, "point_size", (double)style->point_size);
    set_number(program, "depth_bias", (double)style->depth_bias * pvy_pixel_size(&unit, 1));
    set_number(program, "far_point_shade", (double)style->far_point_shade);
    set_number(program, "edge_width", (double)style->edge_width);
    set_color(program, "edge_color", style->edge_color);
    set_lights(program, style);
}

void set_placement(GLuint program, const instance *placed, pvy_vec3 mesh_center,
                   const pvy_camera *camera) {
    pvy_mat4 to_view = instance_to_view(placed, camera);
    pvy_vec3 center = pvy_transform(&to_view, mesh_center);
    to_view.m[12] = center.x;
    to_view.m[13] = center.y;
    to_view.m[14] = center.z;
    set_matrix(program, "to_view", pvy_mat4_multiply(scaling(1 / camera->distance), to_view));
    pvy_mat4 normal_matrix = normal_transform(&to_view);
    float3 columns[3];
    for (size_t i = 0; i < 3; i++) {
        columns[i] = narrow(matrix_column(&normal_matrix, i));
    }
    glUniformMatrix3fv(glGetUniformLocation(program, "normal_to_view"), 1, GL_FALSE, &columns[0].x);
    glFrontFace(mirrors(&placed->transform) ? GL_CW : GL_CCW);
}

static void set_flag(GLuint program, const char *name, bool value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void set_highlight(GLuint program, bool highlighted) {
    set_flag(program, "highlighted", highlighted);
}

void set_material(GLuint program, const struct material *material, linear_color default_color,
                  bool blends) {
    static const GLint units[TEXTURE_SLOTS] = {0, 1, 2, 3};
    float2 transforms[TEXTURE_SLOTS][3];
    for (int slot = 0; slot < TEXTURE_SLOTS; slot++) {
        memcpy(transforms[slot], material->textures[slot].transform, sizeof transforms[slot]);
    }
    glUniform1iv(glGetUniformLocation(program, "textures"), TEXTURE_SLOTS, units);
    glUniformMatrix3x2fv(glGetUniformLocation(program, "uv_transforms"), TEXTURE_SLOTS, GL_FALSE,
                         &transforms[0][0].x);
    glUniform3f(glGetUniformLocation(program, "emission"), material->emission[0],
                material->emission[1], material->emission[2]);
    set_color(program, "default_color", default_color);
    set_color(program, "tint",
              material->tinted ? material->base : (linear_color){1, 1, 1, material->base[3]});
    set_number(program, "roughness", (double)material->roughness);
    set_number(program, "metalness", (double)material->metalness);
    set_number(program, "solid_alpha", (double)solid_alpha(material));
    set_flag(program, "plain", material->plain);
    set_flag(program, "unlit", material->unlit);
    set_flag(program, "decal",
             material->decal && material->textures[BASE_TEXTURE].image != NO_INDEX);
    set_flag(program, "blends", blends);
}
