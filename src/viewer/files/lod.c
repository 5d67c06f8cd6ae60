#include "viewer/files/lod.h"

#include "geometry/simplify.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct lod_job {
    const scene *model;
    double fraction;
    pthread_t thread;
    atomic_bool cancelled, made;
    scene copy;
};

static void *make_meshes(void *argument) {
    lod_job *lod = argument;
    size_t count = lod->model->meshes.count;
    bool made = ARRAY_RESERVE(lod->copy.meshes, count);
    for (size_t i = 0; made && i < count; i++) {
        made = !lod->cancelled && mesh_simplify(&lod->model->meshes.items[i], lod->fraction,
                                                &lod->copy.meshes.items[lod->copy.meshes.count++]);
    }
    lod->made = made;
    return NULL;
}

lod_job *lod_start(const scene *model, double fraction) {
    lod_job *lod = calloc(1, sizeof *lod);
    if (!lod) {
        return NULL;
    }
    lod->model = model;
    lod->fraction = fraction;
    lod->copy = *model;
    memset(&lod->copy.meshes, 0, sizeof lod->copy.meshes);
    if (pthread_create(&lod->thread, NULL, make_meshes, lod) != 0) {
        free(lod);
        return NULL;
    }
    return lod;
}

const scene *lod_scene(const lod_job *lod) {
    return lod && lod->made ? &lod->copy : NULL;
}

void lod_free(lod_job *lod) {
    if (!lod) {
        return;
    }
    lod->cancelled = true;
    pthread_join(lod->thread, NULL);
    for (size_t i = 0; i < lod->copy.meshes.count; i++) {
        mesh_free(&lod->copy.meshes.items[i]);
    }
    free(lod->copy.meshes.items);
    free(lod);
}
