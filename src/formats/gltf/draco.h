// A thin C shim around the Draco decoder.
#ifndef FORMATS_GLTF_DRACO_H
#define FORMATS_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default) // The module of unpackers exports these.

struct draco_mesh;

// Packed elements that belong to the mesh.
struct draco_array {
    const void *data;
    size_t count, components;
    int type; // In the order of number_type.
};

// Null if the data is damaged or memory ran out.
struct draco_mesh *draco_decode(const void *bytes, size_t size);
void draco_free(struct draco_mesh *mesh);

struct draco_array draco_indices(const struct draco_mesh *mesh);

// False if there is no such attribute.
bool draco_attribute(struct draco_mesh *mesh, uint32_t id, struct draco_array *array);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
