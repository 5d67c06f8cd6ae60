// Drawing with the simplest OpenGL there is.
#ifndef EDITOR_DRAWING_H
#define EDITOR_DRAWING_H

#include "scene.h"

// Into the current OpenGL viewport.
void draw_scene(const scene *yard, const pvy_camera *camera);

// Over the scene, in the camera's pixels.
void draw_rectangle(const pvy_camera *camera, pvy_vec2 corner, pvy_vec2 opposite, pvy_vec3 color);

#endif
