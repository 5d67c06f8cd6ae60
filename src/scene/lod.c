#include "scene/lod.h"

#include "geometry/simplify.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct lod_job {
    const struct mesh *originals;
    size_t count;
    double fraction;
    pthread_t thread;
    atomic_bool cancelled, made;
    struct mesh meshes[];
};

static void *make_meshes(void *argument) {
    lod_job *lod = argument;
    bool made = true;
    for (size_t i = 0; made && i < lod->count; i++) {
        made = !lod->cancelled && mesh_simplify(&lod->originals[i], lod->fraction, &lod->meshes[i]);
    }
    lod->made = made;
    return NULL;
}

lod_job *lod_start(const draw_list *list, double fraction) {
    lod_job *lod = calloc(1, sizeof *lod + list->mesh_count * sizeof(struct mesh));
    if (!lod) {
        return NULL;
    }
    lod->originals = list->meshes;
    lod->count = list->mesh_count;
    lod->fraction = fraction;
    if (pthread_create(&lod->thread, NULL, make_meshes, lod) != 0) {
        free(lod);
        return NULL;
    }
    return lod;
}

const struct mesh *lod_meshes(const lod_job *lod) {
    return lod && lod->made ? lod->meshes : NULL;
}

void lod_free(lod_job *lod) {
    if (!lod) {
        return;
    }
    lod->cancelled = true;
    pthread_join(lod->thread, NULL);
    for (size_t i = 0; i < lod->count; i++) {
        mesh_free(&lod->meshes[i]);
    }
    free(lod);
}
