// Why Assimp gave no scene, in words that mean something to the user.
#ifndef IMPORT_REFUSAL_H
#define IMPORT_REFUSAL_H

#include "import/source.h"

// The message is one line, and is never empty.
failure explain_refusal(const source_model *source);

#endif
