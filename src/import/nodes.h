// The hierarchy as glTF's nodes: the file's own, with their names and whether they are hidden.
#ifndef IMPORT_NODES_H
#define IMPORT_NODES_H

#include "import/glb.h"
#include "import/hierarchy.h"

// Sets each node's `number`. One that has no name, no mesh and no part in any animation is left
// out, and its children take its transform over.
void write_nodes(glb *file, hierarchy *tree);

#endif
