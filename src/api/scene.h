// The handle of a scene.
#ifndef API_SCENE_H
#define API_SCENE_H

#include "api/calls.h"
#include "formats/load.h"

struct pvy_scene {
    struct model model;
    pvy_scene *owner;         // The scene that frees the asset. It may be this one.
    atomic_size_t references; // Of an owner: its own handle, and each derived scene.
    index_array variants;     // Of an owner: the numbers of those that repeat no other.
};

// Takes the model over, even on failure.
pvy_scene *adopt_model(struct model *model, pvy_error *error);

#endif
