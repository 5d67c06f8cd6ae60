// The desktop's own file chooser, through the XDG desktop portal, on a thread of its own.
#ifndef VIEWER_FILES_CHOOSER_H
#define VIEWER_FILES_CHOOSER_H

#include "viewer/files/loader.h"

typedef struct chooser chooser;

typedef struct chooser_answer {
    text_list paths;     // Empty if the user cancelled.
    const char *problem; // A sentence for the user, or null.
} chooser_answer;

// It suggests the folder of `shown_path`, which may be null. Null if there is no thread for it.
chooser *chooser_open(const char *shown_path, wake_function *wake);

// Null until there is one. It lasts until the chooser is freed.
const chooser_answer *chooser_get_answer(const chooser *dialog);

// Returns at once, even with no answer yet. It accepts null.
void chooser_free(chooser *dialog);

#endif
