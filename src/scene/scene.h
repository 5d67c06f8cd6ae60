// What a model file holds, whatever its format: meshes, and the places where they are drawn.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/failure.h"
#include "base/text_list.h"
#include "image/bitmap.h"
#include "pivotry/bounds.h"
#include "pivotry/camera.h"
#include "scene/material.h"

enum { MOST_INSTANCES = 10000000, MOST_NODE_DEPTH = 1000 };

typedef struct instance {
    pvy_mat4 transform; // From the mesh's stored positions to the world.
    size_t mesh;
} instance;

// From an instance's stored positions to a camera's space, with no loss at map coordinates.
pvy_mat4 instance_to_view(const instance *placed, const pvy_camera *camera);

// Whether it turns right-handed into left-handed, and so counter-clockwise into clockwise.
bool mirrors(const pvy_mat4 *transform);

// The matrix that keeps normals at a right angle to a surface that `transform` moves. Its entries
// are at most 1, so it does not keep their length.
pvy_mat4 normal_transform(const pvy_mat4 *transform);

typedef struct scene {
    char format[16];  // "stl", "obj" and so on.
    const char *unit; // Null where the format has none.
    pvy_vec3 up;      // The format's custom.
    ARRAY(struct mesh) meshes;
    ARRAY(instance) instances;
    ARRAY(struct material) materials;
    ARRAY(bitmap) images;
    size_t texel_count;
    text_list warnings;

    // Set by scene_finish.
    size_t counts[TRIANGLES + 1]; // Of drawn primitives, by kind.
    pvy_point_set *point_sets;    // One for each instance.
    pvy_box box;
} scene;

// For a reader to call before it expands instances. The counts may be beyond any integer.
bool check_drawn_totals(double instances, double primitives, failure *why);

// False if memory ran out.
bool scene_add_material(scene *model, struct material material, uint32_t *number);

// Takes the mesh over, even on failure. Its number is the count of meshes before the call.
bool scene_add_mesh(scene *model, struct mesh *mesh, failure *why);

// `transform` is from the file's coordinates for the mesh to the world.
bool scene_add_instance(scene *model, size_t mesh_number, pvy_mat4 transform, failure *why);

// Adds a mesh that is drawn once, where it lies.
bool scene_add_placed_mesh(scene *model, struct mesh *mesh, failure *why);

// Notes something that the user should hear, but that does not stop the model from showing.
void scene_warn(scene *model, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Counts and bounds what is drawn. Fails if that is nothing, or too much.
bool scene_finish(scene *model, failure *why);

void scene_free(scene *model);

#endif
