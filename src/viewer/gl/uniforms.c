#include "viewer/gl/uniforms.h"

#include "pivotry/moves.h"
#include "viewer/gl/program.h"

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
    set_matrix(program, "projection", pvy_projection_matrix(&unit, clip, order));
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
    set_number(program, "mirroring", mirrors(&placed->transform) ? -1 : 1);
    set_number(program, "mesh_scale", mean_scale(&placed->transform));
    glFrontFace(mirrors(&placed->transform) ? GL_CW : GL_CCW);
}

// It clips a little early, so that a face in the plane does not z-fight with the cap.
void set_clipping(GLuint program, const instance *placed, pvy_vec3 mesh_center,
                  const cutting_plane *plane) {
    (plane ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
    GLint location = glGetUniformLocation(program, "clip_plane");
    if (!plane) { // Mesa's software renderer clips by a distance that is written, enabled or not.
        glUniform4f(location, 0, 0, 0, 1);
        return;
    }
    const pvy_mat4 *to_world = &placed->transform;
    double depth = plane->level - 4 * plane->tolerance -
                   pvy_dot(plane->normal, pvy_transform(to_world, mesh_center));
    glUniform4f(location, (float)-pvy_dot(plane->normal, matrix_column(to_world, 0)),
                (float)-pvy_dot(plane->normal, matrix_column(to_world, 1)),
                (float)-pvy_dot(plane->normal, matrix_column(to_world, 2)), (float)depth);
}

static void set_maps(GLuint program, int features, const draw_list *list,
                     const struct material *material) {
    float2 transforms[TEXTURE_SLOTS][3] = {0};
    GLint on_second_uvs[TEXTURE_SLOTS];
    float2 untiled[TEXTURE_SLOTS];
    int count = 0;
    for (texture_slot slot = 0; slot < TEXTURE_SLOTS; slot++) {
        if (features >> slot & 1) {
            const texture *map = &list->textures[material->textures[slot]];
            memcpy(transforms[count], map->transform, sizeof map->transform);
            untiled[count] = (float2){map->wrap[0] == WRAP_NONE ? 1.0F : 0.0F,
                                      map->wrap[1] == WRAP_NONE ? 1.0F : 0.0F};
            on_second_uvs[count++] = map->second_uvs;
        }
    }
    glUniformMatrix3x2fv(glGetUniformLocation(program, "uv_transforms"), count, GL_FALSE,
                         &transforms[0][0].x);
    glUniform1iv(glGetUniformLocation(program, "on_second_uvs"), count, on_second_uvs);
    glUniform2fv(glGetUniformLocation(program, "untiled"), count, &untiled[0].x);
}

void set_material(GLuint program, int features, const draw_list *list,
                  const struct material *material, linear_color default_color) {
    texture guide = tangent_texture(list, material);
    float2 tangent_uvs[4] = {0};
    memcpy(&tangent_uvs[guide.second_uvs ? 2 : 0], guide.transform, 2 * sizeof(float2));
    glUniformMatrix4x2fv(glGetUniformLocation(program, "tangent_uvs"), 1, GL_FALSE,
                         &tangent_uvs[0].x);
    set_maps(program, features, list, material);
    set_color(program, "default_color", default_color);
    set_color(program, "tint", vertex_tint(material));
    set_number(program, "solid_alpha", (double)solid_alpha(material));
    set_integer(program, "plain", material->plain);
}
