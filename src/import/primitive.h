// One of Assimp's meshes as a glTF primitive.
#ifndef IMPORT_PRIMITIVE_H
#define IMPORT_PRIMITIVE_H

#include "import/skins.h"

// Whether it has points, lines or triangles. Assimp has sorted the kinds into meshes of their own.
bool is_drawable(const struct aiMesh *mesh);

// The mesh must be drawable. `skin` is null, or has an item for each vertex. The primitive gets
// `target_count` morph targets, of which those that the mesh lacks are empty. It gets no material.
json_t *write_primitive(glb *file, const struct aiMesh *mesh, const influences *skin,
                        unsigned target_count);

#endif
