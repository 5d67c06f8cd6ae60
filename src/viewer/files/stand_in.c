#include "viewer/files/stand_in.h"

#include "geometry/simplify.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct stand_in {
    const scene *model;
    double share;
    pthread_t thread;
    atomic_bool cancelled, made;
    scene copy;
};

static void *make_meshes(void *argument) {
    stand_in *rough = argument;
    size_t count = rough->model->meshes.count;
    bool made = ARRAY_RESERVE(rough->copy.meshes, count);
    for (size_t i = 0; made && i < count; i++) {
        made = !rough->cancelled &&
               mesh_simplify(&rough->model->meshes.items[i], rough->share,
                             &rough->copy.meshes.items[rough->copy.meshes.count++]);
    }
    rough->made = made;
    return NULL;
}

stand_in *stand_in_start(const scene *model, double share) {
    stand_in *rough = calloc(1, sizeof *rough);
    if (!rough) {
        return NULL;
    }
    rough->model = model;
    rough->share = share;
    rough->copy = *model;
    memset(&rough->copy.meshes, 0, sizeof rough->copy.meshes);
    if (pthread_create(&rough->thread, NULL, make_meshes, rough) != 0) {
        free(rough);
        return NULL;
    }
    return rough;
}

const scene *stand_in_scene(const stand_in *rough) {
    return rough && rough->made ? &rough->copy : NULL;
}

void stand_in_free(stand_in *rough) {
    if (!rough) {
        return;
    }
    rough->cancelled = true;
    pthread_join(rough->thread, NULL);
    for (size_t i = 0; i < rough->copy.meshes.count; i++) {
        mesh_free(&rough->copy.meshes.items[i]);
    }
    free(rough->copy.meshes.items);
    free(rough);
}
