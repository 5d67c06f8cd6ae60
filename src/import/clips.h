// Assimp's animations as glTF's, with times in seconds.
#ifndef IMPORT_CLIPS_H
#define IMPORT_CLIPS_H

#include "import/glb.h"
#include "import/hierarchy.h"

// The nodes must have been written. False if anything was left out for being damaged or too large;
// the rest is written all the same.
bool write_clips(glb *file, const hierarchy *tree);

#endif
