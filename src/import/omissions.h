// Warnings of what a file holds that is not drawn, because Assimp or pivotry has no place for it.
#ifndef IMPORT_OMISSIONS_H
#define IMPORT_OMISSIONS_H

#include "import/glb.h"
#include "import/source.h"

void warn_of_omissions(glb *file, const source_model *source);

#endif
