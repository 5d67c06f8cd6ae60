// Setting the uniforms of the model's programs.
#ifndef VIEWER_GL_UNIFORMS_H
#define VIEWER_GL_UNIFORMS_H

#include "pivotry/matrices.h"
#include "render/look.h"

#include <epoxy/gl.h>

// Each needs the program to be in use.
void set_view(GLuint program, const look *style, const pvy_camera *camera, pvy_depth_order order);

// `mesh_center` is that of the mesh's buffers. It also sets which winding is the front.
void set_placement(GLuint program, const instance *placed, pvy_vec3 mesh_center,
                   const pvy_camera *camera);

// Clips the instance to what is below the plane, or with null stops clipping.
void set_clipping(GLuint program, const instance *placed, pvy_vec3 mesh_center,
                  const cutting_plane *plane);

// All but the factors, which are in a uniform block. `features` are the program's.
void set_material(GLuint program, int features, const draw_list *list,
                  const struct material *material, linear_color default_color);

#endif
