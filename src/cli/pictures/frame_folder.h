// A folder of frames, which a new series takes over from the last. A hidden list there has the name
// and a hash of each file, so that only what pivotry wrote, and nobody has changed, is ever
// removed.
#ifndef CLI_PICTURES_FRAME_FOLDER_H
#define CLI_PICTURES_FRAME_FOLDER_H

#include "base/output.h"

#define FRAME_LIST_NAME ".pivotry-frames"

// Fails if another run is at work there. Otherwise removes what a killed one has left. `lock` keeps
// others out until it is closed, and may be -1.
bool enter_frame_folder(const char *folder, int *lock, failure *why);

// Call it after the last file of the series. Adds the new list, and the removal of all that only
// the old one has.
bool replace_frame_list(output_set *outputs, const char *folder, failure *why);

#endif
