// Bones as glTF's skins. A node has one skin for all its meshes: its first joint is the node
// itself, for the vertices that no bone moves, and then come the bones of each mesh in turn.
#ifndef IMPORT_SKINS_H
#define IMPORT_SKINS_H

#include "import/bind_pose.h"

// As many as the glTF reader takes. A vertex with more keeps the strongest.
enum { MOST_INFLUENCES = 16 };

// The weights fall, and add up to 1.
typedef struct influences {
    uint16_t joints[MOST_INFLUENCES];
    float weights[MOST_INFLUENCES];
} influences;

// Whether the node's meshes have bones, and anything is to be gained by applying them.
bool needs_skin(const hierarchy *tree, const struct aiNode *node);

// Returns the skin's number. The nodes must have been written.
json_int_t write_skin(bind_pose *pose, uint32_t node);

// One for each vertex, released with free. `first_joint` is that of the mesh's first bone.
influences *find_influences(const hierarchy *tree, const struct aiMesh *mesh, unsigned first_joint);

#endif
