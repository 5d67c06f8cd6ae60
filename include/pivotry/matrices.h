/// The matrices that a renderer needs from a camera.
#ifndef PIVOTRY_MATRICES_H
#define PIVOTRY_MATRICES_H

#include "pivotry/camera.h"

/// The graphics API's clip space. OpenGL after glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE), and
/// WebGPU, have Direct3D's.
typedef enum pvy_clip_space {
    PVY_CLIP_OPENGL = 0,   ///< Y up, Z from -1 to 1.
    PVY_CLIP_VULKAN = 1,   ///< Y down, Z from 0 to 1.
    PVY_CLIP_DIRECT3D = 2, ///< Y up, Z from 0 to 1.
    PVY_CLIP_METAL = 3     ///< Y up, Z from 0 to 1.
} pvy_clip_space;

typedef enum pvy_depth_order {
    PVY_DEPTH_STANDARD = 0, ///< The near plane has the lowest Z.
    PVY_DEPTH_REVERSED = 1  ///< Reversed-Z: the near plane has the highest Z. Suits a float buffer.
} pvy_depth_order;

/// From the world to the camera's space, and back.
PVY_API pvy_mat4 pvy_view_matrix(const pvy_camera *camera);
PVY_API pvy_mat4 pvy_inverse_view_matrix(const pvy_camera *camera);

/// The view matrix for vertices that are stored relative to `origin`. With an origin near the
/// model it can be rounded to float without jitter, even at map coordinates.
PVY_API pvy_mat4 pvy_view_matrix_from(const pvy_camera *camera, pvy_vec3 origin);

/// From the camera's space to clip space, and back.
PVY_API pvy_mat4 pvy_projection_matrix(const pvy_camera *camera, pvy_clip_space clip,
                                       pvy_depth_order order);
PVY_API pvy_mat4 pvy_inverse_projection_matrix(const pvy_camera *camera, pvy_clip_space clip,
                                               pvy_depth_order order);

/// Turns a value from the depth buffer, 0 to 1 in every API, into the depth for pvy_unproject.
PVY_API double pvy_depth_from_buffer(const pvy_camera *camera, double value, pvy_depth_order order);

/// A host with a left-handed world keeps its own coordinates, and mirrors in Z whatever passes to
/// or from the library: points, directions and the up axis. This matrix does that, and is its own
/// inverse. It serves as a point set's transform.
PVY_API pvy_mat4 pvy_mirror_z(void);

/// For a left-handed host: from its world to a camera's space that looks down +Z, and from there to
/// clip space. `origin` is in the host's coordinates, and is as for pvy_view_matrix_from.
PVY_API pvy_mat4 pvy_left_handed_view_matrix(const pvy_camera *camera, pvy_vec3 origin);
PVY_API pvy_mat4 pvy_left_handed_projection_matrix(const pvy_camera *camera, pvy_clip_space clip,
                                                   pvy_depth_order order);

#endif
