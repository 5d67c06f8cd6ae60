// Setting the uniforms of shaders/model.glsl for the view, an instance and a material.
#ifndef VIEWER_GL_UNIFORMS_H
#define VIEWER_GL_UNIFORMS_H

#include "pivotry/matrices.h"
#include "render/look.h"

#include <epoxy/gl.h>

// set_view also calls glUseProgram. The other functions need the program to be in use already.
void set_view(GLuint program, const look *style, const pvy_camera *camera, pvy_depth_order order);

void set_placement(GLuint program, const instance *placed, pvy_vec3 mesh_center,
                   const pvy_camera *camera);
void set_highlight(GLuint program, bool highlighted);
void set_material(GLuint program, const struct material *material, linear_color default_color,
                  bool blends);

#endif
