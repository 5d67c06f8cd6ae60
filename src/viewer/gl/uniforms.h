// Telling shaders/model.glsl about the view, an instance and a material.
#ifndef VIEWER_GL_UNIFORMS_H
#define VIEWER_GL_UNIFORMS_H

#include "pivotry/matrices.h"
#include "render/look.h"

#include <epoxy/gl.h>

// This one also puts the program in use. The others need it to be.
void set_view(GLuint program, const look *style, const pvy_camera *camera, pvy_depth_order order);

void set_placement(GLuint program, const instance *placed, pvy_vec3 mesh_center,
                   const pvy_camera *camera);
void set_highlight(GLuint program, bool highlighted);
void set_material(GLuint program, const struct material *material, linear_color usual_color,
                  bool blends);

#endif
