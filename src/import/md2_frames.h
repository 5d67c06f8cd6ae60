// MD2 animates with a whole mesh for each frame, of which Assimp reads one at a time.
#ifndef IMPORT_MD2_FRAMES_H
#define IMPORT_MD2_FRAMES_H

#include "base/span.h"

#include <assimp/scene.h>

// Null if the frame cannot be read.
typedef const struct aiScene *frame_importer(void *context, int frame);

// A scene like `first`, with a morph target for each frame and a clip for each run of frames that
// share a name, as "run1" to "run6" do. It lasts as long as the process and is not Assimp's to
// release. It is `first` itself if the file has one frame, or frames that cannot be read.
const struct aiScene *with_md2_frames(const struct aiScene *first, span file,
                                      frame_importer *import, void *context);

#endif
